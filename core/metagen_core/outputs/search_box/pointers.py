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
"""A name in an anchor counts as much as so many pages that link with it."""
_MOST_VOTES = 10


class Pointers(NamedTuple):
    """By the path of each indexed document."""

    names: dict[str, list[str]]
    """The names of places in it, each repeated by how many pages link there with that name."""
    linked_share: dict[str, float]
    """The share of its text that is in links to other indexed documents."""


def pointers_among(site: Site, paths: Collection[str]) -> Pointers:
    """Only links between these documents count."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    linked_share = {}
    for source in paths:
        document = site.documents[source]
        linked_length = 0
        named_places = set()
        for link, target in zip(document.links, site.targets[source], strict=True):
            if link.block < 0 or target is None or target.path == source or target.path not in paths:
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
    for text, count in sorted(votes.items()):
        name = without_numbering(text)
        if len(name) <= _LONGEST_NAME and name.count(" ") < _MOST_NAME_WORDS:
            yield from [name] * min(count, _MOST_VOTES)


def _names_in_anchors(body: Body) -> Iterator[str]:
    """An entry such as "class ctypes.Array" with the anchor `ctypes.Array` defines that name."""
    entries = [number for number in body.anchors if body.kinds[number] == Kind.ITEM]
    lines = body.lines if entries else []
    for number in entries:
        anchor = body.anchors[number]
        name = anchor.rpartition(".")[2]
        if name.isidentifier() and name in lines[number]:
            yield from [anchor] * _ANCHOR_VOTES
