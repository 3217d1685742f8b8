"""Tells what an author wrote from placeholders and a theme's fallbacks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from ..config.options import Config
from ..language.markup import split_keywords
from ..language.sentences import width
from ..model import TITLE, Document, PageFacts
from ..site.site import Site
from .placeholders import is_placeholder, is_placeholder_title
from .template_titles import template_titles

SOCIAL = ("og:description", "twitter:description")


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
    """The authored values of each document."""
    themed = Counter(
        (name, value)
        for path, document in site.documents.items()
        if site.facts(path).rendered
        for name in ("description", "keywords", *SOCIAL)
        if (value := document.head.value(name))
    )
    left_over = template_titles(site)
    return {
        path: _authored(document, site, themed, left_over.get(path, ())) for path, document in site.documents.items()
    }


def description_in(facts: PageFacts, config: Config) -> str:
    """The description in a page's front matter, or else its teaser if that is short enough to be one."""
    fits = width(facts.teaser) <= config.limits.description
    return facts.description or (facts.teaser if fits else "")


def shared_values(authored: Mapping[str, Authored], name: str) -> Counter[str]:
    """The descriptions or keyword lists that several documents have, with their counts."""
    counts = Counter(value for entry in authored.values() if (value := getattr(entry, name)))
    return Counter({value: count for value, count in counts.items() if count > 1})


def _authored(document: Document, site: Site, themed: Counter[tuple[str, str]], left_over: Container[str]) -> Authored:
    facts, head = site.facts(document.path), document.head
    tags = facts.tags or tuple(
        tag.value.strip() for tag in head.tags if tag.name in ("tags", "article:tag") and tag.value.strip()
    )

    def is_fallback(name: str, value: str) -> bool:
        if _letters(value) in map(_letters, facts.lent):
            return True
        if is_placeholder(value) or (not document.is_page and is_placeholder_title(value, document)):
            return True
        if name == "keywords" and _only_repeats(value, tags, facts.section):
            return True
        if site.generator_of(document.path) and _is_generators_own(value, document):
            return True
        if document.path == site.home and not _is_automatic(value, document, site):
            return False
        # What the host's front matter does not hold, and several pages print, comes from the theme.
        printed = facts.rendered and themed[name, value] > 1
        return printed or (name != "keywords" and _is_fallback_description(value, document, site))

    def written(name: str) -> str:
        return next((tag.value for tag in reversed(head.named(name)) if not is_fallback(name, tag.value)), "")

    titles = head.named(TITLE)[: 1 if document.is_page else None]  # A PDF has one in Info and one in XMP.
    title = facts.title or next(
        (tag.value for tag in titles if tag.value not in left_over and not is_placeholder_title(tag.value, document)),
        "",
    )
    description = description_in(facts, site.config)
    if is_placeholder(description):
        description = written("description")
    social = {name: head.value(name) for name in SOCIAL if head.named(name)}
    fallbacks = frozenset(name for name, value in social.items() if value != description and is_fallback(name, value))
    return Authored(
        title=" ".join(title.split()) if document.is_page else title,
        description=description,
        keywords=written("keywords") if is_placeholder(facts.keywords) else facts.keywords,
        tags=tuple(dict.fromkeys(keyword for tag in tags for keyword in split_keywords(tag))),
        social=next((value for name, value in social.items() if name not in fallbacks), ""),
        fallbacks=fallbacks,
    )


def _only_repeats(keywords: str, tags: Sequence[str], section: str) -> bool:
    """Whether a theme has printed the page's tags as its keywords, perhaps with its category, as Elegant does."""
    lists = [tags, sorted(tags)]
    lists += [[*listed, section] for listed in lists if section]
    return any(listed and _letters(keywords) == _letters("".join(listed)) for listed in lists)


def _is_generators_own(value: str, document: Document) -> bool:
    """Texinfo and LaTeX2HTML repeat the title, or the source file's name. Javadoc says what kind of page it is."""
    generator = document.head.value("generator").lower()
    return _letters(value) == _letters(document.head.value(TITLE)) or generator.startswith(("latex2html", "javadoc"))


def _is_fallback_description(value: str, document: Document, site: Site) -> bool:
    facts, letters = site.facts(document.path), _letters(value)
    if any(_letters(text[: 2 * len(value) + 100]).startswith(letters) for text in facts.fallbacks):
        return True
    if facts.rendered and letters in (_letters(facts.title), _letters(site.host.name if site.host else "")):
        return True
    return _is_the_home_pages(value, document, site) or _is_automatic(value, document, site)


def _is_the_home_pages(value: str, document: Document, site: Site) -> bool:
    home = site.documents.get(site.home)
    if not home or not site.generator_of(document.path):
        return False
    return value in map(home.head.value, ("description", *SOCIAL))


def _is_automatic(value: str, document: Document, site: Site) -> bool:
    """A generator's summary: the page's opening words, cut short or running on further than an author's would."""
    generator = site.generator_of(document.path)
    letters = _letters(value)
    if not generator or not letters or letters[:60] not in _letters(document.body.text[:1500]):
        return False
    if value.rstrip(" ]").endswith(("...", "…")):
        return True
    blocks = [_letters(line) for line in document.body.text[:3000].split("\n")]
    if generator.startswith("jekyll"):  # It takes the first paragraph, however short.
        return letters in blocks or len(value) > site.config.limits.description
    runs_on = not any(letters in block for block in blocks)
    return generator.startswith("hugo") and (runs_on or len(value) > 2 * site.config.limits.description)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).lower()
