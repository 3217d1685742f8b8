"""Tells the engine what the MkDocs plugin would know about each file that Zensical has built."""

import json
import os
import posixpath
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, unquote

from metagen_core import UsageError
from metagen_core.hosts import Build, Host, PageFacts, Preview, Reason, matches_any, plain_text

from ..pages import page_facts
from .blog import Blog
from .settings import Settings
from .sources import DocsFile, sources_of

_SEARCH_INDEX = "search.json"
_TAG_LISTING = "<!-- material/tags"
_WRITING_PAGES = ("api-autonav", "mkdocs-autoapi")
"""The plugins other than the blog that write pages which have no source."""


def describe(settings: Settings, output: Path) -> Preview:
    """Hands the built site in `output` to the command that has asked for it."""
    if not output.is_dir():
        raise UsageError(f"{output} is not there. Run zensical build first.")
    entries = settings.entries("metagen")
    options = {name: value for entry in entries for name, value in entry.items() if name != "enabled"}
    build = Build(options, settings.folder, output, settings.language, settings.address)
    site = _BuiltSite(settings, output)
    build.files.update(site.facts())
    theme_index = _SEARCH_INDEX if site.trails else ""
    build.hand_over(Host(build.files, settings.name, False, theme_index, navigation=site.navigation, plugin="Zensical"))
    is_off = bool(entries) and not settings.enabled("metagen")
    return Preview(settings.output, True, [settings.sources], is_off)


class _BuiltSite:
    """Matches the sources with the files of the output."""

    def __init__(self, settings: Settings, output: Path) -> None:
        self._settings = settings
        self._files = {file.relative_to(output).as_posix() for file in output.rglob("*") if file.is_file()}
        self._pages = sorted(path for path in self._files if path.endswith(".html"))
        self._blogs = [Blog(options, settings, self._pages) for options in settings.enabled("blog")]
        self.trails = dict(_trails_in(output / _SEARCH_INDEX))
        """By page: the titles of its sections, and then its own."""
        self._sections = {trail[0] for trail in self.trails.values() if len(trail) > 1}
        self.navigation = tuple(map(self._page_for, settings.navigation)) or tuple(self.trails)

    def facts(self) -> dict[str, PageFacts]:
        """By path in the output."""
        found: dict[str, PageFacts] = {}
        has_lost_a_page = False
        for source in sources_of(self._settings):
            blog = next((blog for blog in self._blogs if blog.holds(source)), None)
            path = source.path
            if source.is_markdown:
                path = blog.page_of(source) if blog else self._page_for(source.path)
            facts = self._facts_of(source, path, blog)
            if path in self._files:
                found.setdefault(path, facts)
            elif not matches_any(self._settings.unbuilt, source.path) and facts.private is not Reason.DRAFT:
                has_lost_a_page |= bool(blog or facts.private or facts.unindexed)
        for path in self._pages:
            if path in found or path == "404.html":
                continue
            if self._may_be_generated(path) and not has_lost_a_page:
                found[path] = self._of_a_generated(path)
            elif self._may_be_generated(path) or path in self.trails:  # Its author may have kept it out.
                found[path] = PageFacts(private=Reason.NO_SOURCE)
        return found

    def _may_be_generated(self, path: str) -> bool:
        is_in_a_blog = any(path.startswith(blog.folder) for blog in self._blogs)
        return is_in_a_blog or any(map(self._settings.enabled, _WRITING_PAGES))

    def _page_for(self, source: str) -> str:
        folder, name = posixpath.split(posixpath.splitext(source)[0])
        if name in ("index", "README"):
            return posixpath.join(folder, "index.html")
        return posixpath.join(folder, f"{name}/index.html" if self._settings.has_directory_urls else f"{name}.html")

    def _facts_of(self, source: DocsFile, path: str, blog: Blog | None) -> PageFacts:
        origin = Path(os.path.relpath(self._settings.sources / source.path, self._settings.folder)).as_posix()
        if not source.is_markdown:
            return PageFacts(source=origin)
        is_a_blogs_entrance = any(path == f"{one.folder}index.html" for one in self._blogs)
        known = replace(
            self._of_any_page(path),
            source=origin,
            authors=blog.authors_of(source) if blog else (),
            private=Reason.DRAFT if blog and blog.is_draft(source) else None,
            unindexed=Reason.LISTING if is_a_blogs_entrance else None,
            lists_pages=_TAG_LISTING in source.markdown,
        )
        return page_facts(source.meta, known, self._settings.description, path == "index.html")

    def _of_a_generated(self, path: str) -> PageFacts:
        """A page that has no source, such as an archive of the blog or the reference of an API."""
        is_listing = any(path.startswith(blog.folder) for blog in self._blogs)
        known = replace(self._of_any_page(path), unindexed=Reason.LISTING if is_listing else None)
        return page_facts({}, known, self._settings.description, path == "index.html")

    def _of_any_page(self, path: str) -> PageFacts:
        trail = self.trails.get(path, [""])
        section = trail[0] if trail[0] in self._sections else ""  # A section's own page has only that title.
        is_a_folder = self._settings.has_directory_urls and posixpath.basename(path) == "index.html"
        url = quote(path.removesuffix("index.html") if is_a_folder else path)
        return PageFacts(url=url, title=trail[-1], section=section, lang_is_default=True)


def _trails_in(search_index: Path) -> Iterator[tuple[str, list[str]]]:
    """Without a search index in the known form, titles come from the pages, and there are no sections."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        for item in json.loads(search_index.read_bytes())["items"]:
            location = unquote(item["location"].partition("#")[0])
            page = location if location.endswith(".html") else posixpath.join(location, "index.html")
            if item["path"]:
                yield page, list(map(plain_text, item["path"]))
