"""Finds the addresses that a click opens by script, as in `onclick="window.open('map.htm')"`.

A link makes its target public. So an address counts only where it is plainly opened, and on no condition.
"""

import re
from collections.abc import Iterator, Sequence

from .dom import Element, Tree

_LONGEST_SCRIPT_CHARACTERS = 2000
_STRING = re.compile(r"""'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*\"""")
_STRING_OR_COMMENT = re.compile(rf"({_STRING.pattern})|//.*|/\*(?s:.*?)(?:\*/|\Z)")
_PLACEHOLDER = "\0"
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
    """Returns each element that opens an address by script, with that address."""
    links = []
    if "cript:" in source or "CRIPT:" in source:
        for anchor in anchors:
            scheme, _, script = (anchor.attr("href") or "").partition(":")
            if scheme.strip().lower() == "javascript":
                links += [(anchor, address) for address in _opened_by(script)]
    for element in tree.select("[onclick]"):
        for address in _opened_by(element.attr("onclick") or ""):
            links.append((element, address))
    for menu in tree.iter_elements("select"):
        links += _jump_menu_addresses(menu)
    return links


def _jump_menu_addresses(menu: Element) -> Iterator[tuple[Element, str]]:
    """Yields each option that has an address as its value, with that address, if choosing an option opens it."""
    if not _JUMP.search(menu.attr("onchange") or ""):
        return
    for option in menu.iter_elements("option"):
        value = option.attr("value") or ""
        if _ADDRESS.fullmatch(value[:_LONGEST_SCRIPT_CHARACTERS]):
            yield option, value


def _opened_by(script: str) -> Iterator[str]:
    """Yields the addresses that a script opens. One that it puts together from pieces cannot be known."""
    if len(script) > _LONGEST_SCRIPT_CHARACTERS or _PLACEHOLDER in script:
        return
    script = _STRING_OR_COMMENT.sub(r"\1", script)
    strings = [string[1:-1] for string in _STRING.findall(script)]
    code = _STRING.sub(_PLACEHOLDER, script)
    if _CONDITION.search(code):
        return
    for opening in _OPENING.finditer(code):
        string_index = code.count(_PLACEHOLDER, 0, opening.start())
        for argument in (opening["value"] or opening["arguments"]).split(","):
            if argument.strip() == _PLACEHOLDER and _ADDRESS.fullmatch(strings[string_index]):
                yield strings[string_index]
                break
            string_index += argument.count(_PLACEHOLDER)
