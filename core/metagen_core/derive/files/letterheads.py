"""Tells the lines that say who wrote a file from those that say what it is."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from ...language.function_words import function_words
from ...language.languages import ANY, pattern
from ...model import Kind, Value
from ...site.site import Site
from .clues import Clues, identity_of

_WORD = re.compile(r"[^\W\d_]{2,}")
_CONTACT = re.compile(r"www\.|://|\w@\w|\d{3}\W{1,3}\d{4}\b(?<!\b(?:19|20)\d\d)|(?:\b\d\d\W){4}|\b\d{5}\b")
"""A web or email address, a telephone number or a postal code."""
_ROOT_LETTERS = 4
"""Words are compared by so many of their first letters, so that their endings make no difference."""
_FEWEST_FILES_SHARING = 2
_LETTERHEAD_LINES = 6
_LONG_NAME_CHARACTERS = 80


class Letterheads:
    """Knows the site's name, and the lines with which files on different subjects open."""

    def __init__(self, site: Site, files: Iterable[Clues], page_titles: Mapping[str, Value]) -> None:
        self._shared_lines = _shared_lines(site, files)
        names = list(filter(_names_an_organisation, self._shared_lines))
        if site.host:
            names.append(site.host.name)
        if site.may_be_named(site.home):
            names.append(site.documents[site.home].body.first(Kind.MAIN_HEADING))
            names.append(page_titles[site.home].text)
        self._roots_of_names = [roots_of(name, "en") for name in names if name]

    def holds(self, text: str, lang: str) -> bool:
        """Whether a line belongs to a letterhead: an address, a shared line, or only an organisation's name."""
        if text.lower() in self._shared_lines or _CONTACT.search(text):
            return True
        roots = roots_of(text, lang)
        if not roots or _names_a_kind(text):
            return False
        return any(roots <= name_roots for name_roots in self._roots_of_names)


def _shared_lines(site: Site, files: Iterable[Clues]) -> set[str]:
    """Returns, in lower case, the lines with which several files open, and which do not say what they are."""
    distinct = {identity_of(clues.document): clues for clues in files if site.is_evidence(clues.document.path)}
    counts: Counter[str] = Counter()
    for clues in distinct.values():
        name_roots = roots_of(" ".join([clues.name, *clues.links]), clues.lang)
        for line in {line.text.lower() for line in clues.lines[:_LETTERHEAD_LINES]}:
            # The files of a series share their heading, but then their names or links have it too.
            if _names_an_organisation(line) or name_roots.isdisjoint(roots_of(line, clues.lang)):
                counts[line] += 1
    return {line for line, count in counts.items() if count >= _FEWEST_FILES_SHARING and not _names_a_kind(line)}


def roots_of(text: str, lang: str) -> set[str]:
    """Returns the first letters of each of a text's content words, in lower case."""
    return {word[:_ROOT_LETTERS] for word in _WORD.findall(text.lower()) if word not in function_words(lang)}


def _names_a_kind(text: str) -> bool:
    """Whether a text names a kind of document, such as a report."""
    return bool(pattern(ANY, "document_kind").search(text))


def _names_an_organisation(text: str) -> bool:
    return len(text) < _LONG_NAME_CHARACTERS and bool(pattern(ANY, "organisation").search(text))
