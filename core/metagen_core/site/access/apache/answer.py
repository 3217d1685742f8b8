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
from .diversion import Diversion
from .expression import holds
from .redirecting import redirected
from .request import UNKNOWN, Request
from .rewriting import rewritten
from .sections import DirectiveSection, directives_in, sections_for
from .syntax import Directive, parse

FILE_NAME = ".htaccess"
_MOST_HOPS = 10


class Apache:
    """Answers requests by the `.htaccess` files of a site."""

    def __init__(self, root: Path, files: Iterable[str], addresses: Addresses) -> None:
        self._root = root
        self._addresses = addresses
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
        self._host = address.netloc
        self._base = unquote(address.path) or self._rewrite_base()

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
        if at_root and at_root.reason is Reason.RESTRICTED and guess("at the root"):
            return at_root
        return None

    def redirect_of(self, address: str) -> str:
        """Where the browser is sent from an address that has no file, or nothing."""
        request = Request(self._root, self._base, self._host, uri=address, typed=address, guess=Guesses(()))
        sections = self._sections(request, frozenset())
        for diversion in (rewritten(sections, request), redirected(sections, request)):
            if diversion and diversion.external:
                return diversion.origin + diversion.uri
        return ""

    def _follow(self, path: str, base: str, ignored: Set[Rule], guess: Guesses) -> Refusal | None:
        """Asks for a file of a site that is served under `base`, and follows each rewrite and redirect.

        If the request ends anywhere but at the file, the first rule that diverted it is the refusal.
        """
        request = Request(self._root, base, self._host, uri=base + path, typed=base + path, guess=guess)
        first_diversion = None
        may_rewrite = True
        for _ in range(_MOST_HOPS):
            sections = self._sections(request, ignored)
            if rule := denial(sections, request, ignored):
                return Refusal(Reason.RESTRICTED, rule)
            diversion = _diversion(sections, request, may_rewrite)
            if not diversion:
                if first_diversion and self._addresses.locate(unquote(request.path)).path != path:
                    break
                return self._refusal_at_the_file(replace(request, uri=base + path), ignored)
            if not diversion.uri:
                return Refusal(Reason.RESTRICTED, diversion.rule)
            first_diversion = first_diversion or diversion
            if UNKNOWN in diversion.uri and guess(diversion.rule):  # It may lead back to the file.
                return self._refusal_at_the_file(request, ignored)
            if not diversion.uri.startswith(base):
                break
            request = _next_request(request, diversion)
            may_rewrite = diversion.external or not diversion.final
        assert first_diversion
        reason = Reason.REDIRECT if first_diversion.external else Reason.RESTRICTED
        return Refusal(reason, first_diversion.rule)

    def _refusal_at_the_file(self, request: Request, ignored: Set[Rule]) -> Refusal | None:
        """The refusal of a request that has reached its file: by an access rule, or by a `noindex` header."""
        sections = self._sections(request, ignored)
        if rule := denial(sections, request, ignored):
            return Refusal(Reason.RESTRICTED, rule)
        if rule := _noindex_header(sections, request):
            return Refusal(Reason.NOINDEX, rule)
        return None

    def _sections(self, request: Request, ignored: Set[Rule]) -> list[DirectiveSection]:
        """The sections that apply to a request. It also sets the request's variables as those say."""
        folders = [""]
        for name in posixpath.dirname(request.path).split("/"):
            folders.append(f"{folders[-1]}{name}/")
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


def _diversion(sections: Sequence[DirectiveSection], request: Request, may_rewrite: bool) -> Diversion | None:
    """What the rewrite rules or a `Redirect` do with a request. A `Redirect` wins only over an internal rewrite."""
    rewrite = rewritten(sections, request) if may_rewrite else None
    if rewrite and (rewrite.external or not rewrite.uri):
        return rewrite
    return redirected(sections, request) or rewrite


def _next_request(request: Request, diversion: Diversion) -> Request:
    """The request that follows a diversion. After an internal one, Apache keeps the variables under new names."""
    if diversion.external:
        return replace(request, uri=diversion.uri, typed=diversion.uri, environment={})
    variables = request.environment | {"STATUS": "200"}
    carried = {f"REDIRECT_{name}": value for name, value in variables.items()}
    return replace(request, uri=diversion.uri, environment=carried)


def _noindex_header(sections: Sequence[DirectiveSection], request: Request) -> Rule | None:
    """The rule that sends `X-Robots-Tag: noindex`. Apache keeps the headers of `always` apart from the others."""
    rule_by_always: dict[bool, Rule | None] = {}
    for directive in directives_in(sections):
        if directive.name != "header":
            continue
        words = [word for word in directive.words if word not in ("always", "onsuccess")]
        if len(words) < 2:
            continue
        action, header, *values = words
        if header.rstrip(":") != "x-robots-tag" or not _header_applies(directive.arguments[-1], request):
            continue
        is_always = directive.words[0] == "always"
        if action != "unset" and values and header_says_noindex(values[0]):
            rule_by_always[is_always] = directive.rule
        elif action in ("set", "unset"):
            rule_by_always[is_always] = None
    for rule in rule_by_always.values():
        if rule:
            return rule
    return None


def _header_applies(last_argument: str, request: Request) -> bool:
    """Whether a `Header` directive applies. Its last argument may be a condition: `env=` or `expr=`."""
    kind, _, test = last_argument.partition("=")
    if kind.lower() == "env":
        return request.passes_variable_test(test)
    if kind.lower() == "expr":
        return holds(test.strip('"'), request)
    return True
