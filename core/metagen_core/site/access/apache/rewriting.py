"""`RewriteRule` and `RewriteCond`: where they send a request, if it is not answered with its own file."""

import os
import re
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from .diversion import STATUS_WORDS, Diversion, filled, is_absolute, origin_of, uri_of
from .expression import holds
from .request import DOCUMENT_ROOT, UNKNOWN, Request
from .sections import DirectiveSection
from .syntax import Directive

_SHORT_FLAGS = {
    "forbidden": "f",
    "gone": "g",
    "redirect": "r",
    "last": "l",
    "nocase": "nc",
    "skip": "s",
    "chain": "c",
    "ornext": "or",
    "env": "e",
    "proxy": "p",
    "passthrough": "pt",
}
_STOPPING_FLAGS = frozenset(("l", "end", "p", "pt"))
_FILE_TESTS = {
    **dict.fromkeys(("-f", "-F", "-s"), os.path.isfile),
    "-d": os.path.isdir,
    **dict.fromkeys(("-l", "-L", "-h"), os.path.islink),
}
_SPECIAL_TEST = re.compile(r"[=<>]|-(?:[a-zA-Z]$|(?:eq|ne|[gl][te]))")
"""The start of a condition's pattern that is a comparison or a file test, and not a regular expression."""


class _Rewrite(NamedTuple):
    """A `RewriteRule`, with the `RewriteCond` lines before it."""

    conditions: list[Directive]
    directive: Directive


class _RuleSet(NamedTuple):
    """The rewrite rules that apply to a request."""

    folder: str
    """The folder that their patterns start from."""
    base: str
    """That folder's `RewriteBase`, if it has one."""
    rules: list[_Rewrite]


def rewritten(sections: Sequence[DirectiveSection], request: Request) -> Diversion | None:
    """What the rewrite rules do. Only the deepest folder's count, unless it inherits."""
    folder, base, rules = _rules_in_force(sections)
    prefix = request.base + folder
    current_uri = request.uri
    diversion = None
    rules_to_skip = 0
    in_failed_chain = False
    for conditions, directive in rules:
        pattern, target = directive.arguments[:2]
        flags = _flags(directive)
        if rules_to_skip or in_failed_chain:
            rules_to_skip = max(rules_to_skip - 1, 0)
            in_failed_chain = in_failed_chain and "c" in flags
            continue

        rule_groups = _matched(pattern, current_uri.removeprefix(prefix), "nc" in flags, request)
        condition_groups = None
        if rule_groups is not None:
            condition_groups = _conditions_met(conditions, rule_groups, request, current_uri)
        if rule_groups is None or condition_groups is None:
            in_failed_chain = "c" in flags
            continue

        if _refuses(flags):
            return Diversion(directive.rule)
        if "e" in flags:
            name, _, value = flags["e"].partition(":")
            request.environment[name.upper()] = value
        if target != "-":
            address = filled(target, rule_groups, condition_groups, request)
            external = "r" in flags or "p" in flags or is_absolute(address)
            uri = uri_of(address, base or prefix)
            if external and uri == request.uri:
                continue  # Only the scheme or the host changes, and the next request gets past this rule.
            diversion = Diversion(directive.rule, uri, external, final="end" in flags, origin=origin_of(address))
            current_uri = uri
        if not _STOPPING_FLAGS.isdisjoint(flags):
            break
        if flags.get("s", "").isdecimal():
            rules_to_skip = int(flags["s"])
    if current_uri == request.uri:
        return None
    return diversion


def _refuses(flags: dict[str, str]) -> bool:
    """Whether a rule with these flags answers with an error."""
    status = flags.get("r", "").lower()
    status = STATUS_WORDS.get(status, status)
    return "f" in flags or "g" in flags or status.startswith(("4", "5"))


def _rules_in_force(sections: Sequence[DirectiveSection]) -> _RuleSet:
    """The rules of the last section that has any rewrite directive, with those that it inherits."""
    folder = ""
    base = ""
    rules: list[_Rewrite] = []
    options: set[str] = set()
    is_engine_on = False
    for section in sections:
        lines = [directive for directive in section.directives if directive.name.startswith("rewrite")]
        if not lines:
            continue
        last_by_name = {line.name: line for line in lines}
        parent_options = options
        if "rewriteoptions" in last_by_name:
            options = _options_in(lines)
        rules = _with_inherited(list(_with_conditions(lines)), options, rules, parent_options)
        if "rewriteengine" in last_by_name:
            is_engine_on = last_by_name["rewriteengine"].words[:1] == ["on"]
        folder = section.folder
        base = ""
        if "rewritebase" in last_by_name:
            base = "".join(last_by_name["rewritebase"].arguments[:1]).rstrip("/") + "/"
    if not is_engine_on:
        rules = []
    return _RuleSet(folder, base, rules)


def _options_in(lines: Sequence[Directive]) -> set[str]:
    options = set()
    for line in lines:
        if line.name == "rewriteoptions":
            options.update(line.words)
    return options


def _with_inherited(
    rules: list[_Rewrite], options: Set[str], parent_rules: list[_Rewrite], parent_options: Set[str]
) -> list[_Rewrite]:
    """A section's rules, joined with its parent's where the `RewriteOptions` of either ask for that."""
    inheritance = set(options)
    if "ignoreinherit" not in options:
        for option in parent_options:
            if option.startswith("inheritdown"):  # As if the section itself said `Inherit` or `InheritBefore`.
                inheritance.add(option.replace("down", ""))
    if "inherit" in inheritance:
        return rules + parent_rules
    if "inheritbefore" in inheritance:
        return parent_rules + rules
    return rules


def _with_conditions(lines: Sequence[Directive]) -> Iterator[_Rewrite]:
    """Pairs each rule with the conditions before it."""
    conditions = []
    for line in lines:
        if line.name == "rewritecond" and len(line.arguments) > 1:
            conditions.append(line)
        elif line.name == "rewriterule" and len(line.arguments) > 1:
            yield _Rewrite(conditions, line)
            conditions = []


def _flags(directive: Directive) -> dict[str, str]:
    """The flags of a rule or a condition, by short name: `[redirect=301,L]` gives `{"r": "301", "l": ""}`."""
    written = "".join(directive.arguments[2:]).partition("]")[0].lstrip("[")
    flags = {}
    for flag in written.split(","):
        name, _, value = flag.partition("=")
        name = name.lower()
        flags[_SHORT_FLAGS.get(name, name)] = value
    return flags


def _conditions_met(
    conditions: Sequence[Directive], rule_groups: list[str], request: Request, current_uri: str
) -> list[str] | None:
    """The groups of the last condition that had any, or None if the conditions fail."""
    last_groups: list[str] = []
    is_settled = False  # An earlier one of the alternatives that `[OR]` joins has held.
    for condition in conditions:
        flags = _flags(condition)
        if not is_settled:
            subject, pattern = condition.arguments[:2]
            subject = subject.replace("%{REQUEST_FILENAME}", DOCUMENT_ROOT + current_uri)
            groups: list[str] | None
            if subject.lower() == "expr":
                groups = [] if holds(pattern, request) else None
            else:
                subject = filled(subject, rule_groups, last_groups, request)
                groups = _tested(pattern, subject, "nc" in flags, request)
            if groups is None and "or" not in flags:
                return None
            last_groups = groups or last_groups
            is_settled = groups is not None
        if "or" not in flags:
            is_settled = False
    return last_groups


def _tested(pattern: str, subject: str, ignore_case: bool, request: Request) -> list[str] | None:
    """Tests one condition. Returns its groups, which only a regular expression has, or None if it fails."""
    test = pattern.removeprefix("!")
    if not _SPECIAL_TEST.match(test):
        return _matched(pattern, subject, ignore_case, request)
    is_understood = test in _FILE_TESTS or test.startswith("=")
    if UNKNOWN in subject or not is_understood:
        passed = request.guess((test, subject))
    elif test in _FILE_TESTS:
        file = request.file(subject)
        passed = file is not None and _FILE_TESTS[test](file)
    else:
        expected = "" if test == '=""' else test[1:]
        if ignore_case:
            passed = subject.lower() == expected.lower()
        else:
            passed = subject == expected
    if pattern.startswith("!"):
        passed = not passed
    return [] if passed else None


def _matched(pattern: str, subject: str, ignore_case: bool, request: Request) -> list[str] | None:
    """The groups of a regular expression, or None if it fails. One that `!` negates has no groups."""
    groups = request.search(pattern.removeprefix("!"), subject, ignore_case)
    if pattern.startswith("!"):
        return [] if groups is None else None
    return groups
