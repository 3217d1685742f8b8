"""Tries one rule of IIS's URL Rewrite module on a request."""

import re
from fnmatch import translate
from xml.etree.ElementTree import Element

from ..server import VISITOR, Guesses, compiled
from .settings import ConfigElement

_UNKNOWN = "\x00"
"""Stands for the value of a variable that the folder cannot tell."""
_ADDRESS_VARIABLES = ("URL", "REQUEST_URI", "PATH_INFO", "UNENCODED_URL", "SCRIPT_NAME")
_VARIABLE = re.compile(r"\{([^{}]*)\}")


def rewrite_target(rule: ConfigElement, host: str, base: str, path: str, guess: Guesses) -> str | None:
    """The address in a rule's action, or None if the rule does not fit the request.

    `base` is the site's folder on the server, and `path` the file's path in the site.
    """
    match = rule.element.find("match")
    action = rule.element.find("action")
    if match is None or action is None:
        return None
    matcher = _Matcher(rule.get("patternsyntax"), host, base + path, guess)
    if not matcher.fits_url(match, path[len(rule.folder) :]):
        return None
    for conditions in rule.element.findall("conditions"):
        if not matcher.meets(conditions):
            return None
    return matcher.filled(action.get("url", ""))


class _Matcher:
    """Tests a rule's patterns, and keeps their groups as the variables `{R:1}`, `{C:1}` and so on."""

    def __init__(self, syntax: str, host: str, address: str, guess: Guesses) -> None:
        self._syntax = syntax
        self._guess = guess
        self._variables = VISITOR | dict.fromkeys(_ADDRESS_VARIABLES, address)
        self._variables["HTTP_HOST"] = host or _UNKNOWN

    def filled(self, text: str) -> str:
        """The text with each `{NAME}` filled in."""
        return _VARIABLE.sub(lambda name: self._variables.get(name[1].upper(), _UNKNOWN), text)

    def fits_url(self, match: Element, url: str) -> bool:
        """Whether a `<match>` fits an address that is relative to the rule's folder."""
        return self._passes(match, match.get("url", ""), url, group_prefix="R")

    def meets(self, conditions: Element) -> bool:
        """Whether a `<conditions>` element holds. Testing stops at the first condition that settles it."""
        results = map(self._meets_condition, conditions.findall("add"))
        if conditions.get("logicalgrouping", "").lower() == "matchany" and len(conditions) > 0:
            return any(results)
        return all(results)

    def _meets_condition(self, condition: Element) -> bool:
        subject = self.filled(condition.get("input", ""))
        return self._passes(condition, condition.get("pattern", ""), subject, group_prefix="C")

    def _passes(self, element: Element, pattern: str, subject: str, group_prefix: str) -> bool:
        """Whether the test of a `<match>` or a condition passes, after any `negate`."""
        if self._syntax == "wildcard":
            pattern = "^" + translate(pattern).replace(".*", "(.*)")
        if self._syntax == "exactmatch":
            expression = compiled(f"^{re.escape(pattern)}$", ignore_case=True)
        else:
            expression = compiled(pattern, ignore_case=True)

        kind = element.get("matchtype", "pattern").lower()
        if kind != "pattern":
            passed = kind == "isfile" and element.get("input", "").upper() == "{REQUEST_FILENAME}"
        elif expression is None or _UNKNOWN in subject:
            passed = self._guess((pattern, subject))
        elif match := expression.search(subject):
            for number, group in enumerate([match[0], *match.groups("")]):
                self._variables[f"{group_prefix}:{number}"] = group
            passed = True
        else:
            passed = False
        is_negated = element.get("negate", "").lower() == "true"
        return passed != is_negated
