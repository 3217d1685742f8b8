"""The formats that metagen reads."""

from .format import Format, Writer
from .html import HTML
from .office import OFFICE
from .pdf import PDF

FORMATS = (
    HTML,
    PDF,
    OFFICE,
)
TYPES = tuple(format.name for format in FORMATS)


def format_of(path: str) -> Format | None:
    """The format that a file's name promises, if it is a document's."""
    name = path.rpartition("/")[2].lower()
    if name.startswith((".", "~$")):  # macOS leaves `._page.html` beside a page, and Word `~$name.doc`.
        return None
    return next((format for format in FORMATS if name.endswith(format.suffixes)), None)


def format_at(path: str) -> Format:
    """The same for a file that is known to have one."""
    format = format_of(path)
    assert format
    return format


def writer_of(path: str) -> Writer | None:
    """How such a file is tagged, if it ever is."""
    format = format_of(path)
    return format.writer if format else None


def writer_at(path: str) -> Writer:
    """The same for a file that is known to have one."""
    writer = writer_of(path)
    assert writer
    return writer


def type_of(path: str) -> str:
    """The type of document that a file's name promises, or nothing."""
    format = format_of(path)
    return format.name if format else ""


def format_named(name: str) -> Format:
    """The format of a document's `type`."""
    return next(format for format in FORMATS if format.name == name)
