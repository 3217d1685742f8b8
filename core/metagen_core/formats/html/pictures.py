"""The images of a page's content that may be pictures of its subject."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ...language.text import clean
from ...model import Picture
from .dom import Element
from .roles import BlockRole, role_of

_ORNAMENT = re.compile(
    r"(?<![a-z])(?:badges?|shields\.io|badgen|icons?|favicon|emoji|twemoji|avatars?|gravatar|logos?|spacer|pixel|tracker"
    r"|tracking|beacon|counter|buttons?|btn|bullet|smiley|spinner|placeholder|ads?)(?![a-z])",
    re.IGNORECASE,
)


def pictures_in(root: Element) -> Iterator[Picture]:
    """Those that neither their names nor their places show to be ornaments."""
    for image in root.iter_elements("img"):
        address = (image.attr("data-src") or image.attr("src") or "").strip()  # The first is for loading late.
        is_ornament = _ORNAMENT.search(f"{address[:500]} {image.attr('class')}") or image.attr("role") == "presentation"
        if address and not address.startswith("data:") and not is_ornament and not _is_in_chrome(image, root):
            yield Picture(address, clean(image.attr("alt") or ""), _pixels(image, "width"), _pixels(image, "height"))


def _is_in_chrome(image: Element, root: Element) -> bool:
    unwanted = (BlockRole.CHROME, BlockRole.SUSPECT, *([BlockRole.BANNER] if root.tag == "body" else []))
    around = (one for one in takewhile(lambda one: one != root, image.ancestors) if type(one) is Element)
    return any(
        role_of(one.tag, one.attr("class") or "", one.attr("id") or "", one.attr("role") or "") in unwanted
        for one in around
    )


def _pixels(image: Element, side: str) -> int:
    found = re.fullmatch(r"\s*([0-9]{1,5})(?:px)?\s*", image.attr(side) or "")
    return max(int(found[1]), 1) if found else 0
