"""What links and anchors tell the search: which document defines a name, and which only points to others."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ...language.link_text import without_numbering
from ...model import Body, Kind
from ...site.site import Site

_LONGEST_NAME = 60
_MOST_NAME_WORDS = 3
_ANCHOR_VOTES = 3
"""A name in an anchor counts as much as this many pages that link with that name."""
_MOST_VOTES = 10


class Pointers(NamedTuple):
    """What links and anchors say about each indexed document, by its path."""

    names: dict[str, list[str]]
    """The names of places in it, each repeated by how many pages link there with that name."""
    linked_share: dict[str, float]
    """The share of its text that is in links to other indexed documents."""


def pointers_among(site: Site, paths: Collection[str]) -> Pointers:
    """Gathers what anchors and links say about these documents. Only links between them count."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)  # By target: how many pages link into it with each text.
    linked_share = {}
    for source in paths:
        document = site.documents[source]
        linked_length = 0
        named_places = set()
        for link, target in zip(document.links, site.targets[source], strict=True):
            is_in_the_text = link.block >= 0
            if not is_in_the_text or target is None:
                continue
            if target.path == source or target.path not in paths:
                continue
            text = link.text.partition("\n")[0]
            linked_length += len(text)
            if "#" in link.href:
                named_places.add((target.path, text))
        for path, text in named_places:
            votes[path][text] += 1
        linked_share[source] = linked_length / (len(document.body.text) or 1)

    names: dict[str, list[str]] = {}
    for path in paths:
        names[path] = []
        if site.config.index_text:
            body = site.documents[path].body
            names[path] += _names_in_anchors(body)
            names[path] += _names_in_links(votes[path])
    return Pointers(names, linked_share)


def _names_in_links(votes: Counter[str]) -> Iterator[str]:
    """Yields each link text that is short enough to be a name, once for each page that uses it, up to a limit."""
    for text, count in sorted(votes.items()):
        name = without_numbering(text)
        if len(name) <= _LONGEST_NAME and name.count(" ") < _MOST_NAME_WORDS:
            yield from [name] * min(count, _MOST_VOTES)


def _names_in_anchors(body: Body) -> Iterator[str]:
    """Yields the names that anchors define, as the entry "class ctypes.Array" does with the anchor `ctypes.Array`."""
    entries = [number for number in body.anchors if body.kinds[number] == Kind.ITEM]
    if not entries:
        return
    lines = body.lines
    for number in entries:
        anchor = body.anchors[number]
        name = anchor.rpartition(".")[2]
        if name.isidentifier() and name in lines[number]:
            yield from [anchor] * _ANCHOR_VOTES
