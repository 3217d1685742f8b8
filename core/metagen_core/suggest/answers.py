"""Finds the answers in what a model has said, among its thinking, chatter, code fences and curly quotes."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

Answer = dict[str, object]
"""A model's answer about one document, by the lower-case name of each field."""

_THINKING = "think|thinking|thought|reasoning|scratchpad"
_THOUGHT = re.compile(rf"<({_THINKING})>.*?(?:</\1>|\Z)|^Thinking\.\.\.$.*?(?:done thinking\.|\Z)", re.I | re.S | re.M)
_END_OF_THOUGHT = re.compile(rf"</(?:{_THINKING})>", re.IGNORECASE)
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_QUOTES = "\"'“”„‟‘’«»＂"
_FLAT_OBJECT = re.compile(r"\{([^{}]*)\}")
_KEY = re.compile(rf"(?:^|[,，\n])\s*[{_QUOTES}]?(id|title|description|keywords)[{_QUOTES}]?\s*[:：]", re.IGNORECASE)
_BETWEEN_ITEMS = re.compile(rf"[{_QUOTES}]\s*[,，、]\s*[{_QUOTES}]")
_LONGEST_OBJECT = 5000
"""In characters."""


def answers_in(said: str) -> list[Answer]:
    """Returns each JSON object in a model's reply that has a description, in order."""
    text = without_thinking(_TERMINAL_CODE.sub("", said))
    decoder = json.JSONDecoder(strict=False)
    answers: list[Answer] = []
    start = text.find("{")
    while start >= 0:
        piece = text[start : start + _LONGEST_OBJECT]
        length = 1
        try:
            parsed, length = decoder.raw_decode(piece)
            answers += _answers_among(parsed)
        except (ValueError, RecursionError):
            if flat := _FLAT_OBJECT.match(piece):
                answers += _answers_among(_read_loosely(flat[1]))
        start = text.find("{", start + length)
    return answers


def without_thinking(said: str) -> str:
    """Removes a model's thinking, since a draft there is no answer. Some servers leave out the tag that opens it."""
    return _END_OF_THOUGHT.split(_THOUGHT.sub("", said))[-1]


def answers_by_id(said: str) -> dict[str, list[Answer]]:
    """Returns the answers to a sheet, by id. One without an id, or with the sheet's example of one, is dropped."""
    by_id: dict[str, list[Answer]] = {}
    for answer in answers_in(said):
        written = str(answer.get("id", "")).lower().rpartition(":")[2].strip()
        if written.isalnum():
            by_id.setdefault(written, []).append(answer)
    return by_id


def _answers_among(parsed: object) -> Iterator[Answer]:
    """Yields a JSON value if it is an object with a description, and otherwise any such objects within it."""
    if isinstance(parsed, dict):
        by_name = {str(name).lower(): value for name, value in parsed.items()}
        if "description" in by_name:
            yield by_name
        else:
            yield from _answers_among(list(parsed.values()))
    elif isinstance(parsed, list):
        for item in parsed:
            yield from _answers_among(item)


def _read_loosely(inside: str) -> Answer:
    """Reads the inside of an object that is no longer valid JSON, as after a chat window or a word processor."""
    _, *parts = _KEY.split(inside)
    names = [name.lower() for name in parts[::2]]
    written_values = parts[1::2]
    if len(set(names)) < len(names):  # Two objects have run together.
        return {}
    answer: Answer = {}
    for name, written in zip(names, written_values, strict=True):
        value = written.strip().rstrip(",，").strip()
        if value.startswith("["):
            answer[name] = [item.strip(_QUOTES) for item in _BETWEEN_ITEMS.split(value.strip("[], \r\n"))]
        else:
            answer[name] = _unquoted(value)
    return answer


def _unquoted(value: str) -> str:
    """Returns a value without its quotes, whatever their style, and with its JSON escapes decoded."""
    if value == "null":
        return ""
    if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
        value = value[1:-1]
    with suppress(ValueError):
        return str(json.loads(f'"{value}"', strict=False))
    return value
