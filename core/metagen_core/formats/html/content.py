"""Reads a parsed page's own text, its links and its pictures."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ...language.text import clean
from ...model import IN_NO_BLOCK, IN_THE_THEME, Body, Link, Picture
from .blocks import BlockCollector
from .dom import Element, Tree
from .links import link_of, scripted_link
from .pictures import pictures_in
from .rendering import run_built_in_scripts
from .roots import likely_roots, marked_roots, outermost
from .scripted_links import scripted_addresses
from .walk import Walk
from .withheld import withheld_elements

_MOST_PICTURES = 12
_LINK_TAGS = ("a", "area", "frame", "iframe")


class Content(NamedTuple):
    """A page's own text, and all its links."""

    body: Body
    links: tuple[Link, ...]
    guessed: frozenset[str]
    """The addresses that only scripts open."""
    selected: bool
    """Whether `content_selector` matched."""
    hyphenated: tuple[str, ...]
    abbreviations: tuple[str, ...]
    pictures: tuple[Picture, ...]


def read_content(
    tree: Tree, source: str, selector: str, ignored: Sequence[str], with_pictures: bool = False
) -> Content:
    """Reads a page's content, and takes the tree apart in doing so.

    `source` is the markup, in which a quick search saves work. `selector` and `ignored` are the options
    `content_selector` and `ignore_selectors`.
    """
    run_built_in_scripts(tree, source)
    selected = outermost(tree.select(selector)) if selector else []
    roots = selected or marked_roots(tree)
    withheld = withheld_elements(tree, source, roots or list(tree.iter_elements("body")), ignored)
    link_elements = _LinkElements(tree, source, withheld)
    for ignored_selector in ignored:
        tree.remove(ignored_selector)

    blocks = BlockCollector()
    walk = Walk(blocks, is_marked_out=bool(roots))
    pictures: list[Picture] = []
    walked = roots or likely_roots(tree)
    for root in walked:
        walk.read(root, source)
        if with_pictures:
            pictures += islice(pictures_in(root), _MOST_PICTURES)

    for element in withheld:  # It may be a part of a link's text.
        element.extract()
    outside = IN_THE_THEME if roots else IN_NO_BLOCK
    links, guessed = link_elements.read(blocks.block_of, outside)
    return Content(
        body=blocks.body.finished(),
        links=links,
        guessed=guessed,
        selected=bool(selected),
        hyphenated=tuple(blocks.hyphenated),
        abbreviations=_abbreviations_in(walked),
        pictures=tuple(pictures),
    )


def _abbreviations_in(roots: Sequence[Element]) -> tuple[str, ...]:
    """Returns what each distinct `abbr` element defines, as a text would write it: "paid time off (PTO)"."""
    definitions: dict[str, None] = {}
    for root in roots:
        for abbreviation in root.iter_elements("abbr"):
            if full_form := abbreviation.attr("title"):
                definitions[f"{clean(full_form)} ({clean(abbreviation.text)})"] = None
    return tuple(definitions)


class _LinkElements:
    """The elements of a page that lead somewhere. They must be found before any part of the tree is removed."""

    def __init__(self, tree: Tree, source: str, withheld: list[Element]) -> None:
        self._plain = list(tree.iter_elements(_LINK_TAGS))
        self._scripted = scripted_addresses(tree, self._plain, source)
        scripted_tags = {element.tag for element, _ in self._scripted}
        link_tags = (*_LINK_TAGS, *scripted_tags)
        self._withheld: set[Element] = set()
        for element in outermost(withheld):
            self._withheld.add(element)
            self._withheld.update(element.iter_elements(link_tags))

    def read(self, block_of: Mapping[Element, int], outside: int) -> tuple[tuple[Link, ...], frozenset[str]]:
        """Returns the distinct links, and the addresses that only scripts open.

        A link that `block_of` lacks gets `outside` as the number of its block.
        """
        links: dict[Link, None] = {}
        for element in self._plain:
            link = link_of(element, block_of.get(element, outside), element in self._withheld)
            if link:
                links[link] = None

        guessed = frozenset(href for _, href in self._scripted)
        if guessed:
            guessed = guessed.difference(link.href for link in links)
        for element, href in self._scripted:
            link = scripted_link(element, href, block_of.get(element, outside), element in self._withheld)
            links[link] = None
        return tuple(links), guessed
