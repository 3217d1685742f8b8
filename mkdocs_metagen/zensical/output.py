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
from metagen_core.hosts import ZENSICALS_INDEX, Build, Host, PageFacts, Preview, Reason, matches_any, plain_text

from ..pages import page_facts
from .blog import Blog
from .settings import Settings
from .sources import DocsFile, sources_of

_TAG_LISTING = "<!-- material/tags"
_PAGE_WRITING_PLUGINS = ("api-autonav", "mkdocs-autoapi")
"""The plugins other than the blog that write pages which have no source."""


def describe(settings: Settings, output: Path) -> Preview:
    """Hands the built site in `output` to the command that has asked for it."""
    if not output.is_dir():
        raise UsageError(f"{output} is not there. Run zensical build first.")
    entries = settings.entries("metagen")
    options = {}
    for entry in entries:
        for name, value in entry.items():
            if name != "enabled":
                options[name] = value
    build = Build(options, settings.folder, output, settings.language, settings.address)
    site = _BuiltSite(settings, output)
    build.files.update(site.facts())
    theme_index = ZENSICALS_INDEX if site.trails else ""
    host = Host(build.files, settings.name, theme_index=theme_index, navigation=site.navigation, plugin="Zensical")
    build.hand_over(host)
    is_turned_off = bool(entries) and not settings.enabled("metagen")
    return Preview(settings.output, has_plugin=True, copied=[settings.sources], is_turned_off=is_turned_off)


class _BuiltSite:
    """Matches the sources with the files of the output."""

    def __init__(self, settings: Settings, output: Path) -> None:
        self._settings = settings
        self._files = {file.relative_to(output).as_posix() for file in output.rglob("*") if file.is_file()}
        self._pages = sorted(path for path in self._files if path.endswith(".html"))
        self._blogs = [Blog(options, settings, self._pages) for options in settings.enabled("blog")]
        self.trails = dict(_trails_in(output / ZENSICALS_INDEX))
        """By page: the titles of its sections, and then its own."""
        self._sections = {trail[0] for trail in self.trails.values() if len(trail) > 1}
        self.navigation = tuple(map(self._page_for, settings.navigation)) or tuple(self.trails)

    def facts(self) -> dict[str, PageFacts]:
        """The facts of each file, by its path in the output.

        A page without a source may be that of a post or a private source whose page was not found. If there is such a
        source, no page is taken for a generated one.
        """
        facts_by_path: dict[str, PageFacts] = {}
        has_lost_a_page = False
        for source in sources_of(self._settings):
            blog = self._blog_of(source)
            path = self._output_path(source, blog)
            facts = self._facts_of(source, path, blog)
            if path in self._files:
                facts_by_path.setdefault(path, facts)
                continue
            gives_no_page = matches_any(self._settings.unbuilt, source.path) or facts.private is Reason.DRAFT
            if not gives_no_page and (blog or facts.private or facts.unindexed):
                has_lost_a_page = True
        for path in self._pages:
            if path in facts_by_path or path == "404.html":
                continue
            may_be_generated = self._may_be_generated(path)
            if may_be_generated and not has_lost_a_page:
                facts_by_path[path] = self._facts_of_generated(path)
            elif may_be_generated or path in self.trails:  # Its author may have kept it out.
                facts_by_path[path] = PageFacts(private=Reason.NO_SOURCE)
        return facts_by_path

    def _blog_of(self, source: DocsFile) -> Blog | None:
        """The blog of which a source is a post, if any."""
        for blog in self._blogs:
            if blog.holds(source):
                return blog
        return None

    def _output_path(self, source: DocsFile, blog: Blog | None) -> str:
        if not source.is_markdown:
            return source.path
        if blog:
            return blog.page_of(source)
        return self._page_for(source.path)

    def _is_in_a_blog(self, path: str) -> bool:
        return any(path.startswith(blog.folder) for blog in self._blogs)

    def _may_be_generated(self, path: str) -> bool:
        """Whether a plugin may have written the page without a source."""
        return self._is_in_a_blog(path) or any(map(self._settings.enabled, _PAGE_WRITING_PLUGINS))

    def _page_for(self, source: str) -> str:
        """The path of the page that a Markdown file gives, unless it is a blog post."""
        folder, name = posixpath.split(posixpath.splitext(source)[0])
        if name in ("index", "README"):
            return posixpath.join(folder, "index.html")
        if self._settings.has_directory_urls:
            return posixpath.join(folder, f"{name}/index.html")
        return posixpath.join(folder, f"{name}.html")

    def _facts_of(self, source: DocsFile, path: str, blog: Blog | None) -> PageFacts:
        """The facts of the file at `path`, which is made from `source`."""
        source_path = Path(os.path.relpath(self._settings.sources / source.path, self._settings.folder)).as_posix()
        if not source.is_markdown:
            return PageFacts(source=source_path)
        known = replace(self._basic_facts(path), source=source_path, lists_pages=_TAG_LISTING in source.markdown)
        if blog:
            known = replace(known, authors=blog.authors_of(source))
            if blog.is_draft(source):
                known = replace(known, private=Reason.DRAFT)
        if self._is_a_blogs_front_page(path):
            known = replace(known, unindexed=Reason.LISTING)
        return page_facts(source.meta, known, self._settings.description, is_home=path == "index.html")

    def _is_a_blogs_front_page(self, path: str) -> bool:
        return any(path == f"{blog.folder}index.html" for blog in self._blogs)

    def _facts_of_generated(self, path: str) -> PageFacts:
        """The facts of a page that has no source, such as an archive of the blog or the reference of an API."""
        known = self._basic_facts(path)
        if self._is_in_a_blog(path):
            known = replace(known, unindexed=Reason.LISTING)
        return page_facts({}, known, self._settings.description, is_home=path == "index.html")

    def _basic_facts(self, path: str) -> PageFacts:
        """A page's address, title and section, which the output alone shows."""
        trail = self.trails.get(path, [""])
        section = trail[0] if trail[0] in self._sections else ""  # A section's own page has only that title.
        address = path
        if self._settings.has_directory_urls and posixpath.basename(path) == "index.html":
            address = path.removesuffix("index.html")
        return PageFacts(url=quote(address), title=trail[-1], section=section, lang_is_default=True)


def _trails_in(search_index: Path) -> Iterator[tuple[str, list[str]]]:
    """Each page in the theme's search index, with the titles of its sections and then its own.

    Without a search index in the known form, titles come from the pages, and there are no sections.
    """
    with suppress(OSError, ValueError, KeyError, TypeError):
        for item in json.loads(search_index.read_bytes())["items"]:
            page = unquote(item["location"].partition("#")[0])
            if not page.endswith(".html"):
                page = posixpath.join(page, "index.html")
            if item["path"]:
                yield page, list(map(plain_text, item["path"]))
