"""The images of a page's content that may be pictures of its subject."""

import re
from collections.abc import Iterator

from ...language.text import clean
from ...model import Picture
from .dom import Element
from .roles import BlockRole, role_of

_ORNAMENT = re.compile(
    r"(?<![a-z])(?:badges?|shields\.io|badgen|icons?|favicon|emoji|twemoji|avatars?|gravatar|logos?|spacer|pixel|tracker"
    r"|tracking|beacon|counter|buttons?|btn|bullet|smiley|spinner|placeholder|ads?)(?![a-z])",
    re.IGNORECASE,
)
_ADDRESS_SEARCH_CHARACTERS = 500


def pictures_in(root: Element) -> Iterator[Picture]:
    """Yields the images in an element, apart from those whose names or places show them to be ornaments."""
    for image in root.iter_elements("img"):
        address = (image.attr("data-src") or image.attr("src") or "").strip()  # `data-src` is for lazy loading.
        if not address or address.startswith("data:"):
            continue
        names = f"{address[:_ADDRESS_SEARCH_CHARACTERS]} {image.attr('class')}"
        if _ORNAMENT.search(names) or image.attr("role") == "presentation" or _is_in_chrome(image, root):
            continue
        yield Picture(address, clean(image.attr("alt") or ""), _pixels(image, "width"), _pixels(image, "height"))


def _is_in_chrome(image: Element, root: Element) -> bool:
    """Whether an image stands in a menu or the like, or in the banner of a whole page."""
    unwanted = [BlockRole.CHROME, BlockRole.SUSPECT]
    if root.tag == "body":
        unwanted.append(BlockRole.BANNER)
    for ancestor in image.ancestors:
        if ancestor == root:
            break
        if type(ancestor) is Element:
            classes = ancestor.attr("class") or ""
            role = role_of(ancestor.tag, classes, ancestor.attr("id") or "", ancestor.attr("role") or "")
            if role in unwanted:
                return True
    return False


def _pixels(image: Element, side: str) -> int:
    """Returns an image's stated width or height in pixels, or 0 if it is not known."""
    size = re.fullmatch(r"\s*([0-9]{1,5})(?:px)?\s*", image.attr(side) or "")
    if not size:
        return 0
    return max(int(size[1]), 1)
