"""The passages of a page that could describe it, each with a score."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..language.function_words import function_words, word_list
from ..language.lexicon import stemmer
from ..language.link_text import without_numbering
from ..language.sentences import finished, is_balanced, is_finished, joined, sentences_of, shortened, width
from ..language.words import words_of
from ..model import HEADINGS, Body, Kind

SHORTEST = 50
"""Columns. A shorter description takes in the next sentence where it can."""
_ENOUGH = 95
_MOST_PARAGRAPHS, _MOST_SENTENCES, _LONGEST_PARAGRAPH = 12, 6, 1500
_KIND_COST = {Kind.PROSE: 0.0, Kind.SUMMARY: 0.0, Kind.ITEM: 1.6, Kind.CELL: 3.0, Kind.ASIDE: 3.6}
_BEST_BONUS = 2.2

NOT_PROSE = re.compile(
    r"""</?[a-zA-Z][^<>]*> | ``` | \]\( | \]\[ | \{[{%:] | &\#?\w+; | \ufffd | \|\s*-{2,} | \s\|\s.*\s\|\s | \*\*\w | --8<--
      | ^(?:import\s.*\sfrom\s|:::|!!!|\?\?\?|\#|\$\s|\||=|>|\[!|@\w|\[TOC\]|[-*]\s) | [;{}]$ | \\[(\[]""",
    re.VERBOSE,
)
_NOTICE = re.compile(
    r"""\W{0,3}(?:(?:note|notice|warning|caution|important|tip|hint|attention|deprecated|n\.?b|update|edit|todo|example|usage
        |authors?|date|tags?|categor(?:y|ies)|source|translations?|version|remarque|hinweis|achtung|nota|примечание|внимание
        |注意|注|警告|提示|참고|주의)\s*[:：!]
      | copyright\b|©|all\ rights\ reserved|(?:last|page)\ (?:updated|modified|revised|reviewed)|(?:posted|published|written|updated)\ (?:on|by|in)\b
      | (?:this|our)\ (?:web)?site\ (?:uses\ cookies|is\ best|requires)|we\ use\ cookies|best\ viewed|skip\ to\b|you\ are\ here
      | (?:please\ )?enable\ javascript|your\ browser\ do|estimated\ reading|\d+\ min(?:ute)?s?\ read|table\ of\ contents|click\ here
      | (?-i:By(?:\ [A-Z][\w.'-]*){1,3}(?:$|,\ \w+\ \d|\ on\ |\.$)))""",
    re.IGNORECASE | re.VERBOSE,
)
_ASIDE = re.compile(
    r"""(?:(?:please\ |also\ )?(?:see|refer|note|check\ out|read\ (?:more|on))|for\ (?:more|further|additional|details)
      | to\ learn\ more|before\ (?:you|reading|starting|using)|make\ sure|be\ sure|let['’]s\ (?:see|get)|thanks?)\b
      | 详见|请参|参见|更多|voir\b|siehe\b|véase\b|см\.""",
    re.IGNORECASE | re.VERBOSE,
)
_POINTS_AWAY = re.compile(
    r"(?i)\b(?:the following|as follows|below|above|like this|here)\b|以下|如下|下图|suivant|folgende|siguiente"
)
_SAYS_WHAT = re.compile(
    r"""(?i)\b(?:this|these|the\ following)\ (?:\w+\ )?(?:page|guide|document|tutorial|article|section|chapter|topic|post|paper|report
        |manual|walkthrough|quickstart|reference|instructions)s?\ (?:\w+\ )?(?:describes?|explains?|shows?|covers?|walks?|provides?|contains?
        |introduces?|discuss|lists?|demonstrates?|gives?|presents?|outlines?|teach|guides?|you|we|helps?|details?)
      | \bin\ this\ (?:\w+\ )?(?:guide|tutorial|article|post|document|chapter),
      | 本(?:文|教程|指南|章|页)|\bce\ (?:document|guide|chapitre)|\bdieses\ (?:dokument|kapitel)|\beste\ (?:documento|artículo)
      | この(?:文書|ドキュメント|記事|ページ)|이\ 문서""",
    re.VERBOSE,
)
_DEFINES = re.compile(r".{2,70}?(?:\b(?:is|are) (?:an?|the)\b|\best une?\b|\bist eine?\b|\bes una?\b|是一|とは| — это)")
_INTRODUCTION = re.compile(
    r"(?i)[\d. ]*(?:(?:brief )?intro\w*|overview|description|summary|about.*|abstract|purpose|what is.*|welcome.*|synopsis"
    r"|résumé|beschreibung|einführung|descripción|описание|введение|描述|简介|介绍|概述|概要|摘要|説明|개요|설명)"
)
# A clause that only adds to a statement which is complete without it.
_ADDITION = re.compile(
    r"""(?:;\ |\ [—–]\ |\ --?\ |—|:\ |；
      | ,\ (?=(?:which|such\ as|including|so|making|allowing|enabling|providing|giving|for\ example|e\.g\.|i\.e\.|as\ well\ as
          |and\ (?:it|is|are|can|you|we|then|also|has|how|the|this|will|provides)|while\ also|where|ce\ qui|notamment|sodass|lo\ que)\b)
      | \ (?=such\ as\ |so\ that\ )
      | ，(?=并且|并|同时|从而|例如|比如|包括|以便|使得|它|该|其中|也可|还可|提供|支持|可以|你可以|用于))""",
    re.VERBOSE,
)
_CONDITIONAL = re.compile(
    r"(?i)(?:if|when|while|although|though|because|since|unless|once|as|after|before|whether|given|to|with|for|in)\b|如果|当|若|虽然|由于"
)
_BRACKETS = re.compile(r"\s\([^()]{2,}\)|（[^（）]{2,}）")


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
        upcoming, ahead, best = self._sentences(), [], -99.0
        while True:
            ahead += [sentence for _, sentence in zip(range(3 - len(ahead)), upcoming, strict=False)]
            if not ahead or (not every and best >= _BEST_BONUS - ahead[0].cost):
                return
            score = self._merit(ahead[0].text, topic) - ahead[0].cost
            if every or score > best:
                text, cost = self._fitted(ahead, columns)
                best = max(best, score - cost)
                yield Passage(score - cost, text)
            del ahead[0]

    def _sentences(self) -> Iterator[_Sentence]:
        cost, paragraphs, title = 0.0, 0, self.title.lower()
        for number, (kind, text) in enumerate(zip(self.body.kinds, self.body.lines, strict=True)):
            if kind in HEADINGS:
                opening = kind == Kind.MAIN_HEADING or text.lower() in title or _INTRODUCTION.fullmatch(text)
                cost += 0 if opening or not paragraphs else 0.6
                continue
            if kind not in _KIND_COST or len(text) < 8 or _NOTICE.match(text) or text.lower() == title:
                continue
            if kind != Kind.PROSE and not is_finished(text) and width(text[:60]) < 45:
                continue
            shared = self.shared.get(text, 1)
            own = _KIND_COST[Kind(kind)] + (0 if shared < 2 else 0.7 if shared < 3 else 2.0)
            step = 0.3 if kind == Kind.PROSE and shared < 3 else 0.05
            for _, sentence in zip(
                range(_MOST_SENTENCES), sentences_of(text[:_LONGEST_PARAGRAPH], self.lang), strict=False
            ):
                if self._is_sentence(sentence):
                    yield _Sentence(sentence, number, cost + own)
                    cost += step
            paragraphs += 1 if kind == Kind.PROSE else 0.25
            if paragraphs >= _MOST_PARAGRAPHS:
                return

    def _is_sentence(self, text: str) -> bool:
        if NOT_PROSE.search(text) or _NOTICE.match(text):
            return False
        if text.isascii() and (
            text.count(" ") < (1 if is_finished(text) else 2) or len(text) > 25 * (text.count(" ") + 1)
        ):
            return False
        return len(re.findall(r"[\d=/_\[\]{}<>|*$#\\]", text)) * 3 < len(text)

    def _merit(self, text: str, topic: list[str]) -> float:
        lower = text.lower()
        found = sum(word in lower for word in topic)
        merit = 0.5 * bool(found) + 0.5 * found / (len(topic) or 1)
        if _SAYS_WHAT.search(text):
            merit += 1.2
        elif found and (defined := _DEFINES.match(lower)) and any(word in defined[0] for word in topic):
            merit += 0.5
        elif _POINTS_AWAY.search(text):
            merit -= 0.9
        merit -= 1.8 * bool(_ASIDE.match(text)) + 1.1 * self._leans(lower) + 0.8 * ("://" in text)
        if text[-1] in ":：":
            return merit - 1.0
        return merit - (0.7 if text[-1] in "?？" else 0 if is_finished(text) else 0.6)

    def _leans(self, lower: str) -> bool:
        """Whether a sentence makes sense only after the one before it."""
        openers = word_list(self.lang, "following")
        if self.lang in ("zh", "ja"):
            return lower.startswith(tuple(openers))
        first, second, *_ = [*re.split(r"[\s,'’]+", lower[:30]), ""]
        return (
            first in openers
            or f"{first}-{second}" in openers
            or (first == "this" and second in ("is", "means", "can", "will", "allows", "makes"))
        )

    def _fitted(self, sentences: list[_Sentence], columns: int) -> tuple[str, float]:
        """The first sentence, with those after it while there is room, and the cost of any cut."""
        first, enough = sentences[0], min(SHORTEST, columns // 2)
        text = finished(first.text, self.lang)
        if width(text) > columns:
            if clause := self._main_clause(first.text, columns, enough):
                return clause, 0.3
            return shortened(first.text, columns, function_words(self.lang)), 1.3
        for before, sentence in zip(sentences, sentences[1:], strict=False):
            short, more = width(text) < enough, sentence.text
            near = sentence.block == before.block or (short and sentence.cost - first.cost < 1.4)
            if not near or width(text) >= _ENOUGH or before.text[-1] in ":：" or not is_finished(more):
                break
            if _ASIDE.match(more) or (_POINTS_AWAY.search(more) and not short) or (more[-1] in "?？" and not short):
                break
            room = columns - width(text) - 1
            if width(more) > room and not (short and (more := self._main_clause(more, room, 30))):
                break
            text = joined(text, more)
        return text, 0.0 if width(text) >= enough else 1.0 + (enough - width(text)) / 40

    def _main_clause(self, sentence: str, columns: int, least: int) -> str:
        """The sentence without an aside or a closing addition, if nothing that goes narrows what stays."""
        plain = _BRACKETS.sub(lambda aside: aside[0] if self._limits(aside[0]) else "", sentence)
        if plain != sentence and is_finished(plain) and least <= width(plain) <= columns:
            return plain
        for text in dict.fromkeys((sentence, plain)):
            for cut in reversed(list(_ADDITION.finditer(text, 0, columns + 20))):
                kept = text[: cut.start()]
                paired = cut[0].strip() in ("—", "–", "-", "--") and text.count(cut[0]) > 1
                hanging = _CONDITIONAL.match(kept) and not re.search("[,，]", kept)
                # ", which ... , verb": the clause interrupts the statement, which has not ended yet.
                interrupts = (
                    cut[0].strip() in (",", "")
                    and len(kept) < 90
                    and re.search(
                        r"(?:,|\bsuch as .*) (?:is|are|was|were|can|has|have|will|may|must)\b", text[cut.end() :]
                    )
                )
                if paired or hanging or interrupts or not is_balanced(kept) or self._limits(text[cut.end() :]):
                    continue
                if kept.rpartition(" ")[2].lower() in function_words(self.lang) and cut[0] != "; ":
                    continue
                if least <= width(clause := finished(kept, self.lang)) <= columns:
                    return clause
        return ""

    def _limits(self, text: str) -> bool:
        limiting, lower = word_list(self.lang, "limiting"), text.lower()
        if not limiting or "n't" in lower or "n’t" in lower:
            return True  # With no list for the language, nothing is known to be safe to drop.
        if self.lang in ("zh", "ja", "ko"):
            return any(word in lower for word in limiting)
        return not limiting.isdisjoint(words_of(lower))
