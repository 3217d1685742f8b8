"""The formats that metagen reads."""

from .format import Format
from .html import HTML
from .pdf import PDF

FORMATS = (
    HTML,
    PDF,
)


def format_of(path: str) -> Format | None:
    """The format that a file's name promises, if it is a document's."""
    name = path.rpartition("/")[2].lower()
    if name.startswith("."):  # Such as the `._page.html` that macOS leaves beside a page.
        return None
    return next((format for format in FORMATS if name.endswith(format.suffixes)), None)


def format_named(name: str) -> Format:
    """The format of a document's `type`."""
    return next(format for format in FORMATS if format.name == name)
