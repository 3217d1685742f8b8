"""What a link element says, and what kind of link it is."""

import re
from functools import lru_cache

from ..language.link_text import LANGUAGE_CODE
from ..model import Link
from .dom import Element
from .text import clean

_PERMALINK = re.compile(r"[\W_]{0,3}|\[?\d{1,3}\]|(?i:permalink|\[?edit\]?)")


def link_of(anchor: Element, block: int) -> Link | None:
    href = anchor.attr("href") or anchor.attr("src")
    if not href or href[0] == "#":
        return None
    text = clean(anchor.text)
    if len(text) < 12 or " " not in text:  # Such text may well say nothing, so the title and alt text stand by.
        image = None if text else anchor.find("img")
        others = (image and image.attr("alt"), anchor.attr("alt"), anchor.attr("title"), anchor.attr("aria-label"))
        text = "\n".join(filter(None, [text, *(clean(other) for other in others if other)]))
    elif title := anchor.attr("title"):
        text += "\n" + clean(title)
    if anchor.attr("hreflang") or anchor.attr("accesskey") or anchor.attr("rel") in ("next", "prev", "alternate"):
        text = ""
    return _shared(href, text[:400]) if block < 0 else Link(href, text[:400], block)


_shared = lru_cache(maxsize=8192)(Link)
"""A menu stands on every page; each of its links is kept in memory once."""


def is_menu(text: str, links: list[Element]) -> bool:
    linked = sum(len(link.text.strip()) for link in links)
    rest = len(text) - linked - 3 * (len(links) - 1)
    return rest < 4 or (
        rest < 25 and linked > rest * 0.25 and text[-1] not in ".!?。！？" and bool(re.search("[:|»>]", text))
    )


def is_language_switcher(text: str, links: list[Element]) -> bool:
    if len(text) > 30 + 12 * len(links) or not (len(links) > 1 or ":" in text):
        return False
    return all(link.attr("hreflang") or LANGUAGE_CODE.fullmatch(link.text.strip()) for link in links)


def is_mark(anchor: Element) -> bool:
    """Whether a link within the page is a permalink or the number of a footnote."""
    parent = anchor.parent
    raised = (type(parent) is Element and parent.tag == "sup") or anchor.find("sup") is not None
    return raised or bool(_PERMALINK.fullmatch(anchor.text.strip()))
