"""The values that editors, templates and PDF producers leave where nobody wrote one."""

import posixpath
import re

from ..language.languages import ANY, pattern
from ..model import HEADINGS, Document

_LONG_VALUE_CHARACTERS = 500
_LONG_TITLE_CHARACTERS = 60
_UNFILLED = re.compile(r"\W*|\{\{.*\}\}|\$\{.*\}|%\w+%")
_NUMBERED = re.compile(r"\(?(.*?)(?:[ _-]?(?:document|page|normal page))??[ _-]?\d*\)?", re.IGNORECASE)
"""Captures a default title without its number and the like: "Untitled" in "(Untitled Document 2)"."""
_PRODUCERS_OWN = re.compile(
    r"""microsoft\ (?:word|powerpoint|excel)\ -\ .* | powerpoint[\ -]presentation
      | (?:slide|presentation|book|sheet)\ ?1 | (?:scan(?:ned)?|img|skm)[\ _-]?(?:document|image|[\d_c-]{3,})""",
    re.IGNORECASE | re.VERBOSE,
)
"""The titles that Office programs and scanners give by default."""
_COPIED_BY_PRODUCER = re.compile(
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
    if len(bare) >= _LONG_VALUE_CHARACTERS:
        return False
    return bool(_UNFILLED.fullmatch(bare) or pattern(ANY, "placeholder").fullmatch(bare))


def is_placeholder_title(title: str, document: Document) -> bool:
    """Whether a title is an editor's or producer's default, or a file's name."""
    if not (_is_file_name(title, document) or is_placeholder(title) or _is_default_title(title)):
        return False
    if title.lower().startswith("untitled"):
        return True
    # A page may really be about `None` or `Document`, and then its heading says so.
    return all(text != title for _, text in document.body.select(HEADINGS))


def _is_file_name(title: str, document: Document) -> bool:
    """Whether a title is the document's file name, or a name or number that a file's producer copied."""
    name = posixpath.basename(document.path)
    if title.lower() == name.lower():
        return True
    if document.is_page:
        return False
    # `Handbook` is a fair title for handbook.pdf, but `handbook` is the name that a producer copied.
    stem = name.rpartition(".")[0]
    return title == stem or bool(_COPIED_BY_PRODUCER.fullmatch(title))


def _is_default_title(title: str) -> bool:
    """Whether a title is what an editor or a producer calls a new document, perhaps with a number."""
    defaults = pattern(ANY, "placeholder_title")
    if _PRODUCERS_OWN.fullmatch(title) or defaults.fullmatch(title.rstrip("0123456789 _-")):
        return True
    if len(title) < _LONG_TITLE_CHARACTERS and (numbered := _NUMBERED.fullmatch(title)):
        title = numbered[1]
    return bool(defaults.fullmatch(title))
