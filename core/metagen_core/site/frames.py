"""Finds the frames that hold only a menu. Opened from a search, one would be a column of links beside nothing."""

from ..language.sentences import is_finished
from ..model import Document, Kind
from .site import Site

_FEWEST_LINKS = 2
_MOST_OTHER_CHARACTERS = 150
"""The text that a menu may have outside its links: room for the site's name and a credit."""
_FEWEST_SENTENCE_SPACES = 5


def menu_frames(site: Site) -> set[str]:
    """The pages that are shown only in a frame, and have links to the site's documents and next to nothing else."""
    if not any(page.frames for page in site.documents.values()):
        return set()
    framed: set[str] = set()
    linked: set[str] = set()
    for path, page in site.documents.items():
        for link, target in zip(page.links, site.targets[path], strict=True):
            if not target or target.path == path or target.path not in site.documents:
                continue
            if link.href in page.frames:
                framed.add(target.path)
            else:
                linked.add(target.path)
    return {path for path in framed - linked if _is_menu(site, site.documents[path])}


def _is_menu(site: Site, page: Document) -> bool:
    targets = {target.path for target in site.targets[page.path] if target} - {page.path}
    other_texts = [text for kind, text in page.body.blocks() if kind != Kind.MENU]
    has_little_text = sum(map(len, other_texts)) <= _MOST_OTHER_CHARACTERS
    has_sentence = any(is_finished(text) and text.count(" ") >= _FEWEST_SENTENCE_SPACES for text in other_texts)
    return len(targets) >= _FEWEST_LINKS and has_little_text and not has_sentence
