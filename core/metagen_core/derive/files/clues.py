"""Gathers what is known of a file's name and date: its opening lines, the links to it, and its place."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from ...language.codes import primary
from ...language.languages import ANY, word_list
from ...model import TITLE, Document, Kind, Value
from ...site.site import Site
from ..mentions import Mention, mentions_on, pages_that_mention
from ..paths import name_and_folders

_MOST_LINES, _LONGEST_LINE = 16, 400
_MOST_LINKS = 4
_LONGEST_LABEL = 100
_WORD = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile(r"\d{4}|\d\.\d\d\.")
_BETWEEN_LINKS = re.compile(r"[|()\[\]]| / ")
_JOINTS = re.compile(
    r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=[^\W\d]{3})(?=\d)|(?<=\d)(?=[^\W\d]{3})"
)
_ENDINGS = re.compile(r"(?<=.)(?:\.(?:pdf|docx?|odt)| ?\(\d\)| compressed)+$", re.IGNORECASE)
"""What exporting, downloading and shrinking add to a name."""
_HYPHENS = re.compile("[-\u2010\u2011]*[\u2010\u2011]+")
"""Word for the Mac writes three for one."""


class OpeningLine(NamedTuple):
    """A block of the opening."""

    kind: int
    text: str


class Clues(NamedTuple):
    """About one file."""

    document: Document
    lang: str
    lines: list[OpeningLine]
    links: list[str]
    """The texts that say something, the commonest first."""
    mentions: list[Mention]
    labels: list[str]
    """Where no link says anything, as "PDF" does not: what stands beside one, in its line or its row."""
    name: str
    """The words of its name, as in "Newsletter Dec 2013" for `NewsletterDec2013.pdf`."""
    folders: list[str]
    working_title: str
    """What its producer left as the title, unless other files have that too."""

    @property
    def names(self) -> list[str]:
        """What the site calls it."""
        return [*self.links, *self.labels, self.name]

    @property
    def places(self) -> list[str]:
        """The heading above each link, the linking page's title, and the nearest folder."""
        around = (text for mention in self.mentions for text in (mention.heading, mention.title))
        return list(filter(None, (*around, *self.folders[-1:])))


def clues_to_files(site: Site, page_titles: Mapping[str, Value]) -> dict[str, Clues]:
    """The clues to each document that is no page."""
    files = {path: document for path, document in site.documents.items() if not document.is_page}
    distinct = {identity_of(document): document for path, document in files.items() if site.is_evidence(path)}
    title_counts = Counter(document.head.value(TITLE) for document in distinct.values())
    mentioned = cache(lambda source: mentions_on(site, source, page_titles[source].text))

    def clues(path: str, document: Document) -> Clues:
        name, folders = name_and_folders(path)
        lang = primary(document.lang)
        links = Counter(link.text for link in site.inbound.get(path, ()) if _is_no_format(link.text))
        sources = (source for source in pages_that_mention(site, path) if source in page_titles)
        mentions = [mentioned(source)[path] for source in sources if path in mentioned(source)]
        title = document.head.value(TITLE)
        return Clues(
            document=document,
            lang=lang,
            lines=list(_opening(document)),
            links=[text for text, _ in links.most_common(_MOST_LINKS)],
            mentions=mentions,
            labels=[] if links or not mentions else _labels_of(mentions[0]),
            name=parted(_ENDINGS.sub("", unicodedata.normalize("NFC", name))),
            folders=folders,
            working_title=title[-_LONGEST_LINE:] if title_counts[title] < 2 else "",
        )

    return {path: clues(path, document) for path, document in files.items()}


def identity_of(document: Document) -> str:
    """What copies of a file have in common."""
    return document.body.text or document.content_id or document.digest


def parted(name: str) -> str:
    """With a space between the words and numbers that a file's name runs together."""
    return _JOINTS.sub(" ", name)


def _is_no_format(text: str) -> bool:
    return not word_list(ANY, "formats").issuperset(_WORD.findall(text.lower()))


def _labels_of(mention: Mention) -> list[str]:
    """The rest of the link's line, or else the cells before it."""
    pieces = _BETWEEN_LINKS.split(mention.line.replace(mention.text, "|"))
    rest = " ".join(piece.strip() for piece in pieces if _is_no_format(piece) or _DIGITS.search(piece)).strip(" :-–")
    return [text for text in ([rest] if rest else mention.cells) if len(text) <= _LONGEST_LABEL]


def _opening(document: Document) -> Iterator[OpeningLine]:
    for kind, text in islice(document.body.blocks(), _MOST_LINES):
        if kind not in (Kind.CODE, Kind.UNQUOTED):
            yield OpeningLine(kind, _HYPHENS.sub("-", text[:_LONGEST_LINE]))
