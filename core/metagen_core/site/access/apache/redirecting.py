"""`Redirect` and `RedirectMatch`: where they send a request."""

from collections.abc import Sequence

from .diversion import STATUS_WORDS, Diversion, filled, origin_of, uri_of
from .request import Request
from .sections import DirectiveSection, directives_in
from .syntax import Directive

_REDIRECTS = ("redirect", "redirectmatch", "redirectpermanent", "redirecttemp")


def redirected(sections: Sequence[DirectiveSection], request: Request) -> Diversion | None:
    """What the first `Redirect` or `RedirectMatch` that fits does. Those of deeper folders come first."""
    for directive in directives_in(reversed(sections)):
        if directive.name in _REDIRECTS and directive.arguments:
            diversion = _redirect(directive, request)
            if diversion and diversion.uri != request.uri:
                return diversion
    return None


def _redirect(directive: Directive, request: Request) -> Diversion | None:
    """What one directive does, or None if it does not fit. Its arguments are a status, a path and a target."""
    status, arguments = _split_status(directive.arguments)
    refuses = not status.startswith("3")
    target_count = 0 if refuses else 1
    has_path = len(arguments) > target_count
    if not has_path:  # Then it holds for all that its section covers.
        address = request.expanded(arguments[0]) if arguments else ""
    elif directive.name == "redirectmatch":
        groups = request.search(arguments[0], request.uri)
        if groups is None:
            return None
        address = filled(arguments[-1], groups, [], request)
    elif f"{request.uri}/".startswith(arguments[0].removesuffix("/") + "/"):
        address = arguments[-1] + request.uri[len(arguments[0]) :]
    else:
        return None
    if refuses:
        return Diversion(directive.rule)
    return Diversion(directive.rule, uri_of(address, "/"), external=True, origin=origin_of(address))


def _split_status(arguments: list[str]) -> tuple[str, list[str]]:
    """The status code, which may be given as a number or a word or be left out, and the other arguments."""
    first = arguments[0]
    if first.lower() in STATUS_WORDS:
        return STATUS_WORDS[first.lower()], arguments[1:]
    if first.isdecimal():
        return first, arguments[1:]
    return "302", arguments
