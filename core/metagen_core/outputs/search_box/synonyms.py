"""The synonyms that the browser search knows: those of the settings, and the site's own abbreviations."""

from collections.abc import Iterable

import numpy as np

from ...language.codes import primary
from ...language.synonyms import Group, abbreviations_in, synonyms_by_member
from ...site.site import Site
from .postings import Vocabulary
from .stems import SEPARATOR, Stems
from .terms import TermRole, fold, terms_in


def synonyms_of(site: Site, paths: Iterable[str]) -> dict[str, list[str]]:
    """Each word or phrase with its synonyms, all as terms with spaces between them. `paths` are the indexed ones."""
    groups = set(site.config.synonyms)
    if site.config.index_text:
        for path in paths:
            document = site.documents[path]
            groups.update(abbreviations_in(document.body.text, primary(document.lang)))
    return synonyms_by_member(tuple(filter(None, map(_as_terms, group))) for group in groups)


def with_synonyms_listed(vocabulary: Vocabulary, groups: Iterable[Group], lang: str) -> Vocabulary:
    """Lists the groups' words that the site has only in another form, since the browser cannot find a word's stem."""
    members = [member for group in groups for member in group]
    if not members:
        return vocabulary
    spellings = Stems(primary(lang), {}).of_words(members, np.arange(len(members))).spellings
    stems = set(vocabulary.stems)
    found = {spelling for spelling in spellings if stems.issuperset(spelling.split(SEPARATOR)[1:])}
    return vocabulary._replace(spellings=vocabulary.spellings | found)


def _as_terms(phrase: str) -> str:
    return " ".join(fold(term) for term, role in terms_in(phrase) if role is TermRole.WORD)
