"""Judges the suggestions that version 0.2.0 saved. Their digest is one checksum of all that the model was told."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ..corrections.digest import values_by_the_model
from ..corrections.grounds import Grounds, words_in
from ..corrections.sheet import Row
from ..language.codes import normalised
from ..language.function_words import function_words
from ..language.languages import known_languages, plain, word_list
from ..language.sentences import shortened
from ..model import HEADINGS, TITLE, Kind
from ..site.site import Site
from ..system.checksum import checksum
from .evidence import LITTLE_TEXT, opening_of
from .paths import name_and_folders

LETTER = "p"
"""The letter with which such a digest begins."""
_OPENING_COLUMNS = 1300
_LONGEST_TITLE_CHARACTERS = 300
_LONGEST_LINE_CHARACTERS = 120
_LONGEST_SHORT_WORD_LETTERS = 5
_MOST_HEADINGS = 12
_MOST_LINKS = 5
_CAMEL_HUMP = re.compile(r"(?:(?<=[a-z]{2})|(?<=\d{4}))(?=[A-Z][a-z]{2})")


def known_by_question(site: Site, path: str, title: str, languages: Iterable[str] = ()) -> Iterator[str]:
    """Yields the part of such a digest that identifies a document: a checksum of what the model was told of it.

    The first is for the language that the document has now, and one follows for each of `languages`.
    """
    document = site.documents[path]
    if document.recognised or document.unread_pages:
        yield LETTER + checksum(document.content_id)
        return
    headings = [text[:_LONGEST_LINE_CHARACTERS] for _, text in document.body.select(HEADINGS) if text != title]
    text = opening_of(document, _OPENING_COLUMNS)
    links = []
    if len(text) < LITTLE_TEXT:
        link_texts = [link.text[:_LONGEST_LINE_CHARACTERS] for link in site.inbound.get(path, ()) if link.text]
        links = list(dict.fromkeys(link_texts))
    question = [title[:_LONGEST_TITLE_CHARACTERS], headings[:_MOST_HEADINGS], links[:_MOST_LINKS], text]
    for lang in document.lang, *languages:
        yield LETTER + checksum(json.dumps([lang, *question]))


def possible_languages(site: Site) -> set[str]:
    """Returns the languages that version 0.2.0, which needed less evidence, may have given a document of a site."""
    languages = {site.config.language, *known_languages()}
    for path, document in site.documents.items():
        noted = document.head.value("http-equiv:content-language")
        languages.update((document.lang, normalised(noted), normalised(site.facts(path).lang)))
    return languages


def possible_titles(site: Site, path: str, title: str) -> Iterator[str]:
    """Yields the present title, and then those that version 0.2.0 may have given a document which has not changed."""
    document = site.documents[path]
    yield title
    if document.is_page:
        heading = document.body.first(Kind.MAIN_HEADING)
        if heading and heading in title:
            yield heading
        return
    for tag in document.head.named(TITLE):
        yield tag.value
    name, _ = name_and_folders(path)
    names = [name[:1].upper() + text[1:] for text in (name, _CAMEL_HUMP.sub(" ", name))]
    headings = [text for _, text in islice(document.body.select(HEADINGS), _MOST_HEADINGS)]
    links = [link.text for link in site.inbound.get(path, ())]
    for text in dict.fromkeys([*headings, *links, *names]):
        yield shortened(text, site.config.limits.title)


def has_its_names(row: Row, grounds: Grounds) -> bool:
    """Whether the document still has a suggestion's keywords, and the names in its description.

    The checksum cannot show this, since it leaves out most links and the text after the opening.
    """
    common = function_words(grounds.lang) | word_list(grounds.lang, "vague") | word_list(grounds.lang, "verbs")
    values = values_by_the_model(row)
    names = words_in(values.get("keywords", ""))
    for sentence in values.get("description", "").split(". "):
        names += [word for word in words_in(sentence)[1:] if word[0].isupper()]
    for name in map(plain, names):
        # That version accepted a word with any ending.
        if len(name) > _LONGEST_SHORT_WORD_LETTERS:
            root = name[:-2]
        else:
            root = name.removesuffix("s")
        if name.isalpha() and name not in common and root not in grounds.text:
            return False
    return True
