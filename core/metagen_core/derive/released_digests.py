"""Judges the suggestions that version 0.2.0 saved. Their digest is one checksum of all that the model was told."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from ..corrections.digest import values_by_the_model
from ..corrections.grounds import Grounds, words_in
from ..corrections.sheet import Row
from ..language.function_words import function_words
from ..language.languages import plain, word_list
from ..language.sentences import shortened
from ..model import HEADINGS, TITLE, Kind
from ..site.site import Site
from ..system.checksum import checksum
from .evidence import LITTLE_TEXT, opening_of
from .paths import name_and_folders

LETTER = "p"
_OPENING = 1300
_LONGEST_TITLE = 300
_LONGEST_LINE = 120
_MOST_HEADINGS = 12
_MOST_LINKS = 5
_CAMEL_HUMP = re.compile(r"(?:(?<=[a-z]{2})|(?<=\d{4}))(?=[A-Z][a-z]{2})")


def known_by_question(site: Site, path: str, title: str) -> str:
    """The first part of such a digest."""
    document = site.documents[path]
    if document.recognised or document.unread_pages:
        return LETTER + checksum(document.content_id)
    headings = [text[:_LONGEST_LINE] for _, text in document.body.select(HEADINGS) if text != title]
    text = opening_of(document, _OPENING)
    links = []
    if len(text) < LITTLE_TEXT:
        links = list(dict.fromkeys(link.text[:_LONGEST_LINE] for link in site.inbound.get(path, ()) if link.text))
    question = [document.lang, title[:_LONGEST_TITLE], headings[:_MOST_HEADINGS], links[:_MOST_LINKS], text]
    return LETTER + checksum(json.dumps(question))


def possible_titles(site: Site, path: str, title: str) -> Iterator[str]:
    """The present title, and then those that version 0.2.0 may have given a document which has not changed."""
    document = site.documents[path]
    yield title
    if document.is_page:
        yield from [heading] if (heading := document.body.first(Kind.MAIN_HEADING)) and heading in title else []
        return
    yield from (tag.value for tag in document.head.named(TITLE))
    name = name_and_folders(path)[0]
    names = [name[:1].upper() + text[1:] for text in (name, _CAMEL_HUMP.sub(" ", name))]
    headings = [text for _, text in islice(document.body.select(HEADINGS), _MOST_HEADINGS)]
    links = [link.text for link in site.inbound.get(path, ())]
    yield from (shortened(text, site.config.limits.title) for text in dict.fromkeys([*headings, *links, *names]))


def has_its_names(row: Row, grounds: Grounds) -> bool:
    """Whether its names and keywords are still there. The checksum leaves out most links, and the rest of the text."""
    common = function_words(grounds.lang) | word_list(grounds.lang, "vague") | word_list(grounds.lang, "verbs")
    values = values_by_the_model(row)
    names = words_in(values.get("keywords", ""))
    for sentence in values.get("description", "").split(". "):
        names += [word for word in words_in(sentence)[1:] if word[0].isupper()]
    for name in map(plain, names):
        root = name[:-2] if len(name) > 5 else name.removesuffix("s")  # That version took any ending.
        if name.isalpha() and name not in common and root not in grounds.text:
            return False
    return True
