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
_MOST_TOKENS = 500


def holds(expression: str, request: Request) -> bool:
    """Whether an expression is true for a request."""
    tokens = [token[0].strip() for token in _TOKEN.finditer(expression)]
    return _evaluate(tokens[:_MOST_TOKENS], request)


def _evaluate(tokens: list[str], request: Request) -> bool:
    """Evaluates the operators from the weakest to the strongest: `or`, `and`, `not`, brackets, and a comparison."""
    alternatives = _split(tokens, ("||", "or"))
    if len(alternatives) > 1:
        return any(_evaluate(part, request) for part in alternatives)
    conditions = _split(tokens, ("&&", "and"))
    if len(conditions) > 1:
        return all(_evaluate(part, request) for part in conditions)
    if tokens[:1] in (["!"], ["not"]):
        return not _evaluate(tokens[1:], request)
    if tokens[:1] == ["("] and tokens[-1] == ")":
        return _evaluate(tokens[1:-1], request)
    answer = _test(_with_functions_applied(tokens), request)
    if answer is None:
        return request.guess(tuple(tokens))
    return answer


def _split(tokens: list[str], operators: tuple[str, ...]) -> list[list[str]]:
    """Splits the tokens at each of the operators that stands outside all brackets."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        if token == "(":
            depth += 1
        elif token == ")":
            depth -= 1
        if token in operators and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _with_functions_applied(tokens: list[str]) -> list[str]:
    """The tokens with each call such as `req('Host')` replaced by the variable that it stands for."""
    for start in range(len(tokens) - 3):
        name, opening, argument, closing = tokens[start : start + 4]
        if name.lower() in _FUNCTIONS and (opening, closing) == ("(", ")"):
            variable = "%{" + _FUNCTIONS[name.lower()] + argument.strip("'\"") + "}"
            return [*tokens[:start], variable, *_with_functions_applied(tokens[start + 4 :])]
    return tokens


def _unquoted(token: str) -> str:
    return token[1:-1] if token[0] in "'\"" else token


def _test(tokens: list[str], request: Request) -> bool | None:
    """The result of one comparison, or None if it is of an unknown form or about an unknown value."""
    values = [request.expanded(_unquoted(token)) for token in tokens]
    if any(UNKNOWN in value for value in values):
        return None
    match tokens:
        case ["true"]:
            return True
        case ["false"]:
            return False
        case ["-z", _]:
            return values[1] == ""
        case ["-n", _]:
            return values[1] != ""
        case ["-R", _] | [_, "-ipmatch", _]:
            return values[-1].endswith("/0")
        case [_, "=~" | "!~", literal]:
            ignore_case = literal.endswith("i")
            pattern = literal.removeprefix("m").removesuffix("i")[1:-1]
            is_found = request.search(pattern, values[0], ignore_case) is not None
            return is_found if tokens[1] == "=~" else not is_found
        case [_, "-strmatch", _]:
            return fnmatchcase(values[0], values[2])
        case [_, "-strcmatch", _]:
            return fnmatchcase(values[0].lower(), values[2].lower())
        case [_, "in" | "-in", "{", *_, "}"]:
            members = values[3:-1:2]  # Every second token is a comma.
            return values[0] in members
        case [_, sign, _] if sign in _COMPARISONS:
            return bool(_COMPARISONS[sign](values[0], values[2]))
    return None
