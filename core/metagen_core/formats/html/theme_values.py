"""Mends the meta tags that a theme filled without escaping, before a minifier can make them worse."""

import html
from collections.abc import Iterable

from .marker import spliced
from .tokens import elements
from .write import escaped


def with_values_escaped(page: str, printed: Iterable[str]) -> str:
    """The page with its meta tags escaped. `printed` has the values that the theme is known to print as they are."""
    unsafe = [raw for raw in printed if raw != html.escape(raw, quote=False) or '"' in raw]
    head, closing, rest = page.partition("</head>")
    if any("</head>" in raw for raw in unsafe):
        head, closing, rest = page, "", ""
    head += closing
    for raw in unsafe:
        head = head.replace(f'content="{raw}"', f'content="{escaped(raw)}"')
    broken = (element.unescaped for element in elements(head) if element.unescaped)
    return spliced(head, [(*raw.span("value"), escaped(html.unescape(raw["value"]))) for raw in broken]) + rest
