"""Finds the text that an author keeps from readers or from search. Such text never speaks for another document."""

from collections.abc import Sequence

from .dom import Element, Node, Tree
from .rendering import excluded_sections
from .roles import HIDDEN, NOT_FOR_QUOTING, NOT_FOR_SEARCH

_MARKED = f"{NOT_FOR_SEARCH}, {NOT_FOR_QUOTING}"
_SIGNS_OF_A_MARK = ("data-", "DATA-", "spoiler")
"""One of these is in the source of any page that has a marked element, and is quicker to look for."""


def withheld_elements(tree: Tree, source: str, roots: Sequence[Element], ignored: Sequence[str]) -> list[Element]:
    """Returns the elements that are hidden, marked, or named in `ignore_selectors`. `roots` hold the page's content.

    A hidden wrapper around the whole content does not count, since a script shows it once the page has loaded.
    """
    wrappers: set[Node] = set(roots)
    for root in roots:
        wrappers.update(root.ancestors)
    withheld = [element for element in tree.select(HIDDEN) if element not in wrappers]
    if any(sign in source for sign in _SIGNS_OF_A_MARK):
        withheld += tree.select(_MARKED)
    for selector in ignored:
        withheld += tree.select(selector)
    withheld += [node for node in excluded_sections(tree, source) if type(node) is Element]
    return withheld
