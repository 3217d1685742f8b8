"""Ranks the keywords of all the documents in one language."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, pairwise, product
from typing import NamedTuple

import numpy as np

from ...language.lexicon import Lexicon, Trait
from ...language.word_table import WordTable
from ...language.words import IS_UNSPACED
from ...model import Kind
from ...site.site import Site
from ...system.arrays import Array
from ...system.cache import Cache, key_of
from ..evidence import Evidence
from .candidates import Candidates, bits, find_candidates
from .features import Features, features_of, matrix_of
from .ignoring import without_ignored, without_people
from .network import Network
from .notes import Notes
from .picking import ScoredCandidate, pick
from .reasons import reasons_for
from .site_model import SiteModel, inputs_of
from .statistics import ON_MANY_PAGES, Statistics, Uses, uses_in
from .stream import FEW_WORDS, MOST_WORDS, stream_of
from .word_records import WordRecords

_WORTH_WRITING = 0.77
_LIKELY_FOR_THE_SITE = 0.15
_ABOVE_ANY_WORTH = 3
_BATCH_WORDS, _BATCH_DOCUMENTS = 100_000, 2000
_SAMPLE = 1500
"""A larger site's statistics come from about this many documents, or down to half as many."""
_FEWEST_LABELLED, _MOST_LABELLED = 3, 400
_NAMES = (Kind.TITLE, Kind.MAIN_HEADING)
_TITLE_OR_NAME = bits((Kind.TITLE, Kind.FILE_NAME))


class Keyword(NamedTuple):
    """A derived keyword."""

    text: str
    reasons: Sequence[str] = ()
    """Filled in only for a document that is being explained."""


class Ranker:
    """Holds one language's lexicon, the site's statistics, and what has been learned of its style."""

    def __init__(
        self,
        site: Site,
        paths: Sequence[str],
        evidence: Mapping[str, Evidence],
        table: WordTable,
        lang: str,
        store: Cache,
    ) -> None:
        self._site, self._evidence, self._paths = site, evidence, paths
        self.lexicon = Lexicon(lang, table.forms, self._words_used(len(table.forms)), site.inputs.ignored_words)
        self._word_records = WordRecords(self.lexicon)
        self._stems = cache(self.lexicon.stems_of)
        self._settings = key_of(self.lexicon.settings)
        self._notes = Notes(store, self._material_of)
        self._site_model: SiteModel | None = None

        sampled = _sample([path for path in paths if site.is_evidence(path)], _SAMPLE)
        noted = {path: note.uses for path in sampled if (note := self._notes.read(path))}
        self._sample = list(self.batches([path for path in sampled if path not in noted]))
        """The batches of the sampled documents that have no note."""
        self._sample_uses = {path: uses for rows in self._sample for path, uses in uses_in(rows)}
        self._statistics = Statistics([*noted.values(), *self._sample_uses.values()])

    def _words_used(self, count: int) -> Iterator[int]:
        used = np.zeros(count, bool)
        for path in self._paths:
            used[self._evidence[path].words] = used[self._site.documents[path].words] = True
        yield from np.flatnonzero(used).tolist()

    def _material_of(self, path: str) -> tuple[str | bytes, ...]:
        body, evidence = self._site.documents[path].body, self._evidence[path]
        return self._settings, body.text, body.kinds, evidence.text, evidence.kinds

    def batches(self, paths: Sequence[str]) -> Iterator[Candidates]:
        """The candidates of some documents, so many at a time that the arrays stay small."""
        batch, words = [], 0
        for number, path in enumerate(paths, 1):
            batch.append(path)
            words += min(len(self._site.documents[path].words), MOST_WORDS) + len(self._evidence[path].words)
            if words >= _BATCH_WORDS or len(batch) == _BATCH_DOCUMENTS or number == len(paths):
                stream = stream_of([self._site.documents[one] for one in batch], [self._evidence[one] for one in batch])
                self.lexicon.cover(stream.words)
                stream = without_people(without_ignored(stream, self.lexicon), self.lexicon)
                yield find_candidates(stream, self.lexicon)
                batch, words = [], 0

    def features(self, rows: Candidates) -> Features:
        """The features of a batch."""
        return features_of(rows, self._statistics, self.lexicon, self._word_records)

    def text_of(self, rows: Candidates, row: int) -> str:
        """A candidate as its document spells it."""
        first, *rest = rows.stream.words[rows.start[row] : rows.start[row] + rows.size[row]].tolist()
        forms, spellings, traits = self.lexicon.forms, self.lexicon.spellings, self.lexicon.traits
        words = [spellings[first], *(forms[word] if traits[word] & Trait.JOINED else spellings[word] for word in rest)]
        if " ".join(words).isascii():
            return " ".join(words)
        # Words of a script without spaces are joined as the document joins them.
        gaps = [("", " ") if IS_UNSPACED.search(one[-1] + other[0]) else (" ",) for one, other in pairwise(words)]
        ways = ["".join(word + gap for word, gap in zip(words, (*way, ""), strict=True)) for way in product(*gaps)]
        if len(ways) == 1:
            return ways[0]
        path = rows.stream.paths[rows.document[row]]
        texts = self._site.documents[path].body.text, self._evidence[path].text
        return next((way for text in texts for way in ways if way in text), ways[0])

    def learn(self, authored: Mapping[str, Sequence[str]], network: Network) -> None:
        """Learns the site's style from its authors' keywords, by path, if there are enough."""
        if len(authored) < _FEWEST_LABELLED:
            return
        batches, inputs, labels = list(self.batches(_sample(list(authored), _MOST_LABELLED))), [], []
        for rows in batches:
            features = self.features(rows)
            inputs.append(inputs_of(features, network.worth(list(features), matrix_of(features))))
            keys = [{self.lexicon.key_of(keyword) for keyword in authored[path]} for path in rows.stream.paths]
            pairs = zip(rows.document.tolist(), rows.key.tolist(), strict=True)
            labels.append(np.array([key in keys[document] for document, key in pairs], bool))
        self._site_model = SiteModel.learn(batches, inputs, labels)

    def rank(
        self, leading: Mapping[str, Sequence[str]], network: Network, explain: str = ""
    ) -> dict[str, list[Keyword]]:
        """The keywords of each document in `leading`, to follow those that it has there already."""
        keywords: dict[str, list[Keyword]] = {}
        others = []
        for path in self._paths:
            if path in leading and path not in self._sample_uses:
                note = None if path == explain else self._notes.read(path)
                if note and note.grounds == self._grounds(note.uses, leading[path]):
                    keywords[path] = [Keyword(text) for text in note.keywords]
                else:
                    others.append(path)
        for rows in chain(self._sample, self.batches(others)):
            if not leading.keys().isdisjoint(rows.stream.paths):
                keywords.update(self._rank_batch(rows, leading, network, explain))
            if self._notes.are_kept:
                self._note(rows, leading, keywords)
        return keywords

    def _grounds(self, uses: Uses, leading: Sequence[str]) -> bytes:
        """A digest of what the rest of the site and the settings bring to one document's ranking."""
        facts = self._statistics.facts_of(uses.keys).tobytes()
        style = self._site_model.digest if self._site_model else b""
        return key_of(facts, style, repr((list(leading), self._site.config.max_keywords)))

    def _note(
        self, rows: Candidates, leading: Mapping[str, Sequence[str]], keywords: Mapping[str, Sequence[Keyword]]
    ) -> None:
        paths = rows.stream.paths
        found = self._sample_uses if paths[0] in self._sample_uses else dict(uses_in(rows))
        for path in paths:
            if path in leading:
                texts = [keyword.text for keyword in keywords[path]]
                self._notes.write(path, found[path], self._grounds(found[path], leading[path]), texts)
            else:
                self._notes.write(path, found[path])

    def _rank_batch(
        self, rows: Candidates, leading: Mapping[str, Sequence[str]], network: Network, explain: str
    ) -> Iterator[tuple[str, list[Keyword]]]:
        features = self.features(rows)
        worth = network.worth(list(features), matrix_of(features))
        score = np.where(self._is_bare(rows) | self._is_a_scrap(rows, features), worth / 100, worth)
        is_in_style = np.zeros(len(worth), bool)
        if self._site_model:
            chances = self._site_model.chances(rows, inputs_of(features, worth))
            is_in_style = chances >= _LIKELY_FOR_THE_SITE
            score = np.where(is_in_style, _ABOVE_ANY_WORTH + chances, score)
        wanted = is_in_style | (score >= _WORTH_WRITING)
        # A document without text is known by its folders and the links to it.
        is_textless = rows.stream.lengths[rows.document] < FEW_WORDS
        wanted |= is_textless & rows.fills(Kind.FILE_NAME, Kind.FOLDER, Kind.LINK_TEXT, Kind.LINKING_FOLDER)

        order = np.lexsort((rows.size, rows.start, -score, rows.document))
        bounds = np.searchsorted(rows.document[order], np.arange(len(rows.stream.paths) + 1)).tolist()
        for path, (first, last) in zip(rows.stream.paths, pairwise(bounds), strict=True):
            if path in leading:
                own = [self._stems(keyword) for keyword in leading[path]]
                offers = self._offers(rows, order[first:last], wanted, is_in_style)
                picked = pick(offers, own, self._site.config.max_keywords - len(own))
                picked.sort(key=lambda offer: (not offer.is_in_style, _prominence(rows, offer.row)))
                yield path, [Keyword(one.text, reasons_for(rows, one.row) if path == explain else ()) for one in picked]

    def _offers(self, rows: Candidates, ranked: Array, wanted: Array, is_in_style: Array) -> Iterator[ScoredCandidate]:
        """A document's wanted candidates, best first, and the first few of the others."""
        is_wanted = wanted[ranked]
        offered = is_wanted | (np.arange(len(ranked)) < 3)
        for row, is_it in zip(ranked[offered].tolist(), is_wanted[offered].tolist(), strict=True):
            text = self.text_of(rows, row)
            uses = int(rows.counts["on the page"][row])
            yield ScoredCandidate(text, self._stems(text), uses, is_it, bool(is_in_style[row]), row)

    def _is_bare(self, rows: Candidates) -> Array:
        """Whether each candidate is a lone verb or a word that fits any page, and is not the page's very name."""
        is_general = self.lexicon.has(rows.stream.words[rows.start], Trait.VERB | Trait.VAGUE)
        is_name = rows.fills(*_NAMES) | (2 * rows.counts["capital mid-sentence"] > rows.counts["mid-sentence"] + 1)
        bare: Array = (rows.size == 1) & is_general & ~is_name
        return bare

    def _is_a_scrap(self, rows: Candidates, features: Features) -> Array:
        """Whether each is a name without its number ("OWASP Top"), or only a numbered or template's heading."""
        uses = rows.counts["on the page"]
        lacks_its_number = (rows.size > 1) & (uses > 1) & (rows.counts["before a number"] == uses)
        lacks_its_number &= ~self.lexicon.has(rows.edges[1], Trait.ACRONYM | Trait.MIXED_CASE)
        is_numbered = self.lexicon.has(rows.edges[1], Trait.NUMBER)
        only_heads_a_section = (uses == rows.counts["in headings"]) & (uses > 0)
        scraps: Array = lacks_its_number | (only_heads_a_section & (is_numbered | features[ON_MANY_PAGES]))
        return scraps


def _prominence(rows: Candidates, row: int) -> tuple[bool, float, int]:
    """The order in a list. It depends on the page alone, so that a change elsewhere swaps no keywords."""
    in_title = bool(rows.kinds[row] & _TITLE_OR_NAME)
    return not in_title, -float(rows.counts["on the page"][row] * rows.size[row]), int(rows.start[row])


def _sample(paths: list[str], most: int) -> list[str]:
    """All the paths, or every second, fourth or eighth by their checksums, so that a new page displaces no other."""
    step = 1
    while len(paths) > most * step:
        step *= 2
    return [path for path in paths if zlib.crc32(path.encode("utf-8", "replace")) % step == 0]
