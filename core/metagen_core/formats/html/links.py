"""What a link element says, and what kind of link it is."""

import re

from ...language.link_text import LANGUAGE_CODE
from ...language.text import clean
from ...model import Link
from .dom import Element

_menu_links: dict[str, Link] = {}
_PERMALINK = re.compile(r"[\W_]{0,3}|\[?\d{1,3}\]|(?i:permalink|more\.\.\.|\[?edit\]?)")


def link_of(anchor: Element, block: int, is_withheld: bool) -> Link | None:
    """The link that an element makes, unless it stays on the page. A withheld one leads somewhere, but says nothing."""
    href = anchor.attr("href") or anchor.attr("src")
    if not href or href[0] == "#":
        return None
    if is_withheld:
        return Link(href, "", block)
    if block >= 0:
        return Link(href, _names(anchor), block)
    # A menu stands on every page, so each of its links is read, and kept in memory, once.
    markup = anchor.html
    link = _menu_links.get(markup)
    if link is None or link.block != block:
        link = Link(href, _names(anchor), block)
        if len(markup) < 1000 and len(_menu_links) < 20_000:
            _menu_links[markup] = link
    return link


def scripted_link(element: Element, href: str, block: int, is_withheld: bool) -> Link:
    """The link that an element makes by script. A whole row or panel that can be clicked is no name for it."""
    has_name = element.tag in ("a", "area", "button", "img", "option") and not is_withheld
    return Link(href, _names(element) if has_name else "", block)


def _names(anchor: Element) -> str:
    """The link's text, alt text and title, one to a line. A link that steps through pages or languages has none."""
    attribute = anchor.attr
    if attribute("hreflang") or attribute("accesskey") or attribute("rel") in ("next", "prev", "alternate"):
        return ""
    names = clean(anchor.text)
    if not names and (image := anchor.find("img")):
        names = clean(image.attr("alt") or "")
    for other in (attribute("alt"), attribute("title"), attribute("aria-label")):
        if other:
            names = f"{names}\n{clean(other)}".strip("\n")
    return names[:400]


def is_menu(text: str, links: list[Element]) -> bool:
    """Whether a block is its links and next to nothing else."""
    linked = 0
    for link in links:
        linked += len(link.text.strip())
    rest = len(text) - linked - 3 * (len(links) - 1)
    return rest < 4 or (
        rest < 25 and linked > rest * 0.25 and text[-1] not in ".!?。！？" and bool(re.search("[:|»>]", text))
    )


def is_language_switcher(text: str, links: list[Element]) -> bool:
    """Whether a block only offers the page in other languages."""
    if len(text) > 30 + 12 * len(links) or not (len(links) > 1 or ":" in text):
        return False
    return all(link.attr("hreflang") or LANGUAGE_CODE.fullmatch(link.text.strip()) for link in links)


def is_mark(anchor: Element) -> bool:
    """Whether a link within the page is a permalink or the number of a footnote."""
    if _PERMALINK.fullmatch(anchor.text.strip()):
        return True
    parent = anchor.parent
    return (type(parent) is Element and parent.tag == "sup") or anchor.find("sup") is not None
