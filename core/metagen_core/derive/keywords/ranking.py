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
from ..files.casing import in_usual_case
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

_SCORE_WORTH_WRITING = 0.77
_IN_STYLE_CHANCE = 0.15
"""A candidate is in the site's style if its authors are at least this likely to choose it."""
_IN_STYLE_BASE_SCORE = 3
"""It is above any worth, so that candidates in the site's style come first."""
_POOR_CANDIDATE_DIVISOR = 100
_ALWAYS_OFFERED = 3
"""So many of a document's best candidates are offered for picking, even if they are not worth writing."""
_WORDS_IN_A_BATCH = 100_000
_DOCUMENTS_IN_A_BATCH = 2000
_SAMPLE_DOCUMENTS = 1500
"""A larger site's statistics come from about this many documents, or down to half as many."""
_FEWEST_LABELLED_PAGES = 3
_MOST_LABELLED_PAGES = 400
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
        self._site = site
        self._evidence = evidence
        self._paths = paths
        self.lexicon = Lexicon(lang, table.forms, self._words_used(len(table.forms)), site.inputs.ignored_words)
        self._word_records = WordRecords(self.lexicon)
        self._stems = cache(self.lexicon.stems_of)
        self._settings = key_of(self.lexicon.settings)
        self._notes = Notes(store, self._material_of)
        self._site_model: SiteModel | None = None

        sampled = _sample([path for path in paths if site.is_evidence(path)], _SAMPLE_DOCUMENTS)
        noted_uses = []
        without_note = []
        for path in sampled:
            if note := self._notes.read(path):
                noted_uses.append(note.uses)
            else:
                without_note.append(path)
        self._sample_batches = list(self.batches(without_note))
        """The candidates of the sampled documents that have no note. They are kept, to be ranked later."""
        self._sample_uses: dict[str, Uses] = {}
        for rows in self._sample_batches:
            self._sample_uses.update(uses_in(rows))
        self._statistics = Statistics([*noted_uses, *self._sample_uses.values()])

    def _words_used(self, word_count: int) -> Iterator[int]:
        """Yields the numbers of the words that this language's documents use. Nothing is done until one is wanted."""
        is_used = np.zeros(word_count, bool)  # An entry for each word of the site.
        for path in self._paths:
            is_used[self._evidence[path].words] = True
            is_used[self._site.documents[path].words] = True
        yield from np.flatnonzero(is_used).tolist()

    def _material_of(self, path: str) -> tuple[str | bytes, ...]:
        """Returns all that a document's candidates are made from, for the key of its note."""
        body = self._site.documents[path].body
        evidence = self._evidence[path]
        return self._settings, body.text, body.kinds, evidence.text, evidence.kinds

    def batches(self, paths: Sequence[str]) -> Iterator[Candidates]:
        """Yields the candidates of some documents, in batches that keep the arrays small."""
        batch = []
        word_count = 0
        for path in paths:
            batch.append(path)
            word_count += min(len(self._site.documents[path].words), MOST_WORDS) + len(self._evidence[path].words)
            if word_count >= _WORDS_IN_A_BATCH or len(batch) == _DOCUMENTS_IN_A_BATCH:
                yield self._candidates_of(batch)
                batch = []
                word_count = 0
        if batch:
            yield self._candidates_of(batch)

    def _candidates_of(self, paths: Sequence[str]) -> Candidates:
        documents = [self._site.documents[path] for path in paths]
        evidence = [self._evidence[path] for path in paths]
        stream = stream_of(documents, evidence)
        self.lexicon.cover(stream.words)
        stream = without_ignored(stream, self.lexicon)
        stream = without_people(stream, self.lexicon)
        return find_candidates(stream, self.lexicon)

    def features(self, rows: Candidates) -> Features:
        """Returns the features of a batch."""
        return features_of(rows, self._statistics, self.lexicon, self._word_records)

    def text_of(self, rows: Candidates, row: int) -> str:
        """Returns a candidate as its document spells it."""
        lexicon = self.lexicon
        start = rows.start[row]
        first, *rest = rows.stream.words[start : start + rows.size[row]].tolist()
        words = [lexicon.spellings[first]]
        for number in rest:
            if lexicon.traits[number] & Trait.JOINED:  # Inside a phrase, "d'intrusion" keeps its prefix.
                words.append(lexicon.forms[number])
            else:
                words.append(lexicon.spellings[number])
        spaced = " ".join(words)
        if spaced.isascii():
            return spaced

        # Words of a script without spaces are joined as the document joins them.
        joinings = _ways_to_join(words)
        if len(joinings) > 1:
            path = rows.stream.paths[rows.document[row]]
            for text in self._site.documents[path].body.text, self._evidence[path].text:
                for joining in joinings:
                    if joining in text:
                        return joining
        return joinings[0]

    def _without_shouting(self, rows: Candidates, row: int) -> str:
        """Returns a candidate's text. One that a file has only in lines of capitals gets the case of a title."""
        text = self.text_of(rows, row)
        if not rows.is_shouted[row]:
            return text
        document = self._site.documents[rows.stream.paths[rows.document[row]]]
        if document.is_page:  # There, such a line is more often a command or an acronym.
            return text
        return in_usual_case(text, self.lexicon.lang, document.body.text)

    def learn(self, authored: Mapping[str, Sequence[str]], network: Network) -> None:
        """Learns the site's style from its authors' keywords, by path, if there are enough."""
        if len(authored) < _FEWEST_LABELLED_PAGES:
            return
        batches = list(self.batches(_sample(list(authored), _MOST_LABELLED_PAGES)))
        inputs = []
        labels = []
        for rows in batches:
            features = self.features(rows)
            worth = network.worth(list(features), matrix_of(features))
            inputs.append(inputs_of(features, worth))
            labels.append(self._is_chosen(rows, authored))
        self._site_model = SiteModel.learn(batches, inputs, labels)

    def _is_chosen(self, rows: Candidates, authored: Mapping[str, Sequence[str]]) -> Array:
        """Returns whether each candidate is among the keywords that its document's author wrote."""
        keys_by_document = [set(map(self.lexicon.key_of, authored[path])) for path in rows.stream.paths]
        candidates = zip(rows.document.tolist(), rows.key.tolist(), strict=True)
        return np.array([key in keys_by_document[document] for document, key in candidates], bool)

    def rank(
        self, leading: Mapping[str, Sequence[str]], network: Network, explain: str = ""
    ) -> dict[str, list[Keyword]]:
        """Returns keywords for each path in `leading`, to follow the keywords that `leading` gives it already."""
        keywords: dict[str, list[Keyword]] = {}
        to_rank = []
        for path in self._paths:
            if path not in leading or path in self._sample_uses:
                continue
            note = None if path == explain else self._notes.read(path)
            if note and note.grounds == self._grounds(note.uses, leading[path]):
                keywords[path] = [Keyword(text) for text in note.keywords]
            else:
                to_rank.append(path)
        for rows in chain(self._sample_batches, self.batches(to_rank)):
            if not leading.keys().isdisjoint(rows.stream.paths):
                keywords.update(self._rank_batch(rows, leading, network, explain))
            if self._notes.are_kept:
                self._write_notes(rows, leading, keywords)
        return keywords

    def _grounds(self, uses: Uses, leading: Sequence[str]) -> bytes:
        """Returns a digest of what the rest of the site and the settings bring to one document's ranking."""
        facts = self._statistics.facts_of(uses.keys).tobytes()
        style = self._site_model.digest if self._site_model else b""
        return key_of(facts, style, repr((list(leading), self._site.config.max_keywords)))

    def _write_notes(
        self, rows: Candidates, leading: Mapping[str, Sequence[str]], keywords: Mapping[str, Sequence[Keyword]]
    ) -> None:
        """Saves a note for each document of a batch."""
        paths = rows.stream.paths
        is_sample = paths[0] in self._sample_uses
        uses = self._sample_uses if is_sample else dict(uses_in(rows))
        for path in paths:
            if path in leading:
                texts = [keyword.text for keyword in keywords[path]]
                self._notes.write(path, uses[path], self._grounds(uses[path], leading[path]), texts)
            else:
                self._notes.write(path, uses[path])

    def _rank_batch(
        self, rows: Candidates, leading: Mapping[str, Sequence[str]], network: Network, explain: str
    ) -> Iterator[tuple[str, list[Keyword]]]:
        """Yields the path and the keywords of each document of a batch that is in `leading`."""
        # These have an entry for each candidate.
        score, is_in_style = self._scores(rows, network)
        is_wanted = is_in_style | (score >= _SCORE_WORTH_WRITING)
        # A document without text is known by its folders and the links to it.
        is_textless = rows.stream.lengths[rows.document] < FEW_WORDS
        is_wanted |= is_textless & rows.fills(Kind.FILE_NAME, Kind.FOLDER, Kind.LINK_TEXT, Kind.LINKING_FOLDER)

        # The candidates' rows, sorted by document, and then the best first. Start and size break ties.
        order = np.lexsort((rows.size, rows.start, -score, rows.document))
        for path, part in rows.slices_by_document(order):
            if path not in leading:
                continue
            leading_stems = [self._stems(keyword) for keyword in leading[path]]
            room = self._site.config.max_keywords - len(leading_stems)
            picked = pick(self._offers(rows, order[part], is_wanted, is_in_style), leading_stems, room)
            picked.sort(key=lambda offer: (not offer.is_in_style, _prominence(rows, offer.row)))
            if path == explain:
                yield path, [Keyword(offer.text, reasons_for(rows, offer.row)) for offer in picked]
            else:
                yield path, [Keyword(offer.text) for offer in picked]

    def _scores(self, rows: Candidates, network: Network) -> tuple[Array, Array]:
        """Returns, for each candidate, its score and whether the site's authors would choose it."""
        features = self.features(rows)
        worth = network.worth(list(features), matrix_of(features))
        is_poor = _is_too_general(rows, self.lexicon) | _is_a_scrap(rows, features, self.lexicon)
        score = np.where(is_poor, worth / _POOR_CANDIDATE_DIVISOR, worth)
        if not self._site_model:
            return score, np.zeros(len(worth), bool)
        chances = self._site_model.chances(rows, inputs_of(features, worth))
        is_in_style = chances >= _IN_STYLE_CHANCE
        return np.where(is_in_style, _IN_STYLE_BASE_SCORE + chances, score), is_in_style

    def _offers(
        self, rows: Candidates, ranked: Array, is_wanted: Array, is_in_style: Array
    ) -> Iterator[ScoredCandidate]:
        """Yields a document's wanted candidates, and its first few in any case.

        `ranked` holds the document's rows, best first. The other two arrays have an entry for each row of the batch.
        """
        is_offered = is_wanted[ranked] | (np.arange(len(ranked)) < _ALWAYS_OFFERED)
        offered = ranked[is_offered]
        for row, row_is_wanted in zip(offered.tolist(), is_wanted[offered].tolist(), strict=True):
            text = self._without_shouting(rows, row)
            uses = int(rows.counts["on the page"][row])
            yield ScoredCandidate(text, self._stems(text), uses, row_is_wanted, bool(is_in_style[row]), row)


def _is_too_general(rows: Candidates, lexicon: Lexicon) -> Array:
    """Returns whether each candidate is a lone verb or a word that fits any page, and is not used as a name."""
    is_general = lexicon.has(rows.stream.words[rows.start], Trait.VERB | Trait.VAGUE)
    is_mostly_capitalised = 2 * rows.counts["capital mid-sentence"] > rows.counts["mid-sentence"] + 1
    is_name = rows.fills(Kind.TITLE, Kind.MAIN_HEADING) | is_mostly_capitalised
    is_too_general: Array = (rows.size == 1) & is_general & ~is_name
    return is_too_general


def _is_a_scrap(rows: Candidates, features: Features, lexicon: Lexicon) -> Array:
    """Returns whether each candidate is a name without its number ("OWASP Top"), or only a routine heading.

    A heading is routine if it ends in a number, or is on many pages, as a template's is.
    """
    uses = rows.counts["on the page"]
    _, last_word = rows.edges
    lacks_its_number = (rows.size > 1) & (uses > 1) & (rows.counts["before a number"] == uses)
    lacks_its_number &= ~lexicon.has(last_word, Trait.ACRONYM | Trait.MIXED_CASE)
    is_only_in_headings = (uses == rows.counts["in headings"]) & (uses > 0)
    is_routine = lexicon.has(last_word, Trait.NUMBER) | features[ON_MANY_PAGES]
    is_scrap: Array = lacks_its_number | (is_only_in_headings & is_routine)
    return is_scrap


def _ways_to_join(words: Sequence[str]) -> list[str]:
    """Returns each way to write the words as a phrase. Beside a script without spaces, a space may be left out.

    The way with the fewest spaces comes first.
    """
    choices = [[words[0]]]
    for previous, word in pairwise(words):
        if IS_UNSPACED.search(previous[-1] + word[0]):
            choices.append([word, f" {word}"])
        else:
            choices.append([f" {word}"])
    return list(map("".join, product(*choices)))


def _prominence(rows: Candidates, row: int) -> tuple[bool, float, int]:
    """A sort key for a list's keywords. It depends on the page alone, so that a change elsewhere swaps no keywords."""
    in_title = bool(rows.kinds[row] & _TITLE_OR_NAME)
    words_covered = float(rows.counts["on the page"][row] * rows.size[row])
    return not in_title, -words_covered, int(rows.start[row])


def _sample(paths: list[str], most: int) -> list[str]:
    """Returns all the paths, or a half, a quarter and so on, to leave about `most` at most.

    They are chosen by their checksums, so that a new page displaces no other.
    """
    step = 1
    while len(paths) > most * step:
        step *= 2
    return [path for path in paths if zlib.crc32(path.encode("utf-8", "replace")) % step == 0]
