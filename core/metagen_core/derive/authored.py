"""Tells what an author wrote from placeholders and a theme's fallbacks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from ..config.options import Config
from ..language.markup import split_keywords
from ..language.sentences import width
from ..model import TITLE, Document, Head, PageFacts
from ..site.site import Site
from .placeholders import is_placeholder, is_placeholder_title
from .template_titles import template_titles

SOCIAL = ("og:description", "twitter:description")
_GENERATORS_WITH_OWN_VALUES = ("latex2html", "javadoc")
_SUMMARY_LETTERS_COMPARED = 60
_SUMMARY_START_CHARACTERS = 1500
"""A generator's summary begins this far into a page's text at most."""
_OPENING_CHARACTERS = 3000


class Authored(NamedTuple):
    """What an author wrote for one document."""

    title: str
    description: str
    keywords: str
    tags: tuple[str, ...]
    social: str
    """A description written for link previews."""
    fallbacks: frozenset[str]
    """The names of the social tags that hold only a fallback."""


def find_authored(site: Site) -> dict[str, Authored]:
    """Returns what the author wrote for each document, by path."""
    printed_counts = _printed_counts(site)
    left_over = template_titles(site)
    authored = {}
    for path, document in site.documents.items():
        authored[path] = _authored(document, site, printed_counts, left_over.get(path, ()))
    return authored


def description_in(facts: PageFacts, config: Config) -> str:
    """Returns the description in a page's front matter, or else its teaser if that is short enough to be one."""
    if facts.description:
        return facts.description
    if width(facts.teaser) <= config.limits.description:
        return facts.teaser
    return ""


def shared_values(authored: Mapping[str, Authored], name: str) -> Counter[str]:
    """Returns the values of one field, such as "description", that several documents have, with their counts."""
    counts = Counter(getattr(entry, name) for entry in authored.values())
    return Counter({value: count for value, count in counts.items() if value and count > 1})


def _printed_counts(site: Site) -> Counter[tuple[str, str]]:
    """Counts the pages on which the host's theme has printed each tag, by the tag's name and value."""
    counts: Counter[tuple[str, str]] = Counter()
    for path, document in site.documents.items():
        if not site.facts(path).rendered:
            continue
        for name in "description", "keywords", *SOCIAL:
            if value := document.head.value(name):
                counts[name, value] += 1
    return counts


def _authored(
    document: Document, site: Site, printed_counts: Counter[tuple[str, str]], left_over: Container[str]
) -> Authored:
    """Returns what the author wrote for one document. Its front matter comes before its meta tags."""
    facts = site.facts(document.path)
    head = document.head
    tags = facts.tags or _tags_in(head)

    def is_fallback(name: str, value: str) -> bool:
        """Whether a meta tag's value comes from a tool or a theme, and not from the author."""
        if _is_filled_in(name, value, document, site, tags):
            return True
        if document.path == site.home and not _is_automatic(value, document, site):
            return False
        # What the host's front matter does not hold, and several pages print, comes from the theme.
        if facts.rendered and printed_counts[name, value] > 1:
            return True
        return name != "keywords" and _is_fallback_description(value, document, site)

    def written(name: str) -> str:
        """Returns the value of the last meta tag of this name that is no fallback, or ""."""
        for tag in reversed(head.named(name)):
            if not is_fallback(name, tag.value):
                return tag.value
        return ""

    title = facts.title or _title_in(document, left_over)
    if document.is_page:
        title = " ".join(title.split())
    description = description_in(facts, site.config)
    if is_placeholder(description):
        description = written("description")
    keywords = facts.keywords
    if is_placeholder(keywords):
        keywords = written("keywords")

    social_values = []
    fallbacks = set()
    for name in SOCIAL:
        if not head.named(name):
            continue
        value = head.value(name)
        if value != description and is_fallback(name, value):
            fallbacks.add(name)
        else:
            social_values.append(value)
    single_tags = chain.from_iterable(map(split_keywords, tags))
    return Authored(
        title=title,
        description=description,
        keywords=keywords,
        tags=tuple(dict.fromkeys(single_tags)),
        social=social_values[0] if social_values else "",
        fallbacks=frozenset(fallbacks),
    )


def _tags_in(head: Head) -> tuple[str, ...]:
    """Returns the values of a page's `tags` and `article:tag` meta tags."""
    values = [tag.value.strip() for tag in head.tags if tag.name in ("tags", "article:tag")]
    return tuple(filter(None, values))


def _title_in(document: Document, left_over: Container[str]) -> str:
    """Returns the title that a document states, or "" if that is a placeholder or is left over from a template."""
    tags = document.head.named(TITLE)
    if document.is_page:  # Only a page's first counts. A PDF has one in Info and one in XMP.
        tags = tags[:1]
    for tag in tags:
        if tag.value not in left_over and not is_placeholder_title(tag.value, document):
            return tag.value
    return ""


def _is_filled_in(name: str, value: str, document: Document, site: Site, tags: Sequence[str]) -> bool:
    """Whether a meta tag's value is plainly not the author's, even on the home page.

    That is so if the plugin lent it, if it is a placeholder or only the page's tags, or if a generator made it up.
    """
    facts = site.facts(document.path)
    if _letters(value) in map(_letters, facts.lent):
        return True
    if is_placeholder(value) or (not document.is_page and is_placeholder_title(value, document)):
        return True
    if name == "keywords" and _only_repeats(value, tags, facts.section):
        return True
    return bool(site.generator_of(document.path)) and _is_generators_own(value, document)


def _only_repeats(keywords: str, tags: Sequence[str], section: str) -> bool:
    """Whether a theme has printed the page's tags as its keywords, perhaps with its category, as Elegant does."""
    lists = [tags, sorted(tags)]
    if section:
        lists += [[*tags, section], [*sorted(tags), section]]
    return any(listed and _letters(keywords) == _letters("".join(listed)) for listed in lists)


def _is_generators_own(value: str, document: Document) -> bool:
    """Whether a value is one that the page's generator makes up.

    Texinfo and LaTeX2HTML repeat the title, or the source file's name. Javadoc says what kind of page it is.
    """
    generator = document.head.value("generator").lower()
    repeats_title = _letters(value) == _letters(document.head.value(TITLE))
    return repeats_title or generator.startswith(_GENERATORS_WITH_OWN_VALUES)


def _is_fallback_description(value: str, document: Document, site: Site) -> bool:
    """Whether a description is what a theme prints where the author gave none, such as the title or the site's."""
    facts = site.facts(document.path)
    letters = _letters(value)
    compared_length = 2 * len(value) + 100  # Enough to hold the value's letters, with punctuation between them.
    if any(_letters(text[:compared_length]).startswith(letters) for text in facts.fallbacks):
        return True
    site_name = site.host.name if site.host else ""
    if facts.rendered and letters in (_letters(facts.title), _letters(site_name)):
        return True
    return _is_the_home_pages(value, document, site) or _is_automatic(value, document, site)


def _is_the_home_pages(value: str, document: Document, site: Site) -> bool:
    """Whether a generator has given a page the home page's description."""
    home = site.documents.get(site.home)
    if not home or not site.generator_of(document.path):
        return False
    return value in map(home.head.value, ("description", *SOCIAL))


def _is_automatic(value: str, document: Document, site: Site) -> bool:
    """Whether a description is a generator's summary.

    That is the page's opening words, either cut short or running on further than an author's description would.
    """
    generator = site.generator_of(document.path)
    letters = _letters(value)
    if not generator or not letters:
        return False
    text = document.body.text
    if letters[:_SUMMARY_LETTERS_COMPARED] not in _letters(text[:_SUMMARY_START_CHARACTERS]):
        return False
    if value.rstrip(" ]").endswith(("...", "…")):
        return True
    blocks = [_letters(line) for line in text[:_OPENING_CHARACTERS].split("\n")]
    longest = site.config.limits.description
    if generator.startswith("jekyll"):  # It takes the first paragraph, however short.
        return letters in blocks or len(value) > longest
    if generator.startswith("hugo"):
        spans_blocks = not any(letters in block for block in blocks)
        return spans_blocks or len(value) > 2 * longest
    return False


def _letters(text: str) -> str:
    """Returns only the letters and digits, in lower case, so that texts compare equal however they are punctuated."""
    return re.sub(r"[\W_]+", "", text).lower()
