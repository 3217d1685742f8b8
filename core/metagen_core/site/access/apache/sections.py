"""Works out which directives apply to a request, in the order in which Apache merges them."""

import operator
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence, Set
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
_APACHE_VERSION = (2, 4, 60)
_COMPARISONS = {
    "=": operator.eq,
    "==": operator.eq,
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
}
_VERSION_TEST = re.compile(r"([<>=]=?)?(\d{1,3}(?:\.\d{1,3}){0,2})")
_DECIDED_AT_START = ("<ifmodule", "<ifversion", "<ifdefine", "<iffile", "<ifdirective", "<ifsection")
_MATTERS = re.compile(r"<?(?:require|allow|deny|order|satisfy|auth|rewrite|redirect|setenvif|browsermatch)\w*")


class DirectiveSection(NamedTuple):
    """The directives of one file or container that apply."""

    folder: str
    directives: list[Directive]


def sections_for(request: Request, files: Sequence[DirectiveSection], ignored: Set[Rule]) -> list[DirectiveSection]:
    """The folders' sections from the top down, then the `<Files>` in them, then the `<If>` in any of those."""

    def section_of(folder: str, directives: Sequence[Directive]) -> DirectiveSection:
        return DirectiveSection(folder, list(active(directives, request, ignored)))

    sections = [section_of(folder, directives) for folder, directives in files]
    for folder, directives in list(sections):
        for directive in directives:
            is_files_container = directive.name in ("<files", "<filesmatch")
            if is_files_container and matters(directive) and _names_the_file(directive, request):
                sections.append(section_of(folder, directive.children))
    for folder, directives in sections:  # The list grows, so that an <If> inside another is reached too.
        for directive in _branches_taken(directives, request):
            sections.append(section_of(folder, directive.children))
    return sections


def directives_in(sections: Iterable[DirectiveSection]) -> Iterator[Directive]:
    """The directives of all the sections, in order."""
    for section in sections:
        yield from section.directives


def active(directives: Sequence[Directive], request: Request, ignored: Set[Rule]) -> Iterator[Directive]:
    """The directives, with each container such as `<IfModule>` opened or dropped."""
    for directive in directives:
        if directive.name in _DECIDED_AT_START:
            if matters(directive) and _holds_at_start(directive, request):
                yield from active(directive.children, request, ignored)
        elif directive.rule not in ignored:
            yield directive
        elif directive.name == "rewriterule":  # An ignored rule does nothing, but uses up the conditions before it.
            yield replace(directive, arguments=["^", "-"])


def matters(directive: Directive) -> bool:
    """Whether a directive, or any inside it, bears on who gets a file. Nothing need be guessed about the others."""
    is_robots_header = directive.name == "header" and "x-robots-tag" in directive.text.lower()
    return is_robots_header or bool(_MATTERS.fullmatch(directive.name)) or any(map(matters, directive.children))


def _holds_at_start(container: Directive, request: Request) -> bool:
    """Whether the test of `<IfModule>`, `<IfVersion>` or the like holds on a usual server. The rest is guessed."""
    written = "".join(container.words)
    subject = written.removeprefix("!")
    version_test = _VERSION_TEST.fullmatch(subject)
    if container.name == "<ifmodule" and subject in _OLD_MODULES:
        passed = False
    elif container.name == "<ifmodule" and _USUAL_MODULES.fullmatch(subject):
        passed = True
    elif container.name == "<ifversion" and version_test:
        compare = _COMPARISONS[version_test[1] or "="]
        version = (*map(int, version_test[2].split(".")), 0, 0)[:3]  # 2.4 means 2.4.0.
        passed = bool(compare(_APACHE_VERSION, version))
    else:
        passed = request.guess((container.name, subject))
    is_negated = written.startswith("!")
    return passed != is_negated


def _names_the_file(container: Directive, request: Request) -> bool:
    """Whether the pattern of a `<Files>` or `<FilesMatch>` fits the file that is asked for."""
    name = posixpath.basename(request.uri)
    patterns = container.arguments or [""]
    if container.name == "<filesmatch" or patterns[0] == "~":
        return request.search(patterns[-1], name) is not None
    return fnmatchcase(name, patterns[0])


def _branches_taken(directives: Sequence[Directive], request: Request) -> Iterator[Directive]:
    """The branch that is taken in each chain of `<If>`, `<ElseIf>` and `<Else>`."""
    branches = [directive for directive in directives if directive.name in ("<if", "<elseif", "<else")]
    if not any(map(matters, branches)):
        return
    taken = False
    for branch in branches:
        if branch.name == "<if" or not taken:
            taken = branch.name == "<else" or holds(" ".join(branch.arguments), request)
            if taken:
                yield branch
