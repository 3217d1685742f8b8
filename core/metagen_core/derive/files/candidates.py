"""The texts that could be a file's title, each with a score."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...language.dates import dates_in, month_named, without_dates
from ...language.function_words import function_words
from ...language.languages import ANY, pattern, word_list
from ...language.link_text import without_invitation
from ...model import HEADINGS, Kind, Source, Value
from .casing import in_usual_case
from .clues import Clues, OpeningLine, parted
from .letterheads import Letterheads, roots_of

SURE = 3
"""A title with a lower score is doubtful."""

# The score with which each kind of candidate starts.
_LINE_SCORES = {Kind.MAIN_HEADING: 4, Kind.HEADING: 2, Kind.CELL: 1.2, Kind.PROSE: 0.8, Kind.ITEM: 0}
_LINK_SCORE = 3.4
_LABEL_SCORE = 2
_PLACE_SCORE = SURE - 1
"""For the heading or title above a link that says too little itself."""
_HEADING_ABOVE_LINK_SCORE = 0.6
"""For the heading above a link that names only a format."""
_FILE_NAME_SCORE = 0.4

# What is added to a score, or taken from it.
_KIND_BONUS = 1.5
"""For naming a kind of document."""
_AGREEMENT_BONUS = 2.5
"""For having the words of the other evidence."""
_NAME_WORD_BONUS = 0.4
"""For each of the first few words of a file's name."""
_STRAY_NUMBER_PENALTY = 0.4
_VAGUE_LINK_PENALTY = 1.5
_POSITION_PENALTY = 0.15
"""For each line or link that comes before."""
_NO_TITLE_PENALTY = 3.5
"""For each sign that a line is something other than a title."""

_FIRST_LINES = 8
_MOST_NAME_WORDS_SCORED = 3
_MOST_SPACES_IN_PLAIN_TYPE = 10
_LONGEST_JOINED_CHARACTERS = 90
_LONGEST_LINE_CHARACTERS = 100
_LONGEST_HEADING_CHARACTERS = 250
_CONTEXT_CHARACTERS = 5000

_CAPITALS = re.compile(r"(?:\b[A-ZÀ-Þ][A-ZÀ-Þ’'&-]*\b,? ?){4,}")
_FOOTNOTE_MARK = re.compile(r" \([a-z*]\)$|\*+$|(?<=\w{4})\.$")
_LABEL_OR_ITEM = re.compile(
    r"_{3}|\.{4}|:$|:.*:.*:|^\w+(?: \w+)?: \d|^(?:\d{1,2} ?[.)/-] |\d{1,2}:\d\d\b|§|page \d)", re.IGNORECASE
)
"""A form's labels, or an entry of a list or a timetable."""
_GARBLED = re.compile(r"[^\W\d][\\{}^~|][^\W\d]|[A-Z]{2}[a-z]+[A-Z]{2}")
"""Garbled text, which a scanner's own OCR often makes of large type."""
_STRAY_NUMBER = re.compile(r"(?<![\d-])(?!(?:19|20)\d\d\b)\d+\b(?!-)")
_SEASON = re.compile(r"\b((?:19|20)?\d\d) (\d\d(?:\d\d)?)\b")
_WORD = re.compile(r"[^\W\d_]+")


class Candidate(NamedTuple):
    """A possible title."""

    value: Value
    score: float


def candidates_for(clues: Clues, letterheads: Letterheads) -> list[Candidate]:
    """Returns a file's possible titles, the best first. There is always at least one."""
    candidates = [*_from_lines(clues, letterheads), *_from_surroundings(clues), _from_the_name(clues)]
    candidates.sort(key=lambda candidate: -candidate.score)
    context = clues.document.body.text[:_CONTEXT_CHARACTERS]
    ranked = []
    for value, score in candidates:
        text = in_usual_case(value.text, clues.lang, context)
        ranked.append(Candidate(value._replace(text=text), score))
    if combined := _with_its_subject(ranked, clues):
        ranked.insert(0, combined)
    return ranked


def _with_its_subject(ranked: Sequence[Candidate], clues: Clues) -> Candidate | None:
    """Returns "Subject: Kind", if the best line gives only the kind, and another is what the file is named after."""
    best, score = ranked[0]
    lang = clues.lang
    name_roots = roots_of(clues.name, lang)
    if best.source is not Source.HEADING or not name_roots or name_roots & roots_of(best.text, lang):
        return None
    if not pattern(lang, "document_kind").search(best.text):
        return None
    for subject, _ in ranked:
        if subject.source is Source.HEADING and name_roots <= roots_of(subject.text, lang):
            text = f"{subject.text}: {best.text}"
            if len(text) > _LONGEST_JOINED_CHARACTERS:
                return None
            return Candidate(best._replace(text=text), score)
    return None


def _from_lines(clues: Clues, letterheads: Letterheads) -> Iterator[Candidate]:
    """Yields a candidate for each opening line that could be a title."""
    lang = clues.lang
    other_evidence = " ".join([clues.name, parted(clues.working_title), *clues.links, *clues.labels])
    lines = [line for line in map(_head_of, clues.lines) if not letterheads.holds(line.text, lang)]
    for number, (kind, text) in enumerate(lines):
        if kind not in _LINE_SCORES or (number >= _FIRST_LINES and kind != Kind.MAIN_HEADING):
            continue
        if _LABEL_OR_ITEM.search(text) or _GARBLED.search(text) or not _says_something(text, lang):
            continue
        score = _LINE_SCORES[Kind(kind)]
        if kind != Kind.MAIN_HEADING:
            score -= _POSITION_PENALTY * number
        if _is_a_dateline(text, other_evidence, lang):
            score -= _NO_TITLE_PENALTY
        if _is_a_deadline(text, lang):
            score -= _NO_TITLE_PENALTY
        merits = _merits(text, other_evidence, lang)
        if _is_a_sentence_or_a_piece(text, kind, lang):
            merits -= _NO_TITLE_PENALTY
        yield Candidate(Value(_FOOTNOTE_MARK.sub("", text), Source.HEADING), score + merits)


def _head_of(line: OpeningLine) -> OpeningLine:
    """Returns the part of a line that could be a title. A long line that has no such part becomes an aside.

    A form may run its heading, in capitals, into the text around it.
    """
    longest = _LONGEST_HEADING_CHARACTERS if line.kind in HEADINGS else _LONGEST_LINE_CHARACTERS
    if len(line.text) <= longest:
        return line
    capitals = _CAPITALS.search(line.text[: 2 * _LONGEST_LINE_CHARACTERS])
    if capitals and len(capitals[0]) <= _LONGEST_LINE_CHARACTERS and not line.text.isupper():
        return OpeningLine(Kind.HEADING, capitals[0].strip(", "))
    return OpeningLine(Kind.ASIDE, line.text)


def _from_surroundings(clues: Clues) -> Iterator[Candidate]:
    """Yields the candidates from the links to a file, and from the text around them."""
    lang = clues.lang
    first_lines = [line.text[:_LONGEST_LINE_CHARACTERS] for line in clues.lines[:_FIRST_LINES]]
    other_evidence = " ".join([clues.name, *first_lines])
    if not clues.links and clues.mentions and clues.mentions[0].heading:
        yield Candidate(Value(clues.mentions[0].heading, Source.LINK), _HEADING_ABOVE_LINK_SCORE)
    for label in clues.labels:
        if _says_something(label, lang) and not _is_a_sentence_or_a_piece(label, Kind.CELL, lang):
            score = _LABEL_SCORE + _merits(label, other_evidence, lang)
            yield Candidate(Value(without_invitation(label, lang), Source.LINK), score)
    yield from _from_links(clues, other_evidence)


def _from_links(clues: Clues, other_evidence: str) -> Iterator[Candidate]:
    """Yields a candidate for each link. One that names only a date or a person draws on the heading above it."""
    lang = clues.lang
    place = _nearest_place(clues)
    for number, link in enumerate(clues.links):
        text = without_invitation(link, lang)
        if not _says_something(text, lang):
            if place:
                yield Candidate(Value(place, Source.LINK), _PLACE_SCORE + _merits(place, other_evidence, lang) / 2)
        elif place and _is_a_person(text, clues):
            yield Candidate(Value(f"{place}: {text}", Source.LINK), _LINK_SCORE + _KIND_BONUS + _AGREEMENT_BONUS)
        else:
            score = _LINK_SCORE + _merits(text, other_evidence, lang) / 2 - _POSITION_PENALTY * number
            if len(_WORD.findall(text)) < 2 and len(clues.links) > 1:
                score -= _VAGUE_LINK_PENALTY
            yield Candidate(Value(text, Source.LINK), score)


def _nearest_place(clues: Clues) -> str:
    """Returns the first of a file's `places` that says something, or ""."""
    for place in clues.places:
        if _says_something(place, clues.lang):
            return place
    return ""


def _from_the_name(clues: Clues) -> Candidate:
    """Returns the file's name as a candidate."""
    name = _SEASON.sub(_as_a_season, clues.name) or "Untitled"
    words = [word for word in _WORD.findall(name) if len(word) > 2 and not word.isupper()]
    score = _FILE_NAME_SCORE + _NAME_WORD_BONUS * min(len(words), _MOST_NAME_WORDS_SCORED)
    if len(words) > 1 and pattern(clues.lang, "document_kind").search(name):
        score += _KIND_BONUS
    if _STRAY_NUMBER.search(name):
        score -= _STRAY_NUMBER_PENALTY
    return Candidate(Value(name, Source.FILE_NAME), score)


def _as_a_season(years: re.Match[str]) -> str:
    """Joins two consecutive years with a hyphen. A name's hyphens are taken for spaces, but 2016-17 needs its own."""
    first, second = years.groups()
    if (int(second) - int(first)) % 100 == 1:
        return f"{first}-{second}"
    return years[0]


def _merits(text: str, other_evidence: str, lang: str) -> float:
    """Returns a text's bonus for having words of the other evidence, and for naming a kind of document."""
    roots = roots_of(text, lang)
    evidence = other_evidence.lower()
    agreeing = [root for root in roots if len(root) > 2 and root in evidence]
    # Full agreement takes all the text's words, but no fewer than two and no more than four.
    needed = max(min(len(roots), 4), 2)
    bonus = _AGREEMENT_BONUS * min(len(agreeing) / needed, 1)
    if pattern(lang, "document_kind").search(text):
        bonus += _KIND_BONUS
    return bonus


def _says_something(text: str, lang: str) -> bool:
    """Whether a text is more than a date, a format or a few letters."""
    empty_words = word_list(ANY, "formats") | function_words(lang)
    for word in _WORD.findall(without_dates(text, lang).lower()):
        is_long_enough = len(word) > 2 or not word.isascii()
        if is_long_enough and word not in empty_words and not month_named(word, lang):
            return True
    return False


def _is_a_sentence_or_a_piece(text: str, kind: int, lang: str) -> bool:
    """Whether a line reads as a sentence, a part of one or a greeting, and not as a title."""
    last_word = text.split()[-1]
    ends_in_function_word = last_word.islower() and last_word in function_words(lang)
    has_open_bracket = text.count("(") > text.count(")")
    if text[0].islower() or ends_in_function_word or has_open_bracket:
        return True
    if text.endswith(("!", ",")):
        return True
    if text.endswith(".") and (kind not in HEADINGS or "! " in text):
        return True
    if kind == Kind.PROSE and text.count(" ") > _MOST_SPACES_IN_PLAIN_TYPE:
        return True
    return bool(pattern(lang, "aside").match(text) or pattern(lang, "greeting").match(text))


def _is_a_dateline(text: str, other_evidence: str, lang: str) -> bool:
    """Whether a line is a date and a word or two that nothing confirms. They name a place more often than a subject."""
    rest = without_dates(text, lang)
    return rest != text and rest.count(" ") < 2 and not _merits(rest, other_evidence, lang)


def _is_a_deadline(text: str, lang: str) -> bool:
    """Whether a line is a label such as "Closing date:", followed by a date."""
    label, _, rest = text.partition(":")
    return bool(pattern(lang, "other_date").search(label)) and any(dates_in(rest, lang))


def _is_a_person(text: str, clues: Clues) -> bool:
    """Whether a link's text is a person's name.

    That is two to four capitalised words. Either the first is a courtesy title, or the file's name has initials
    before the last.
    """
    words = text.partition(" (")[0].replace(".", " ").split()
    if not 2 <= len(words) <= 4 or not all(word[0].isupper() for word in words):
        return False
    if pattern(clues.lang, "document_kind").search(text):
        return False
    if words[0].lower() in word_list(clues.lang, "courtesy"):
        return True
    return bool(re.search(rf"\b[A-Z]{{1,3}} {re.escape(words[-1])}\b", clues.name))
