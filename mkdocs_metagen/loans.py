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
    """The values that were lent to the pages of one build, or of one language's build."""

    def __init__(self, build: Build, files: Files, config: MkDocsConfig) -> None:
        self._config = config
        sources = {file.dest_uri: source_of(file, config) for file in files.documentation_pages()}
        self._lender = build.lender(sources)
        self._lent: dict[str, dict[str, str]] = {}
        self._authored_meta: dict[str, dict[str, object]] = {}

    def lend_by_markdown(self, page: Page, markdown: str) -> None:
        """Lends what the Markdown bears out, for social cards, which are drawn before it is converted."""
        if not self._has_rows_for(page):
            return
        if any(mark in markdown for mark in _MARKS_OF_ATTR_LIST):  # Only the HTML shows which text these exclude.
            return
        text = without_link_targets(markdown)
        other_titles = []
        if heading := heading_in(text):
            other_titles.append(heading)
        self.lend(page, text, other_titles)

    def lend(self, page: Page, markup: str, other_titles: list[str]) -> None:
        """Lends what the markup bears out, and takes back an earlier loan that it does not."""
        if not self._lender or not self._has_rows_for(page):
            return
        path = page.file.dest_uri
        authored = self._as_authored(page)
        values = self._lender.values_for(path, facts_of(authored, self._config), markup, other_titles)
        no_longer_lent = self._lent.get(path, {}).keys() - values.keys()
        for key in no_longer_lent - authored.meta.keys():
            page.meta.pop(key, None)
        self._authored_meta[path] = dict(authored.meta)
        page.meta.update({**authored.meta, **values})
        self._lent[path] = values

    def keep_own_title(self, page: Page) -> None:
        """Keeps the author's title in the navigation and the page. A corrected one is for search engines and cards."""
        if "title" in self._lent.get(page.file.dest_uri, {}):
            page.title = self._as_authored(page).title

    def facts_of(self, page: Page) -> PageFacts:
        """The page's facts as its author gave them."""
        lent = self._lent.get(page.file.dest_uri, {})
        facts = facts_of(self._as_authored(page), self._config)
        if facts.private:
            return facts
        return replace(facts, lent=tuple(lent.values()))

    def _has_rows_for(self, page: Page) -> bool:
        return self._lender is not None and self._lender.has_rows_for(page.file.dest_uri)

    def _as_authored(self, page: Page) -> Page:
        """A copy without the loans. The page itself must keep them, since its card is drawn in another thread."""
        path = page.file.dest_uri
        if not self._lent.get(path):
            return page
        authored = copy.copy(page)
        authored.meta = dict(page.meta)
        for key, text in self._lent[path].items():
            if authored.meta.get(key) == text:
                del authored.meta[key]
                if key in self._authored_meta[path]:
                    authored.meta[key] = self._authored_meta[path][key]
        return authored
