"""Reading, writing and restoring pages."""

from ...system.reading import PAGE_LIMIT
from ..format import Format
from .marker import may_hold_markers
from .read import read_page
from .write import changes_for, tagged, untagged

HTML = Format(
    name="html",
    suffixes=(".html", ".htm", ".xhtml", ".shtml"),
    size_limit=PAGE_LIMIT,
    may_hang=False,
    mode=lambda config: "index" if config.sidecar else "tag",
    read=read_page,
    changes=changes_for,
    rewrite=tagged,
    restore=untagged,
    as_authored=lambda data: untagged(data).tail,
    may_hold_ours=may_hold_markers,
)
