"""What the rest of the site says about a document: its place, and the links to it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..language.link_text import without_numbering
from ..model import Kind, Value
from ..site.survey import Site
from .title import name_and_folders

_MOST_LINKS, _MOST_SOURCES = 20, 4


class Evidence(NamedTuple):
    """Lines of text, held as a body's are."""

    text: str
    kinds: bytes
    words: NDArray[np.int32]


def gather_evidence(site: Site, titles: Mapping[str, Value]) -> dict[str, Evidence]:
    place = lru_cache(maxsize=None)(name_and_folders)
    names = {path: without_numbering(title.text[:300]) for path, title in titles.items()}

    def evidence(path: str) -> Evidence:
        name, folders = place(path)
        links = site.inbound.get(path, [])
        sources = list(dict.fromkeys(link.source for link in links if link.in_content))[:_MOST_SOURCES]
        lines = [
            (Kind.TITLE, names[path]),
            (Kind.FILE_NAME, name),
            *((Kind.FOLDER, folder) for folder in folders),
            *((Kind.LINK_TEXT, without_numbering(link.text)) for link in links[:_MOST_LINKS] if link.text),
            *((Kind.LINKING_TITLE, names[source]) for source in sources),
            *((Kind.LINKING_FOLDER, folder) for source in sources for folder in place(source)[1][-1:]),
        ]
        text = "".join(line.replace("\n", " ").replace("\x00", "") + "\n" for _, line in lines)
        return Evidence(text, bytes(kind for kind, _ in lines), site.table.encode_lines(text))

    return {path: evidence(path) for path in site.documents}
