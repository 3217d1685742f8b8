"""The evidence for each candidate, as numbers. A candidate's score is their weighted sum."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...language.lexicon import Lexicon, Trait
from ...model import Kind
from .candidates import LONGEST_PHRASE, MOST_WORDS, RUNNING_TEXT, Array, Candidates, bits

_SMALL_SITE = 12
"""Shares of a site are smoothed as if it had this many more pages."""


@dataclass(frozen=True, slots=True)
class Tally:
    """A sum for each of a set of keys."""

    keys: Array
    sums: Array

    @classmethod
    def of(cls, keys: Array, amounts: Array | None = None) -> Tally:
        if amounts is None:
            return cls(*np.unique(keys, return_counts=True))
        distinct, inverse = np.unique(keys, return_inverse=True)
        return cls(distinct, np.bincount(inverse, amounts, len(distinct)))

    def __getitem__(self, keys: Array) -> Array:
        if not len(self.keys):
            return np.zeros(len(keys))
        at = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.sums[at], 0)


@dataclass(frozen=True, slots=True)
class Statistics:
    """How the site as a whole uses each word and phrase."""

    pages: int
    in_pages: Tally
    in_titles: Tally
    noun_like: Array
    verb_like: Array
    """By word number: how often the word follows "the" and its kin, and "to" or "can" and theirs."""

    @classmethod
    def of(cls, batches: Sequence[Candidates], lenders: Sequence[Array], lexicon: Lexicon) -> Statistics:
        lent = [lends[batch.document] for batch, lends in zip(batches, lenders, strict=True)]
        keys = np.concatenate([batch.key[mask] for batch, mask in zip(batches, lent, strict=True)])
        kinds = np.concatenate([batch.kinds[mask] for batch, mask in zip(batches, lent, strict=True)])
        words = np.concatenate([batch.words for batch in batches])
        before = lexicon.traits[words[:-1]]
        uses = np.bincount(words, minlength=len(lexicon.traits)) + 1.0

        def share_after(trait: Trait) -> Array:
            return np.bincount(words[1:][(before & trait.value) != 0], minlength=len(uses)) / uses

        return cls(
            pages=sum(int(lends.sum()) for lends in lenders),
            in_pages=Tally.of(keys),
            in_titles=Tally.of(keys[(kinds & bits(Kind.TITLE)) != 0]),
            noun_like=share_after(Trait.BEFORE_NOUN),
            verb_like=share_after(Trait.BEFORE_VERB),
        )


def features_of(rows: Candidates, site: Statistics, lexicon: Lexicon) -> dict[str, Array]:
    def stands_in(*kinds: Kind) -> Array:
        result: Array = (rows.kinds & bits(*kinds)) != 0
        return result

    first, last = rows.words[rows.start], rows.words[rows.start + rows.size - 1]
    traits, last_traits = lexicon.traits[first] | lexicon.traits[last], lexicon.traits[last]

    def has(trait: Trait, among: Array = traits) -> Array:
        result: Array = (among & trait.value) != 0
        return result

    phrase, in_title, named = rows.size > 1, stands_in(Kind.TITLE), stands_in(Kind.FILE_NAME, Kind.FOLDER)
    frequency = np.log1p(rows.count, dtype=np.float32)
    pages = np.maximum(site.in_pages[rows.key], 1)
    other_titles = np.maximum(site.in_titles[rows.key] - in_title, 0)
    spread = (pages / (site.pages + _SMALL_SITE)).astype(np.float32)
    early, widespread = 1 / np.sqrt(1 + rows.first / 8), np.log1p(spread * 30)
    occurrences = rows.count + rows.headings + rows.links + in_title + 0.5
    word_rows = [rows.word_rows[rows.start], rows.word_rows[rows.start + rows.size - 1]]

    def of_its_words(values: Array) -> Array:
        padded = np.concatenate([values.astype(np.float32), np.zeros(1, np.float32)])
        result: Array = (padded[word_rows[0]] + padded[word_rows[1]]) / 2 * phrase
        return result

    # With no folder, link or telling file name to go on, a document's own phrases have to carry more.
    placed = (named & stands_in(Kind.TITLE, Kind.PROSE)) | stands_in(Kind.FOLDER, Kind.LINK_TEXT)
    unplaced = (np.bincount(rows.document[placed], minlength=len(rows.paths)) == 0)[rows.document]
    length = np.log1p(rows.lengths, dtype=np.float32)[rows.document] / 6
    title_words = np.bincount(rows.document[in_title & ~phrase], minlength=len(rows.paths))
    prominent = stands_in(Kind.TITLE, Kind.FILE_NAME, Kind.MAIN_HEADING)
    matters = np.where(prominent | named, 1, np.minimum(rows.count, 4) / 4)
    whole_title = (rows.whole_lines & bits(Kind.TITLE, Kind.MAIN_HEADING)) != 0
    return {
        "any candidate": np.ones(len(rows.key)),
        "in the file name": stands_in(Kind.FILE_NAME),
        "the whole file name": (rows.whole_lines & bits(Kind.FILE_NAME)) != 0,
        "in a folder's name": stands_in(Kind.FOLDER),
        "in a folder's name and the text": stands_in(Kind.FOLDER) * np.minimum(frequency, 1),
        "in the file name and the title": stands_in(Kind.FILE_NAME) & in_title,
        "in the title": in_title,
        "a large part of the title": in_title / np.sqrt(1 + title_words[rows.document]),
        "a whole heading": (rows.whole_lines & bits(Kind.HEADING)) != 0,
        "the whole title": whole_title,
        "in the main heading": stands_in(Kind.MAIN_HEADING),
        "in headings": np.log1p(rows.headings, dtype=np.float32),
        "in links to it": np.log1p(rows.links, dtype=np.float32),
        "in a linking page's title or folder": stands_in(Kind.LINKING_TITLE, Kind.LINKING_FOLDER),
        "in the text": (rows.kinds & RUNNING_TEXT) != 0,
        "in the summary line": stands_in(Kind.SUMMARY),
        "on a long page": length * ~unplaced,
        "frequent on a long page": length * frequency * ~unplaced,
        "only in tables": (rows.kinds & RUNNING_TEXT) == bits(Kind.CELL),
        "frequent in the text": frequency,
        "dense in the text": np.sqrt(rows.count / (np.minimum(rows.lengths[rows.document], MOST_WORDS) + 50)) * 10,
        "early in the text": early,
        "widespread on the site": widespread,
        "on nearly every page": spread**2,
        "in other pages' titles": np.log1p(other_titles / (site.pages + _SMALL_SITE) * 200) * matters,
        "two words": rows.size == 2,
        "three words": rows.size == 3,
        "four words": rows.size == LONGEST_PHRASE,
        "a recurring phrase": phrase * frequency,
        "a phrase that other pages use": phrase & (pages > 1),
        "a phrase of title words": of_its_words(in_title),
        "a phrase of frequent words": of_its_words(frequency),
        "a complete phrase": phrase & (rows.bounded > 0),
        "stands by itself": np.minimum(rows.bounded / occurrences, 1),
        "a phrase, with only the text to go on": phrase & unplaced,
        "a word, with only the text to go on": ~phrase & unplaced,
        "frequent, with only the text to go on": frequency * unplaced,
        "complete, with only the text to go on": (rows.bounded > 0) & unplaced,
        "early, with only the text to go on": early * unplaced,
        "widespread, with only the text to go on": widespread * unplaced,
        "a name": has(Trait.CAPITAL) & rows.mid_sentence,
        "an acronym": has(Trait.ACRONYM) * np.minimum(frequency, 1.5),
        "a verb": has(Trait.VERB, last_traits) & ~prominent,
        "a verb of the title": has(Trait.VERB, last_traits) & prominent,
        "opens with a verb": has(Trait.VERB, lexicon.traits[first]) & phrase,
        "vague": has(Trait.VAGUE) & ~whole_title,
        "said once": (rows.count < 2) & ~prominent & ~named,
        "hyphenated": has(Trait.COMPOUND),
        "an identifier": has(Trait.IDENTIFIER) | has(Trait.DIGIT),
        "one character": has(Trait.SLIGHT),
        "ends like an adjective or participle": has(Trait.INFLECTED, last_traits),
        "used as a noun": site.noun_like[first],
        "used as a verb": np.maximum(site.verb_like[first], site.verb_like[last]),
    }


def matrix_of(features: dict[str, Array]) -> Array:
    """A row a feature, a column a candidate."""
    return np.array(list(features.values()), np.float32)
