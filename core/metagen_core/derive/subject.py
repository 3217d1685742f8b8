"""The name that a whole site is about, such as the product that a manual describes."""

import re

import numpy as np

from ..language.codes import primary
from ..language.function_words import function_words
from ..language.languages import word_list
from ..model import Document
from ..site.site import Site

_FEWEST_PAGES, _NAMES_TRIED, _MOST_READ = 10, 5, 300


def subject_of(site: Site) -> str:
    """A name that a third of the pages use, and many in the middle of a sentence. Most sites have none."""
    documents = [document for path, document in site.documents.items() if site.is_evidence(path)]
    pages = np.zeros(len(site.table.forms), np.int64)
    for document in documents:
        pages[document.words] += 1  # A word that comes twice is still counted once.
    least = max(len(documents) / 3, _FEWEST_PAGES)
    counts = {site.table.forms[number]: int(pages[number]) for number in np.flatnonzero(pages >= least / 2)}
    idle = {word for lang in {primary(document.lang) for document in documents} for word in function_words(lang)}
    capitalised = (word for word in counts if word.isascii() and word.isalnum() and word != word.lower())
    names = [word for word in capitalised if counts[word] >= least and counts[word] > 2 * counts.get(word.lower(), 0)]
    sample = documents[:: len(documents) // _MOST_READ + 1]
    for name in sorted(names, key=lambda name: (-counts[name], name))[:_NAMES_TRIED]:
        if len(name) > 2 and name.lower() not in idle and sum(_names(one, name) for one in sample) >= len(sample) / 5:
            return name
    return ""


def _names(document: Document, name: str) -> bool:
    """Whether the word stands as a name does: after a small word that is no article, and before no capital."""
    text, articles = document.body.text[:10_000], word_list(primary(document.lang), "before_noun") - {"of"}
    for found in re.finditer(rf"{name}(?![a-zA-Z]| [A-Z])", text):
        before = text[max(found.start() - 20, 0) : found.start()].rpartition("\n")[2].split()
        if before and before[-1] == before[-1].lower() and before[-1][-1].isalpha() and before[-1] not in articles:
            return True
    return False
