"""What the rest of the site says about a document: its place, and the links to it."""

import re
from collections.abc import Mapping
from functools import cache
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
from ..site.site import Site
from .paths import name_and_folders
from .subject import subject_of

_MOST_LINKS, _MOST_SOURCES = 20, 4
LITTLE_TEXT = 200
"""Characters. With fewer, the pages that link to a document have to say what it is about."""
_MOST_LINKS_OUT = 60
_NAMES = (Kind.TITLE, Kind.FILE_NAME, Kind.LINK_TEXT)
_FILING = re.compile(
    r"""docs?|documents?|pages?|posts?|files?|static|assets|media|uploads?|downloads?|attachments?|resources|content
      | wp\ content|fileadmin|user\ upload|sites|public|www|html?|pdfs?|src|source|data|misc|index|images?|img
      | default|main|menu|home|scans?|[a-z]{2}(?:\ [a-z]{2})?|[\d\ .]*|[a-z]{0,4}\ ?\d[\d\ ]*""",
    re.IGNORECASE | re.VERBOSE,
)
"""Names that only say where a file is kept."""


class Evidence(NamedTuple):
    """Lines of text, held as a body's are."""

    text: str
    kinds: bytes
    words: NDArray[np.int32]


def gather_evidence(site: Site, titles: Mapping[str, Value], table: WordTable) -> dict[str, Evidence]:
    """The evidence for each document. Its words are numbered in `table`."""
    subject = subject_of(site)
    names_of = cache(telling_names)
    bare_titles = {path: without_numbering(title.text[:300]) for path, title in titles.items()}

    def evidence(path: str) -> Evidence:
        document, (name, folders) = site.documents[path], names_of(path)
        inbound, lang = site.inbound.get(path, []), primary(document.lang)
        links = [one for one in inbound if primary(site.documents[one.source].lang) == lang] or inbound[:1]
        sources = list(dict.fromkeys(link.source for link in links if link.in_content))[:_MOST_SOURCES]
        links_out = (link.text for link in document.links if link.block >= 0 and len(link.text) < 50)
        lines = [
            (Kind.TITLE, "" if titles[path].source is Source.FILE_NAME and not name else bare_titles[path]),
            (Kind.FILE_NAME, name),
            *((Kind.FOLDER, folder) for folder in folders),
            *((Kind.LINK_TEXT, without_numbering(link.text)) for link in links[:_MOST_LINKS] if link.text),
            # A link to a private page has been taken out of the text, and must not come back this way.
            *((Kind.LINK_OUT, text) for text in islice(links_out, _MOST_LINKS_OUT) if text in document.body.text),
            (Kind.SUBJECT, subject if _names(subject, bare_titles[path], document) else ""),
        ]
        if not document.is_page:  # A file's date tells it from others, but is not what it is about.
            lines = [(kind, without_dates(text, lang) if kind in _NAMES else text) for kind, text in lines]
        if len(document.body.text) < LITTLE_TEXT:
            lines += [(Kind.LINKING_TITLE, bare_titles[source]) for source in sources]
            lines += [(Kind.LINKING_FOLDER, folder) for source in sources if (folder := _folder_of(source))]
        text = "".join(line.replace("\n", " ").replace("\x00", "") + "\n" for _, line in lines)
        return Evidence(text, bytes(kind for kind, _ in lines), table.encode_lines(text))

    return {path: evidence(path) for path in site.documents}


def _names(subject: str, title: str, document: Document) -> bool:
    """Whether a document mentions the site's subject, if only as a command."""
    return subject in title or subject in document.body.text or subject.lower() in document.body.text


def telling_names(path: str) -> tuple[str, list[str]]:
    """A document's name and folders, without those that only file it, such as `pdfs`, `fr` and `scan0042`."""
    name, folders = name_and_folders(path)
    filed = len(name) > 2 and _FILING.fullmatch(name)
    return "" if filed else name, [folder for folder in folders if not _FILING.fullmatch(folder)]


def _folder_of(path: str) -> str:
    """The words of the folder that holds a document, if they tell anything."""
    name, folders = telling_names(path)
    return name if is_folder_index(path) else "".join(folders[-1:])


def opening_of(document: Document, columns: int) -> str:
    """The start of a document's main text, or else of its links and asides."""
    lines = list(zip(document.body.kinds, document.body.text[: 20 * columns].split("\n"), strict=False))
    main = [line for kind, line in lines if kind in MAIN_TEXT]
    return shortened(" ".join(main or [line for kind, line in lines if kind in (Kind.MENU, Kind.ASIDE)]), columns)
