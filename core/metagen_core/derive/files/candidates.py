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
_OF_A_LINE = {Kind.MAIN_HEADING: 4, Kind.HEADING: 2, Kind.CELL: 1.2, Kind.PROSE: 0.8, Kind.ITEM: 0}
_OF_A_LINK, _OF_THE_NAME, _A_WORD_OF_THE_NAME = 3.4, 0.4, 0.4
_NAMES_ITS_KIND, _AGREES, _LOSS_A_LINE, _IS_NO_NAME = 1.5, 2.5, 0.15, 3.5
_OF_A_LABEL, _OF_A_PLACE = 2, 0.6
_FIRST_LINES = 8
_MOST_WORDS_IN_PLAIN_TYPE = 10
_LONGEST_JOINED = 90
_LONGEST, _LONGEST_HEADING = 100, 250
_CAPITALS = re.compile(r"(?:\b[A-ZÀ-Þ][A-ZÀ-Þ’'&-]*\b,? ?){4,}")
_FOOTNOTE_MARK = re.compile(r" \([a-z*]\)$|\*+$|(?<=\w{4})\.$")
_LABEL_OR_ITEM = re.compile(
    r"_{3}|\.{4}|:$|:.*:.*:|^\w+(?: \w+)?: \d|^(?:\d{1,2} ?[.)/-] |\d{1,2}:\d\d\b|§|page \d)", re.IGNORECASE
)
"""A form's labels, or an entry of a list or a timetable."""
_GARBLED = re.compile(r"[^\W\d][\\{}^~|][^\W\d]|[A-Z]{2}[a-z]+[A-Z]{2}")
"""As a scanner's own reading of large type often is."""
_STRAY_NUMBER = re.compile(r"(?<![\d-])(?!(?:19|20)\d\d\b)\d+\b(?!-)")
_SEASON = re.compile(r"\b((?:19|20)?\d\d) (\d\d(?:\d\d)?)\b")
_WORD = re.compile(r"[^\W\d_]+")
_CONTEXT = 5000


class Candidate(NamedTuple):
    """A possible title."""

    value: Value
    score: float


def candidates_for(clues: Clues, letterheads: Letterheads) -> list[Candidate]:
    """The best first. There is always one."""
    found = [*_from_lines(clues, letterheads), *_from_links(clues), _from_the_name(clues)]
    context = clues.document.body.text[:_CONTEXT]
    ranked = [
        Candidate(value._replace(text=in_usual_case(value.text, clues.lang, context)), score)
        for value, score in sorted(found, key=lambda candidate: -candidate.score)
    ]
    return [*_with_its_subject(ranked, clues), *ranked]


def _with_its_subject(ranked: Sequence[Candidate], clues: Clues) -> Iterator[Candidate]:
    """Where the best line gives only the kind, and another is what the file is named after, the two make the title."""
    (best, score), lang = ranked[0], clues.lang
    named = roots_of(clues.name, lang)
    if best.source is not Source.HEADING or named & roots_of(best.text, lang):
        return
    if pattern(lang, "document_kind").search(best.text):
        lines = (value.text for value, _ in ranked if value.source is Source.HEADING)
        subject = next((text for text in lines if named and named <= roots_of(text, lang)), "")
        if subject and len(f"{subject}: {best.text}") <= _LONGEST_JOINED:
            yield Candidate(best._replace(text=f"{subject}: {best.text}"), score)


def _from_lines(clues: Clues, letterheads: Letterheads) -> Iterator[Candidate]:
    lang = clues.lang
    outside = " ".join([clues.name, parted(clues.working_title), *clues.links, *clues.labels])
    lines = [line for line in map(_head_of, clues.lines) if not letterheads.holds(line.text, lang)]
    for number, (kind, text) in enumerate(lines):
        is_in_reach = number < _FIRST_LINES or kind == Kind.MAIN_HEADING
        is_fit = kind in _OF_A_LINE and not _LABEL_OR_ITEM.search(text) and not _GARBLED.search(text)
        if is_in_reach and is_fit and _says_something(text, lang):
            score = _OF_A_LINE[Kind(kind)] - (0 if kind == Kind.MAIN_HEADING else _LOSS_A_LINE * number)
            score -= _IS_NO_NAME * _is_a_dateline(text, outside, lang)
            score -= _IS_NO_NAME * _is_a_deadline(text, lang)
            score += _merits(text, outside, lang) - _IS_NO_NAME * _is_a_sentence_or_a_piece(text, kind, lang)
            yield Candidate(Value(_FOOTNOTE_MARK.sub("", text), Source.HEADING), score)


def _head_of(line: OpeningLine) -> OpeningLine:
    """A form may run its heading, in capitals, into the text around it."""
    if len(line.text) <= (_LONGEST_HEADING if line.kind in HEADINGS else _LONGEST):
        return line
    capitals = _CAPITALS.search(line.text[: 2 * _LONGEST])
    is_a_heading = capitals and len(capitals[0]) <= _LONGEST and not line.text.isupper()
    return (
        OpeningLine(Kind.HEADING, capitals[0].strip(", "))
        if capitals and is_a_heading
        else OpeningLine(Kind.ASIDE, line.text)
    )


def _from_links(clues: Clues) -> Iterator[Candidate]:
    """A link that names only a date or a person takes what it is from the heading above it."""
    lang, place = clues.lang, next((place for place in clues.places if _says_something(place, clues.lang)), "")
    own = " ".join([clues.name, *(line.text[:_LONGEST] for line in clues.lines[:_FIRST_LINES])])
    if not clues.links and clues.mentions and (heading := clues.mentions[0].heading):
        yield Candidate(Value(heading, Source.LINK), _OF_A_PLACE)
    for label in clues.labels:
        if _says_something(label, lang) and not _is_a_sentence_or_a_piece(label, Kind.CELL, lang):
            yield Candidate(
                Value(without_invitation(label, lang), Source.LINK), _OF_A_LABEL + _merits(label, own, lang)
            )
    for number, link in enumerate(clues.links):
        text = without_invitation(link, lang)
        if not _says_something(text, lang):
            if place:
                yield Candidate(Value(place, Source.LINK), SURE - 1 + _merits(place, own, lang) / 2)
        elif place and _is_a_person(text, clues):
            yield Candidate(Value(f"{place}: {text}", Source.LINK), _OF_A_LINK + _NAMES_ITS_KIND + _AGREES)
        else:
            is_vague = len(_WORD.findall(text)) < 2 and len(clues.links) > 1
            score = _OF_A_LINK + _merits(text, own, lang) / 2 - _LOSS_A_LINE * number - _NAMES_ITS_KIND * is_vague
            yield Candidate(Value(text, Source.LINK), score)


def _from_the_name(clues: Clues) -> Candidate:
    name = _SEASON.sub(_as_a_season, clues.name) or "Untitled"
    words = [word for word in _WORD.findall(name) if len(word) > 2 and not word.isupper()]
    score = _OF_THE_NAME + _A_WORD_OF_THE_NAME * min(len(words), 3)
    score += _NAMES_ITS_KIND * (len(words) > 1 and bool(pattern(clues.lang, "document_kind").search(name)))
    score -= _A_WORD_OF_THE_NAME * bool(_STRAY_NUMBER.search(name))
    return Candidate(Value(name, Source.FILE_NAME), score)


def _as_a_season(years: re.Match[str]) -> str:
    """A name's hyphens are taken for spaces, but 2016-17 needs its own."""
    return f"{years[1]}-{years[2]}" if (int(years[2]) - int(years[1])) % 100 == 1 else years[0]


def _merits(text: str, other_evidence: str, lang: str) -> float:
    """It says what kind of thing the file is, and other evidence has its words."""
    roots, others = roots_of(text, lang), other_evidence.lower()
    agreeing = sum(root in others for root in roots if len(root) > 2)
    agreement = agreeing / max(min(len(roots), 4), 2)
    return _NAMES_ITS_KIND * bool(pattern(lang, "document_kind").search(text)) + _AGREES * min(agreement, 1)


def _says_something(text: str, lang: str) -> bool:
    """Whether it is more than a date, a format or a few letters."""
    words = _WORD.findall(without_dates(text, lang).lower())
    idle = word_list(ANY, "formats") | function_words(lang)
    return any(
        (len(word) > 2 or not word.isascii()) and word not in idle and not month_named(word, lang) for word in words
    )


def _is_a_sentence_or_a_piece(text: str, kind: int, lang: str) -> bool:
    last = text.split()[-1]
    is_cut = (last.islower() and last in function_words(lang)) or text.count("(") > text.count(")")
    is_a_sentence = text.endswith(("!", ",")) or (text.endswith(".") and (kind not in HEADINGS or "! " in text))
    is_a_sentence |= kind == Kind.PROSE and text.count(" ") > _MOST_WORDS_IN_PLAIN_TYPE
    return (
        is_cut
        or is_a_sentence
        or text[0].islower()
        or any(pattern(lang, name).match(text) for name in ("aside", "greeting"))
    )


def _is_a_dateline(text: str, other_evidence: str, lang: str) -> bool:
    """A date and a word or two that nothing bears out, which are a place more often than a subject."""
    rest = without_dates(text, lang)
    return rest != text and rest.count(" ") < 2 and not _merits(rest, other_evidence, lang)


def _is_a_deadline(text: str, lang: str) -> bool:
    """A label such as "Closing date:", and the date."""
    label, _, rest = text.partition(":")
    return bool(pattern(lang, "other_date").search(label)) and any(dates_in(rest, lang))


def _is_a_person(text: str, clues: Clues) -> bool:
    """It has a courtesy title, or is two or three capitalised words of which the file's name has an initial."""
    words = text.partition(" (")[0].replace(".", " ").split()
    if not 1 < len(words) < 5 or not all(word[0].isupper() for word in words):
        return False
    has_initial = re.search(rf"\b[A-Z]{{1,3}} {re.escape(words[-1])}\b", clues.name)
    is_plain = not pattern(clues.lang, "document_kind").search(text)
    return is_plain and (words[0].lower() in word_list(clues.lang, "courtesy") or bool(has_initial))
