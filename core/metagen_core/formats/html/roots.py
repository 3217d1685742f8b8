"""Finds the elements that hold a page's own content."""

from .dom import Element, Tree
from .roles import LIKELY_MAIN, MAIN

_NEXT_TO_NOTHING = 60
"""Characters."""


def marked_roots(tree: Tree) -> list[Element]:
    """The element that says it is the content, and a landing page's opening if that stands beside an empty one."""
    marked = [element for element in tree.select(", ".join(MAIN)) if element.attr("hidden") is None]
    for selector in MAIN:
        found = outermost([element for element in marked if element.matches(selector)])
        if len(found) == 1:
            return [*_hero_before(found[0], tree), *found]
    return []


def likely_roots(tree: Tree) -> list[Element]:
    """The element that most likely is the content, or else the body."""
    body = next(tree.iter_elements(("body", "noframes")), None)
    if body is None or body.tag == "noframes":  # That is for browsers without frames, and usually says just that.
        return []
    if body.select_one(", ".join(LIKELY_MAIN)) is None:
        return [body]
    for selector in LIKELY_MAIN:
        found = body.select(selector)
        if len(found) == 1:
            share = len(found[0].text) / (len(body.remove("script, style").text) or 1)
            header = _name_section_before(found[0], body)
            if header or share > 0.6 or found[0].select_one("h1"):
                return [*header, *found]
    return [body]


def outermost(elements: list[Element]) -> list[Element]:
    """Those of the elements that are inside none of the others."""
    found = set(elements)
    return [element for element in elements if found.isdisjoint(element.ancestors)]


def _hero_before(main: Element, tree: Tree) -> list[Element]:
    if main.find("p") is not None or len(main.text.strip()) > _NEXT_TO_NOTHING:
        return []
    for heading in tree.select("h1:has(~ p)"):
        hero = heading.parent
        if type(hero) is Element and hero not in main.ancestors and main not in (hero, *hero.ancestors):
            return [hero]
    return []


def _name_section_before(content: Element, body: Element) -> list[Element]:
    """AsciiDoc puts a manual page's title and NAME section into the header."""
    for header in body.select("#header"):
        is_apart = header not in (content, *content.ancestors) and content not in header.ancestors
        if is_apart and any(heading.text.strip().lower() == "name" for heading in header.select("h2")):
            return [header]
    return []
