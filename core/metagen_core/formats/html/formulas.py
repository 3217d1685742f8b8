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
_NAMED = re.compile(r"\\([a-zA-Z]+)")
_EXPONENT = re.compile(r"\^(?:([\dn])|\{([-+\dn]+)\})")
_INDEX = re.compile(r"_(?:(\d)|\{(\d+)\})")
_PLAIN = re.compile(r"[^\\{}^_&#<>]+")
_WRITTEN_OUT = {name: name for name in ("log", "ln", "sin", "cos", "tan", "min", "max", "gcd")}
_SYMBOLS = {"cdot": "·", "dots": "…", "ldots": "…", "to": "→", "neq": "≠", **_WRITTEN_OUT}
"""HTML knows most others by the same names as TeX."""
_LITERAL = ("pre", "code", "kbd", "samp", "tt")


def replace_formulas(root: Element, source: str, classes: set[str]) -> None:
    """Those in elements of their own, and those between delimiters in the text. `classes` are those in `root`."""
    for element in root.select(", ".join(["math, mjx-container", *narrowed(".katex, .arithmatex, .math", classes)])):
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
    texts = (node for node in root.descendants if type(node) is Text and _has_delimiter(node.data))
    return any(
        _COMMAND.search(tex) and not _is_literal(text) for text in texts for tex in _DELIMITED.findall(text.data)
    )


def _as_text(tex: str) -> str:
    r"""`$O(n^2 \log n)$` gives "O(n² log n)". A fraction, a root or anything long gives the mark."""
    inline = _INLINE.fullmatch(tex)
    if not inline:
        return FORMULA
    text = _NAMED.sub(lambda command: _SYMBOLS.get(command[1]) or html5.get(f"{command[1]};", "\\"), inline[1])
    text = _EXPONENT.sub(lambda raised: (raised[1] or raised[2]).translate(RAISED), text)
    text = _INDEX.sub(lambda lowered: (lowered[1] or lowered[2]).translate(LOWERED), text)
    return text.strip() if _PLAIN.fullmatch(text) else FORMULA


def _has_delimiter(text: str) -> bool:
    return "$" in text or "\\" in text


def _is_literal(text: Text) -> bool:
    return any(type(ancestor) is Element and ancestor.tag in _LITERAL for ancestor in text.ancestors)
