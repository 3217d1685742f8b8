"""How each common English word has fared as a keyword on the labelled sites: "privacy" well, and "several" badly."""

from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from ...language.lexicon import Lexicon
from ...system.arrays import Array, distinct

LANGUAGE = "en"
"""The only language with enough labelled pages to give words records."""
COLUMNS = ("alone", "first", "last", "sites")
"""A record: what a word gains as a whole keyword, at the start of a phrase and at its end, and how common it is."""
NO_RECORD = (0.0, 0.0, 0.0, 0.0)


@cache
def shipped_records() -> dict[str, tuple[float, ...]]:
    """Loads the records in `words.json`, by lower-case word. docs/fitting.md says how they were fitted."""
    stored = (files(__package__) / "words.json").read_bytes()
    return msgspec.json.decode(stored, type=dict[str, tuple[float, ...]])


class WordRecords:
    """The records of a site's words, by their numbers. Each is looked up once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        # Both have an entry for each word of the site. In other languages, all the records stay 0.
        self._records = np.zeros((len(lexicon.forms), len(COLUMNS)), np.float32)
        self._is_looked_up = np.full(len(lexicon.forms), lexicon.lang != LANGUAGE)

    def of(self, words: Array) -> Array:
        """Returns a matrix with a row for each of these word numbers, and a column for each of `COLUMNS`."""
        new_words = distinct(words[~self._is_looked_up[words]]).tolist()
        if new_words:
            shipped = shipped_records()
            spellings = self._lexicon.spellings
            self._records[new_words] = [shipped.get(spellings[word].lower(), NO_RECORD) for word in new_words]
            self._is_looked_up[new_words] = True
        records: Array = self._records[words]
        return records


def record_features(of_first: Array, of_last: Array, is_phrase: Array) -> dict[str, Array]:
    """Returns the features that candidates have from the records of their first and last words.

    `of_first` and `of_last` hold those records, a row for each candidate. The other arrays have an entry for each.
    """
    first_alone, first_as_opener, _, first_sites = of_first.T
    last_alone, _, last_as_ending, last_sites = of_last.T
    return {
        "a word that does well alone": np.where(is_phrase, 0, first_alone),
        "opens with a word that does well alone": np.where(is_phrase, first_alone, 0),
        "ends with a word that does well alone": np.where(is_phrase, last_alone, 0),
        "opens with a word that opens keywords": np.where(is_phrase, first_as_opener, 0),
        "ends with a word that ends keywords": np.where(is_phrase, last_as_ending, 0),
        "opens with a common word": first_sites,
        "ends with a common word": last_sites,
    }
