"""Finds the titles that a PDF only has because its template, or the file that it was copied from, had them."""

import re
from collections import defaultdict

from ..formats.table import format_named
from ..language.languages import ANY, pattern
from ..model import TITLE, Document, Kind
from ..site.site import Site

_FEWEST_FILES_SHARING = 3
_OPENING_CHARACTERS = 300
_FIRST_LINE_CHARACTERS = 100
_CHARACTERS_SEARCHED_FOR_A_YEAR = 3000
_STEM_LETTERS = 5
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_WORD = re.compile(r"[^\W_]+")
_WORKING_NAME = re.compile(r".*\w_\w.*|\S+\.[a-z]{3}|[\d\W]+|\S*[a-z][A-Z]\S*|[a-z\d]+(?:-[a-z\d]+)+")
"""A name for the author's own use, such as `report_final2`, `c6tech.qxp`, `88300 162..177`, `PuttingItTogether` and
`swc-2003-ad`."""


def template_titles(site: Site) -> dict[str, set[str]]:
    """Returns, by path, the titles that look left over, and that a file's text and the links to it do not confirm.

    A title that only differs from the text may well be the author's choice, and stays.
    """
    files = [document for document in site.documents.values() if not document.is_page]
    contents_by_title: dict[str, set[str]] = defaultdict(set)
    for document in files:
        for tag in document.head.named(TITLE):
            contents_by_title[tag.value].add(document.content_id)
    left_over: dict[str, set[str]] = {}
    for document in files:
        left_over[document.path] = set()
        for tag in document.head.named(TITLE):
            if _is_left_over(tag.value, document, site, files_sharing=len(contents_by_title[tag.value])):
                left_over[document.path].add(tag.value)
    return left_over


def _is_left_over(title: str, document: Document, site: Site, files_sharing: int) -> bool:
    """Whether a file's title was meant for another. `files_sharing` is how many different files have that title."""
    links = [link.text for link in site.inbound.get(document.path, ()) if link.text]
    file_name = document.path.rpartition("/")[2]
    names = " ".join([*links, file_name])
    heading = document.body.first(Kind.MAIN_HEADING)
    opening = document.body.text[:_OPENING_CHARACTERS]
    if not links and not opening:
        return False
    if files_sharing > 1 and pattern(ANY, "periodical").fullmatch(title):
        return True
    if files_sharing >= _FEWEST_FILES_SHARING:
        # A letterhead has the same words as such a title, so the opening proves nothing.
        witness = names if links else heading
        return not _has_words_of(title, witness)
    if not format_named(document.type).writer:  # Office hides the title from its author, so it is often a template's.
        first_line = heading or opening[:_FIRST_LINE_CHARACTERS]
        return not _has_words_of(title, f"{names} {first_line}")
    if _WORKING_NAME.fullmatch(title):
        return all(title not in text for text in (*links, opening))
    if _names_another_year(title, f"{names} {heading} {opening}", document):
        return True
    if pattern(ANY, "template_title").fullmatch(title):
        return not _has_words_of(title, f"{names} {heading or opening}")
    return False


def _names_another_year(title: str, names_and_opening: str, document: Document) -> bool:
    """Whether a title has only years that the file lacks, while the file's names or opening have another."""
    title_years = set(_YEAR.findall(title))
    file_years = set(_YEAR.findall(names_and_opening))
    if not title_years or not file_years or title_years & file_years:
        return False
    text = document.body.text[:_CHARACTERS_SEARCHED_FOR_A_YEAR]
    return not any(year in text for year in title_years)


def _has_words_of(title: str, text: str) -> bool:
    """Whether the text has more than half the title's words."""
    title_stems = _stems_in(title)
    return 2 * len(title_stems & _stems_in(text)) > len(title_stems)


def _stems_in(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in _WORD.findall(text.lower())}
