"""Works out which directives apply to a request, in the order in which Apache merges them."""

import operator
import posixpath
import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import NamedTuple

from ..server import Rule
from .expression import holds
from .request import Request
from .syntax import Directive

_USUAL_MODULES = re.compile(
    r"(?:mod_)?(?:auth\w*|access_compat|rewrite|alias|headers|setenvif|env|dir|mime|version|core|filter|ssl)(?:\.c|_module)"
)
_OLD_MODULES = ("mod_access.c", "mod_auth.c")
_VERSION = (2, 4, 60)
_COMPARISONS = {
    "=": operator.eq,
    "==": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}
_DECIDED_AT_START = ("<ifmodule", "<ifversion", "<ifdefine", "<iffile", "<ifdirective", "<ifsection")
_MATTERS = re.compile(r"<?(?:require|allow|deny|order|satisfy|auth|rewrite|redirect|setenvif|browsermatch)\w*")


class DirectiveSection(NamedTuple):
    """The directives of one file or container that apply."""

    folder: str
    directives: list[Directive]


def sections_for(request: Request, files: Sequence[DirectiveSection], ignored: Set[Rule]) -> list[DirectiveSection]:
    """The folders' sections from the top down, then the `<Files>` in them, then the `<If>` in any of those."""
    sections = [DirectiveSection(folder, list(active(found, request, ignored))) for folder, found in files]
    for folder, directives in list(sections):
        for directive in directives:
            if directive.name in ("<files", "<filesmatch") and matters(directive) and _names(directive, request):
                sections.append(DirectiveSection(folder, list(active(directive.children, request, ignored))))
    for folder, directives in sections:  # The list grows, so that an <If> inside another is reached too.
        for directive in _branches_taken(directives, request):
            sections.append(DirectiveSection(folder, list(active(directive.children, request, ignored))))
    return sections


def active(directives: Sequence[Directive], request: Request, ignored: Set[Rule]) -> Iterator[Directive]:
    """The directives, with each container such as `<IfModule>` opened or dropped."""
    for directive in directives:
        if directive.name not in _DECIDED_AT_START:
            if directive.rule not in ignored:
                yield directive
            elif directive.name == "rewriterule":  # It still uses up the conditions before it.
                yield replace(directive, arguments=["^", "-"])
        elif matters(directive) and _is_so(directive, request):
            yield from active(directive.children, request, ignored)


def matters(directive: Directive) -> bool:
    """Whether it, or anything in it, bears on who gets a file. Nothing need be guessed about the others."""
    is_robots_header = directive.name == "header" and "x-robots-tag" in directive.text.lower()
    return is_robots_header or bool(_MATTERS.fullmatch(directive.name)) or any(map(matters, directive.children))


def _is_so(container: Directive, request: Request) -> bool:
    written = "".join(container.words)
    subject, wanted = written.removeprefix("!"), not written.startswith("!")
    if container.name == "<ifmodule" and (subject in _OLD_MODULES or _USUAL_MODULES.fullmatch(subject)):
        return (subject not in _OLD_MODULES) == wanted
    version = re.fullmatch(r"([<>=]=?)?(\d{1,3}(?:\.\d{1,3}){0,2})", subject)
    if container.name == "<ifversion" and version:
        numbers = (*map(int, version[2].split(".")), 0, 0)[:3]
        return bool(_COMPARISONS[version[1] or "="](_VERSION, numbers)) == wanted
    return request.guess((container.name, subject)) == wanted


def _names(container: Directive, request: Request) -> bool:
    name, patterns = posixpath.basename(request.uri), container.arguments or [""]
    if container.name == "<filesmatch" or patterns[0] == "~":
        return request.search(patterns[-1], name) is not None
    return fnmatchcase(name, patterns[0])


def _branches_taken(directives: Sequence[Directive], request: Request) -> Iterator[Directive]:
    branches = [directive for directive in directives if directive.name in ("<if", "<elseif", "<else")]
    if not any(map(matters, branches)):
        return
    taken = False
    for branch in branches:
        if branch.name == "<if" or not taken:
            taken = branch.name == "<else" or holds(" ".join(branch.arguments), request)
            if taken:
                yield branch
