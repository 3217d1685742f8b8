"""Follows the visitor's request through access rules, rewrites and redirects, until it is answered."""

import posixpath
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ....model import Reason
from ....system.reading import PAGE_LIMIT, decode_file, read_bytes
from ...addresses import Addresses
from ..server import Guesses, Refusal, Rule, header_says_noindex
from .authorization import denial, set_variables
from .expression import holds
from .request import UNKNOWN, Request
from .rewriting import redirected, rewritten
from .sections import DirectiveSection, sections_for
from .syntax import Directive, parse

FILE_NAME = ".htaccess"
_MOST_HOPS = 10


class Apache:
    """The `.htaccess` files of a site."""

    def __init__(self, root: Path, files: Iterable[str], addresses: Addresses) -> None:
        self._root, self._addresses = root, addresses
        self._directives: dict[str, list[Directive]] = {}
        self._faulty: dict[str, Rule] = {}
        for path in files:
            folder = path[: -len(FILE_NAME)]
            try:
                self._directives[folder] = parse(decode_file(read_bytes(root / path, PAGE_LIMIT)), path)
            except ValueError as place:
                self._faulty[folder] = Rule(path, f"{place}, where a container is not closed")
            except Exception:  # Apache refuses a folder whose rules it cannot read, but it may read what we cannot.
                self._faulty[folder] = Rule(path, "which cannot be read")
        address = urlsplit(addresses.site_url)
        self._host, self._base = address.netloc, unquote(address.path) or self._rewrite_base()

    def refusal(self, path: str, ignored: Set[Rule], guess: Guesses) -> Refusal | None:
        """Why the visitor does not get a file. A redirect that leads back to it, as to a shorter address, is none."""
        for folder, rule in self._faulty.items():
            if path.startswith(folder) and rule not in ignored and guess(rule):
                return Refusal(Reason.RESTRICTED, rule)
        refusal = self._follow(path, self._base, ignored, guess)
        if refusal or self._base == "/":
            return refusal
        # The address may be an old one, and the rules written for a site at the server's root.
        at_root = self._follow(path, "/", ignored, guess)
        return at_root if at_root and at_root.reason is Reason.RESTRICTED and guess("at the root") else None

    def redirect_of(self, address: str) -> str:
        """Where the browser is sent from an address that has no file, or nothing."""
        request = Request(self._root, self._base, self._host, address, address, Guesses(()))
        sections = self._sections(request, frozenset())
        diversions = rewritten(sections, request), redirected(sections, request)
        return next((one.origin + one.uri for one in diversions if one and one.external), "")

    def _follow(self, path: str, base: str, ignored: Set[Rule], guess: Guesses) -> Refusal | None:
        request = Request(self._root, base, self._host, base + path, base + path, guess)
        first, may_rewrite = None, True
        for _ in range(_MOST_HOPS):
            sections = self._sections(request, ignored)
            if rule := denial(sections, request, ignored):
                return Refusal(Reason.RESTRICTED, rule)
            diversion = rewritten(sections, request) if may_rewrite else None
            if not diversion or (diversion.uri and not diversion.external):
                diversion = redirected(sections, request) or diversion
            if not diversion:
                if first and self._addresses.locate(unquote(request.path)).path != path:
                    break
                return self._at_the_file(replace(request, uri=base + path), ignored)
            if not diversion.uri:
                return Refusal(Reason.RESTRICTED, diversion.rule)
            first = first or diversion
            if UNKNOWN in diversion.uri and guess(diversion.rule):
                return self._at_the_file(request, ignored)
            if not diversion.uri.startswith(base):
                break
            typed = diversion.uri if diversion.external else request.typed
            carried = {f"REDIRECT_{name}": value for name, value in (request.environment | {"STATUS": "200"}).items()}
            request = replace(
                request, uri=diversion.uri, typed=typed, environment={} if diversion.external else carried
            )
            may_rewrite = diversion.external or not diversion.final
        assert first
        return Refusal(Reason.REDIRECT if first.external else Reason.RESTRICTED, first.rule)

    def _at_the_file(self, request: Request, ignored: Set[Rule]) -> Refusal | None:
        sections = self._sections(request, ignored)
        if rule := denial(sections, request, ignored):
            return Refusal(Reason.RESTRICTED, rule)
        rule = _noindex_header(sections, request)
        return Refusal(Reason.NOINDEX, rule) if rule else None

    def _sections(self, request: Request, ignored: Set[Rule]) -> list[DirectiveSection]:
        parts = posixpath.dirname(request.path).split("/")
        folders = dict.fromkeys(["", *("/".join(parts[:depth]) + "/" for depth in range(1, len(parts) + 1))])
        files = [DirectiveSection(folder, self._directives[folder]) for folder in folders if folder in self._directives]
        sections = sections_for(request, files, ignored)
        set_variables(sections, request)
        return sections

    def _rewrite_base(self) -> str:
        """The site's folder on the server, as the top file states it."""
        waiting = list(self._directives.get("", ()))
        for directive in waiting:
            if directive.name == "rewritebase" and directive.text.strip("\"'").startswith("/"):
                return directive.arguments[0].rstrip("/") + "/"
            waiting += directive.children
        return "/"


def _noindex_header(sections: Sequence[DirectiveSection], request: Request) -> Rule | None:
    """The rule that sends `X-Robots-Tag: noindex`. Apache keeps the headers of `always` apart from the others."""
    rules: dict[bool, Rule | None] = {}
    for directive in (directive for section in sections for directive in section.directives):
        words = [word for word in directive.words if word not in ("always", "onsuccess")]
        if directive.name != "header" or len(words) < 2 or words[1].rstrip(":") != "x-robots-tag":
            continue
        if not _applies(directive.arguments[-1], request):
            continue
        action, always = words[0], directive.words[0] == "always"
        if action != "unset" and len(words) > 2 and header_says_noindex(words[2]):
            rules[always] = directive.rule
        elif action in ("set", "unset"):
            rules[always] = None
    return next(filter(None, rules.values()), None)


def _applies(condition: str, request: Request) -> bool:
    kind, _, test = condition.partition("=")
    if kind.lower() == "env":
        return (test.removeprefix("!").upper() in request.environment) != test.startswith("!")
    return kind.lower() != "expr" or holds(test.strip('"'), request)
