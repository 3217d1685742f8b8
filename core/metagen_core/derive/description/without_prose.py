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

_ENTRIES, _FEW_ENTRIES, _LINK, _LINK_TO_A_FILE, _TITLE = 0.1, 0.04, 0.05, 0.3, 0.005
"""The chance of each kind of offer. A file's link is written to describe it, while its first lines seldom are."""
_LINK_TO_A_RECORD = 0.6
_MOST_LINKS = 4


def offers_without_prose(site: Site, path: str, titles: Mapping[str, Value], columns: int) -> Iterator[Offer]:
    """The title with the page's entries, `linking page - link text`, and the title alone."""
    document, title = site.documents[path], without_numbering(titles[path].text)
    lang, is_listing = primary(document.lang), site.unindexed.get(path) is Reason.LISTING

    def fitted(text: str, source: Source, chance: float) -> Offer:
        return Offer(Value(shortened(text, columns, function_words(lang)), source), chance)

    links = [] if is_listing or path == site.home else site.inbound.get(path, [])[:_MOST_LINKS]
    entries = (
        as_entries(_titles_listed_by(site, path, titles), title) if is_listing else entries_of(document.body, title)
    )
    if document.is_page and (outline := outline_of(title, entries, columns, lang, 1)):
        is_list = len(entries) > 2 or is_listing or Kind.MENU in document.body.kinds
        yield Offer(Value(outline, Source.OUTLINE), _ENTRIES if is_list else _FEW_ENTRIES)
    for link in links:
        text = link.text if document.is_page else without_invitation(link.text, lang)
        if document.is_page and titles[path].source is not Source.LINK and not _tells_of(link, title, path):
            continue
        parts = dict.fromkeys(map(without_numbering, (titles[link.source].text, text or title)))
        yield fitted(" - ".join(parts), Source.LINK, _chance_of_a_link(document, repeats_title=title in parts))
    home = titles[site.home].text if is_listing and site.may_be_named(site.home) else ""
    yield fitted(titles[path].text if home in title else f"{home} - {title}", Source.TITLE, _TITLE)


def _tells_of(link: Inbound, title: str, path: str) -> bool:
    """Whether a link says more of a page than its title does, or comes from the index of a folder that holds it."""
    if link.in_content and without_numbering(link.text).lower() not in title.lower():
        return True
    folder, name = posixpath.split(link.source)
    return name.startswith("index.") and path.startswith(posixpath.join(folder, ""))


def _chance_of_a_link(document: Document, repeats_title: bool) -> float:
    if document.is_page:
        return _LINK if len(document.body.text) < LITTLE_TEXT else _LINK / 3
    # Minutes, letters and forms open with people and labels, and no sentence of theirs says what they are.
    opening = islice(document.body.blocks(), 15)
    if sum(kind == Kind.ASIDE or (kind == Kind.CELL and ":" in text) for kind, text in opening) > 1:
        return _LINK_TO_A_RECORD
    return _LINK_TO_A_FILE / 2 if repeats_title else _LINK_TO_A_FILE


def _titles_listed_by(site: Site, path: str, titles: Mapping[str, Value]) -> list[str]:
    """The titles of the public pages that a listing links to: the dated ones, or else all in its content."""
    linked = zip(site.documents[path].links, site.targets[path], strict=True)
    public = [(link, target.path) for link, target in linked if target and target.path in site.documents]
    posts = [other for link, other in public if link.block != IN_THE_THEME and site.facts(other).date]
    others = posts or [other for link, other in public if link.block >= 0]
    return [titles[other].text for other in others[:40] if site.may_be_named(other)]
