"""The evidence for each candidate, as named numbers."""

import numpy as np

from ...language.languages import setting
from ...language.lexicon import Lexicon, Trait
from ...model import Kind
from ...system.arrays import Array
from .candidates import LONGEST_PHRASE, TEXT, Candidates, bits
from .statistics import Statistics
from .stream import MOST_WORDS
from .word_records import WordRecords, record_features

Features = dict[str, Array]

_OF_THE_EDGES = {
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
_OF_ANY_WORD = {
    "mixed case": Trait.MIXED_CASE,
    "a digit": Trait.DIGIT,
    "an identifier": Trait.IDENTIFIER,
    "a foreign word": Trait.FOREIGN,
    "no spaces": Trait.UNSPACED,
    "a joiner": Trait.JOINER | Trait.JOINED,
    "a verb": Trait.VERB | Trait.VERB_ENDING,
}
_SHARES_OF_USES = (
    *("at an opening", "at a close", "whole", "after an article", "after a preposition", "where a verb goes"),
    *("before an article", "before a joiner", "before punctuation", "before a verb", "after a capital"),
    *("before a capital", "before a number", "before the rest of a name", "in paragraphs"),
)


def features_of(rows: Candidates, site: Statistics, lexicon: Lexicon, records: WordRecords) -> Features:
    """All the features. Those of the words' records come last."""
    first, last = rows.edges
    of_records = record_features(records.of(first), records.of(last), rows.size > 1)
    return _standing(rows) | _usage(rows) | _wording(rows, lexicon) | site.features(rows.key) | of_records


def matrix_of(features: Features) -> Array:
    """A row a feature, a column a candidate."""
    return np.array(list(features.values()), np.float32)


def _standing(rows: Candidates) -> Features:
    """Where a candidate stands: in the title, the path, headings, links and the text."""
    documents, in_title = len(rows.stream.paths), rows.stands_in(Kind.TITLE)
    title_words = np.bincount(rows.document[in_title & (rows.size == 1)], minlength=documents)[rows.document]
    length = np.minimum(rows.stream.lengths[rows.document], MOST_WORDS)
    count, most = rows.counts["in the text"], np.zeros(documents, np.float32)
    np.maximum.at(most, rows.document, count)
    frequency, is_early = np.log1p(count), 1 / np.sqrt(1 + rows.first.astype(np.float32) / 8)
    return {
        "in the title": in_title,
        "a large part of the title": np.where(in_title, np.minimum(rows.size / np.maximum(title_words, 1), 1), 0),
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
        "among the most frequent": np.sqrt(count / np.maximum(most[rows.document], 1)),
        "dense in the text": np.sqrt(count / (length + 50)) * 10,
        "early in the text": is_early,
        "late in the text": np.log1p(rows.first, dtype=np.float32) / 4,
        "on a long page": np.log1p(length, dtype=np.float32) / 4,
        **_of_first_and_last(rows, "in the title", in_title),
        **_of_first_and_last(rows, "frequent", frequency),
    }


def _usage(rows: Candidates) -> Features:
    """What stands beside a candidate, which shows whether it is a whole noun phrase."""
    counts = rows.counts
    uses = counts["on the page"] + 0.5
    noun_like = (counts["after an article"] + counts["after a preposition"]) / uses
    verb_like = (counts["where a verb goes"] + counts["before an article"]) / uses
    features = {f"often {name}": counts[name] / uses for name in _SHARES_OF_USES}
    for name in "as the end of a phrase", "as the start of a phrase":
        features[f"often {name}"] = np.where(counts[name] > 1, counts[name] / uses, 0)
    return features | {
        "whole many times": np.log1p(counts["whole"]),
        "spelt out before its acronym": counts["spelt out before its acronym"] > 0,
        "ever whole": counts["whole"] > 0,
        "a name": counts["capital mid-sentence"] / (counts["mid-sentence"] + 0.3),
        **_of_first_and_last(rows, "used as a noun", noun_like),
        **_of_first_and_last(rows, "used as a verb", verb_like),
        **_of_first_and_last(rows, "a closing word", counts["at a close"] / uses),
        **_of_first_and_last(rows, "a name", counts["capital mid-sentence"] / (counts["mid-sentence"] + 0.3)),
    }


def _wording(rows: Candidates, lexicon: Lexicon) -> Features:
    """What a candidate's words are by themselves."""
    offsets = np.minimum(np.arange(LONGEST_PHRASE)[:, None], rows.size - 1)  # A short phrase repeats its last word.
    words = rows.stream.words[rows.start + offsets]
    first, last = words[0], words[-1]
    everywhere = np.ones(len(rows.key), bool)
    features: Features = {f"{size} words or more": rows.size >= size for size in range(2, LONGEST_PHRASE + 1)}
    for name, trait in _OF_THE_EDGES.items():
        features |= {f"opens with {name}": lexicon.has(first, trait), f"ends with {name}": lexicon.has(last, trait)}
    features |= {f"has {name}": np.logical_or.reduce(lexicon.has(words, trait)) for name, trait in _OF_ANY_WORD.items()}
    is_inner = (offsets[:-1] < rows.size - 1) & ~lexicon.has(words[1:], Trait.JOINER | Trait.CAPITAL)
    return features | {
        "a plural": lexicon.has(last, Trait.PLURAL),
        # As in "kiln heats clay" and "flowers pollinate".
        "has a plural or a verb's -s inside": (is_inner & lexicon.has(words[:-1], Trait.PLURAL)).any(axis=0),
        "opens with a long word": np.log1p(lexicon.lengths[first]),
        "ends with a long word": np.log1p(lexicon.lengths[last]),
        "in a language whose nouns have capitals": everywhere & bool(setting(lexicon.lang, "nouns_have_capitals")),
        "in a language whose adjectives follow": everywhere & bool(setting(lexicon.lang, "adjectives_follow")),
    }


def _of_first_and_last(rows: Candidates, name: str, values: Array) -> Features:
    """What a phrase's first and last words have of a feature on their own. A single word gets 0."""
    padded = np.append(values.astype(np.float32), np.float32(0))  # Row -1 is for a word that is no candidate.
    first, last = rows.word_rows[rows.start], rows.word_rows[rows.start + rows.size - 1]
    is_phrase = rows.size > 1
    return {
        f"first word {name}": np.where(is_phrase, padded[first], 0),
        f"last word {name}": np.where(is_phrase, padded[last], 0),
    }
