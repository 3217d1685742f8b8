"""What the rest of the site says about a document: its place, and the links to it."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..language.codes import primary
from ..language.dates import without_dates
from ..language.link_text import without_numbering
from ..language.sentences import shortened
from ..language.word_table import WordTable
from ..model import MAIN_TEXT, Document, Kind, Source, Value
from ..site.addresses import is_folder_index
from ..site.links import Inbound
from ..site.site import Site
from .paths import name_and_folders
from .subject import subject_of

LITTLE_TEXT = 200
"""If a document has fewer characters than this, the pages that link to it have to say what it is about."""
_MOST_LINKS_IN = 20
_MOST_LINKING_PAGES = 4
_MOST_LINKS_OUT = 60
_LONG_LINK_CHARACTERS = 50
_LONGEST_TITLE_CHARACTERS = 300
_NAME_KINDS = (Kind.TITLE, Kind.FILE_NAME, Kind.LINK_TEXT)
_FILING = re.compile(
    r"""docs?|documents?|pages?|posts?|files?|static|assets|media|uploads?|downloads?|attachments?|resources|content
      | wp\ content|fileadmin|user\ upload|sites|public|www|html?|pdfs?|src|source|data|misc|index|images?|img
      | default|main|menu|home|scans?|[a-z]{2}(?:\ [a-z]{2})?|[\d\ .]*|[a-z]{0,4}\ ?\d[\d\ ]*""",
    re.IGNORECASE | re.VERBOSE,
)
"""Names that only say where a file is kept."""


class Evidence(NamedTuple):
    """Lines about a document from outside its body, such as its title and folders. They are held as a body's are."""

    text: str
    kinds: bytes
    """The `Kind` of each line."""
    words: NDArray[np.int32]
    """The text as word numbers, with a line mark after each line."""


def gather_evidence(site: Site, titles: Mapping[str, Value], table: WordTable) -> dict[str, Evidence]:
    """Returns the evidence for each document, by path. Its words are numbered in `table`."""
    subject = subject_of(site)
    bare_titles = {path: without_numbering(title.text[:_LONGEST_TITLE_CHARACTERS]) for path, title in titles.items()}
    evidence = {}
    for path, document in site.documents.items():
        name, folders = telling_names(path)
        links = _links_to(document, site)
        title = bare_titles[path]
        title_says_nothing = titles[path].source is Source.FILE_NAME and not name
        shown_title = "" if title_says_nothing else title
        shown_subject = subject if _mentions(subject, title, document) else ""

        lines = [(Kind.TITLE, shown_title), (Kind.FILE_NAME, name)]
        lines += [(Kind.FOLDER, folder) for folder in folders]
        lines += [(Kind.LINK_TEXT, without_numbering(link.text)) for link in links[:_MOST_LINKS_IN] if link.text]
        lines += [(Kind.LINK_OUT, text) for text in _texts_of_links_out(document)]
        lines.append((Kind.SUBJECT, shown_subject))
        if not document.is_page:
            lines = _with_undated_names(lines, primary(document.lang))
        if len(document.body.text) < LITTLE_TEXT:
            lines += _lines_of_linking_pages(links, bare_titles)

        text = "".join(line.replace("\n", " ").replace("\x00", "") + "\n" for _, line in lines)
        kinds = bytes(kind for kind, _ in lines)
        evidence[path] = Evidence(text, kinds, table.encode_lines(text))
    return evidence


def _links_to(document: Document, site: Site) -> Sequence[Inbound]:
    """Returns the links to a document from pages in its own language, or else the first link of any."""
    inbound = site.inbound.get(document.path, [])
    lang = primary(document.lang)
    same_language = [link for link in inbound if primary(site.documents[link.source].lang) == lang]
    return same_language or inbound[:1]


def _texts_of_links_out(document: Document) -> list[str]:
    """Returns the texts of the first short links in a document's content."""
    texts = (link.text for link in document.links if link.block >= 0 and len(link.text) < _LONG_LINK_CHARACTERS)
    # A link's `title` or alt text is not in the body, and may name a private page.
    return [text for text in islice(texts, _MOST_LINKS_OUT) if text in document.body.text]


def _with_undated_names(lines: list[tuple[Kind, str]], lang: str) -> list[tuple[Kind, str]]:
    """Takes the dates out of the lines that name a file. A date tells it from others, but is not what it is about."""
    undated = []
    for kind, text in lines:
        if kind in _NAME_KINDS:
            text = without_dates(text, lang)
        undated.append((kind, text))
    return undated


def _lines_of_linking_pages(links: Sequence[Inbound], titles: Mapping[str, str]) -> list[tuple[Kind, str]]:
    """Returns the titles, and then the folders, of the first few pages whose content has one of the links."""
    sources = list(dict.fromkeys(link.source for link in links if link.in_content))[:_MOST_LINKING_PAGES]
    lines = [(Kind.LINKING_TITLE, titles[source]) for source in sources]
    for source in sources:
        if folder := _folder_of(source):
            lines.append((Kind.LINKING_FOLDER, folder))
    return lines


def _mentions(subject: str, title: str, document: Document) -> bool:
    """Whether a document mentions the site's subject, if only in lower case, as a command."""
    return subject in title or subject in document.body.text or subject.lower() in document.body.text


def telling_names(path: str) -> tuple[str, list[str]]:
    """Returns a document's name and folders, without any that say nothing of it, such as `pdfs`, `fr` or `scan0042`."""
    name, folders = name_and_folders(path)
    if len(name) > 2 and _FILING.fullmatch(name):
        name = ""
    return name, [folder for folder in folders if not _FILING.fullmatch(folder)]


def _folder_of(path: str) -> str:
    """Returns the words of the nearest folder around a document whose name says anything, or ""."""
    name, folders = telling_names(path)
    if is_folder_index(path):
        return name
    return folders[-1] if folders else ""


def opening_of(document: Document, columns: int) -> str:
    """Returns the start of a document's main text, or else of its links and asides."""
    start = document.body.text[: 20 * columns]
    blocks = list(zip(document.body.kinds, start.split("\n"), strict=False))
    lines = [line for kind, line in blocks if kind in MAIN_TEXT]
    if not lines:
        lines = [line for kind, line in blocks if kind in (Kind.MENU, Kind.ASIDE)]
    return shortened(" ".join(lines), columns)
