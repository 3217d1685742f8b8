"""Ranks the keywords of all the documents in one language."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np

from ...language.lexicon import Lexicon, Trait
from ...language.words import IS_UNSPACED
from ...model import Kind
from ...site.site import Site
from ...system.workers import worker_count
from ..evidence import Evidence
from .candidates import FEW_WORDS, RUNNING_TEXT, Array, Candidates, Stream, bits, find_candidates, stream_of
from .features import Statistics, features_of, matrix_of
from .learning import Taste
from .picking import Offer, pick

_BATCH_WORDS = 100_000
_SAMPLE_BATCHES = 12
"""A large site's statistics come from this many batches, each spread evenly over the site."""
_FEWEST_TEACHERS, _MOST_TEACHERS = 3, 400
_CHOSEN = "chosen by the site's authors"
_ON_THE_PAGE = RUNNING_TEXT | bits(Kind.HEADING, Kind.MAIN_HEADING, Kind.TITLE, Kind.LINK_TEXT)


class Keyword(NamedTuple):
    text: str
    score: float
    reasons: Mapping[str, float]
    """Each feature's part in the score. Filled in only for a document that is being explained."""


@cache
def default_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads((files(__package__) / "weights.json").read_text("utf-8"))
    return weights


class Ranker:
    def __init__(
        self, site: Site, paths: Sequence[str], evidence: Mapping[str, Evidence], lang: str, ignored: Collection[str]
    ) -> None:
        self._site, self._evidence, self._most = site, evidence, site.config.max_keywords
        self._streams = [self._stream(group) for group in self._grouped(paths)]
        uses = np.zeros(len(site.table.forms), np.int64)
        for stream in self._streams:
            np.add.at(uses, stream.words, 1)
        self.lexicon = Lexicon(lang, site.table.forms, uses, ignored)
        self._stems = lru_cache(maxsize=None)(self.lexicon.stems_of)
        self._sample = [find_candidates(stream, self.lexicon) for stream in self._streams[:_SAMPLE_BATCHES]]
        lenders = [np.array([site.is_evidence(path) for path in batch.paths]) for batch in self._sample]
        self._statistics = Statistics.of(self._sample, lenders, self.lexicon)
        self._taste: Taste | None = None

    def candidates(self, paths: Sequence[str]) -> Candidates:
        return find_candidates(self._stream(paths), self.lexicon)

    def features(self, rows: Candidates) -> dict[str, Array]:
        return features_of(rows, self._statistics, self.lexicon)

    def labels(self, rows: Candidates, authored: Mapping[str, Sequence[str]]) -> Array:
        """Whether each candidate is one of its document's authored keywords."""
        keys = [{self.lexicon.key_of(keyword) for keyword in authored[path]} for path in rows.paths]
        return np.array(
            [key in keys[at] for at, key in zip(rows.document.tolist(), rows.key.tolist(), strict=True)], bool
        )

    def learn(self, authored: Mapping[str, Sequence[str]]) -> None:
        if len(authored) >= _FEWEST_TEACHERS:
            teachers = list(authored)[:: -(-len(authored) // _MOST_TEACHERS)]
            batches = [self.candidates(group) for group in self._grouped(teachers)]
            features = [self.features(batch) for batch in batches]
            prior = np.array([default_weights()[name] for name in features[0]])
            labels = [self.labels(batch, authored) for batch in batches]
            self._taste = Taste.learn(batches, list(map(matrix_of, features)), labels, prior)

    def rank(self, leading: Mapping[str, Sequence[str]], explain: str = "") -> dict[str, list[Keyword]]:
        """The keywords of each document in `leading`, to follow those that it has there already."""

        def ranked(number: int) -> list[tuple[str, list[Keyword]]]:
            known = number < len(self._sample)
            rows = self._sample[number] if known else find_candidates(self._streams[number], self.lexicon)
            return list(self._rank_batch(rows, leading, explain))

        wanted = (
            number for number, stream in enumerate(self._streams) if any(path in leading for path in stream.paths)
        )
        with ThreadPoolExecutor(min(worker_count(), 3)) as threads:  # Work on arrays lets other threads run.
            return dict(chain.from_iterable(threads.map(ranked, wanted)))

    def _rank_batch(
        self, rows: Candidates, leading: Mapping[str, Sequence[str]], explain: str
    ) -> Iterator[tuple[str, list[Keyword]]]:
        features = self.features(rows)
        weights = self._taste.weights if self._taste else [default_weights()[name] for name in features]
        weighted = dict(zip(features, map(np.float32, weights), strict=True))
        if self._taste:
            features[_CHOSEN], weighted[_CHOSEN] = self._taste.bonus(rows), np.float32(1)
        scores = np.zeros(len(rows.key), np.float32)
        for name, column in features.items():
            scores += weighted[name] * column

        def reasons(row: int) -> dict[str, float]:
            return {name: float(weighted[name] * column[row]) for name, column in features.items()}

        for path, (words, phrases) in zip(rows.paths, self._offers(rows, scores), strict=True):
            if path in leading:
                own = [self._stems(keyword) for keyword in leading[path]]
                yield (
                    path,
                    [
                        Keyword(
                            self._as_spelt(words, path),
                            score,
                            reasons(row) if path == explain else {},
                        )
                        for score, row, _, words, _ in pick(words, phrases, own, self._most - len(own))
                    ],
                )

    def _offers(self, rows: Candidates, scores: Array) -> Iterator[tuple[Iterator[Offer], Iterator[Offer]]]:
        """Each document's words, and its phrases, best first and then in page order."""
        single, names = rows.size == 1, bits(Kind.TITLE, Kind.MAIN_HEADING)
        vague = (
            single
            & (self.lexicon.traits[rows.words[rows.start]] & Trait.VAGUE.value != 0)
            & (rows.whole_lines & names == 0)
        )
        # A file's name and the pages that link to it supply words of their own only where the text has few.
        at_home = (rows.kinds & (_ON_THE_PAGE | bits(Kind.FOLDER)) != 0) | (rows.lengths[rows.document] < FEW_WORDS)
        group = 2 * rows.document + ~single
        ticks = np.clip((60 - scores) * 1000, 0, 131071).astype(np.int64)
        order = np.argsort(group << 50 | ticks << 33 | rows.start << 3 | rows.size)
        order = order[(at_home & ~vague)[order]]
        starts = np.searchsorted(group[order], np.arange(2 * len(rows.paths)))
        order = order[np.arange(len(order)) - starts[group[order]] < 2 * self._most + 10]

        uses = rows.count + (rows.kinds & bits(Kind.TITLE) != 0) + (rows.whole_lines & bits(Kind.FOLDER) != 0)
        # A word of the title or path gives way only to a phrase that comes more than once.
        uses = np.where(
            single & (rows.kinds & bits(Kind.TITLE, Kind.FILE_NAME, Kind.FOLDER) != 0), np.maximum(uses, 2), uses
        )
        columns = list(
            zip(
                order.tolist(),
                *(column[order].tolist() for column in (scores, uses, rows.start, rows.size)),
                strict=True,
            )
        )
        spellings = self.lexicon.spellings

        def offers(first: int, last: int) -> Iterator[Offer]:
            for row, score, count, start, size in columns[first:last]:
                words = [spellings[word] for word in rows.words[start : start + size].tolist()]
                yield Offer(score, row, count, words, self._stems(" ".join(words)))

        bounds = np.searchsorted(group[order], np.arange(2 * len(rows.paths) + 1)).tolist()
        for at in range(0, 2 * len(rows.paths), 2):
            yield offers(bounds[at], bounds[at + 1]), offers(bounds[at + 1], bounds[at + 2])

    def _as_spelt(self, words: list[str], path: str) -> str:
        """Words of a script without spaces are joined as the page joins them."""
        if (spaced := " ".join(words)).isascii():
            return spaced
        gaps = [("", " ") if IS_UNSPACED.search(a[-1] + b[0]) else (" ",) for a, b in pairwise(words)]
        ways = ["".join(word + gap for word, gap in zip(words, (*way, ""), strict=True)) for way in product(*gaps)]
        texts = (self._site.documents[path].body.text, self._evidence[path].text) if len(ways) > 1 else ()
        return next((way for text in texts for way in ways if way in text), ways[0])

    def _stream(self, paths: Sequence[str]) -> Stream:
        return stream_of([self._site.documents[path] for path in paths], [self._evidence[path] for path in paths])

    def _grouped(self, paths: Sequence[str]) -> list[Sequence[str]]:
        words = sum(len(self._site.documents[path].body.text) // 6 + 50 for path in paths)
        count = min(len(paths), max(-(-words // _BATCH_WORDS), -(-len(paths) // 2000)))
        return [paths[start::count] for start in range(count)]
