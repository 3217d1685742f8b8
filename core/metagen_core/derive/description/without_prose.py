"""Descriptions for a document whose own sentences are missing or poor: from its entries, and the links to it."""

import posixpath
from collections.abc import Iterator, Mapping
from itertools import islice

from ...language.codes import primary
from ...language.function_words import function_words
from ...language.link_text import without_invitation, without_numbering
from ...language.sentences import shortened
from ...model import IN_THE_THEME, Document, Kind, Reason, Source, Value
from ...site.links import Inbound
from ...site.site import Site
from ..evidence import LITTLE_TEXT
from .choosing import Offer
from .outline import as_entries, entries_of, outline_of

# The confidence of each kind of offer.
_ENTRIES_CHANCE = 0.1
_FEW_ENTRIES_CHANCE = 0.04
_PAGE_LINK_CHANCE = 0.05
_FILE_LINK_CHANCE = 0.3
"""A link to a file is written to describe it, while the file's first lines seldom are."""
_RECORD_LINK_CHANCE = 0.6
_TITLE_CHANCE = 0.005

_MOST_LINKS = 4
_FEWEST_ENTRIES_IN_A_LIST = 3
_MOST_LISTED_TITLES = 40
_RECORD_OPENING_BLOCKS = 15


def offers_without_prose(site: Site, path: str, titles: Mapping[str, Value], columns: int) -> Iterator[Offer]:
    """Yields the title with the page's entries, then `linking page - link text` for a few links, then the title."""
    document = site.documents[path]
    is_listing = site.unindexed.get(path) is Reason.LISTING
    if document.is_page:
        yield from _outline_offer(site, path, titles, columns, is_listing)
    if not is_listing and path != site.home:
        yield from _link_offers(site, path, titles, columns)

    text = titles[path].text
    if is_listing and site.may_be_named(site.home):
        home_title = titles[site.home].text
        title = without_numbering(text)
        if home_title not in title:
            text = f"{home_title} - {title}"
    text = shortened(text, columns, function_words(primary(document.lang)))
    yield Offer(Value(text, Source.TITLE), _TITLE_CHANCE)


def _outline_offer(
    site: Site, path: str, titles: Mapping[str, Value], columns: int, is_listing: bool
) -> Iterator[Offer]:
    """Yields a page's title followed by its entries, if at least one fits."""
    page = site.documents[path]
    title = without_numbering(titles[path].text)
    if is_listing:
        entries = as_entries(_titles_listed_by(site, path, titles), title)
    else:
        entries = entries_of(page.body, title)
    if outline := outline_of(title, entries, columns, primary(page.lang), fewest=1):
        is_list = len(entries) >= _FEWEST_ENTRIES_IN_A_LIST or is_listing or Kind.MENU in page.body.kinds
        chance = _ENTRIES_CHANCE if is_list else _FEW_ENTRIES_CHANCE
        yield Offer(Value(outline, Source.OUTLINE), chance)


def _link_offers(site: Site, path: str, titles: Mapping[str, Value], columns: int) -> Iterator[Offer]:
    """Yields `linking page - link text` for the first few links to a document."""
    document = site.documents[path]
    title = without_numbering(titles[path].text)
    lang = primary(document.lang)
    for link in site.inbound.get(path, [])[:_MOST_LINKS]:
        if not document.is_page:
            link_text = without_invitation(link.text, lang)
        elif titles[path].source is Source.LINK or _is_informative(link, title, path):
            link_text = link.text
        else:
            continue
        parts = dict.fromkeys(map(without_numbering, (titles[link.source].text, link_text or title)))
        text = shortened(" - ".join(parts), columns, function_words(lang))
        yield Offer(Value(text, Source.LINK), _chance_of_a_link(document, repeats_title=title in parts))


def _is_informative(link: Inbound, title: str, path: str) -> bool:
    """Whether a link says more of a page than its title does, or comes from the index of a folder that holds it."""
    if link.in_content and without_numbering(link.text).lower() not in title.lower():
        return True
    folder, name = posixpath.split(link.source)
    return name.startswith("index.") and path.startswith(posixpath.join(folder, ""))


def _chance_of_a_link(document: Document, repeats_title: bool) -> float:
    """Returns the confidence of a description that is made from a link to the document."""
    if document.is_page:
        if len(document.body.text) < LITTLE_TEXT:
            return _PAGE_LINK_CHANCE
        return _PAGE_LINK_CHANCE / 3
    if _is_a_record(document):
        return _RECORD_LINK_CHANCE
    if repeats_title:
        return _FILE_LINK_CHANCE / 2
    return _FILE_LINK_CHANCE


def _is_a_record(document: Document) -> bool:
    """Whether a file opens with people and labels, as minutes, letters and forms do. They never say what they are."""
    labels = 0
    for kind, text in islice(document.body.blocks(), _RECORD_OPENING_BLOCKS):
        if kind == Kind.ASIDE or (kind == Kind.CELL and ":" in text):
            labels += 1
    return labels > 1


def _titles_listed_by(site: Site, path: str, titles: Mapping[str, Value]) -> list[str]:
    """Returns the titles of the public pages that a listing links to: its posts, or else all in its text.

    A link to a post, which is a page with a date, counts even where its text was dropped as a teaser. Any other link
    counts only in the text that is left, since it may belong to a menu.
    """
    dated = []
    in_content = []
    for link, target in zip(site.documents[path].links, site.targets[path], strict=True):
        if not target or target.path not in site.documents:
            continue
        may_be_content = link.block != IN_THE_THEME
        is_in_the_text = link.block >= 0
        if may_be_content and site.facts(target.path).date:
            dated.append(target.path)
        if is_in_the_text:
            in_content.append(target.path)
    listed = (dated or in_content)[:_MOST_LISTED_TITLES]
    return [titles[target].text for target in listed if site.may_be_named(target)]
