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

# These are widths in columns, of which a Chinese character takes two.
_LONGEST_OPENING = 1100
_LONGEST_LATER_PASSAGE = 150
_LEAST_LATER_PASSAGE = _LONGEST_LATER_PASSAGE // 3
_LONGEST_LINE = 120
_LONGEST_TITLE = 300
_LONGEST_CODE = 80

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
    """Empty for a page. Only other files, such as PDFs, have their name sent."""
    headings: Sequence[str] = ()
    later: Sequence[str] = ()
    """Passages from the rest of a long document."""
    links: Sequence[str] = ()
    """The texts of the links to it."""
    places: Sequence[str] = ()
    """The text around each link to a file."""
    needs_title: bool = False


def question_for(site: Site, path: str, titles: Mapping[str, Value], site_name: str, needs_title: bool) -> Question:
    """Gathers what is sent about one document. `titles` are the site's titles before any correction or suggestion."""
    document = site.documents[path]
    title = titles[path].text
    opening, rest = _opening_and_rest(document)
    headings = dict.fromkeys(text for _, text in document.body.select(HEADINGS) if text != title)
    link_texts = []
    if len(opening) < LITTLE_TEXT or not document.is_page:
        link_texts = _link_texts(site, path, title)
    places = []
    for mention in mentions_of(site, path, titles):
        distinct_texts = dict.fromkeys(filter(None, mention.surroundings))
        places.append(" > ".join(distinct_texts))
    file_name = "" if document.is_page else path.rpartition("/")[2]
    return Question(
        language=document.lang,
        title=shortened(title, _LONGEST_TITLE),
        text=opening,
        site=site_name,
        section=_section_of(site, path, titles),
        file_name=file_name,
        headings=[shortened(text, _LONGEST_LINE) for text in _spread(list(headings), _MOST_HEADINGS)],
        later=[shortened(text, _LONGEST_LATER_PASSAGE) for text in _spread(rest, _MOST_LATER_PASSAGES)],
        links=link_texts,
        places=places,
        needs_title=needs_title,
    )


def _link_texts(site: Site, path: str, title: str) -> list[str]:
    """Returns the first few distinct texts of the links to a document, apart from its title."""
    texts = dict.fromkeys(link.text for link in site.inbound.get(path, ()) if link.text not in ("", title))
    return [shortened(text, _LONGEST_LINE) for text in list(texts)[:_MOST_LINKS]]


def _opening_and_rest(document: Document) -> tuple[str, list[str]]:
    """Returns the start of the main text, and the paragraphs after it. With little text, menus and asides count too."""
    main_length = sum(len(text) for _, text in document.body.select(MAIN_TEXT))
    kinds = _MAIN_KINDS
    if main_length < LITTLE_TEXT:
        kinds = _MAIN_KINDS | {Kind.MENU, Kind.ASIDE}
    blocks = _blocks(document, kinds)  # An iterator: the rest starts where the opening stops.
    opening = shortened(" ".join(_up_to(blocks, _LONGEST_OPENING)), _LONGEST_OPENING)
    rest = [(kind, text) for kind, text in blocks if width(text) > _LEAST_LATER_PASSAGE]
    paragraphs = [text for kind, text in rest if kind in PARAGRAPHS]
    return opening, paragraphs or [text for _, text in rest]


def _blocks(document: Document, kinds: Container[int]) -> Iterator[tuple[int, str]]:
    """Yields the kind and text of each block of these kinds. Code is cut to its start, which names the command."""
    for kind, text in document.body.blocks():
        if kind not in kinds:
            continue
        if kind == Kind.CODE:
            text = shortened(text, _LONGEST_CODE)
        yield kind, text


def _up_to(blocks: Iterator[tuple[int, str]], columns: int) -> Iterator[str]:
    """Takes blocks from the iterator and yields their texts, until those fill so many columns."""
    for _, text in blocks:
        yield text[:columns]
        columns -= width(text[:columns])
        if columns <= 0:
            return


def _spread(items: list[Item], most: int) -> list[Item]:
    """Picks at most `most` of the items, at even steps."""
    if len(items) <= most:
        return items
    return [items[number * len(items) // most] for number in range(most)]


def _section_of(site: Site, path: str, titles: Mapping[str, Value]) -> str:
    """Names a document's section: as its host does, else by the titles of the pages above it, else by its folders."""
    above = [titles[other].text for other in pages_above(site, path, site.home) if other != site.home]
    return site.facts(path).section or " > ".join(above or telling_names(path)[1])
