"""Knows minutes and agendas, and names those of one body alike."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ...language.languages import pattern, setting
from .casing import in_usual_case
from .clues import Clues

_KINDS = ("minutes", "agenda")
_HEAD = 120
"""Characters of the line that says what it is. Past them come the people, or the first items."""
_SHORT_LINE = 90
_ITEM = re.compile(r"(?:^| )\d{1,2} ?[.)/-] ")


def opens_a_record(text: str, lang: str) -> bool:
    """Whether a line says that its file is the minutes or the agenda of a meeting."""
    return bool(_kind_opened_by(text, lang))


def meeting_title(clues: Clues) -> str:
    """Without its date, such as "Parish Council Minutes". Nothing for a file of another kind."""
    lang = clues.lang
    kind, head = _kind_and_head(clues)
    if not kind:
        return ""
    texts = [*head, *clues.names]
    body = (
        _first(lang, "assembly", texts)
        or _first(lang, "named_meeting", texts)
        or _first(lang, "assembly", clues.places)
    )
    occasion = _first(lang, "occasion", [*head[:1], *clues.names])
    if occasion and occasion.split()[0].lower() in body.lower():
        occasion = ""
    occasion = in_usual_case(occasion.upper(), lang) if lang == "en" else occasion.lower()
    word = _first(lang, kind, [*texts, *clues.places]).capitalize()
    for short, full in setting(lang, "spelt_out", {}).items():
        word = full if word.lower().replace("-", "") == short else word
    parts = {"body": in_usual_case(body.upper(), lang), "occasion": occasion, "kind": word}
    form = setting(lang, "meeting_title", "{kind}: {body} {occasion}")
    title = " ".join(form.format(**parts).split()).strip(" :–")
    return title[0].upper() + title[1:]


def _kind_and_head(clues: Clues) -> tuple[str, list[str]]:
    """The kind, and the lines that may name the body: the one that gives the kind, and then those above it."""
    lang, lines = clues.lang, [line.text for line in clues.lines]
    named = next(_kinds_in(clues.names, lang), "")
    for number, text in enumerate(lines):
        kind = _kind_opened_by(text, lang)
        is_their_agenda = kind == "agenda" and (named == "minutes" or _lists_people_present(lines[:number], lang))
        if kind:
            below = list(
                takewhile(lambda line: len(line) < _SHORT_LINE and not _ITEM.search(line), lines[number + 1 :])
            )
            head = [_ITEM.split(text[:_HEAD])[0], *reversed(_before_the_people(lines[:number], lang)), *below[:1]]
            return "minutes" if is_their_agenda else kind, [line[:_HEAD] for line in head]
    if not named and not any(pattern(lang, "document_kind").search(text) for text in clues.names):
        placed = set(_kinds_in(clues.places, lang))
        named = placed.pop() if len(placed) == 1 else ""
    return named, [line[:_HEAD] for line in _before_the_people(lines[:4], lang)]


def _kind_opened_by(text: str, lang: str) -> str:
    """It opens with the word, or is a short line that has it, and is no item of a list."""
    head = text[:_HEAD]
    if _ITEM.match(head) or pattern(lang, "routine_item").match(head):
        return ""
    for kind in _KINDS:
        found = pattern(lang, kind).search(head)
        is_a_heading = len(text) < _SHORT_LINE and not text.endswith(".")
        if found and not head[found.start()].islower() and (is_a_heading or head[: found.start()].count(" ") < 2):
            return kind
    return ""


def _kinds_in(texts: list[str], lang: str) -> Iterator[str]:
    return (kind for text in texts for kind in _KINDS if pattern(lang, kind).search(text))


def _lists_people_present(lines: list[str], lang: str) -> bool:
    return any(pattern(lang, "attendance").match(line.lstrip("+•- ")) for line in lines)


def _before_the_people(lines: list[str], lang: str) -> list[str]:
    """Those who attend are named with other bodies, which they come from."""
    return list(takewhile(lambda line: not _lists_people_present([line], lang), lines))


def _first(lang: str, name: str, texts: list[str]) -> str:
    return next((found[0] for text in texts if (found := pattern(lang, name).search(text))), "")
