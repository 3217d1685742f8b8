"""What the rest of the site says about a document: its place, and the links to it."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..language.codes import primary
from ..language.link_text import without_numbering
from ..model import Kind, Source, Value
from ..site.site import Site
from .title import name_and_folders

_MOST_LINKS, _MOST_SOURCES = 20, 4
_FILING = re.compile(
    r"""docs?|pages?|posts?|files?|static|assets|media|uploads?|downloads?|content|wp\ content|public|www|html?
        |pdfs?|src|source
      | misc|index|images?|img|default|main|menu|home|scans?|[a-z]{2}(?:\ [a-z]{2})?|[\d\ .]*|[a-z]{0,4}\ ?\d[\d\ ]*""",
    re.IGNORECASE | re.VERBOSE,
)


class Evidence(NamedTuple):
    """Lines of text, held as a body's are."""

    text: str
    kinds: bytes
    words: NDArray[np.int32]


def gather_evidence(site: Site, titles: Mapping[str, Value]) -> dict[str, Evidence]:
    place = cache(_telling_names)
    names = {path: without_numbering(title.text[:300]) for path, title in titles.items()}

    def evidence(path: str) -> Evidence:
        name, folders = place(path)
        links, lang = site.inbound.get(path, []), primary(site.documents[path].lang)
        links = [link for link in links if primary(site.documents[link.source].lang) == lang] or links[:1]
        sources = list(dict.fromkeys(link.source for link in links if link.in_content))[:_MOST_SOURCES]
        lines = [
            (Kind.TITLE, "" if titles[path].source is Source.FILE_NAME and not name else names[path]),
            (Kind.FILE_NAME, name),
            *((Kind.FOLDER, folder) for folder in folders),
            *((Kind.LINK_TEXT, without_numbering(link.text)) for link in links[:_MOST_LINKS] if link.text),
            *((Kind.LINKING_TITLE, names[source]) for source in sources),
            *((Kind.LINKING_FOLDER, folder) for source in sources for folder in place(source)[1][-1:]),
        ]
        text = "".join(line.replace("\n", " ").replace("\x00", "") + "\n" for _, line in lines)
        return Evidence(text, bytes(kind for kind, _ in lines), site.table.encode_lines(text))

    return {path: evidence(path) for path in site.documents}


def _telling_names(path: str) -> tuple[str, list[str]]:
    """Without the names that only file a document, such as `pdfs`, `fr` and `scan0042`."""
    name, folders = name_and_folders(path)
    filed = len(name) > 2 and _FILING.fullmatch(name)
    return "" if filed else name, [folder for folder in folders if not _FILING.fullmatch(folder)]
