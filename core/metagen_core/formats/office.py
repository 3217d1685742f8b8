"""Word, Excel, PowerPoint and OpenDocument files. They are known by their links and folders, and never opened.

They have no row in the table of formats, so no code that reads or writes a document can reach them.
"""

from ..model import Document, ReadOnlyReason

OFFICE = "office"
"""Their `type` in the index."""
_SUFFIXES = (
    *(".doc", ".docx", ".docm", ".dotx", ".rtf", ".odt", ".ott"),
    *(".xls", ".xlsx", ".xlsm", ".xlsb", ".xltx", ".ods", ".ots"),
    *(".ppt", ".pptx", ".pptm", ".pps", ".ppsx", ".potx", ".odp", ".otp", ".odg"),
)


def is_office_file(path: str) -> bool:
    """Whether its name says so. An editor leaves `~$name.docx` beside a file that is open."""
    name = path.rpartition("/")[2].lower()
    return name.endswith(_SUFFIXES) and not name.startswith((".", "~$"))


def office_document(path: str) -> Document:
    """All that the file itself tells."""
    return Document(path, OFFICE, read_only=ReadOnlyReason.OFFICE)
