"""Finds the frames that hold only a menu. Opened from a search, one would be a column of links beside nothing."""

from ..language.sentences import is_finished
from ..model import Document, Kind
from .site import Site

_FEWEST_LINKS = 2
_MOST_TEXT = 150
"""Characters outside its links: room for the site's name and a credit."""


def menu_frames(site: Site) -> set[str]:
    """The pages that are shown only in a frame, and have links to the site's documents and next to nothing else."""
    if not any(page.frames for page in site.documents.values()):
        return set()
    framed: set[str] = set()
    linked: set[str] = set()
    for path, page in site.documents.items():
        for link, target in zip(page.links, site.targets[path], strict=True):
            if target and target.path != path and target.path in site.documents:
                (framed if link.href in page.frames else linked).add(target.path)
    return {path for path in framed - linked if _is_menu(site, site.documents[path])}


def _is_menu(site: Site, page: Document) -> bool:
    targets = {target.path for target in site.targets[page.path] if target} - {page.path}
    own = [text for kind, text in page.body.blocks() if kind != Kind.MENU]
    has_sentence = any(is_finished(text) and text.count(" ") > 4 for text in own)
    return len(targets) >= _FEWEST_LINKS and sum(map(len, own)) <= _MOST_TEXT and not has_sentence
