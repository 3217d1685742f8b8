"""Gathers what describing each document needs from the whole site."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import islice

from ...language.codes import primary
from ...language.link_text import without_numbering
from ...model import RUNNING_TEXT, Body, Kind, Value
from ...site.site import Site
from .opening import LONGEST_PARAGRAPH, MOST_BLOCKS, Opening
from .outline import topics_of

_FIRST_BLOCKS = 12
_FEWEST_WITH_A_COMMON_HEADING = 8
_MOST_CHARACTERS = 8000


class Openings:
    """Knows which paragraphs and headings the site's pages share, since those tell a reader nothing."""

    def __init__(self, site: Site, titles: Mapping[str, Value]) -> None:
        self._site, self._titles = site, titles
        # Copies of a page count once.
        bodies = {one.body.text: one.body for path, one in site.documents.items() if site.is_evidence(path)}.values()
        paragraphs = Counter(text for body in bodies for text in _first_paragraphs(body))
        self._shared = {text: count for text, count in paragraphs.items() if count > 1}
        headings = Counter(text for body in bodies for text in {line for _, line in body.select((Kind.HEADING,))})
        least = max(_FEWEST_WITH_A_COMMON_HEADING, len(bodies) // 20)
        self._common_headings = {without_numbering(text) for text, count in headings.items() if count >= least}

    def of(self, path: str) -> Opening:
        """One document's opening."""
        document, title, config = self._site.documents[path], self._titles[path].text, self._site.config
        blocks, length = [], 0
        for kind, text in islice(document.body.blocks(), MOST_BLOCKS):
            blocks.append(
                (kind, text[: 20 if kind in (Kind.CODE, Kind.MEMBER) and length > 1000 else LONGEST_PARAGRAPH])
            )
            length += len(text) if kind == Kind.PROSE else 1
            if length > _MOST_CHARACTERS:
                break
        links = defaultdict(list)
        for link in document.links:
            if 0 <= link.block < len(blocks) and " " in link.text:
                links[link.block].append(link.text)
        return Opening(
            title=title,
            lang=primary(document.lang),
            blocks=blocks,
            links=dict(links),
            shared={text: self._shared[text] for _, text in blocks if text in self._shared},
            topics=topics_of(document.body, title, self._common_headings),
            is_page=document.is_page,
            columns=config.longest("description", config.description_length),
        )


def _first_paragraphs(body: Body) -> set[str]:
    return {text[:LONGEST_PARAGRAPH] for kind, text in islice(body.blocks(), _FIRST_BLOCKS) if kind in RUNNING_TEXT}
