"""Word, Excel, PowerPoint and OpenDocument files. They are never changed, and only worker processes load their readers.

anydoc gives a file's text, but also much that its author hid. So it is handed a copy without that, which a module for
each family of formats makes.
"""

from pathlib import Path

from ...config.options import Config
from ...model import Document, ReadOnlyReason
from ...system.reading import PDF_LIMIT
from ..format import Format

WHY_UNREAD = {
    ReadOnlyReason.ENCRYPTED: "it is encrypted",
    ReadOnlyReason.DAMAGED: "it is damaged, or not in a format that metagen reads",
    ReadOnlyReason.IRREGULAR: "it is over a limit, or could not be opened",
}
"""Why a file's text was not read, in words."""
_TEXT_SUFFIXES = (".doc", ".docx", ".docm", ".dotx", ".rtf", ".odt", ".ott")
_SPREADSHEET_SUFFIXES = (".xls", ".xlsx", ".xlsm", ".xlsb", ".xltx", ".ods", ".ots")
_SLIDE_SUFFIXES = (".ppt", ".pptx", ".pptm", ".pps", ".ppsx", ".potx", ".odp", ".otp", ".odg")


def _read(root: Path, path: str, config: Config) -> Document:
    from .read import read_office

    return read_office(root, path)


OFFICE = Format(
    name="office",
    suffixes=_TEXT_SUFFIXES + _SPREADSHEET_SUFFIXES + _SLIDE_SUFFIXES,
    size_limit=PDF_LIMIT,
    may_hang=True,
    mode=lambda config: "index",
    read=_read,
    needs_a_link=True,
    stand_in=lambda path: Document(path, "office", read_only=ReadOnlyReason.IRREGULAR),
)
