"""Notes what MkDocs knows while it builds, then runs the engine once over the finished output."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from metagen_core import MetagenError
from metagen_core.hosts import Build, Host, PageFacts, Reason

from .facts import folder_of, is_draft, printed_values, source_of
from .loans import Loans

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = get_plugin_logger("metagen")
_META_DESCRIPTIONS_NOTE = (
    "meta-descriptions is on, and its first paragraphs count as the authors' descriptions. "
    "Take it out of plugins to have metagen derive them."
)


class MetagenPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """The plugin. static-i18n nests a further build for each language inside the first, and they all count as one."""

    def __init__(self) -> None:
        self._options: dict[str, Any] = {}
        self._build: Build | None = None
        self._loans: Loans | None = None
        self._depth = 0
        """How many builds have begun and not ended."""
        self._unchanged: set[str] = set()
        self._navigation: list[str] = []
        self._site_name = ""
        self._serving = False
        self._server: LiveReloadServer | None = None

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        """Keeps the options for the engine, which has their one definition and checks them in `on_config`."""
        self._options = dict(options)
        return super().load_config({}, config_file_path)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Notes whether this is `mkdocs serve`."""
        self._serving = command == "serve"

    @event_priority(-50)
    def on_config(self, config: MkDocsConfig) -> None:
        """Begins a build, unless this one is nested in another. mike has added its version to `site_url` by now."""
        if not self._depth:
            self._begin_build(config)
        self._loans = None
        self._depth += 1

    def _begin_build(self, config: MkDocsConfig) -> None:
        language = str(config.theme.get("language") or config.theme.get("locale"))
        with _as_plugin_error():
            self._build = Build(self._options, folder_of(config), Path(config.site_dir), language, _own_address(config))
        self._unchanged = set()
        self._navigation = []
        self._site_name = config.site_name  # static-i18n leaves the last language's in the settings.
        if "meta-descriptions" in config.plugins:
            log.info(_META_DESCRIPTIONS_NOTE)
        self._watch_corrections()

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: object) -> None:
        """Builds again when the corrections change."""
        self._server = server
        self._watch_corrections()

    def _watch_corrections(self) -> None:
        if not self._build or not self._server:
            return
        file = self._build.config.overrides
        if file and file.is_file():
            self._server.watch(str(file))

    @event_priority(-110)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        """Notes the order of the pages, once other plugins have set it."""
        self._navigation += [page.file.dest_uri for page in nav.pages]

    @event_priority(-90)
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        """Lends the page its values, after other plugins have set its metadata and before Material draws its card."""
        with _as_plugin_error():
            self._loans_for(files, config).lend_by_markdown(page, markdown)

    @event_priority(100)
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        """Lends the values again, now that snippets and macros are filled in, and before a feed reads the page."""
        with _as_plugin_error():
            self._loans_for(files, config).lend(page, html, [])

    def _loans_for(self, files: Files, config: MkDocsConfig) -> Loans:
        assert self._build
        self._loans = self._loans or Loans(self._build, files, config)
        return self._loans

    @event_priority(200)
    def _keep_own_titles(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """Puts the authors' titles back before any is rendered, as in Material's lists of tags (priority 100)."""
        for file in files:
            if self._loans and file.page:
                self._loans.keep_own_title(file.page)

    @event_priority(-110)
    def _note_facts(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """Notes each file's facts, once all Markdown is converted and before encryptcontent takes its mark off."""
        assert self._build
        self._build.engine.warm_up(files.documentation_pages())
        for file in files:
            if file.page is not None and file.page.content is not None:
                self._build.files[file.dest_uri] = self._loans_for(files, config).facts_of(file.page)
            elif is_draft(file):
                self._build.files.setdefault(file.dest_uri, PageFacts(private=Reason.DRAFT))
            elif file.is_documentation_page():
                self._unchanged.add(file.dest_uri)
            elif file.src_dir not in config.theme.dirs:
                self._build.files[file.dest_uri] = PageFacts(source=source_of(file, config))

    on_env = CombinedEvent(_keep_own_titles, _note_facts)

    @event_priority(10)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        """Escapes what the theme did not, before a minifier sees the page."""
        assert self._build
        return self._build.mended(page.file.dest_uri, output, printed_values(page, config))

    @event_priority(-250)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Runs the engine, after every plugin that is known to write to the output, encryptcontent (-200) included."""
        assert self._build
        self._depth -= 1
        if self._depth:
            return
        self._build.recall(self._unchanged, keep_on_disk=not self._serving)
        has_search_plugin = any(name.rpartition("/")[2] == "search" for name in config.plugins)
        theme_index = "search/search_index.json" if has_search_plugin else ""
        host = Host(
            files=self._build.files,
            name=self._site_name,
            serving=self._serving,
            theme_index=theme_index,
            navigation=tuple(self._navigation),
            plugin="MkDocs",
        )
        with _as_plugin_error():
            self._build.finish(host, info=log.info, warning=log.warning, debug=log.debug)

    def on_build_error(self, *, error: Exception) -> None:
        """Ends the build, so that the next one under `mkdocs serve` begins afresh."""
        if self._build:
            self._build.engine.close()
        self._depth = 0


def _own_address(config: MkDocsConfig) -> str | None:
    """The address of the site that is being built.

    With `canonical_version`, mike puts that version into `site_url` in place of the one that is being built.
    """
    version = os.environ.get("MIKE_DOCS_VERSION")
    canonical = None
    if "mike" in config.plugins:
        canonical = config.plugins["mike"].config["canonical_version"]
    if not (version and canonical and config.site_url):
        return config.site_url
    return config.site_url.rstrip("/").removesuffix(canonical.strip("/")) + version


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    """Turns a `MetagenError` into MkDocs's own kind, which it shows as one line and not with a traceback."""
    try:
        yield
    except MetagenError as error:
        raise PluginError(f"metagen: {error}") from None
