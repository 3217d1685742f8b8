"""Replaces the formulas of a parsed page: a simple one by plain text, and any other by a mark."""

import re
from html.entities import html5

from .dom import Element, Text, narrowed

FORMULA = "[…]"
"""Stands for a formula. Left out without a trace, it would change what its sentence says."""
RAISED = str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TEX = re.compile(r"\\[a-zA-Z(\[]|[$^]|_\{")
_DELIMITED = re.compile(
    r"\$\$[^$]{1,1000}\$\$|\\\(.{1,500}?\\\)|\\\[.{1,1000}?\\\]|\$(?=\S)[^$]{1,300}(?<=\S)\$(?!\d)", re.S
)
_INLINE = re.compile(r"\s*(?:\$|\\\()([^$]{1,40}?)(?:\$|\\\))\s*")
_COMMAND = re.compile(r"\\[a-zA-Z]{2,}|[\^_]\{")
_NAMED_SYMBOL = re.compile(r"\\([a-zA-Z]+)")
_EXPONENT = re.compile(r"\^(?:([\dn])|\{([-+\dn]+)\})")
_SUBSCRIPT = re.compile(r"_(?:(\d)|\{(\d+)\})")
_PLAIN_TEXT = re.compile(r"[^\\{}^_&#<>]+")
_WRITTEN_OUT = {name: name for name in ("log", "ln", "sin", "cos", "tan", "min", "max", "gcd")}
_SYMBOLS = {"cdot": "·", "dots": "…", "ldots": "…", "to": "→", "neq": "≠", **_WRITTEN_OUT}
"""The text for some TeX commands. Most others have an HTML entity of the same name."""
_LITERAL_TAGS = ("pre", "code", "kbd", "samp", "tt")


def replace_formulas(root: Element, source: str, classes: set[str]) -> None:
    """Replaces the formulas that have elements of their own, and those between delimiters in the text.

    `classes` are the class names that are used in `root`.
    """
    selectors = ["math, mjx-container", *narrowed(".katex, .arithmatex, .math", classes)]
    for element in root.select(", ".join(selectors)):
        if element.tag in ("math", "mjx-container") or element.has_class("katex"):
            element.text = FORMULA
        elif _TEX.search(element.text):
            element.text = _as_text(element.text)
    if _has_delimiter(root.text) and _is_written_in_tex(root, source):
        for node in root.descendants:
            if type(node) is Text and _has_delimiter(node.data) and not _is_literal(node):
                node.data = _DELIMITED.sub(lambda tex: _as_text(tex[0]), node.data)


def _is_written_in_tex(root: Element, source: str) -> bool:
    """Whether the page loads a typesetter, or has a formula that could be nothing else."""
    if any(name in source for name in ("MathJax", "mathjax", "katex")):
        return True
    if "$" not in source or "\\" not in source or not _COMMAND.search(root.text):
        return False
    for node in root.descendants:
        if type(node) is Text and _has_delimiter(node.data):
            has_command = any(map(_COMMAND.search, _DELIMITED.findall(node.data)))
            if has_command and not _is_literal(node):
                return True
    return False


def _as_text(tex: str) -> str:
    r"""Turns `$O(n^2 \log n)$` into "O(n² log n)". A fraction, a root or anything long gives `FORMULA`."""
    inline = _INLINE.fullmatch(tex)
    if not inline:
        return FORMULA
    text = _NAMED_SYMBOL.sub(_symbol_for, inline[1])
    text = _EXPONENT.sub(lambda raised: (raised[1] or raised[2]).translate(RAISED), text)
    text = _SUBSCRIPT.sub(lambda lowered: (lowered[1] or lowered[2]).translate(LOWERED), text)
    return text.strip() if _PLAIN_TEXT.fullmatch(text) else FORMULA


def _symbol_for(command: re.Match[str]) -> str:
    """Returns the text for a TeX command. An unknown one leaves a backslash, so that its formula is not plain text."""
    name = command[1]
    return _SYMBOLS.get(name) or html5.get(f"{name};", "\\")


def _has_delimiter(text: str) -> bool:
    return "$" in text or "\\" in text


def _is_literal(text: Text) -> bool:
    """Whether a text stands in code, where a dollar sign or a backslash is only itself."""
    return any(type(ancestor) is Element and ancestor.tag in _LITERAL_TAGS for ancestor in text.ancestors)
