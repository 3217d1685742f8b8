"""The formats that metagen reads."""

from .format import Format
from .html import HTML
from .office import OFFICE, is_office_file
from .pdf import PDF

FORMATS = (
    HTML,
    PDF,
)
TYPES = (*(format.name for format in FORMATS), OFFICE)


def format_of(path: str) -> Format | None:
    """The format that a file's name promises, if it is a document's."""
    name = path.rpartition("/")[2].lower()
    if name.startswith("."):  # Such as the `._page.html` that macOS leaves beside a page.
        return None
    return next((format for format in FORMATS if name.endswith(format.suffixes)), None)


def format_at(path: str) -> Format:
    """The same for a file that is known to have one."""
    format = format_of(path)
    assert format
    return format


def type_of(path: str) -> str:
    """The type of document that a file's name promises, or nothing."""
    format = format_of(path)
    return format.name if format else OFFICE if is_office_file(path) else ""


def format_named(name: str) -> Format:
    """The format of a document's `type`."""
    return next(format for format in FORMATS if format.name == name)
