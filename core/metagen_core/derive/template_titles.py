"""Finds the titles that a PDF only has because its template, or the file that it was copied from, had them."""

import re
from collections import defaultdict
from collections.abc import Mapping

from ..formats.table import format_named
from ..language.languages import ANY, pattern
from ..model import TITLE, Document, Kind
from ..site.site import Site

_FEWEST_SHARING = 3
_OPENING, _FIRST_LINE = 300, 100
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_WORD = re.compile(r"[^\W_]+")
_WORKING_NAME = re.compile(r".*\w_\w.*|\S+\.[a-z]{3}|[\d\W]+|\S*[a-z][A-Z]\S*|[a-z\d]+(?:-[a-z\d]+)+")
"""Such as `report_final2`, `c6tech.qxp`, `88300 162..177`, `PuttingItTogether` and `swc-2003-ad`."""


def template_titles(site: Site) -> dict[str, set[str]]:
    """By path, the titles that look left over, and that the document's text and the links to it do not bear out.

    One that only differs from the text may well be the author's choice, and stays.
    """
    files = [document for document in site.documents.values() if not document.is_page]
    contents: dict[str, set[str]] = defaultdict(set)
    for document in files:
        for tag in document.head.named(TITLE):
            contents[tag.value].add(document.content_id)
    return {
        document.path: {
            tag.value for tag in document.head.named(TITLE) if _is_left_over(tag.value, document, site, contents)
        }
        for document in files
    }


def _is_left_over(title: str, document: Document, site: Site, contents: Mapping[str, set[str]]) -> bool:
    links = [link.text for link in site.inbound.get(document.path, ()) if link.text]
    names = " ".join([*links, document.path.rpartition("/")[2]])
    heading, opening = document.body.first(Kind.MAIN_HEADING), document.body.text[:_OPENING]
    if not (links or opening):
        return False
    if len(contents[title]) > 1 and pattern(ANY, "periodical").fullmatch(title):
        return True
    if (
        len(contents[title]) >= _FEWEST_SHARING
    ):  # A letterhead has the same words as such a title, so it proves nothing.
        return not _has_words_of(title, names if links else heading)
    if not format_named(document.type).writer:  # Office hides the title from its author, so it is often a template's.
        return not _has_words_of(title, f"{names} {heading or opening[:_FIRST_LINE]}")
    if _WORKING_NAME.fullmatch(title):
        return all(title not in text for text in (*links, opening))
    years, their_years = (set(_YEAR.findall(text)) for text in (title, f"{names} {heading} {opening}"))
    if (
        years
        and their_years
        and years.isdisjoint(their_years)
        and not any(year in document.body.text[:3000] for year in years)
    ):
        return True
    return bool(pattern(ANY, "template_title").fullmatch(title)) and not _has_words_of(
        title, f"{names} {heading or opening}"
    )


def _has_words_of(title: str, text: str) -> bool:
    """Whether the text has more than half the title's words."""
    words, theirs = ({word[:5] for word in _WORD.findall(part.lower())} for part in (title, text))
    return 2 * len(words & theirs) > len(words)
