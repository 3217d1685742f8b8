"""The values that editors, templates and PDF producers leave where nobody wrote one."""

import posixpath
import re

from ..language.languages import ANY, pattern
from ..model import HEADINGS, Document

_UNFILLED = re.compile(r"\W*|\{\{.*\}\}|\$\{.*\}|%\w+%")
_NUMBERED = re.compile(r"\(?(.*?)(?:[ _-]?(?:document|page|normal page))??[ _-]?\d*\)?", re.IGNORECASE)
_PRODUCERS_OWN = re.compile(
    r"""microsoft\ (?:word|powerpoint|excel)\ -\ .* | powerpoint[\ -]presentation
      | (?:slide|presentation|book|sheet)\ ?1 | (?:scan(?:ned)?|img|skm)[\ _-]?(?:document|image|[\d_c-]{3,})""",
    re.IGNORECASE | re.VERBOSE,
)
_OF_A_FILES_PRODUCER = re.compile(
    r""".+\.(?:docx?|rtf|odt|xlsx?|pptx?|pub|ppp|cdr|dwg|dvi|tex|indd|qx[dp]|tiff?|jpe?g|png|pdf|ps|m?html?|mht|txt|md)
        (?:\ [(\[].*[)\]])?
      | (?:[a-z]:\\|\\\\|/(?:users|home|tmp|var)/|\w+://).*
      | [\d\W]{1,3} | image | scan | layout\ ?\d | \S*_\S*\d{8}\S*""",
    re.IGNORECASE | re.VERBOSE,
)
"""The source file's name or path, a page's number, or a scanner's word."""


def is_placeholder(value: str) -> bool:
    """Whether a value says nothing: it is empty, an unfilled variable, or words such as "TODO"."""
    bare = value.strip()
    return len(bare) < 500 and bool(_UNFILLED.fullmatch(bare) or pattern(ANY, "placeholder").fullmatch(bare))


def is_placeholder_title(title: str, document: Document) -> bool:
    """Whether a title is an editor's or producer's default, or a file's name."""
    name = posixpath.basename(document.path)
    # `Handbook` is a fair title for handbook.pdf, but `handbook` is the name that a producer copied.
    is_copied = not document.is_page and (title == name.rpartition(".")[0] or _OF_A_FILES_PRODUCER.fullmatch(title))
    if not (is_copied or title.lower() == name.lower() or is_placeholder(title) or _is_default_title(title)):
        return False
    # A page may really be about `None` or `Document`, and then its heading says so.
    return title.lower().startswith("untitled") or all(text != title for _, text in document.body.select(HEADINGS))


def _is_default_title(title: str) -> bool:
    defaults = pattern(ANY, "placeholder_title")
    unnumbered = _NUMBERED.fullmatch(title) if len(title) < 60 else None
    names = (title.rstrip("0123456789 _-"), unnumbered[1] if unnumbered else title)
    return bool(_PRODUCERS_OWN.fullmatch(title) or any(map(defaults.fullmatch, names)))
