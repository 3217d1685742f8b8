"""`RewriteRule` and `Redirect`: where a request is sent, if it is not answered with its own file."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..server import Rule
from .expression import holds
from .request import DOCUMENT_ROOT, UNKNOWN, Request
from .sections import DirectiveSection
from .syntax import Directive

_ABSOLUTE = re.compile(r"[a-z\x00]+(?:\x00|s)?://[^/]*", re.IGNORECASE)
_LONG_FLAGS = {"forbidden": "f", "gone": "g", "redirect": "r", "last": "l", "nocase": "nc", "skip": "s", "chain": "c"}
_LONG_FLAGS |= {"ornext": "or", "env": "e", "proxy": "p", "passthrough": "pt"}
_STATUS_WORDS = {"permanent": "301", "temp": "302", "seeother": "303", "gone": "410"}
_FILE_TESTS = {"-f": os.path.isfile, "-F": os.path.isfile, "-s": os.path.isfile, "-d": os.path.isdir}
_FILE_TESTS |= dict.fromkeys(("-l", "-L", "-h"), os.path.islink)


class Diversion(NamedTuple):
    """What a rule does with a request."""

    rule: Rule
    uri: str = ""
    """The new address on the same server, or nothing for a refusal."""
    external: bool = False
    """Whether the browser is told to ask again."""
    final: bool = False
    """Whether no further rewrite may follow."""
    origin: str = ""
    """The scheme and host, where the rule spells them out."""


class _Rewrite(NamedTuple):
    conditions: list[Directive]
    directive: Directive


def redirected(sections: Sequence[DirectiveSection], request: Request) -> Diversion | None:
    """What the first `Redirect` or `RedirectMatch` that fits does. Those of deeper folders come first."""
    for directive in (directive for section in reversed(sections) for directive in section.directives):
        if directive.name in ("redirect", "redirectmatch", "redirectpermanent", "redirecttemp") and directive.arguments:
            diversion = _redirect(directive, request)
            if diversion and diversion.uri != request.uri:
                return diversion
    return None


def rewritten(sections: Sequence[DirectiveSection], request: Request) -> Diversion | None:
    """What the rewrite rules do. Only the deepest folder's count, unless it inherits."""
    folder, base, rules = _rules_in_force(sections)
    prefix, current, result, skip, chain_failed = request.base + folder, request, None, 0, False
    for conditions, directive in rules:
        pattern, target, flags = *directive.arguments[:2], _flags(directive)
        if skip or chain_failed:
            skip, chain_failed = max(skip - 1, 0), chain_failed and "c" in flags
            continue
        groups = _matched(pattern, current.uri.removeprefix(prefix), "nc" in flags, request)
        captured = _conditions_met(conditions, groups, request, current) if groups is not None else None
        if groups is None or captured is None:
            chain_failed = "c" in flags
            continue
        status = _STATUS_WORDS.get(flags.get("r", ""), flags.get("r", ""))
        if "f" in flags or "g" in flags or status[:1] in ("4", "5"):
            return Diversion(directive.rule)
        if "e" in flags:
            name, _, value = flags["e"].partition(":")
            request.environment[name.upper()] = value
        if target != "-":
            address = _filled(target, groups, captured, request)
            external = "r" in flags or "p" in flags or bool(_ABSOLUTE.match(address))
            uri = _uri_of(address, base or prefix)
            if external and uri == request.uri:
                continue  # Only the scheme or the host changes, and the next request gets past this rule.
            result = Diversion(directive.rule, uri, external, "end" in flags, _origin_of(address))
            current = replace(current, uri=uri)
        if not {"l", "end", "p", "pt"}.isdisjoint(flags):
            break
        skip = int(flags["s"]) if flags.get("s", "").isdecimal() else 0
    return result if result and result.uri != request.uri else None


def _redirect(directive: Directive, request: Request) -> Diversion | None:
    arguments, status = directive.arguments, "302"
    if arguments[0].isdecimal() or arguments[0].lower() in _STATUS_WORDS:
        status, arguments = _STATUS_WORDS.get(arguments[0].lower(), arguments[0]), arguments[1:]
    refuses = not status.startswith("3")
    if len(arguments) < (1 if refuses else 2):  # With no path, it holds for all that its section covers.
        address = request.expanded(arguments[0]) if arguments else ""
    elif directive.name == "redirectmatch":
        groups = request.search(arguments[0], request.uri)
        if groups is None:
            return None
        address = _filled(arguments[-1], groups, [], request)
    elif f"{request.uri}/".startswith(arguments[0].removesuffix("/") + "/"):
        address = arguments[-1] + request.uri[len(arguments[0]) :]
    else:
        return None
    if refuses:
        return Diversion(directive.rule)
    return Diversion(directive.rule, _uri_of(address, "/"), external=True, origin=_origin_of(address))


def _rules_in_force(sections: Sequence[DirectiveSection]) -> tuple[str, str, list[_Rewrite]]:
    """The folder that patterns start from, its `RewriteBase`, and the rules."""
    folder, base, rules, is_on, options = "", "", list[_Rewrite](), False, set[str]()
    for section in sections:
        lines = [directive for directive in section.directives if directive.name.startswith("rewrite")]
        if not lines:
            continue
        last = {line.name: line for line in lines}
        handed_down = {option.replace("down", "") for option in options if option.startswith("inheritdown")}
        if "rewriteoptions" in last:
            options = {word for line in lines if line.name == "rewriteoptions" for word in line.words}
        inheritance = options if "ignoreinherit" in options else options | handed_down
        own = list(_with_conditions(lines))
        if "inherit" in inheritance:
            rules = own + rules
        elif "inheritbefore" in inheritance:
            rules = rules + own
        else:
            rules = own
        if "rewriteengine" in last:
            is_on = last["rewriteengine"].words[:1] == ["on"]
        folder = section.folder
        base = "".join(last["rewritebase"].arguments[:1]).rstrip("/") + "/" if "rewritebase" in last else ""
    return folder, base, rules if is_on else []


def _with_conditions(lines: Sequence[Directive]) -> Iterator[_Rewrite]:
    conditions = []
    for line in lines:
        if line.name == "rewritecond" and len(line.arguments) > 1:
            conditions.append(line)
        elif line.name == "rewriterule" and len(line.arguments) > 1:
            yield _Rewrite(conditions, line)
            conditions = []


def _flags(directive: Directive) -> dict[str, str]:
    written = "".join(directive.words[2:]).partition("]")[0].lstrip("[")
    pairs = (flag.partition("=") for flag in written.split(","))
    return {_LONG_FLAGS.get(name, name): value for name, _, value in pairs}


def _conditions_met(
    conditions: Sequence[Directive], groups: list[str], request: Request, current: Request
) -> list[str] | None:
    """The groups of the last condition that had any, or None if the conditions fail."""
    captured: list[str] = []
    found: list[str] | None
    settled = False  # An earlier one of the alternatives that `[OR]` joins has held.
    for condition in conditions:
        flags = _flags(condition)
        if not settled:
            subject = condition.arguments[0].replace("%{REQUEST_FILENAME}", DOCUMENT_ROOT + current.uri)
            if subject.lower() == "expr":
                found = [] if holds(condition.arguments[1], request) else None
            else:
                found = _tested(condition.arguments[1], _filled(subject, groups, captured, request), flags, request)
            if found is None and "or" not in flags:
                return None
            captured, settled = found or captured, found is not None
        settled = settled and "or" in flags
    return captured


def _tested(pattern: str, subject: str, flags: dict[str, str], request: Request) -> list[str] | None:
    test, wanted = pattern.removeprefix("!"), not pattern.startswith("!")
    if not re.match(r"[=<>]|-(?:[a-zA-Z]$|(?:eq|ne|[gl][te]))", test):
        return _matched(pattern, subject, "nc" in flags, request)
    if UNKNOWN in subject or not (test in _FILE_TESTS or test[0] == "="):
        passed = request.guess((test, subject))
    elif test in _FILE_TESTS:
        file = request.file(subject)
        passed = file is not None and _FILE_TESTS[test](file)
    else:
        other = "" if test == '=""' else test[1:]
        passed = subject.lower() == other.lower() if "nc" in flags else subject == other
    return [] if passed == wanted else None


def _matched(pattern: str, subject: str, ignore_case: bool, request: Request) -> list[str] | None:
    groups = request.search(pattern.removeprefix("!"), subject, ignore_case)
    if pattern.startswith("!"):
        return [] if groups is None else None
    return groups


def _filled(text: str, groups: Sequence[str], captured: Sequence[str], request: Request) -> str:
    """The text with the rule's groups (`$1`), the conditions' groups (`%1`) and variables filled in."""

    def value(reference: re.Match[str]) -> str:
        if reference[1]:
            return reference[1]
        if not reference[3]:
            return request.expanded(reference[0]) if reference[0][0] == "%" else UNKNOWN
        source, number = groups if reference[2] == "$" else captured, int(reference[3])
        return source[number] if number < len(source) else ""

    return re.sub(r"\\(.)|([$%])(\d)|[$%]\{[^{}]*\}", value, text)


def _origin_of(address: str) -> str:
    found = _ABSOLUTE.match(address)
    return found[0] if found and UNKNOWN not in found[0] else ""


def _uri_of(address: str, base: str) -> str:
    """An address without its scheme, host and query."""
    address = re.split("[?#]", address)[0]
    if host := _ABSOLUTE.match(address):
        address = "/" + address[host.end() :]
    address = address.removeprefix(DOCUMENT_ROOT)
    return re.sub("/+", "/", address if address.startswith("/") else base + address)
