"""What the modules for each family of formats share: their result, their errors, and how styles hide text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...errors import DocumentError


class OfficeProperties(NamedTuple):
    """What a file says about itself. The property Comments is not among them, since authors keep remarks there."""

    title: str = ""
    subject: str = ""
    keywords: str = ""
    language: str = ""


class Visible(NamedTuple):
    """A copy of a file without what its author hid, and in which the style Title makes a top heading."""

    data: bytes
    properties: OfficeProperties
    text_boxes: Sequence[str] = ()
    """The paragraphs of the text boxes that anydoc does not read."""


class EncryptedError(DocumentError):
    """The file opens only with a password."""


class TooLargeError(DocumentError):
    """The file inflates beyond the limit."""


class Style(NamedTuple):
    """What a named style says about hiding."""

    hides: bool | None
    """Whether it hides its text, or None if it leaves that to its parent."""
    parent: str = ""


def hiding_styles(styles: Mapping[str, Style]) -> set[str]:
    """The names of the styles that hide their text, by themselves or by inheritance."""

    def hides(name: str) -> bool:
        seen = set()
        while name in styles and name not in seen:
            seen.add(name)
            style = styles[name]
            if style.hides is not None:
                return style.hides
            name = style.parent
        return False

    return set(filter(hides, styles))
