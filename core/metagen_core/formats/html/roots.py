"""Finds the elements that hold a page's own content."""

from .dom import Element, Tree
from .roles import LIKELY_MAIN, MAIN

_NEARLY_EMPTY_CHARACTERS = 60
_CONTENT_SHARE = 0.6
"""A likely element with more than this share of the body's text is the content."""


def marked_roots(tree: Tree) -> list[Element]:
    """Returns the element that says it is the content, if any. A nearly empty one comes with the page's hero."""
    marked = [element for element in tree.select(", ".join(MAIN)) if element.attr("hidden") is None]
    for selector in MAIN:
        matches = outermost([element for element in marked if element.matches(selector)])
        if len(matches) == 1:
            main = matches[0]
            return [*_hero_before(main, tree), main]
    return []


def likely_roots(tree: Tree) -> list[Element]:
    """Returns the element that most likely is the content, or else the body."""
    body = next(tree.iter_elements(("body", "noframes")), None)
    if body is None or body.tag == "noframes":  # That is for browsers without frames, and usually says just that.
        return []
    if body.select_one(", ".join(LIKELY_MAIN)) is None:
        return [body]
    for selector in LIKELY_MAIN:
        matches = body.select(selector)
        if len(matches) != 1:
            continue
        candidate = matches[0]
        candidate_length = len(candidate.text)
        body.remove("script, style")
        share = candidate_length / (len(body.text) or 1)
        header = _name_section_before(candidate, body)
        if header or share > _CONTENT_SHARE or candidate.select_one("h1"):
            return [*header, candidate]
    return [body]


def outermost(elements: list[Element]) -> list[Element]:
    """Returns the elements that are inside none of the others."""
    element_set = set(elements)
    return [element for element in elements if element_set.isdisjoint(element.ancestors)]


def _hero_before(main: Element, tree: Tree) -> list[Element]:
    """Finds a landing page's hero: the heading and paragraph that stand outside a nearly empty main element."""
    if main.find("p") is not None or len(main.text.strip()) > _NEARLY_EMPTY_CHARACTERS:
        return []
    for heading in tree.select("h1:has(~ p)"):
        hero = heading.parent
        if type(hero) is Element and _are_apart(hero, main):
            return [hero]
    return []


def _name_section_before(content: Element, body: Element) -> list[Element]:
    """Finds the header into which AsciiDoc puts a manual page's title and NAME section."""
    for header in body.select("#header"):
        if not _are_apart(header, content):
            continue
        if any(heading.text.strip().lower() == "name" for heading in header.select("h2")):
            return [header]
    return []


def _are_apart(first: Element, second: Element) -> bool:
    """Whether they are two elements of which neither holds the other."""
    return first != second and first not in second.ancestors and second not in first.ancestors
