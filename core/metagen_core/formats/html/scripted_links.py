"""Finds the addresses that a click opens by script, as in `onclick="window.open('map.htm')"`.

A link makes its target public. So an address counts only where it is plainly opened, and on no condition.
"""

import re
from collections.abc import Iterator, Sequence

from .dom import Element, Tree

_LONGEST = 2000
_STRING = re.compile(r"""'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*\"""")
_STRING_OR_COMMENT = re.compile(rf"({_STRING.pattern})|//.*|/\*(?s:.*?)(?:\*/|\Z)")
_PLACE = "\0"
"""Stands for a string, so that what the string says is not taken for code."""
_CONDITION = re.compile(r"\b(?:if|switch|function)\b|\?|&&|=>")
_OPENER = r"""
    (?:MM_)?(?:open|pop|go(?:to)?(?-i:(?![a-z]))|load|show|view|launch|navigate|jump|ouvr|abr[ei]|oeffne)\w*
    | \w*(?:win|window|popup|fenster|fenetre|ventana)\d*
    | location\.(?:assign|replace)
"""
"""The names that people give to a function which opens a page. A counter's or a password check's is none of them."""
_OPENING = re.compile(
    rf"""\b(?:{_OPENER})\s*\((?P<arguments>[^()]*)
    | \blocation(?:\.href)?\s*=(?P<value>\s*\x00\s*?)(?=[;\n}}]|\Z)""",
    re.IGNORECASE | re.VERBOSE,
)
_ADDRESS = re.compile(r"[^<>=?#\\]*(?:\.[a-zA-Z]\w{1,4}|/)(?:[?#].*)?")
_JUMP = re.compile(r"location|open|jump", re.IGNORECASE)


def scripted_addresses(tree: Tree, anchors: Sequence[Element], source: str) -> list[tuple[Element, str]]:
    """Each element that opens an address by script, with that address."""
    found = []
    if "cript:" in source or "CRIPT:" in source:
        for anchor in anchors:
            scheme, _, script = (anchor.attr("href") or "").partition(":")
            if scheme.strip().lower() == "javascript":
                found += [(anchor, address) for address in _opened_by(script)]
    for element in tree.select("[onclick]"):
        found += [(element, address) for address in _opened_by(element.attr("onclick") or "")]
    for menu in tree.iter_elements("select"):
        script = menu.attr("onchange") or ""
        if _JUMP.search(script):
            values = ((option, option.attr("value") or "") for option in menu.iter_elements("option"))
            found += [(option, value) for option, value in values if _ADDRESS.fullmatch(value[:_LONGEST])]
    return found


def _opened_by(script: str) -> Iterator[str]:
    """The addresses that a script opens. One that it puts together from pieces cannot be known."""
    if len(script) > _LONGEST or _PLACE in script:
        return
    script = _STRING_OR_COMMENT.sub(r"\1", script)
    strings = [string[1:-1] for string in _STRING.findall(script)]
    code = _STRING.sub(_PLACE, script)
    if _CONDITION.search(code):
        return
    for opening in _OPENING.finditer(code):
        number = code.count(_PLACE, 0, opening.start())
        for argument in (opening["value"] or opening["arguments"]).split(","):
            if argument.strip() == _PLACE and _ADDRESS.fullmatch(strings[number]):
                yield strings[number]
                break
            number += argument.count(_PLACE)
