"""Finds code that a server runs before it sends a page: PHP, ASP, JSP, ColdFusion and conditional includes."""

import re
from collections.abc import Sequence

from .tokens import FLAGS, without_jis

Span = tuple[int, int]

_OPENING = re.compile(
    r"""<(?=[?%!acjs])(?!a\s|sp|co)  # What follows is slow to fail, so the common tags are turned away first.
        (?: (?P<php>\?(?:php|=))
           | (?P<short_php>\?(?:\s++(?!xml)|\$|/[/*]|\w+\s*\(|(?:echo|print|include|require|global|exit)))
           | (?P<asp>%)
           | (?P<ssi>!--(?:\#if\b|\s+\#if\s+expr))
           | (?P<script>script\s[^<>]{0,300}?(?:runat\s*=\s*["']?server|language\s*=\s*["']?php))
           | (?P<jsp>(?:jsp|asp):[a-z]+[\s>/]|c:(?:if|out|set|foreach|choose)[\s>])
           | (?P<cf>cf(?:if|set|query|output|include|script)[\s>]))""",
    FLAGS | re.VERBOSE,
)
_CLOSING = {
    "php": re.compile(r"\?>|\Z"),
    "short_php": re.compile(r"\?>"),
    "asp": re.compile("%>"),
    "ssi": re.compile(r"#endif\s*-->(?!(?:(?!<!--\s*#if).)*?#endif)|\Z", FLAGS),
    "script": re.compile(r"</script\s*>|\Z", FLAGS),
    "jsp": re.compile(r"(?<=>)|>|\Z"),
    "cf": re.compile(r"(?<=>)|>|\Z"),
}
_CLIENT_TEMPLATE = re.compile(r"<(script|template)[\s>].*?(?:</\1|\Z)", FLAGS)
_PHP_INCLUDE = re.compile(r"""\b(?:include|require)(?:_once)?\b[^;"']{0,30}["']([\w./-]+)["']""", FLAGS)


def code_spans(view: str) -> list[Span]:
    """Where the page has server code. `<% %>` inside a script is a template that the browser fills."""
    view = without_jis(view)
    templates = (found.span() for found in _CLIENT_TEMPLATE.finditer(view))
    spans, position, template, unclosed = [], 0, (0, 0), set()
    while opening := _OPENING.search(view, position):
        kind, start, position = opening.lastgroup or "", opening.start(), opening.end()
        while kind == "asp" and template[1] <= start:
            template = next(templates, (len(view), len(view)))
        if kind in unclosed or (kind == "asp" and template[0] <= start):
            continue
        if closing := _CLOSING[kind].search(view, position):
            position = closing.end()
            spans.append((start, position))
        else:
            unclosed.add(kind)
    return spans


def blanked(view: str, spans: Sequence[Span]) -> str:
    """The view with spaces for the code, so that all else keeps its position."""
    pieces, position = [], 0
    for start, end in spans:
        pieces += [view[position:start], " " * (end - start)]
        position = end
    return "".join(pieces) + view[position:]


def files_included_by(view: str, spans: Sequence[Span]) -> list[str]:
    """The files that PHP code pastes in by name, such as a menu."""
    return [name for start, end in spans for name in _PHP_INCLUDE.findall(view, start, end)]
