"""The entry for pages in the table of formats."""

from ...config.options import Config
from ...system.reading import PAGE_LIMIT
from ..format import Format, Split, Writer
from . import SUFFIXES
from .marker import may_hold_markers, restore
from .read import read_page
from .source import bytes_of, view_of
from .write import changes_for, tagged, untagged


def _split(data: bytes) -> Split:
    """Separates the author's bytes from the values that an earlier run wrote."""
    saved, codec = view_of(data)
    original, generated = restore(saved, data)
    if not generated:
        return Split(data, generated)
    return Split(bytes_of(original, codec), generated)


def _mode(config: Config) -> str:
    return "index" if config.sidecar else "tag"


HTML = Format(
    name="html",
    suffixes=SUFFIXES,
    size_limit=PAGE_LIMIT,
    may_hang=False,
    mode=_mode,
    read=read_page,
    split=_split,
    writer=Writer(
        changes=changes_for,
        rewrite=tagged,
        restore=untagged,
        as_authored=lambda data: untagged(data).tail,
        may_hold_ours=may_hold_markers,
    ),
)
