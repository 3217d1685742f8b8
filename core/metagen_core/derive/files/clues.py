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

_MOST_LINES = 16
_LONGEST_LINE_CHARACTERS = 400
_MOST_LINKS = 4
_LONGEST_LABEL_CHARACTERS = 100
_WORD = re.compile(r"[^\W\d_]+")
_YEAR_OR_DATE = re.compile(r"\d{4}|\d\.\d\d\.")
_BETWEEN_LINKS = re.compile(r"[|()\[\]]| / ")
_JOINTS = re.compile(
    r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=[^\W\d]{3})(?=\d)|(?<=\d)(?=[^\W\d]{3})"
)
"""The places at which a name runs words and numbers together."""
_ENDINGS = re.compile(r"(?<=.)(?:\.(?:pdf|docx?|odt)| ?\(\d\)| compressed)+$", re.IGNORECASE)
"""What exporting, downloading and shrinking add to a name."""
_HYPHENS = re.compile("[-\u2010\u2011]*[\u2010\u2011]+")
"""A run of hyphens that stands for one. Word for the Mac writes three."""


class OpeningLine(NamedTuple):
    """One of the first blocks of a file."""

    kind: int
    text: str


class Clues(NamedTuple):
    """All that hints at one file's title and date."""

    document: Document
    lang: str
    lines: list[OpeningLine]
    links: list[str]
    """The texts of the links to it that say more than its format, the commonest first."""
    mentions: list[Mention]
    labels: list[str]
    """What stands beside a link, in its line or its row. It is filled in only if the links just say "PDF" or so."""
    name: str
    """The words of its name, as in "Newsletter Dec 2013" for `NewsletterDec2013.pdf`."""
    folders: list[str]
    working_title: str
    """What its producer left as the title, unless other files have that too."""

    @property
    def names(self) -> list[str]:
        """What the site calls the file: the links' texts, the labels, and its name."""
        return [*self.links, *self.labels, self.name]

    @property
    def places(self) -> list[str]:
        """The heading above each link, the linking page's title, and the nearest folder."""
        places = []
        for mention in self.mentions:
            places += [mention.heading, mention.title]
        places += self.folders[-1:]
        return list(filter(None, places))


def clues_to_files(site: Site, page_titles: Mapping[str, Value]) -> dict[str, Clues]:
    """Returns the clues to each document that is no page, by path."""
    files = {path: document for path, document in site.documents.items() if not document.is_page}
    distinct = {identity_of(document): document for path, document in files.items() if site.is_evidence(path)}
    title_counts = Counter(document.head.value(TITLE) for document in distinct.values())

    @cache
    def mentions_by_file(source: str) -> dict[str, Mention]:
        return mentions_on(site, source, page_titles[source].text)

    clues = {}
    for path, document in files.items():
        name, folders = name_and_folders(path)
        link_counts = Counter(link.text for link in site.inbound.get(path, ()) if _is_more_than_a_format(link.text))
        mentions = []
        for source in pages_that_mention(site, path):
            if source in page_titles and path in mentions_by_file(source):
                mentions.append(mentions_by_file(source)[path])
        labels = []
        if mentions and not link_counts:
            labels = _labels_of(mentions[0])
        working_title = document.head.value(TITLE)
        if title_counts[working_title] > 1:
            working_title = ""
        clues[path] = Clues(
            document=document,
            lang=primary(document.lang),
            lines=list(_opening(document)),
            links=[text for text, _ in link_counts.most_common(_MOST_LINKS)],
            mentions=mentions,
            labels=labels,
            name=parted(_ENDINGS.sub("", unicodedata.normalize("NFC", name))),
            folders=folders,
            working_title=working_title[-_LONGEST_LINE_CHARACTERS:],
        )
    return clues


def identity_of(document: Document) -> str:
    """Returns a text that is the same only for copies of a file: its body, or else a digest of its bytes."""
    return document.body.text or document.content_id or document.digest


def parted(name: str) -> str:
    """Puts a space between the words and numbers that a file's name runs together."""
    return _JOINTS.sub(" ", name)


def _is_more_than_a_format(text: str) -> bool:
    """Whether a text has a word other than "PDF" and the like."""
    return not word_list(ANY, "formats").issuperset(_WORD.findall(text.lower()))


def _labels_of(mention: Mention) -> list[str]:
    """Returns the rest of a link's line, or else the cells before it. A long text is no label."""
    pieces = _BETWEEN_LINKS.split(mention.line.replace(mention.text, "|"))
    informative = [piece.strip() for piece in pieces if _is_more_than_a_format(piece) or _YEAR_OR_DATE.search(piece)]
    rest = " ".join(informative).strip(" :-–")
    labels = (rest,) if rest else mention.cells
    return [text for text in labels if len(text) <= _LONGEST_LABEL_CHARACTERS]


def _opening(document: Document) -> Iterator[OpeningLine]:
    """Yields a file's first blocks, without code and without text that must not be quoted."""
    for kind, text in islice(document.body.blocks(), _MOST_LINES):
        if kind not in (Kind.CODE, Kind.UNQUOTED):
            yield OpeningLine(kind, _HYPHENS.sub("-", text[:_LONGEST_LINE_CHARACTERS]))
