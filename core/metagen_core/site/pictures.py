"""Chooses the picture for a page's share card: its front matter's, else its content's, else the site's."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ..model import LARGE_CARD, Document, Picture, Reason
from .addresses import absolute, url_of
from .site import Site

_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|webp|gif)(?:[?#]|$)", re.IGNORECASE)
"""What link previews can show. They do not draw SVG."""
_ABSOLUTE_URL = re.compile(r"(?:https?:)?//", re.IGNORECASE)
_LEAST_WIDTH = 200
_LEAST_HEIGHT = 100
_MOST_ASPECT_RATIO = 5
_FEWEST_PAGES_FOR_A_TEMPLATE = 4
_FULL_CARD = 600, 315
"""The least width and height, in pixels, of a picture that fills a share card."""
_BADGE = re.compile(r"\.gif\b|\b(?:status|build|coverage|licen[cs]e|version|downloads|ci)\b", re.IGNORECASE)
"""What the address or alt text of a small picture on another site tends to say."""


def with_pictures(site: Site) -> Site:
    """Finds and measures the pictures, where the settings ask for any."""
    if not site.config.wants_pictures:
        return site
    finder = _PictureFinder(site)
    pictures = {}
    warnings = list(site.warnings)
    for path, page in site.documents.items():
        if not page.is_page or site.unindexed.get(path) is Reason.LISTING:  # A listing shows other pages' pictures.
            continue
        if picture := finder.of_page(page):
            pictures[path] = picture
        warnings += finder.warnings(page)
    site_picture = finder.of_site() if site.config.open_graph else None
    return replace(site, pictures=pictures, picture=site_picture, warnings=tuple(warnings))


class _PictureFinder:
    """Finds the pictures of one site, and measures each file once."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._addresses = site.addresses
        self._by_source: dict[str, str] = {}
        if site.host:
            self._by_source = {facts.source: path for path, facts in site.host.files.items()}
        self._size_of = cache(self._measured)
        self._of_the_template = self._template_pictures()

    def _template_pictures(self) -> set[str]:
        """The names of the pictures that a quarter of the documents show, such as a logo. Copies count once."""
        documents = self._site.documents
        distinct_pages = {page.body.text: page for page in documents.values() if page.pictures}
        counts: Counter[str] = Counter()
        for page in distinct_pages.values():
            counts.update({self._name(page, picture.address) for picture in page.pictures})
        fewest_pages = max(_FEWEST_PAGES_FOR_A_TEMPLATE, len(documents) // 4)
        return {name for name, count in counts.items() if count >= fewest_pages}

    def of_page(self, page: Document) -> Picture | None:
        """The page's own picture, at an absolute address. Of those in its content, the first of the best size."""
        candidates = list(self._of_front_matter(page))
        candidates += sorted(self._of_content(page), key=_fitness, reverse=True)
        for picture in candidates:
            if _ABSOLUTE_URL.match(picture.address):
                return picture
        return None

    def warnings(self, page: Document) -> Iterator[str]:
        """Yields a warning if the page's front matter names a picture that the site does not have."""
        facts = self._site.facts(page.path)
        if facts.image and not any(self._of_front_matter(page)):
            yield f'{facts.source or page.path}: its image, "{facts.image}", is not a file of the site.'

    def of_site(self) -> Picture | None:
        """The picture that `extra_tags` names. Its address stays as it is given while the site's is not known."""
        tags = self._site.config.tags_by_name
        address = tags.get("og:image")
        if not address:
            return None
        given = Picture(
            address=absolute(address, self._site.site_url) or address,
            alt=tags.get("og:image:alt", ""),
            width=_pixels(tags.get("og:image:width", "")),
            height=_pixels(tags.get("og:image:height", "")),
        )
        file = self._file("", "", address) or self._file("", "", address.lstrip("/"))
        if file and self._site.site_url:
            return self._placed(file, given)
        return given

    def _of_front_matter(self, page: Document) -> Iterator[Picture]:
        """What the front matter's image may mean. Its path may start from the source, the page or the site."""
        facts = self._site.facts(page.path)
        address = re.sub(r"^\{\w+\}", "", facts.image)  # Pelican's {static} and {attach}.
        if _ABSOLUTE_URL.match(address):
            yield Picture(absolute(address, self._site.site_url), facts.image_alt)
        elif address:
            source = posixpath.normpath(posixpath.join(posixpath.dirname(facts.source), address))
            from_source = self._by_source.get(source)
            from_page = self._file(page.path, "", address)
            from_site = self._file("", "", address.lstrip("/"))
            for file in (from_source, from_page, from_site):
                if file:
                    yield self._placed(file, Picture(address, facts.image_alt))

    def _of_content(self, page: Document) -> Iterator[Picture]:
        """The pictures in a page's content that would do for a card: not small, not the template's, and no badge."""
        for picture in page.pictures:
            if not _PICTURE_FILE.search(picture.address) or not _is_large(picture):
                continue
            if self._name(page, picture.address) in self._of_the_template:
                continue
            if file := self._file(page.path, page.base, picture.address):
                placed = self._placed(file, picture)
                if placed.width and _is_large(placed):
                    yield placed
            elif self._is_elsewhere(picture.address) and (picture.width or not _may_be_a_badge(picture)):
                yield Picture(absolute(picture.address, self._site.site_url), picture.alt)

    def _placed(self, file: str, picture: Picture) -> Picture:
        """The picture with the full address and the real size of a file of the site."""
        return Picture(self._site.site_url + url_of(file), picture.alt, *self._size_of(file))

    def _measured(self, file: str) -> tuple[int, int]:
        import imagesize

        width, height = imagesize.get(self._site.root / file)  # It gives -1 for a file that it cannot read.
        return max(width, 0), max(height, 0)

    def _file(self, page: str, base: str, address: str) -> str:
        """The file that an address on a page leads to, or nothing. `base` is the page's `<base href>`."""
        target = self._addresses.resolve(self._addresses.folder_of(page, base), address)
        return target.path if target and target.exists and target.path in self._site.listing.sizes else ""

    def _name(self, page: Document, address: str) -> str:
        """What identifies a picture across pages: its file, or else its address."""
        return self._file(page.path, page.base, address) or address

    def _is_elsewhere(self, address: str) -> bool:
        return bool(_ABSOLUTE_URL.match(address)) and not self._addresses.resolve("/", address)


def _pixels(text: str) -> int:
    return int(text) if text.isdecimal() else 0


def _is_large(picture: Picture) -> bool:
    """Whether a picture is large enough, as far as its sides are known. A rule or a banner is too stretched."""
    width = picture.width or _LEAST_WIDTH
    if width < _LEAST_WIDTH:
        return False
    if not picture.height:
        return True
    return picture.height >= _LEAST_HEIGHT and width <= _MOST_ASPECT_RATIO * picture.height


def _may_be_a_badge(picture: Picture) -> bool:
    return bool(_BADGE.search(picture.address) or _BADGE.search(picture.alt))


def _fitness(picture: Picture) -> tuple[bool, bool, bool]:
    """A sort key by which a picture that fills a card is best. An unknown size beats only a small one."""
    return picture.is_at_least(*_FULL_CARD), picture.is_at_least(*LARGE_CARD), not picture.width
