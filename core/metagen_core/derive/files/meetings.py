"""Recognises minutes and agendas, and gives those of one council or committee titles of the same form."""

import re

from ...language.languages import pattern, setting
from .casing import in_usual_case
from .clues import Clues

_KINDS = ("minutes", "agenda")
_HEAD_CHARACTERS = 120
"""So much of a line may say what the file is. After that come the people, or the first items."""
_SHORT_LINE_CHARACTERS = 90
_HEAD_LINES = 4
"""If no line says that the file is minutes or an agenda, the body that met is looked for in so many."""
_ITEM = re.compile(r"(?:^| )\d{1,2} ?[.)/-] ")


def opens_a_record(text: str, lang: str) -> bool:
    """Whether a line says that its file is the minutes or the agenda of a meeting."""
    return bool(_kind_opened_by(text, lang))


def meeting_title(clues: Clues) -> str:
    """Returns the title of minutes or an agenda, without its date: "Parish Council Minutes". Any other file gets ""."""
    lang = clues.lang
    kind, head = _kind_and_head(clues)
    if not kind:
        return ""
    texts = [*head, *clues.names]
    body = (
        _first_match(lang, "assembly", texts)
        or _first_match(lang, "named_meeting", texts)
        or _first_match(lang, "assembly", clues.places)
    )
    occasion = _first_match(lang, "occasion", [*head[:1], *clues.names])
    if occasion and occasion.split()[0].lower() in body.lower():
        occasion = ""
    if lang == "en":
        occasion = in_usual_case(occasion.upper(), lang)
    else:
        occasion = occasion.lower()
    kind_word = _first_match(lang, kind, [*texts, *clues.places]).capitalize()
    for short, full in setting(lang, "spelt_out", {}).items():
        if kind_word.lower().replace("-", "") == short:
            kind_word = full
    form = setting(lang, "meeting_title", "{kind}: {body} {occasion}")
    title = form.format(kind=kind_word, body=in_usual_case(body.upper(), lang), occasion=occasion)
    title = " ".join(title.split()).strip(" :–")
    return title[:1].upper() + title[1:]


def _kind_and_head(clues: Clues) -> tuple[str, list[str]]:
    """Returns "minutes", "agenda" or "", and the lines that may name the body that met."""
    lang = clues.lang
    lines = [line.text for line in clues.lines]
    named_kinds = _kinds_in(clues.names, lang)
    named_kind = named_kinds[0] if named_kinds else ""
    for number, text in enumerate(lines):
        if kind := _kind_opened_by(text, lang):
            # Minutes may repeat their meeting's agenda.
            if kind == "agenda" and (named_kind == "minutes" or _lists_people_present(lines[:number], lang)):
                kind = "minutes"
            return kind, _head_around(number, lines, lang)

    kind = named_kind
    if not kind and not any(pattern(lang, "document_kind").search(text) for text in clues.names):
        kinds_of_places = set(_kinds_in(clues.places, lang))
        if len(kinds_of_places) == 1:
            kind = kinds_of_places.pop()
    return kind, [line[:_HEAD_CHARACTERS] for line in _before_the_people(lines[:_HEAD_LINES], lang)]


def _head_around(number: int, lines: list[str], lang: str) -> list[str]:
    """Returns the start of the line that gives the kind, then those above it, nearest first, then a short one below."""
    before_first_item = _ITEM.split(lines[number][:_HEAD_CHARACTERS])[0]
    head = [before_first_item, *reversed(_before_the_people(lines[:number], lang))]
    if number + 1 < len(lines):
        below = lines[number + 1]
        if len(below) < _SHORT_LINE_CHARACTERS and not _ITEM.search(below):
            head.append(below)
    return [line[:_HEAD_CHARACTERS] for line in head]


def _kind_opened_by(text: str, lang: str) -> str:
    """Returns "minutes" or "agenda" if a line announces one, and otherwise "".

    The line has to open with the word, or be a short line that has it, and must not be an item of a list.
    """
    head = text[:_HEAD_CHARACTERS]
    if _ITEM.match(head) or pattern(lang, "routine_item").match(head):
        return ""
    is_a_heading = len(text) < _SHORT_LINE_CHARACTERS and not text.endswith(".")
    for kind in _KINDS:
        match = pattern(lang, kind).search(head)
        if not match or head[match.start()].islower():
            continue
        words_before = head[: match.start()].count(" ")
        if is_a_heading or words_before < 2:
            return kind
    return ""


def _kinds_in(texts: list[str], lang: str) -> list[str]:
    """Returns "minutes" or "agenda" for each text that has such a word, and both for a text that has both."""
    kinds = []
    for text in texts:
        kinds += [kind for kind in _KINDS if pattern(lang, kind).search(text)]
    return kinds


def _lists_people_present(lines: list[str], lang: str) -> bool:
    return any(pattern(lang, "attendance").match(line.lstrip("+•- ")) for line in lines)


def _before_the_people(lines: list[str], lang: str) -> list[str]:
    """Returns the lines before the list of those who attend, who are named with other bodies that they come from."""
    for number, line in enumerate(lines):
        if _lists_people_present([line], lang):
            return lines[:number]
    return lines


def _first_match(lang: str, pattern_name: str, texts: list[str]) -> str:
    """Returns what one of the language's patterns matches in the first text that has a match, or ""."""
    for text in texts:
        if match := pattern(lang, pattern_name).search(text):
            return match[0]
    return ""
