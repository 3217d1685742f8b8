"""`Require`, the older `Order`, `Allow` and `Deny`, and the variables that they may test."""

from collections.abc import Iterator, Sequence, Set

from ..server import Rule
from .expression import holds
from .request import Request
from .sections import DirectiveSection, active
from .syntax import Directive

_REQUIREMENTS = ("require", "<requireall", "<requireany", "<requirenone")
_OLDER = ("order", "allow", "deny", "satisfy")
_LIMITS = ("<limit", "<limitexcept")


def set_variables(sections: Sequence[DirectiveSection], request: Request) -> None:
    """Carries out `SetEnvIf` and its kin."""
    for directive in (directive for section in sections for directive in section.directives):
        name, arguments = directive.name, directive.arguments
        if name.startswith("browsermatch"):
            arguments = ["User-Agent", *arguments]
        if name == "setenvifexpr" and arguments:
            assignments = arguments[1:] if holds(arguments[0], request) else []
        elif name.startswith(("setenvif", "browsermatch")) and len(arguments) > 2:
            subject = arguments[0].upper()
            is_variable = subject.startswith(("REQUEST_", "REMOTE_", "SERVER_"))
            value = (
                request.variable(subject)
                if is_variable
                else request.environment.get(subject) or request.header(subject)
            )
            assignments = arguments[2:] if request.search(arguments[1], value, name.endswith("nocase")) else []
        else:
            continue
        for assignment in assignments:
            key, _, value = assignment.partition("=")
            if key.startswith("!"):
                request.environment.pop(key[1:].upper(), None)
            else:
                request.environment[key.upper()] = value or "1"


def denial(sections: Sequence[DirectiveSection], request: Request, ignored: Set[Rule]) -> Rule | None:
    """The rule that keeps the visitor out, if one does. For each module, the last section with rules counts."""
    by_requirement, older, has_requirement = None, [], False
    for section in sections:
        lines = list(_with_limits_opened(section.directives, request, ignored))
        requirements = [(line, for_get) for line, for_get in lines if line.name in _REQUIREMENTS]
        if requirements:
            applying = [line for line, for_get in requirements if for_get]
            results = [_verdict(line, request, ignored) for line in applying]
            own = None if not results or any(results) else applying[0].rule
            merging = next((line.words for line, _ in lines if line.name == "authmerging" and has_requirement), [])
            if merging == ["and"]:
                own = own or by_requirement
            elif merging == ["or"]:
                own = by_requirement and own
            by_requirement, has_requirement = own, True
        if any(line.name in _OLDER for line, _ in lines):
            older = [line for line, for_get in lines if for_get and line.name in _OLDER]
    by_address = _older_denial(older, request)
    if any(line.name == "satisfy" and line.words == ["any"] for line in older):
        return by_address and by_requirement
    return by_address or by_requirement


def _with_limits_opened(
    directives: Sequence[Directive], request: Request, ignored: Set[Rule], for_get: bool = True
) -> Iterator[tuple[Directive, bool]]:
    """Each directive, and whether it holds for GET. One that does not still displaces the rules of folders above."""
    for directive in active(directives, request, ignored):
        if directive.name in _LIMITS:
            names_get = not {"get", "head"}.isdisjoint(directive.words)
            applies = for_get and names_get == (directive.name == "<limit")
            yield from _with_limits_opened(directive.children, request, ignored, applies)
        else:
            yield directive, for_get


def _verdict(directive: Directive, request: Request, ignored: Set[Rule]) -> bool | None:
    """Whether a requirement lets the visitor in. None is neutral: a negation can only keep out."""
    if directive.name == "require":
        if directive.words[:1] == ["not"]:
            return False if _is_met(directive.arguments[1:], directive.text[3:].strip(), request) else None
        return _is_met(directive.arguments, directive.text, request)
    lines = _with_limits_opened(directive.children, request, ignored)
    results = [_verdict(line, request, ignored) for line, for_get in lines if for_get and line.name in _REQUIREMENTS]
    if directive.name == "<requirenone":
        return False if True in results else None
    decisive = directive.name == "<requireany"
    if decisive in results:
        return decisive
    return not decisive if (not decisive) in results else None


def _is_met(arguments: list[str], text: str, request: Request) -> bool:
    provider, *values = [argument.upper() for argument in arguments] or [""]
    match provider:
        case "ALL":
            return text.lower().split()[1:] == ["granted"]  # In quotes, it is an error.
        case "ENV":
            return any(name in request.environment for name in values)
        case "METHOD":
            return "GET" in values or "HEAD" in values
        case "EXPR":
            return holds(arguments[1] if len(arguments) == 2 else text[len("expr") :], request)
        case "IP":
            return any(network.endswith("/0") for network in values)
    return provider == "SSL"  # All the others ask for a login or a known machine.


def _older_denial(lines: Sequence[Directive], request: Request) -> Rule | None:
    def first_match(name: str) -> Rule | None:
        matching = (
            line for line in lines if line.name == name and any(_is_visitor(w, request) for w in line.words[1:])
        )
        return next((line.rule for line in matching), None)

    allowed, denied = first_match("allow"), first_match("deny")
    orders = [line for line in lines if line.name == "order"]
    if not orders or "".join(orders[-1].words) == "deny,allow":
        return None if allowed else denied
    return denied or (None if allowed else orders[-1].rule)


def _is_visitor(source: str, request: Request) -> bool:
    if source.startswith("env=!"):
        return source.removeprefix("env=!").upper() not in request.environment
    if source.startswith("env="):
        return source.removeprefix("env=").upper() in request.environment
    return source == "all" or source.endswith("/0")
