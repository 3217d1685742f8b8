"""Gathers the pages of all a site's builds under the files that they are made from."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from ..derive.metadata import Derived
from ..site.site import Site
from .insertion import Drafts, drafts_for
from .offers import Exportable, offers_of


@dataclass
class SourceFile:
    """A source, with the offers of each public page that it gives."""

    name: str
    """Its path from the folder of the settings or, for a generated page, the page's path."""
    file: Path
    drafts: Drafts | None
    """The function that adds keys to it, or None if it has no front matter that metagen can write."""
    obstacle: str
    """Why it must not be changed, or "" if it may be."""
    pages: list[dict[str, Exportable]] = field(default_factory=list)


def add_sources(sources: dict[Path, SourceFile], site: Site, derived: Derived, with_derived: bool) -> None:
    """Adds one build's public documents. Sources are known by their real paths, since links may give them several."""
    for path in site.documents:
        candidate = _source_of(site, path)
        source = sources.setdefault(candidate.file, candidate)
        if source.obstacle and not candidate.obstacle:  # A link to the file came first.
            candidate.pages = source.pages
            sources[candidate.file] = candidate
            source = candidate
        source.pages.append(offers_of(site, derived, path, with_derived))


def _source_of(site: Site, path: str) -> SourceFile:
    """Returns the source of a document, with no pages yet."""
    assert site.host and site.host.folder
    facts = site.facts(path)
    if not site.host.has_source(facts.source):
        return SourceFile(site.base + path, site.root / path, None, "it is generated, and has no source")
    named = site.host.folder / facts.source
    file = named.resolve()
    drafts = drafts_for(site.plugin, named)
    if not facts.rendered or drafts is None:
        return SourceFile(facts.source, file, None, "it has no front matter that metagen can write")
    return SourceFile(facts.source, file, drafts, _obstacle(named, site.host.folder))


def _obstacle(named: Path, folder: Path) -> str:
    """Returns why a source file must not be changed, or "" if it may be."""
    if named.is_symlink():
        return "its source is a symbolic link"
    if not named.resolve().is_relative_to(folder.resolve()):
        return "its source is outside the folder of the settings"
    if os.stat(named).st_nlink > 1:
        return "its source has another hard link, which would keep the old text"
    return ""
