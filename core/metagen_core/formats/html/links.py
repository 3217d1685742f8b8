"""What a link element says, and what kind of link it is."""

import re

from ...language.link_text import LANGUAGE_CODE
from ...language.text import clean
from ...model import Link
from .dom import Element

_menu_links: dict[str, Link] = {}
"""The links outside the content that have been read, by their markup."""
_MOST_MENU_LINKS = 20_000
_MENU_MARKUP_CHARACTERS = 1000
"""A link with this much markup is not kept in `_menu_links`."""
_LONGEST_NAMES_CHARACTERS = 400

_SEPARATOR_CHARACTERS = 3
"""What a menu may have between two links, such as " | "."""
_STRAY_CHARACTERS = 4
"""A block with less text than this beside its links is a menu."""
_MENU_LABEL_CHARACTERS = 25
"""A label such as "See also:" is shorter than this."""
_LEAST_LINKED_TO_LABEL_RATIO = 0.25
_SWITCHER_LABEL_CHARACTERS = 30
_CHARACTERS_PER_LANGUAGE = 12
_PERMALINK = re.compile(r"[\W_]{0,3}|\[?\d{1,3}\]|(?i:permalink|more\.\.\.|\[?edit\]?)")


def link_of(anchor: Element, block: int, is_withheld: bool) -> Link | None:
    """Returns an element's link, or None if it stays on the page. A withheld link keeps its address, but no text."""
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
        if len(markup) < _MENU_MARKUP_CHARACTERS and len(_menu_links) < _MOST_MENU_LINKS:
            _menu_links[markup] = link
    return link


def scripted_link(element: Element, href: str, block: int, is_withheld: bool) -> Link:
    """Returns the link that an element makes by script. The text of a whole row or panel does not name its target."""
    if is_withheld or element.tag not in ("a", "area", "button", "img", "option"):
        return Link(href, "", block)
    return Link(href, _names(element), block)


def _names(anchor: Element) -> str:
    """Returns a link's text, alt text and title, one to a line. One that steps through pages or languages has none."""
    attribute = anchor.attr
    if attribute("hreflang") or attribute("accesskey") or attribute("rel") in ("next", "prev", "alternate"):
        return ""
    names = clean(anchor.text)
    if not names and (image := anchor.find("img")):
        names = clean(image.attr("alt") or "")
    for other in (attribute("alt"), attribute("title"), attribute("aria-label")):
        if other:
            names = f"{names}\n{clean(other)}".strip("\n")
    return names[:_LONGEST_NAMES_CHARACTERS]


def is_menu(text: str, links: list[Element]) -> bool:
    """Whether a block consists of links, with at most separators and a short label beside them."""
    linked_length = 0
    for link in links:
        linked_length += len(link.text.strip())
    label_length = len(text) - linked_length - _SEPARATOR_CHARACTERS * (len(links) - 1)
    if label_length < _STRAY_CHARACTERS:
        return True
    if label_length >= _MENU_LABEL_CHARACTERS or linked_length <= label_length * _LEAST_LINKED_TO_LABEL_RATIO:
        return False
    is_a_sentence = text[-1] in ".!?。！？"
    return not is_a_sentence and bool(re.search("[:|»>]", text))


def is_language_switcher(text: str, links: list[Element]) -> bool:
    """Whether a block only offers the page in other languages."""
    if len(text) > _SWITCHER_LABEL_CHARACTERS + _CHARACTERS_PER_LANGUAGE * len(links):
        return False
    if len(links) <= 1 and ":" not in text:
        return False
    return all(link.attr("hreflang") or LANGUAGE_CODE.fullmatch(link.text.strip()) for link in links)


def is_mark(anchor: Element) -> bool:
    """Whether a link within the page is a permalink or the number of a footnote."""
    if _PERMALINK.fullmatch(anchor.text.strip()):
        return True
    parent = anchor.parent
    if type(parent) is Element and parent.tag == "sup":
        return True
    return anchor.find("sup") is not None
