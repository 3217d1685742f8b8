"""The passages of a page that could describe it, each with a score."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice, pairwise, tee
from typing import NamedTuple

from ...language.clauses import POINTS_AWAY, main_clause, stands_without_its_list
from ...language.function_words import function_words, word_list
from ...language.lexicon import stemmer
from ...language.link_text import without_numbering
from ...language.markup import MARKUP
from ...language.notices import is_notice
from ...language.sentences import ELLIPSIS, finished, is_finished, joined, sentences_of, shortened, width
from ...language.words import words_of
from ...model import HEADINGS, Body, Kind

SHORTEST = 50
"""Columns. A shorter description takes in the next sentence where it can."""
_MOST_PARAGRAPHS, _MOST_SENTENCES, _LONGEST_PARAGRAPH = 12, 6, 1500
_KIND_COST: dict[int, float] = {Kind.PROSE: 0.0, Kind.SUMMARY: -1.5, Kind.ITEM: 1.6, Kind.CELL: 3.0, Kind.ASIDE: 3.6}
_BEST_BONUS, _USUAL_BONUS, _NEAR_THE_TOP = 2.7, 2.0, 1.1
"""Reading stops once no later sentence could win. Further down, "this page" is not worth looking for."""
_AFTER_THE_FIRST = 0.4

NOT_PROSE = re.compile(
    r"""^<[a-zA-Z] | </[a-zA-Z]+> | <[a-zA-Z]+\s[\w-]+= | \[…\]
      | ```
        | \]\( | \]\[ | \{[{%:] | &\#?\w+; | \ufffd | \|\s*-{2,} | \s\|\s.*\s\|\s | \*\*\w | --8<--
      | ^(?:import\s.*\sfrom\s|:::|!!!|\?\?\?|\#|\$\s|\||=|>|\[!|@\w|\[TOC\]|[-*]\s) | [;{}]$ | \\[(\[]""",
    re.VERBOSE,
)
_SYMBOLS = re.compile(r"[0-9=/_\[\]{}<>|*$#\\]")
_ASIDE = re.compile(
    r"""(?:(?:please\ |also\ )?(?:see|refer|note|check\ out|read\ (?:more|on))|for\ (?:more|further|additional|details)
      | (?:to\ )?learn\ more|in\ the\ (?:previous|last|next)|now\ that|(?:thus|so)\ far|as\ (?:mentioned|noted
        |described)|prerequisites?
      | before\ (?:you|reading|starting|using)|make\ sure|be\ sure|let['’]s\ (?:see|get)|thanks?)\b
      | 详[见情]|注意|请参|参见|更多|voir\b|siehe\b|véase\b|см\.""",
    re.IGNORECASE | re.VERBOSE,
)
_SAYS_WHAT = re.compile(
    r"""\b(?:this|these|the\ following)\ (?:\w+\ )?(?:page|guide|document|tutorial|article|section|chapter|topic
        |post|paper|report
        |manual|walkthrough|quickstart|reference|instructions)s?\ (?:\w+\ )?(?:describes?|explains?|shows?|covers?
        |walks?|provides?|contains?
        |introduces?|discuss|lists?|demonstrates?|gives?|presents?|outlines?|teach|guides?|you|we|helps?|details?)
      | \bin\ this\ (?:\w+\ )?(?:guide|tutorial|article|post|document|chapter),
      | 本(?:文|教程|指南|章|页)|\bce\ (?:document|guide|chapitre)|\bdieses\ (?:dokument|kapitel)
        |\beste\ (?:documento|artículo)
      | この(?:文書|ドキュメント|記事|ページ)|이\ 문서""",
    re.VERBOSE,
)
_DEFINES = re.compile(r".{2,70}?(?:\b(?:is|are) (?:an?|the)\b|\best une?\b|\bist eine?\b|\bes una?\b|是一|とは| — это)")
_INTRODUCTION = re.compile(
    r"""[\d.\s]*(?:(?:brief\ )?intro\w*|overview|description|summary|about.*|abstract|purpose
        |what\ is.*|welcome.*|synopsis|résumé|beschreibung|einführung|descripción|описание
        |введение|描述|简介|介绍|概述|概要|摘要|説明|개요|설명)""",
    re.IGNORECASE | re.VERBOSE,
)
_REFERS_BACK = re.compile(
    r"""this\ (?:is|means|can|will|allows|makes|gives|lets)\b|(?:\S+\ ){1,2}also\b|(?:to|if|when
        |once)\ (?:\S+\ ){1,2}(?:it|this|so|them)\b""",
    re.VERBOSE,
)


class Passage(NamedTuple):
    score: float
    text: str


class _Sentence(NamedTuple):
    text: str
    block: int
    cost: float
    """For its place on the page."""


@dataclass(frozen=True, slots=True)
class Chooser:
    """Reads one page from the top, no further than it must."""

    body: Body
    title: str
    lang: str
    shared: Mapping[str, int]
    """How many pages have each opening paragraph."""

    def best(self, columns: int) -> Passage | None:
        return max(self.passages(columns, every=False), key=lambda passage: passage.score, default=None)

    def passages(self, columns: int, every: bool = True) -> Iterator[Passage]:
        stem, empty = stemmer(self.lang), function_words(self.lang)
        words = re.sub("[-_]", " ", without_numbering(self.title)).lower()
        topic = [stem(word) for word in words_of(words) if word not in empty and not word.isdigit()]
        (sentences, later), best = tee(self._sentences()), -99.0
        for sentence in sentences:
            if not every and best >= (_BEST_BONUS if sentence.cost < _NEAR_THE_TOP else _USUAL_BONUS) - sentence.cost:
                return
            next(later)
            lower = sentence.text.lower()
            score = _merit(lower, topic) - sentence.cost
            if every or score > best:
                later, following = tee(later)
                text, cost = self._fitted(sentence, islice(following, 2), columns)
                score -= cost + self._drawbacks(sentence.text, lower)
                best = max(best, score)
                yield Passage(score, text)

    def _sentences(self) -> Iterator[_Sentence]:
        cost, paragraphs, title = 0.0, 0.0, self.title.lower()
        for number, (kind, text) in enumerate(self.body.blocks()):
            if kind in HEADINGS:
                opening = kind == Kind.MAIN_HEADING or text.lower() in title or _INTRODUCTION.fullmatch(text)
                cost += 0 if opening or not paragraphs else 0.6
                continue
            if (
                kind not in _KIND_COST
                or len(text) < 8
                or is_notice(text)
                or (len(text) == len(title) and text.lower() == title)
            ):
                continue
            if kind > Kind.SUMMARY and not is_finished(text) and width(text[:60]) < 45:
                continue
            shared = self.shared.get(text, 1)
            own = _KIND_COST[kind] + (0 if shared < 2 else 0.7 if shared < 3 else 2.0)
            step = 0.3 if kind == Kind.PROSE and shared < 3 else 0.05
            for sentence in islice(sentences_of(text[:_LONGEST_PARAGRAPH], self.lang), _MOST_SENTENCES):
                if self._is_sentence(sentence):
                    yield _Sentence(
                        finished(sentence, self.lang) if kind == Kind.SUMMARY else sentence, number, cost + own
                    )
                    cost += step + (
                        _AFTER_THE_FIRST if cost == 0 and is_finished(sentence) and len(sentence) > 30 else 0
                    )
            paragraphs += 1 if kind == Kind.PROSE else 0.25
            if paragraphs >= _MOST_PARAGRAPHS:
                return

    def _is_sentence(self, text: str) -> bool:
        if NOT_PROSE.search(text) or is_notice(text):
            return False
        if text.isascii() and (
            text.count(" ") < (1 if is_finished(text) else 2) or len(text) > 25 * (text.count(" ") + 1)
        ):
            return False
        return len(_SYMBOLS.findall(text)) * 3 < len(text)

    def _drawbacks(self, text: str, lower: str) -> float:
        cost = 0.9 * bool(POINTS_AWAY.search(lower) and not _says_what(lower)) + 1.8 * bool(_ASIDE.match(text))
        cost += 1.1 * self._leans(lower) + 0.8 * ("://" in text or text[0] in "(（")
        cost += 1.6 * bool("<" in text and MARKUP.search(text))
        return cost + (1.0 if text[-1] in ":：" else 0.7 if text[-1] in "?？" else 0 if is_finished(text) else 0.6)

    def _leans(self, lower: str) -> bool:
        """Whether a sentence makes sense only after the one before it."""
        openers = word_list(self.lang, "following")
        if self.lang in ("zh", "ja"):
            return lower.startswith(tuple(openers))
        first, second, *_ = [*re.split(r"[\s,'’]+", lower[:30]), ""]
        if self.lang == "en" and _REFERS_BACK.match(lower):
            return True
        return first in openers or f"{first}-{second}" in openers

    def _fitted(self, first: _Sentence, following: Iterable[_Sentence], columns: int) -> tuple[str, float]:
        """The first sentence, with those after it while it is short, and the cost of any cut."""
        enough = min(SHORTEST, columns // 2)
        text = finished(first.text, self.lang)
        if first.text[-1] in ":：" and not stands_without_its_list(first.text[:-1], self.lang):
            clause = main_clause(first.text, columns, enough, self.lang)
            return (clause, 0.0) if clause else (shortened(first.text[:-1].rstrip() + ELLIPSIS, columns), 2.0)
        if width(text) > columns:
            if clause := main_clause(first.text, columns, enough, self.lang):
                return clause, 0.3
            return shortened(first.text, columns, function_words(self.lang)), 1.3
        for before, sentence in pairwise(chain([first], following)) if width(text) < enough else ():
            more, room = sentence.text, columns - width(text) - 1
            near = sentence.block == before.block or sentence.cost - max(first.cost, 0) < 1.8
            if width(text) >= enough or not near or before.text[-1] in ":：" or _ASIDE.match(more):
                break
            if _says_it_again(more, text):
                continue
            if more[-1] in ":：" and stands_without_its_list(more[:-1], self.lang):
                more = finished(more, self.lang)
            if not is_finished(more) or (width(more) > room and not (more := main_clause(more, room, 30, self.lang))):
                break
            text = joined(text, more)
        return text, 0.0 if width(text) >= enough else 1.0 + (enough - width(text)) / 40


def best_passages(job: tuple[list[Chooser], int]) -> list[Passage | None]:
    choosers, columns = job
    return [chooser.best(columns) for chooser in choosers]


def _merit(lower: str, topic: list[str]) -> float:
    """For having the title's words, and for announcing or defining the subject."""
    found = sum(map(lower.__contains__, topic))
    merit = 0.5 + found / len(topic) if found else 0.0
    if _says_what(lower):
        return merit + 1.2
    defined = found and _DEFINES.match(lower)
    return merit + 0.5 * bool(defined and any(word in defined[0] for word in topic))


def _says_what(lower: str) -> bool:
    likely = not lower.isascii() or any(
        map(lower.__contains__, ("this ", "these ", "following", "ce ", "dieses", "este "))
    )
    return likely and bool(_SAYS_WHAT.search(lower))


def _says_it_again(sentence: str, text: str) -> bool:
    new, old = ({word[:5] for word in re.findall(r"\w{3,}", part.lower())} for part in (sentence, text))
    return len(new & old) > 1 and len(new - old) <= 1
