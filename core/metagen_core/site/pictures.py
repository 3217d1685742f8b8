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
_ELSEWHERE = re.compile(r"(?:https?:)?//", re.IGNORECASE)
_NARROWEST, _LOWEST, _MOST_STRETCHED = 200, 100, 5
_FEWEST_FOR_A_TEMPLATE = 4
_FULL_CARD = 600, 315
_BADGE = re.compile(r"\.gif\b|\b(?:status|build|coverage|licen[cs]e|version|downloads|ci)\b", re.IGNORECASE)
"""What the address or alt text of a small picture on another site tends to say."""


def with_pictures(site: Site) -> Site:
    """Finds and measures the pictures, where the settings ask for any. A listing's would be another page's."""
    if not site.config.wants_pictures:
        return site
    pictures = _Pictures(site)
    pages = [
        page for path, page in site.documents.items() if page.is_page and site.unindexed.get(path) is not Reason.LISTING
    ]
    own = {page.path: picture for page in pages if (picture := pictures.of_page(page))}
    warnings = [warning for page in pages for warning in pictures.warnings(page)]
    of_site = pictures.of_site() if site.config.open_graph else None
    return replace(site, pictures=own, picture=of_site, warnings=(*site.warnings, *warnings))


class _Pictures:
    """Those of one site."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._addresses = site.addresses
        self._by_source = {facts.source: path for path, facts in (site.host.files if site.host else {}).items()}
        self._size_of = cache(self._measured)
        pages = {page.body.text: page for page in site.documents.values() if page.pictures}.values()
        counts = Counter(name for page in pages for name in {self._name(page, one.address) for one in page.pictures})
        least = max(_FEWEST_FOR_A_TEMPLATE, len(site.documents) // 4)
        self._of_the_template = {name for name, count in counts.items() if count >= least}

    def of_page(self, page: Document) -> Picture | None:
        """The page's own picture, at an absolute address. Of those in its content, the first of the best size."""
        pictures = (*self._of_front_matter(page), *sorted(self._of_content(page), key=_fitness, reverse=True))
        return next((picture for picture in pictures if _ELSEWHERE.match(picture.address)), None)

    def warnings(self, page: Document) -> Iterator[str]:
        """About a picture that its front matter names, if the site has no such file."""
        facts = self._site.facts(page.path)
        if facts.image and not any(self._of_front_matter(page)):
            yield f'{facts.source or page.path}: its image, "{facts.image}", is not a file of the site.'

    def of_site(self) -> Picture | None:
        """The one that `extra_tags` names. Its address stays as it is given while the site's is not known."""
        tags = self._site.config.tags_by_name
        if not (address := tags.get("og:image")):
            return None
        sides = (tags.get(f"og:image:{side}", "") for side in ("width", "height"))
        width, height = (int(side) if side.isdecimal() else 0 for side in sides)
        given = Picture(absolute(address, self._site.site_url) or address, tags.get("og:image:alt", ""), width, height)
        file = self._file("", "", address) or self._file("", "", address.lstrip("/"))
        return self._placed(file, given) if file and self._site.site_url else given

    def _of_front_matter(self, page: Document) -> Iterator[Picture]:
        """A path may start from the page's source, from its address, or from the site's."""
        facts = self._site.facts(page.path)
        address = re.sub(r"^\{\w+\}", "", facts.image)  # Pelican's {static} and {attach}.
        if _ELSEWHERE.match(address):
            yield Picture(absolute(address, self._site.site_url), facts.image_alt)
        elif address:
            source = posixpath.normpath(posixpath.join(posixpath.dirname(facts.source), address))
            places = (self._file(page.path, "", address), self._file("", "", address.lstrip("/")))
            for file in filter(None, (self._by_source.get(source), *places)):
                yield self._placed(file, Picture(address, facts.image_alt))

    def _of_content(self, page: Document) -> Iterator[Picture]:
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
        return Picture(self._site.site_url + url_of(file), picture.alt, *self._size_of(file))

    def _measured(self, file: str) -> tuple[int, int]:
        import imagesize

        width, height = imagesize.get(self._site.root / file)  # It gives -1 for a file that it cannot read.
        return max(width, 0), max(height, 0)

    def _file(self, page: str, base: str, address: str) -> str:
        target = self._addresses.resolve(self._addresses.folder_of(page, base), address)
        return target.path if target and target.exists and target.path in self._site.listing.sizes else ""

    def _name(self, page: Document, address: str) -> str:
        return self._file(page.path, page.base, address) or address

    def _is_elsewhere(self, address: str) -> bool:
        return bool(_ELSEWHERE.match(address)) and not self._addresses.resolve("/", address)


def _is_large(picture: Picture) -> bool:
    """As far as its sides are known. A rule or a banner is too stretched."""
    width, height = picture.width or _NARROWEST, picture.height
    return width >= _NARROWEST and (not height or (height >= _LOWEST and width <= _MOST_STRETCHED * height))


def _may_be_a_badge(picture: Picture) -> bool:
    return bool(_BADGE.search(picture.address) or _BADGE.search(picture.alt))


def _fitness(picture: Picture) -> tuple[bool, bool, bool]:
    """A picture that fills a card is best. One whose size is not known beats only one that is known to be small."""
    return picture.is_at_least(*_FULL_CARD), picture.is_at_least(*LARGE_CARD), not picture.width
