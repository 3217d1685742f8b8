"""What a site generator knows about a build and its pages."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from .document import Reason


@dataclass(frozen=True)
class PageFacts:
    """What a site generator knows about a page that its output does not show."""

    url: str | None = None
    source: str = ""
    """The path of the file that it is made from, from the folder of the site's settings."""
    title: str = ""
    lang: str = ""
    lang_is_default: bool = False
    """Whether its author named no language, so that it has the site's, whatever it is written in."""
    description: str = ""
    teaser: str = ""
    """A summary that its author wrote for lists of articles. It may run to several paragraphs."""
    keywords: str = ""
    tags: tuple[str, ...] = ()
    fallbacks: tuple[str, ...] = ()
    """Texts that a theme may print, whole or cut short, where the author gave no description."""
    lent: tuple[str, ...] = ()
    """The corrections and suggestions that the plugin has put into its metadata. A theme may have printed them."""
    extra: Mapping[str, str] = field(default_factory=dict)
    """The front matter that families of tags ask for."""
    date: str = ""
    modified: str = ""
    authors: tuple[str, ...] = ()
    image: str = ""
    image_alt: str = ""
    canonical: str = ""
    site_name: str = ""
    """The site's name in the page's language."""
    section: str = ""
    section_page: str = ""
    """The output path of the page that lists its section."""
    private: Reason | None = None
    unindexed: Reason | None = None
    boost: float = 1.0
    """Multiplies its score in the search box."""
    is_tagged_in_place: bool = False
    """Whether the command tags it after the build, so that a second run or `remove` may meet the same file."""
    lists_pages: bool = False
    """Whether it holds a generated list of pages. It is then a listing, unless it has prose of its own."""

    @property
    def rendered(self) -> bool:
        """Whether the host made the page with its theme, as opposed to copying a file."""
        return self.url is not None


NO_FACTS = PageFacts()


@dataclass(frozen=True)
class Host:
    """What a site generator knows about one build."""

    files: Mapping[str, PageFacts]
    """The output files, by path."""
    name: str = ""
    """The site's name."""
    serving: bool = False
    theme_index: str = ""
    """The path of the theme's own search index, if it has one."""
    subsites: tuple[str, ...] = ()
    """Folders of the output that are builds of their own, each with a closing slash."""
    base: str = ""
    """If this build is a subsite: its folder in the main build."""
    navigation: tuple[str, ...] = ()
    """The paths of the pages in its navigation, in order."""
    plugin: str = ""
    """The name of the host."""
    folder: Path | None = None
    """The folder of the site's settings."""

    def has_source(self, path: str) -> bool:
        """Returns whether a path from the settings' folder names a file."""
        return self.folder is not None and os.path.isfile(self.folder / path)
