"""The formats that metagen reads."""

from .format import Format, Writer
from .html.html_format import HTML
from .office import OFFICE
from .pdf import PDF

FORMATS = (
    HTML,
    PDF,
    OFFICE,
)
TYPES = tuple(format.name for format in FORMATS)


def format_of(path: str) -> Format | None:
    """Returns the format that a file's name promises, or None if the file is not a document."""
    name = path.rpartition("/")[2].lower()
    if name.startswith((".", "~$")):  # macOS leaves `._page.html` beside a page, and Word `~$name.doc`.
        return None
    for format in FORMATS:
        if name.endswith(format.suffixes):
            return format
    return None


def format_at(path: str) -> Format:
    """Returns the format of a file that is known to be a document."""
    format = format_of(path)
    assert format
    return format


def writer_of(path: str) -> Writer | None:
    """Returns the writer that tags a file, or None if such files are never changed."""
    format = format_of(path)
    return format.writer if format else None


def writer_at(path: str) -> Writer:
    """Returns the writer of a file that is known to have one."""
    writer = writer_of(path)
    assert writer
    return writer


def type_of(path: str) -> str:
    """Returns the type of document that a file's name promises, or an empty string."""
    format = format_of(path)
    return format.name if format else ""


def format_named(name: str) -> Format:
    """Returns the format whose documents have this `type`."""
    return next(format for format in FORMATS if format.name == name)
