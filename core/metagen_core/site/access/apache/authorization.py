"""`Require`, the older `Order`, `Allow` and `Deny`, and the variables that they may test."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from ..server import Rule
from .expression import holds
from .request import Request
from .sections import DirectiveSection, active, directives_in
from .syntax import Directive

_REQUIREMENTS = ("require", "<requireall", "<requireany", "<requirenone")
_OLDER_DIRECTIVES = ("order", "allow", "deny", "satisfy")
_LIMITS = ("<limit", "<limitexcept")


class _Line(NamedTuple):
    """A directive, and whether it holds for a GET request, which a `<Limit>` around it may rule out."""

    directive: Directive
    is_for_get: bool


def set_variables(sections: Sequence[DirectiveSection], request: Request) -> None:
    """Sets and unsets the request's variables as `SetEnvIf`, `BrowserMatch` and their variants say."""
    for directive in directives_in(sections):
        if not directive.name.startswith(("setenvif", "browsermatch")):
            continue
        for assignment in _assignments(directive, request):
            key, _, value = assignment.partition("=")
            if key.startswith("!"):
                request.environment.pop(key[1:].upper(), None)
            else:
                request.environment[key.upper()] = value or "1"


def _assignments(directive: Directive, request: Request) -> list[str]:
    """The assignments of a `SetEnvIf` or the like, such as `name=value` or `!name`, if its test passes."""
    arguments = directive.arguments
    if directive.name == "setenvifexpr" and arguments:
        expression, *assignments = arguments
        return assignments if holds(expression, request) else []
    if directive.name.startswith("browsermatch"):
        arguments = ["User-Agent", *arguments]
    if len(arguments) < 3:
        return []
    subject, pattern, *assignments = arguments
    subject = subject.upper()
    if subject.startswith(("REQUEST_", "REMOTE_", "SERVER_")):
        value = request.variable(subject)
    else:
        value = request.environment.get(subject) or request.header(subject)
    if request.search(pattern, value, ignore_case=directive.name.endswith("nocase")):
        return assignments
    return []


def denial(sections: Sequence[DirectiveSection], request: Request, ignored: Set[Rule]) -> Rule | None:
    """The rule that keeps the visitor out, if one does.

    `Require` and the older directives belong to two modules. For each, the last section that has any counts.
    """
    by_requirement = None
    has_earlier_requirement = False
    older_directives: list[Directive] = []
    for section in sections:
        lines = list(_with_limits_opened(section.directives, request, ignored))
        names = {line.directive.name for line in lines}
        if not names.isdisjoint(_REQUIREMENTS):
            by_section = _requirement_denial(_for_get(lines, _REQUIREMENTS), request, ignored)
            if has_earlier_requirement:
                by_requirement = _merged_denial(lines, by_requirement, by_section)
            else:
                by_requirement = by_section
            has_earlier_requirement = True
        if not names.isdisjoint(_OLDER_DIRECTIVES):
            older_directives = _for_get(lines, _OLDER_DIRECTIVES)

    by_address = _older_denial(older_directives, request)
    either_suffices = any(line.name == "satisfy" and line.words == ["any"] for line in older_directives)
    if either_suffices:
        return by_requirement if by_address else None
    return by_address or by_requirement


def _for_get(lines: Sequence[_Line], names: Sequence[str]) -> list[Directive]:
    """The directives that have one of the names and hold for a GET request."""
    return [line.directive for line in lines if line.is_for_get and line.directive.name in names]


def _requirement_denial(requirements: Sequence[Directive], request: Request, ignored: Set[Rule]) -> Rule | None:
    """The first of a section's requirements, if none of them lets the visitor in."""
    verdicts = [_verdict(requirement, request, ignored) for requirement in requirements]
    if not verdicts or any(verdicts):
        return None
    return requirements[0].rule


def _merged_denial(lines: Sequence[_Line], earlier: Rule | None, by_section: Rule | None) -> Rule | None:
    """Joins a section's denial with that of the earlier sections, as the first `AuthMerging` in its lines says."""
    for directive, _ in lines:
        if directive.name != "authmerging":
            continue
        if directive.words == ["and"]:
            return by_section or earlier
        if directive.words == ["or"] and not earlier:
            return None
        break
    return by_section


def _with_limits_opened(
    directives: Sequence[Directive], request: Request, ignored: Set[Rule], is_for_get: bool = True
) -> Iterator[_Line]:
    """The directives, with each `<Limit>` and `<LimitExcept>` replaced by those inside it.

    One that does not hold for GET is kept, since it still displaces the rules of the folders above.
    """
    for directive in active(directives, request, ignored):
        if directive.name in _LIMITS:
            names_get = "get" in directive.words or "head" in directive.words
            covers_get = names_get if directive.name == "<limit" else not names_get
            yield from _with_limits_opened(directive.children, request, ignored, is_for_get and covers_get)
        else:
            yield _Line(directive, is_for_get)


def _verdict(directive: Directive, request: Request, ignored: Set[Rule]) -> bool | None:
    """Whether a requirement lets the visitor in. None is neutral: a negation can only keep out."""
    if directive.name == "require":
        if directive.words[:1] != ["not"]:
            return _is_met(directive.arguments, directive.text, request)
        if _is_met(directive.arguments[1:], directive.text[len("not") :].strip(), request):
            return False
        return None

    verdicts = []
    for child, is_for_get in _with_limits_opened(directive.children, request, ignored):
        if is_for_get and child.name in _REQUIREMENTS:
            verdicts.append(_verdict(child, request, ignored))
    if directive.name == "<requirenone":
        return False if True in verdicts else None
    decided = [verdict for verdict in verdicts if verdict is not None]
    if not decided:
        return None
    if directive.name == "<requireany":
        return any(decided)
    return all(decided)


def _is_met(arguments: list[str], text: str, request: Request) -> bool:
    """Whether the visitor meets what follows `Require`. `text` is the arguments as they are written."""
    if not arguments:
        return False
    provider, *values = map(str.upper, arguments)
    match provider:
        case "ALL":
            return text.lower().split()[1:] == ["granted"]  # In quotes, it is an error.
        case "ENV":
            return any(name in request.environment for name in values)
        case "METHOD":
            return "GET" in values or "HEAD" in values
        case "EXPR":
            expression = arguments[1] if len(arguments) == 2 else text[len("expr") :]
            return holds(expression, request)
        case "IP":
            return any(network.endswith("/0") for network in values)
    return provider == "SSL"  # All the others ask for a login or a known machine.


def _older_denial(directives: Sequence[Directive], request: Request) -> Rule | None:
    """The rule by which `Order`, `Allow` and `Deny` keep the visitor out, if they do."""
    allowed = _first_naming_visitor(directives, "allow", request)
    denied = _first_naming_visitor(directives, "deny", request)
    orders = [directive for directive in directives if directive.name == "order"]
    allow_wins = not orders or "".join(orders[-1].words) == "deny,allow"
    if allow_wins:
        return None if allowed else denied
    if denied:
        return denied
    return None if allowed else orders[-1].rule


def _first_naming_visitor(directives: Sequence[Directive], name: str, request: Request) -> Rule | None:
    """The first `Allow from` or `Deny from`, as `name` says, whose sources include the visitor."""
    for directive in directives:
        if directive.name == name and any(_is_visitor(source, request) for source in directive.words[1:]):
            return directive.rule
    return None


def _is_visitor(source: str, request: Request) -> bool:
    if source.startswith("env="):
        return request.passes_variable_test(source.removeprefix("env="))
    return source == "all" or source.endswith("/0")
