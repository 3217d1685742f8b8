"""Evaluates the expressions of `<If>`, `Require expr` and `expr=`. What is not understood is guessed both ways."""

import operator
import re
from fnmatch import fnmatchcase

from .request import UNKNOWN, Request

_TOKEN = re.compile(
    r"""'(?:\\.|[^'\\])*' | "(?:\\.|[^"\\])*" | (?<=[=!]~)\s*(?:m(\W).*?(?<!\\)\1|/.*?(?<!\\)/)i? | %\{[^}]*\}
      | && | \|\| | [=!]~ | [=!<>]=? | -?\w+ | \S""",
    re.VERBOSE,
)
_COMPARISONS = {"==": operator.eq, "=": operator.eq, "!=": operator.ne, "-eq": operator.eq, "-ne": operator.ne}
_FUNCTIONS = {"req": "HTTP:", "http": "HTTP:", "req_novary": "HTTP:", "env": "ENV:", "reqenv": "ENV:"}


def holds(expression: str, request: Request) -> bool:
    """Whether an expression is true for a request."""
    return _evaluate([token[0].strip() for token in _TOKEN.finditer(expression)][:500], request)


def _evaluate(tokens: list[str], request: Request) -> bool:
    for words, combine in (("||", "or"), any), (("&&", "and"), all):
        parts = _split(tokens, words)
        if len(parts) > 1:
            return combine(_evaluate(part, request) for part in parts)
    if tokens[:1] in (["!"], ["not"]):
        return not _evaluate(tokens[1:], request)
    if tokens[:1] == ["("] and tokens[-1] == ")":
        return _evaluate(tokens[1:-1], request)
    answer = _test(_with_functions_applied(tokens), request)
    return request.guess(tuple(tokens)) if answer is None else answer


def _split(tokens: list[str], words: tuple[str, ...]) -> list[list[str]]:
    """The parts between those of the words that stand outside all brackets."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += {"(": 1, ")": -1}.get(token, 0)
        if token in words and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _with_functions_applied(tokens: list[str]) -> list[str]:
    """`req('Host')` as the variable that it stands for."""
    for at in range(len(tokens) - 3):
        name, opening, argument, closing = tokens[at : at + 4]
        if name.lower() in _FUNCTIONS and (opening, closing) == ("(", ")"):
            variable = "%{" + _FUNCTIONS[name.lower()] + argument.strip("'\"") + "}"
            return [*tokens[:at], variable, *_with_functions_applied(tokens[at + 4 :])]
    return tokens


def _test(tokens: list[str], request: Request) -> bool | None:
    """One comparison, or None if it is of an unknown form or about an unknown value."""
    values = [request.expanded(token[1:-1] if token[0] in "'\"" else token) for token in tokens]
    if any(UNKNOWN in value for value in values):
        return None
    match tokens:
        case ["true" | "false"]:
            return tokens == ["true"]
        case ["-z" | "-n", _]:
            return bool(values[1]) == (tokens[0] == "-n")
        case ["-R", _] | [_, "-ipmatch", _]:
            return values[-1].endswith("/0")
        case [_, "=~" | "!~", literal]:
            ignore_case = literal.endswith("i")
            pattern = literal.removeprefix("m").removesuffix("i")[1:-1]
            return (request.search(pattern, values[0], ignore_case) is not None) == (tokens[1] == "=~")
        case [_, "-strmatch", _]:
            return fnmatchcase(values[0], values[2])
        case [_, "-strcmatch", _]:
            return fnmatchcase(values[0].lower(), values[2].lower())
        case [_, "in" | "-in", "{", *_, "}"]:
            return values[0] in values[3:-1:2]
        case [_, sign, _] if sign in _COMPARISONS:
            return bool(_COMPARISONS[sign](values[0], values[2]))
    return None
