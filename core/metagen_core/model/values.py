"""The values that a document gets, where they come from, and what the audit finds in them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from .head import TITLE


class Limits(NamedTuple):
    """Bounds on what is generated."""

    description: int
    title: int = 120
    caps_every_word: bool = False
    """Whether even the keywords of `keyword_method: all` are cut to the usual length."""
    head_bytes: int = 0
    """How far into a page a tag may stand, or 0 for anywhere."""


class Source(StrEnum):
    """Where a value comes from."""

    NONE = "nothing to go on"
    CORRECTION = "a correction"
    AUTHOR = "the author"
    EXTENDED = "the author, extended"
    SOCIAL = "the author's social media tag"
    TITLE_TAG = "the author's title meta tag"
    SUGGESTION = "a model's suggestion"
    TEASER = "the opening of the author's summary"
    SUMMARY = "the page's summary line"
    SENTENCES = "the page's sentences"
    OUTLINE = "the page's headings and items"
    HEADING = "the first heading"
    KIND_AND_DATE = "what its opening and the links to it say that it is"
    LINK = "a link to it"
    FILE_NAME = "the file name"
    TITLE = "the title"
    RANKED = "words ranked against the site"
    ALL_WORDS = "every distinct word"
    EARLIER = "an earlier run's reading of the scan"
    SETTINGS = "the settings"
    PLUGIN = "the plugin. To see why, give the host's settings in place of the folder"


class Value(NamedTuple):
    """A title, description, list of keywords or other tag's content, with its source."""

    text: str = ""
    source: Source = Source.NONE

    @property
    def authored(self) -> bool:
        """Whether it is the author's, word for word."""
        return self.source is Source.AUTHOR


@dataclass(frozen=True)
class Metadata:
    """All that a document should say about itself."""

    title: Value
    description: Value
    keywords: Value
    tags: Mapping[str, Value] = field(default_factory=dict)
    """Further tags to write, from the families in `tags/`."""
    omitted: tuple[str, ...] = ()
    """Under `omit_weak`: the description, and the social tags in which a theme has put a fallback for it."""

    @property
    def published(self) -> Metadata:
        """The metadata that goes into the document itself. An omitted description still goes into the index."""
        if self.omitted:
            return replace(self, description=Value())
        return self

    @property
    def fields(self) -> dict[str, Value]:
        """The three fields, by tag name."""
        return {TITLE: self.title, "description": self.description, "keywords": self.keywords}

    @property
    def by_tag(self) -> dict[str, Value]:
        """The three fields, then the further tags."""
        return {**self.fields, **self.tags}


class Finding(NamedTuple):
    """Something that the audit reports about a document."""

    rule: str
    message: str
    suggestion: str = ""
    """The value that `apply` would write."""
    target: str = ""
    """For a broken link: the path that has no file."""
    in_menu: bool = False
    """Whether only a link outside the page's content leads there."""
