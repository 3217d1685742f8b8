"""The synonyms that the browser search knows: those of the settings, and the site's own abbreviations."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from ...language.codes import primary
from ...language.synonyms import Group, abbreviations_in, synonyms_by_member
from ...site.site import Site
from .postings import Vocabulary
from .stems import SEPARATOR, Stems
from .terms import TermRole, fold, terms_in


def synonyms_of(site: Site, paths: Iterable[str]) -> dict[str, list[str]]:
    """Maps each word or phrase to its synonyms, all as terms with spaces between. `paths` are the indexed documents."""
    groups = set(site.config.synonyms)
    if site.config.index_text:
        for path in paths:
            document = site.documents[path]
            for text in document.body.text, *document.abbreviations:
                groups.update(abbreviations_in(text, primary(document.lang)))
    return synonyms_by_member(map(_group_as_terms, groups))


def with_synonyms_listed(vocabulary: Vocabulary, groups: Iterable[Group], lang: str) -> Vocabulary:
    """Adds to the vocabulary the synonyms that the site has only in another form, since the browser cannot stem."""
    members = list(chain.from_iterable(groups))
    if not members:
        return vocabulary
    spellings = Stems(primary(lang), {}).of_words(members, np.arange(len(members))).spellings
    stems = set(vocabulary.stems)
    with_known_stems = set()
    for spelling in spellings:
        _, *spelling_stems = spelling.split(SEPARATOR)
        if stems.issuperset(spelling_stems):
            with_known_stems.add(spelling)
    return vocabulary._replace(spellings=vocabulary.spellings | with_known_stems)


def _group_as_terms(group: Group) -> Group:
    """Turns each member of a group into its terms, and leaves out a member that has none."""
    return tuple(filter(None, map(_as_terms, group)))


def _as_terms(phrase: str) -> str:
    return " ".join(fold(term) for term, role in terms_in(phrase) if role is TermRole.WORD)
