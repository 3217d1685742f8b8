"""Finds what a page only quotes from other pages: teasers, and entries that name a private page."""

from collections.abc import Container, Mapping, Sequence

from ..model import HEADINGS, Document, Kind
from .addresses import Target

_OPENING = 40


def quoted_blocks(
    document: Document, targets: Sequence[Target | None], documents: Mapping[str, Document], private: Container[str]
) -> tuple[set[int], int]:
    """Those blocks' numbers, and the count of teasers. A teaser follows a heading that links to its page."""
    kinds, quoted, teasers = document.body.kinds, set(), 0
    lines: list[str] = []
    for link, target in zip(document.links, targets, strict=True):
        if (
            not (target and 0 <= link.block < len(kinds) and kinds[link.block] >= Kind.MENU)
            or target.path == document.path
        ):
            continue
        is_private, source = target.path in private, documents.get(target.path)
        if is_private:
            quoted.add(link.block)
        if kinds[link.block] in HEADINGS and link.block and (is_private or source):
            lines = lines or document.body.lines
            end = next((at for at in range(link.block + 1, len(kinds)) if kinds[at] in HEADINGS), len(kinds))
            under = range(link.block + 1, end)
            copied = {
                at
                for at in under
                if not source or (len(lines[at]) > 20 and lines[at][:_OPENING] in source.body.text[:5000])
            }
            quoted |= copied
            teasers += bool(copied)
    return quoted, teasers
