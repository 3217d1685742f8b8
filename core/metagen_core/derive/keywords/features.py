"""The features by which candidates are judged.

Unless a comment says otherwise, each array here has an entry for each candidate.
"""

import numpy as np

from ...language.languages import setting
from ...language.lexicon import Lexicon, Trait
from ...model import Kind
from ...system.arrays import Array
from .candidates import Candidates, bits
from .counting import TEXT
from .phrases import LONGEST_PHRASE
from .statistics import Statistics
from .stream import MOST_WORDS
from .word_records import WordRecords, record_features

Features = dict[str, Array]
"""By the name of a feature, its value for each candidate. The names are keys of `weights.json`."""

_TRAITS_OF_FIRST_AND_LAST_WORD = {
    "a capital": Trait.CAPITAL,
    "an acronym": Trait.ACRONYM,
    "a listed verb": Trait.VERB,
    "a verb's ending": Trait.VERB_ENDING,
    "an adjective's ending": Trait.ADJECTIVE_ENDING,
    "a noun's ending": Trait.NOUN_ENDING,
    "a vague word": Trait.VAGUE,
    "one character": Trait.ONE_CHARACTER,
    "a function word or number": Trait.FUNCTION | Trait.NUMBER,
    "a hyphen": Trait.COMPOUND,
}
_TRAITS_OF_ANY_WORD = {
    "mixed case": Trait.MIXED_CASE,
    "a digit": Trait.DIGIT,
    "an identifier": Trait.IDENTIFIER,
    "a foreign word": Trait.FOREIGN,
    "no spaces": Trait.UNSPACED,
    "a joiner": Trait.JOINER | Trait.JOINED,
    "a verb": Trait.VERB | Trait.VERB_ENDING,
}
_SHARES_OF_USES = (
    "at an opening",
    "at a close",
    "whole",
    "after an article",
    "after a preposition",
    "where a verb goes",
    "before an article",
    "before a joiner",
    "before punctuation",
    "before a verb",
    "after a capital",
    "before a capital",
    "before a number",
    "before the rest of a name",
    "in paragraphs",
)
"""The counts that become features as a share of all the candidate's uses."""


def features_of(rows: Candidates, site: Statistics, lexicon: Lexicon, records: WordRecords) -> Features:
    """Returns all the features of a batch of candidates. Those from the words' records come last."""
    first_words, last_words = rows.edges
    from_records = record_features(records.of(first_words), records.of(last_words), rows.size > 1)
    return _standing(rows) | _usage(rows) | _wording(rows, lexicon) | site.features(rows.key) | from_records


def matrix_of(features: Features) -> Array:
    """Returns the features as a matrix, with a row for each feature and a column for each candidate."""
    return np.array(list(features.values()), np.float32)


def _standing(rows: Candidates) -> Features:
    """Returns the features of where a candidate stands: in the title, the path, headings, links and the text."""
    in_title = rows.stands_in(Kind.TITLE)
    count = rows.counts["in the text"]

    # For each document: how many words of its title are candidates, and the count of its most frequent candidate.
    document_count = len(rows.stream.paths)
    title_words = np.bincount(rows.document[in_title & (rows.size == 1)], minlength=document_count)
    highest_count = np.zeros(document_count, np.float32)
    np.maximum.at(highest_count, rows.document, count)

    share_of_title = np.minimum(rows.size / np.maximum(title_words[rows.document], 1), 1)
    text_length = np.minimum(rows.stream.lengths[rows.document], MOST_WORDS)
    frequency = np.log1p(count)
    earliness = 1 / np.sqrt(1 + rows.first.astype(np.float32) / 8)
    return {
        "in the title": in_title,
        "a large part of the title": np.where(in_title, share_of_title, 0),
        "the whole title": rows.fills(Kind.TITLE, Kind.MAIN_HEADING),
        "in the main heading": rows.stands_in(Kind.MAIN_HEADING),
        "in the file name": rows.stands_in(Kind.FILE_NAME),
        "the whole file name": rows.fills(Kind.FILE_NAME),
        "in a folder's name": rows.stands_in(Kind.FOLDER),
        "the site's subject": rows.stands_in(Kind.SUBJECT),
        "in headings": np.log1p(rows.counts["in headings"]),
        "a whole heading": rows.fills(Kind.HEADING),
        "a whole item or cell": rows.fills(Kind.ITEM, Kind.CELL),
        "the whole text of a link on the page": rows.fills(Kind.LINK_OUT),
        "in links to it": rows.stands_in(Kind.LINK_TEXT),
        "the whole text of a link to it": rows.fills(Kind.LINK_TEXT),
        "in the summary line": rows.stands_in(Kind.SUMMARY),
        "in the text": count > 0,
        "only in tables": rows.kinds & bits(TEXT) == bits([Kind.CELL]),
        "said once": count == 1,
        "frequent in the text": frequency,
        "among the most frequent": np.sqrt(count / np.maximum(highest_count[rows.document], 1)),
        "dense in the text": np.sqrt(count / (text_length + 50)) * 10,
        "early in the text": earliness,
        "late in the text": np.log1p(rows.first, dtype=np.float32) / 4,
        "on a long page": np.log1p(text_length, dtype=np.float32) / 4,
        **_of_first_and_last(rows, "in the title", in_title),
        **_of_first_and_last(rows, "frequent", frequency),
    }


def _usage(rows: Candidates) -> Features:
    """Returns the features of what stands beside a candidate, which shows whether it is a whole noun phrase."""
    counts = rows.counts
    # The small additions keep a share below 1 where there are few uses, and finite where there are none.
    uses = counts["on the page"] + 0.5
    name_like = counts["capital mid-sentence"] / (counts["mid-sentence"] + 0.3)
    noun_like = (counts["after an article"] + counts["after a preposition"]) / uses
    verb_like = (counts["where a verb goes"] + counts["before an article"]) / uses
    features = {f"often {name}": counts[name] / uses for name in _SHARES_OF_USES}
    for name in "as the end of a phrase", "as the start of a phrase":
        features[f"often {name}"] = np.where(counts[name] > 1, counts[name] / uses, 0)
    return features | {
        "whole many times": np.log1p(counts["whole"]),
        "spelt out before its acronym": counts["spelt out before its acronym"] > 0,
        "ever whole": counts["whole"] > 0,
        "a name": name_like,
        **_of_first_and_last(rows, "used as a noun", noun_like),
        **_of_first_and_last(rows, "used as a verb", verb_like),
        **_of_first_and_last(rows, "a closing word", counts["at a close"] / uses),
        **_of_first_and_last(rows, "a name", name_like),
    }


def _wording(rows: Candidates, lexicon: Lexicon) -> Features:
    """Returns the features of a candidate's words by themselves."""
    # These two have a row for each position in a phrase, and a column for each candidate. `words` holds word numbers.
    offsets = np.minimum(np.arange(LONGEST_PHRASE)[:, None], rows.size - 1)  # A short phrase repeats its last word.
    words = rows.stream.words[rows.start + offsets]
    first_word = words[0]
    last_word = words[-1]

    features: Features = {}
    for size in range(2, LONGEST_PHRASE + 1):
        features[f"{size} words or more"] = rows.size >= size
    for name, trait in _TRAITS_OF_FIRST_AND_LAST_WORD.items():
        features[f"opens with {name}"] = lexicon.has(first_word, trait)
        features[f"ends with {name}"] = lexicon.has(last_word, trait)
    for name, trait in _TRAITS_OF_ANY_WORD.items():
        features[f"has {name}"] = np.logical_or.reduce(lexicon.has(words, trait))

    # Laid out as `words` is, without its last row: whether the phrase goes on with a word in lower case, not a joiner.
    precedes_plain_word = (offsets[:-1] < rows.size - 1) & ~lexicon.has(words[1:], Trait.JOINER | Trait.CAPITAL)
    is_inner_plural = precedes_plain_word & lexicon.has(words[:-1], Trait.PLURAL)
    nouns_have_capitals = bool(setting(lexicon.lang, "nouns_have_capitals"))
    adjectives_follow = bool(setting(lexicon.lang, "adjectives_follow"))
    return features | {
        "a plural": lexicon.has(last_word, Trait.PLURAL),
        # As in "kiln heats clay" and "flowers pollinate".
        "has a plural or a verb's -s inside": is_inner_plural.any(axis=0),
        "opens with a long word": np.log1p(lexicon.lengths[first_word]),
        "ends with a long word": np.log1p(lexicon.lengths[last_word]),
        "in a language whose nouns have capitals": np.full(len(rows.key), nouns_have_capitals),
        "in a language whose adjectives follow": np.full(len(rows.key), adjectives_follow),
    }


def _of_first_and_last(rows: Candidates, name: str, values: Array) -> Features:
    """Returns two features: the `values` that a phrase's first and last words have as candidates of their own.

    A candidate of one word gets 0 for both.
    """
    padded = np.append(values.astype(np.float32), np.float32(0))  # Row -1 is for a word that is no candidate.
    first_word_row = rows.word_rows[rows.start]
    last_word_row = rows.word_rows[rows.start + rows.size - 1]
    is_phrase = rows.size > 1
    return {
        f"first word {name}": np.where(is_phrase, padded[first_word_row], 0),
        f"last word {name}": np.where(is_phrase, padded[last_word_row], 0),
    }
