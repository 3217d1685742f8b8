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
_ROOT = 4
"""So many letters of a word tell it, so that "Co-operative" and "Cooperation" need not be told apart."""
_FEWEST_SHARING = 2


class Letterheads:
    """Knows the site's name, and the lines with which files on different subjects open."""

    def __init__(self, site: Site, files: Iterable[Clues], page_titles: Mapping[str, Value]) -> None:
        distinct = {identity_of(one.document): one for one in files if site.is_evidence(one.document.path)}
        counts: Counter[str] = Counter()
        for clues in distinct.values():
            named = roots_of(" ".join([clues.name, *clues.links]), clues.lang)
            lines = {line.text.lower() for line in clues.lines[:6]}
            # The files of a series share their heading, but then their names or links have it too.
            counts.update(line for line in lines if _names_a_body(line) or not roots_of(line, clues.lang) & named)
        self._shared = {line for line, count in counts.items() if count >= _FEWEST_SHARING and not _names_a_kind(line)}
        names = [site.host.name if site.host else "", *filter(_names_a_body, self._shared)]
        if site.may_be_named(site.home):
            names += [site.documents[site.home].body.first(Kind.MAIN_HEADING), page_titles[site.home].text]
        self._names = [roots_of(name, "en") for name in names if name]

    def holds(self, text: str, lang: str) -> bool:
        """Whether a line is an address, a shared line, or a body's name and nothing more."""
        if text.lower() in self._shared or _CONTACT.search(text):
            return True
        roots = roots_of(text, lang)
        return bool(roots) and not _names_a_kind(text) and any(roots <= name for name in self._names)


def roots_of(text: str, lang: str) -> set[str]:
    """The starts of a text's content words."""
    return {word[:_ROOT] for word in _WORD.findall(text.lower()) if word not in function_words(lang)}


def _names_a_kind(text: str) -> bool:
    return bool(pattern(ANY, "document_kind").search(text))


def _names_a_body(text: str) -> bool:
    return len(text) < 80 and bool(pattern(ANY, "organisation").search(text))
