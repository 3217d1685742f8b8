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
    """Returns the spans of a page's server code. `<% %>` inside a script is a template that the browser fills."""
    view = without_jis(view)
    client_templates = map(re.Match.span, _CLIENT_TEMPLATE.finditer(view))
    template_start = 0
    template_end = 0
    unclosed_kinds = set()
    spans = []
    position = 0
    while opening := _OPENING.search(view, position):
        kind = opening.lastgroup or ""
        start, position = opening.span()
        if kind == "asp":
            while template_end <= start:
                template_start, template_end = next(client_templates, (len(view), len(view)))
            if template_start <= start:
                continue
        if kind in unclosed_kinds:  # The rest of the page has been searched for its closing already.
            continue
        if closing := _CLOSING[kind].search(view, position):
            position = closing.end()
            spans.append((start, position))
        else:
            unclosed_kinds.add(kind)
    return spans


def blanked(view: str, spans: Sequence[Span]) -> str:
    """Returns the view with spaces in place of the code, so that all else keeps its position."""
    pieces = []
    position = 0
    for start, end in spans:
        pieces += [view[position:start], " " * (end - start)]
        position = end
    return "".join(pieces) + view[position:]


def files_included_by(view: str, spans: Sequence[Span]) -> list[str]:
    """Returns the names of the files that PHP code pastes in, such as a menu."""
    names = []
    for start, end in spans:
        names += _PHP_INCLUDE.findall(view, start, end)
    return names
