"""Puts corrections and suggestions into each page's metadata, and remembers what the author had there."""

import copy
from dataclasses import replace

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from metagen_core.hosts import Build, PageFacts

from .facts import facts_of, source_of
from .pages import heading_in, without_link_targets

_MARKS_OF_ATTR_LIST = ("data-search-exclude", "data-nosnippet")


class Loans:
    """Those of one build, or of one language's."""

    def __init__(self, build: Build, files: Files, config: MkDocsConfig) -> None:
        self._config = config
        self._lender = build.lender({file.dest_uri: source_of(file, config) for file in files.documentation_pages()})
        self._lent: dict[str, dict[str, str]] = {}
        self._authors: dict[str, dict[str, object]] = {}

    def lend_by_markdown(self, page: Page, markdown: str) -> None:
        """For social cards, which are drawn before the Markdown is converted."""
        if self._has_rows_for(page) and not any(mark in markdown for mark in _MARKS_OF_ATTR_LIST):
            text = without_link_targets(markdown)
            self.lend(page, text, list(filter(None, [heading_in(text)])))

    def lend(self, page: Page, markup: str, other_titles: list[str]) -> None:
        """Lends what the markup bears out, and takes back an earlier loan that it does not."""
        if not self._lender or not self._has_rows_for(page):
            return
        path = page.file.dest_uri
        own = self._as_authored(page)
        values = self._lender.values_for(path, facts_of(own, self._config), markup, other_titles)
        for key in self._lent.get(path, {}).keys() - values.keys() - own.meta.keys():
            page.meta.pop(key, None)
        self._authors[path] = dict(own.meta)
        page.meta.update({**own.meta, **values})
        self._lent[path] = values

    def keep_own_title(self, page: Page) -> None:
        """A corrected title is for search engines and cards. The navigation and the page show the author's."""
        if "title" in self._lent.get(page.file.dest_uri, {}):
            page.title = self._as_authored(page).title

    def facts_of(self, page: Page) -> PageFacts:
        """The page's facts as its author gave them."""
        lent = self._lent.get(page.file.dest_uri, {})
        facts = facts_of(self._as_authored(page), self._config)
        return facts if facts.private else replace(facts, lent=tuple(lent.values()))

    def _has_rows_for(self, page: Page) -> bool:
        return self._lender is not None and self._lender.has_rows_for(page.file.dest_uri)

    def _as_authored(self, page: Page) -> Page:
        """A copy without the loans. The page itself must keep them, since its card is drawn in another thread."""
        path = page.file.dest_uri
        if not self._lent.get(path):
            return page
        own = copy.copy(page)
        own.meta = dict(page.meta)
        for key, text in self._lent[path].items():
            if own.meta.get(key) == text:
                del own.meta[key]
                if key in self._authors[path]:
                    own.meta[key] = self._authors[path][key]
        return own
