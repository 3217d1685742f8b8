"""How each common English word has fared as a keyword on the labelled sites: "privacy" well, and "several" badly."""

from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from ...language.lexicon import Lexicon
from ...system.arrays import Array, distinct

LANGUAGE = "en"
"""The only one with enough labelled pages."""
COLUMNS = ("alone", "first", "last", "sites")
"""What it gains as a whole keyword, at the start of a phrase and at the end of one; and how widely it is used."""
NO_RECORD = (0.0, 0.0, 0.0, 0.0)


@cache
def shipped_records() -> dict[str, tuple[float, ...]]:
    """By word, in lower case. docs/figures.md says how they were fitted."""
    stored = (files(__package__) / "words.json").read_bytes()
    return msgspec.json.decode(stored, type=dict[str, tuple[float, ...]])


class WordRecords:
    """The records of a site's words, by their numbers. Each is looked up once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._records = np.zeros((len(lexicon.forms), len(COLUMNS)), np.float32)
        self._is_looked_up = np.full(len(lexicon.forms), lexicon.lang != LANGUAGE)

    def of(self, words: Array) -> Array:
        """A row a word."""
        new = distinct(words[~self._is_looked_up[words]]).tolist()
        if new:
            records = shipped_records()
            spellings = self._lexicon.spellings
            self._records[new] = [records.get(spellings[word].lower(), NO_RECORD) for word in new]
            self._is_looked_up[new] = True
        found: Array = self._records[words]
        return found


def record_features(of_first: Array, of_last: Array, is_phrase: Array) -> dict[str, Array]:
    """The features that candidates have from the records of their first and last words."""
    alone, first, _, first_sites = of_first.T
    last_alone, _, last, last_sites = of_last.T
    return {
        "a word that does well alone": np.where(is_phrase, 0, alone),
        "opens with a word that does well alone": np.where(is_phrase, alone, 0),
        "ends with a word that does well alone": np.where(is_phrase, last_alone, 0),
        "opens with a word that opens keywords": np.where(is_phrase, first, 0),
        "ends with a word that ends keywords": np.where(is_phrase, last, 0),
        "opens with a common word": first_sites,
        "ends with a common word": last_sites,
    }
