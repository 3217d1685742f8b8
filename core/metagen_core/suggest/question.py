"""What a model is told of one document."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..derive.evidence import LITTLE_TEXT, telling_names
from ..derive.mentions import mentions_of
from ..language.sentences import shortened, width
from ..model import HEADINGS, MAIN_TEXT, PARAGRAPHS, Document, Kind, Value
from ..site.navigation import pages_above
from ..site.site import Site

Item = TypeVar("Item")

_OPENING = 1100
_LATER_PASSAGE = 150
_LONGEST_LINE = 120
_LONGEST_TITLE = 300
_LONGEST_CODE = 80
"""These five are in columns."""
_MOST_HEADINGS = 16
_MOST_LATER_PASSAGES = 4
_MOST_LINKS = 5
_MAIN_KINDS = MAIN_TEXT | {Kind.CODE}


class Question(NamedTuple):
    """All that is sent about one document."""

    language: str
    title: str
    text: str
    site: str = ""
    section: str = ""
    file_name: str = ""
    """Only for a file that is no page."""
    headings: Sequence[str] = ()
    later: Sequence[str] = ()
    """Passages from the rest of a long document."""
    links: Sequence[str] = ()
    places: Sequence[str] = ()
    """What stands around the links to a file."""
    needs_title: bool = False


def question_for(site: Site, path: str, titles: Mapping[str, Value], site_name: str, needs_title: bool) -> Question:
    """`titles` are those before any correction or suggestion."""
    document = site.documents[path]
    title = titles[path].text
    opening, rest = _opening_and_rest(document)
    headings = dict.fromkeys(text for _, text in document.body.select(HEADINGS) if text != title)
    links = dict.fromkeys(link.text for link in site.inbound.get(path, ()) if link.text not in ("", title))
    needs_links = len(opening) < LITTLE_TEXT or not document.is_page
    places = (
        " > ".join(dict.fromkeys(filter(None, mention.surroundings))) for mention in mentions_of(site, path, titles)
    )
    return Question(
        language=document.lang,
        title=shortened(title, _LONGEST_TITLE),
        text=opening,
        site=site_name,
        section=_section_of(site, path, titles),
        file_name="" if document.is_page else path.rpartition("/")[2],
        headings=[shortened(text, _LONGEST_LINE) for text in _spread(list(headings), _MOST_HEADINGS)],
        later=[shortened(text, _LATER_PASSAGE) for text in _spread(rest, _MOST_LATER_PASSAGES)],
        links=[shortened(text, _LONGEST_LINE) for text in list(links)[:_MOST_LINKS] if needs_links],
        places=list(places),
        needs_title=needs_title,
    )


def _opening_and_rest(document: Document) -> tuple[str, list[str]]:
    """The start of the main text, and the paragraphs after it. With little of that, links and asides count too."""
    main_length = sum(len(text) for _, text in document.body.select(MAIN_TEXT))
    kinds = _MAIN_KINDS if main_length >= LITTLE_TEXT else {*_MAIN_KINDS, Kind.MENU, Kind.ASIDE}
    blocks = _blocks(document, kinds)
    opening = shortened(" ".join(_up_to(blocks, _OPENING)), _OPENING)
    rest = [(kind, text) for kind, text in blocks if width(text) > _LATER_PASSAGE // 3]
    paragraphs = [text for kind, text in rest if kind in PARAGRAPHS]
    return opening, paragraphs or [text for _, text in rest]


def _blocks(document: Document, kinds: Container[int]) -> Iterator[tuple[int, str]]:
    """Of a block of code, only the start, which names the command."""
    for kind, text in document.body.blocks():
        if kind in kinds:
            yield kind, shortened(text, _LONGEST_CODE) if kind == Kind.CODE else text


def _up_to(blocks: Iterator[tuple[int, str]], columns: int) -> Iterator[str]:
    for _, text in blocks:
        yield text[:columns]
        columns -= width(text[:columns])
        if columns <= 0:
            return


def _spread(items: list[Item], most: int) -> list[Item]:
    """At most so many, at even steps."""
    if len(items) <= most:
        return items
    return [items[number * len(items) // most] for number in range(most)]


def _section_of(site: Site, path: str, titles: Mapping[str, Value]) -> str:
    """The host's, else the titles of the pages above it, else its folders."""
    above = [titles[other].text for other in pages_above(site, path, site.home) if other != site.home]
    return site.facts(path).section or " > ".join(above or telling_names(path)[1])
