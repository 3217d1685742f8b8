"""The name that a whole site is about, such as the product that a manual describes."""

import re

import numpy as np

from ..language.codes import primary
from ..language.function_words import function_words
from ..language.languages import word_list
from ..model import Document
from ..site.site import Site

_FEWEST_PAGES = 10
_NAMES_TRIED = 5
_SHORTEST_NAME_CHARACTERS = 3
_MOST_DOCUMENTS_READ = 300
_MOST_CHARACTERS_READ = 10_000
_CHARACTERS_BEFORE_A_NAME = 20


def subject_of(site: Site) -> str:
    """Returns a name that a third of the pages use, and a fifth in the middle of a sentence. Most sites have none."""
    documents = [document for path, document in site.documents.items() if site.is_evidence(path)]
    stop_words: set[str] = set()
    for lang in {primary(document.lang) for document in documents}:
        stop_words.update(function_words(lang))
    sample = documents[:: len(documents) // _MOST_DOCUMENTS_READ + 1]
    for name in _widespread_names(site, documents)[:_NAMES_TRIED]:
        if len(name) < _SHORTEST_NAME_CHARACTERS or name.lower() in stop_words:
            continue
        using_it = [document for document in sample if _uses_as_a_name(document, name)]
        if len(using_it) >= len(sample) / 5:
            return name
    return ""


def _widespread_names(site: Site, documents: list[Document]) -> list[str]:
    """Returns the words that a third of the documents have with a capital, and far fewer without, commonest first."""
    page_counts = np.zeros(len(site.table.forms), np.int64)  # For each word of the site, how many documents have it.
    for document in documents:
        page_counts[document.words] += 1  # A word that comes twice is still counted once.
    fewest_pages = max(len(documents) / 3, _FEWEST_PAGES)
    # A lower-case form that is half as common is enough to rule a name out.
    common_words = np.flatnonzero(page_counts >= fewest_pages / 2)
    counts = {site.table.forms[number]: int(page_counts[number]) for number in common_words}
    names = []
    for word, count in counts.items():
        has_capital = word.isascii() and word.isalnum() and word != word.lower()
        if has_capital and count >= fewest_pages and count > 2 * counts.get(word.lower(), 0):
            names.append(word)
    return sorted(names, key=lambda name: (-counts[name], name))


def _uses_as_a_name(document: Document, name: str) -> bool:
    """Whether a document has the word after a lower-case word that is no article, and not before a capital."""
    text = document.body.text[:_MOST_CHARACTERS_READ]
    articles = word_list(primary(document.lang), "before_noun") - {"of"}
    for match in re.finditer(rf"{name}(?![a-zA-Z]| [A-Z])", text):
        before = text[max(match.start() - _CHARACTERS_BEFORE_A_NAME, 0) : match.start()]
        words_before = before.rpartition("\n")[2].split()
        if not words_before:
            continue
        previous = words_before[-1]
        if previous == previous.lower() and previous[-1].isalpha() and previous not in articles:
            return True
    return False
