"""Mends the meta tags that a theme filled without escaping, before a minifier can make them worse."""

import html
from collections.abc import Iterable

from .marker import spliced
from .tokens import elements
from .write import escaped


def with_values_escaped(page: str, printed: Iterable[str]) -> str:
    """Returns the page with its meta tags escaped. `printed` has the values that the theme prints as they are."""
    unsafe_values = [value for value in printed if _needs_escaping(value)]
    if any("</head>" in value for value in unsafe_values):  # Then the first `</head>` may not end the head.
        head = page
        rest = ""
    else:
        head, end_tag, rest = page.partition("</head>")
        head += end_tag
    for value in unsafe_values:
        head = head.replace(f'content="{value}"', f'content="{escaped(value)}"')

    # The theme may have printed other values unescaped too, which the tokenizer recognises.
    splices = []
    for element in elements(head):
        if element.unescaped:
            start, end = element.unescaped.span("value")
            value = html.unescape(element.unescaped["value"])
            splices.append((start, end, escaped(value)))
    return spliced(head, splices) + rest


def _needs_escaping(value: str) -> bool:
    return value != html.escape(value, quote=False) or '"' in value
