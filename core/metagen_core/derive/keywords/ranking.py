"""Ranks the keywords of all the documents in one language."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

import numpy as np

from ...language.lexicon import Lexicon
from ...language.words import IS_UNSPACED
from ...model import Kind
from ...site.survey import Site
from ..evidence import Evidence
from .candidates import RUNNING_TEXT, Array, Candidates, bits, find_candidates
from .features import Statistics, features_of, matrix_of
from .learning import Taste

_BATCH_WORDS = 100_000
_SAMPLE_BATCHES = 12
"""A large site's statistics come from this many batches, each spread evenly over the site."""
_FEWEST_TEACHERS, _MOST_TEACHERS = 3, 400
_ON_THE_PAGE = RUNNING_TEXT | bits(Kind.HEADING, Kind.MAIN_HEADING, Kind.TITLE, Kind.LINK_TEXT)
_FILING = re.compile(
    r"(?i)docs?|pages?|posts?|files?|static|assets|media|uploads?|downloads?|content|public|www|html?|pdfs?|src|source|misc|index"
    r"|images?|img|wp|default|main|home|copy\d*|[a-z]{2}(?: [a-z]{2})?|\D*\d.*"
)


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
        self._site, self._evidence = site, evidence
        used = np.zeros(len(site.table.forms), bool)
        for path in paths:
            used[site.documents[path].words] = used[evidence[path].words] = True
        self.lexicon = Lexicon(lang, site.table.forms, np.flatnonzero(used).tolist(), ignored)
        self._stems = lru_cache(maxsize=None)(self.lexicon.stems_of)
        self._groups = self._grouped(paths)
        self._sample = [self.candidates(group) for group in self._groups[:_SAMPLE_BATCHES]]
        lenders = [np.array([site.lends_text(path) for path in batch.paths]) for batch in self._sample]
        self._statistics = Statistics.of(self._sample, lenders, self.lexicon)
        self._taste: Taste | None = None

    def candidates(self, paths: Sequence[str]) -> Candidates:
        documents = [self._site.documents[path] for path in paths]
        return find_candidates(documents, [self._evidence[path] for path in paths], self.lexicon)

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

    def rank(self, leading: Mapping[str, Sequence[str]], explain: str = "") -> Iterator[tuple[str, list[Keyword]]]:
        """The keywords of each document in `leading`, to follow those that it has there already."""
        for number, group in enumerate(self._groups):
            if any(path in leading for path in group):
                rows = self._sample[number] if number < len(self._sample) else self.candidates(group)
                yield from self._rank_batch(rows, leading, explain)

    def _rank_batch(
        self, rows: Candidates, leading: Mapping[str, Sequence[str]], explain: str
    ) -> Iterator[tuple[str, list[Keyword]]]:
        features = self.features(rows)
        weights = self._taste.weights if self._taste else [default_weights()[name] for name in features]
        parts = {
            name: np.float32(weight) * column for (name, column), weight in zip(features.items(), weights, strict=True)
        }
        if self._taste:
            parts["chosen by the site's authors"] = self._taste.bonus(rows)
        scores = np.zeros(len(rows.key))
        for part in parts.values():
            scores += part
        # By document, then best first, then in page order.
        ticks = np.clip((60 - scores) * 1000, 0, 131071).astype(np.int64)
        order = np.argsort(rows.document << 50 | ticks << 33 | rows.start << 3 | rows.size)
        bounds = np.searchsorted(rows.document[order], np.arange(len(rows.paths) + 1)).tolist()
        most = self._site.config.max_keywords
        for number, path in enumerate(rows.paths):
            if path in leading:
                best = order[bounds[number] : bounds[number + 1]][: 6 * most + 20]
                picked = self._pick(rows, best, path, leading[path])
                reasons = parts if path == explain else {}
                yield (
                    path,
                    [
                        Keyword(text, float(scores[row]), {name: float(part[row]) for name, part in reasons.items()})
                        for text, row in picked
                    ],
                )

    def _pick(self, rows: Candidates, best: Array, path: str, leading: Sequence[str]) -> list[tuple[str, int]]:
        """The best candidates, each of which brings a word that those before it lack."""
        picked: list[tuple[str, int]] = []
        earlier = [self._stems(keyword) for keyword in leading]
        bare = rows.lengths[rows.document[best[0]]] < 12 if len(best) else False
        room, spellings = self._site.config.max_keywords - len(leading), self.lexicon.spellings
        columns = (column[best].tolist() for column in (rows.start, rows.size, rows.kinds))
        for row, start, size, kinds in zip(best.tolist(), *columns, strict=True):
            if len(picked) >= room:
                break
            words = [spellings[word] for word in rows.words[start : start + size].tolist()]
            text = " ".join(words)
            if not kinds & _ON_THE_PAGE and (_FILING.fullmatch(text) or not (bare or kinds & bits(Kind.FOLDER))):
                continue
            stems = self._stems(text)
            if not _repeats(stems, earlier):
                earlier.append(stems)
                picked.append((text if text.isascii() or size == 1 else self._as_spelt(words, path), row))
        return picked

    def _as_spelt(self, words: list[str], path: str) -> str:
        """Words of a script without spaces are joined as the page joins them."""
        gaps = [
            ("", " ") if IS_UNSPACED.search(a[-1] + b[0]) else (" ",) for a, b in zip(words, words[1:], strict=False)
        ]
        ways = ["".join(word + gap for word, gap in zip(words, (*way, ""), strict=True)) for way in product(*gaps)]
        texts = (self._site.documents[path].body.text, self._evidence[path].text) if len(ways) > 1 else ()
        return next((way for text in texts for way in ways if way in text), ways[0])

    def _grouped(self, paths: Sequence[str]) -> list[Sequence[str]]:
        words = sum(len(self._site.documents[path].body.text) // 6 + 50 for path in paths)
        count = min(len(paths), max(-(-words // _BATCH_WORDS), -(-len(paths) // 2000)))
        return [paths[start::count] for start in range(count)]


def _repeats(stems: frozenset[str], earlier: list[frozenset[str]]) -> bool:
    """Whether a candidate is a piece of an earlier phrase, or another phrase on a word that has two already."""
    sharing = 0
    for other in earlier:
        if not stems.isdisjoint(other):
            if stems == other or (len(stems) > 1 and len(other) > 1 and (stems < other or stems > other)):
                return True
            sharing += 1
    return sharing >= 3
