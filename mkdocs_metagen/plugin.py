"""Notes what MkDocs knows while it builds, then runs the engine once over the finished output."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jinja2 import Environment
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from metagen_core.config.options import Config, host_config
from metagen_core.errors import MetagenError
from metagen_core.formats.html.write import with_values_escaped
from metagen_core.hosts import fact_cache
from metagen_core.hosts.facts import NO_FACTS, Host, PageFacts
from metagen_core.model import Reason
from metagen_core.system.workers import Workers

from .facts import facts_of, is_draft, printed_values

log = get_plugin_logger("metagen")


@dataclass
class _Build:
    """One build. static-i18n nests a further build for each language inside it."""

    config: Config
    workers: Workers = field(default_factory=Workers)
    depth: int = 0
    files: dict[str, PageFacts] = field(default_factory=dict)
    unchanged: set[str] = field(default_factory=set)


class MetagenPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._options: dict[str, Any] = {}
        self._build: _Build | None = None
        self._serving = False
        self._remembered: fact_cache.Remembered = {}

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        """The engine has the one definition of the options, and checks them in `on_config`."""
        self._options = dict(options)
        return super().load_config({}, config_file_path)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        if self._build is None or not self._build.depth:
            folder = Path(config.config_file_path or "mkdocs.yml").absolute().parent
            language = config.theme.get("language") or config.theme.get("locale")
            try:
                settings = host_config(self._options, folder, Path(config.site_dir), str(language), config.site_url)
                self._build = _Build(settings)
            except MetagenError as error:
                raise PluginError(f"metagen: {error}") from None
        self._build.depth += 1

    @event_priority(-110)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """All Markdown is converted, and encryptcontent has not yet taken its mark off the pages."""
        assert self._build
        self._build.workers.warm_up(files.documentation_pages())
        for file in files:
            if file.page is not None and file.page.content is not None:
                self._build.files[file.dest_uri] = facts_of(file.page, config)
            elif is_draft(file):
                self._build.files.setdefault(file.dest_uri, PageFacts(private=Reason.DRAFT))
            elif file.is_documentation_page():
                self._build.unchanged.add(file.dest_uri)
            elif file.src_dir not in config.theme.dirs:
                self._build.files[file.dest_uri] = NO_FACTS

    @event_priority(10)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        """Before a minifier sees the page."""
        assert self._build
        facts = self._build.files.get(page.file.dest_uri)
        if facts is None or facts.private or self._build.config.leaves_alone(page.file.dest_uri):
            return output
        return with_values_escaped(output, printed_values(page, config))

    @event_priority(-250)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """After every plugin that is known to write to the output, encryptcontent (-200) included."""
        assert self._build
        self._build.depth -= 1
        if not self._build.depth:
            try:
                self._run(self._build, config)
            except MetagenError as error:
                raise PluginError(f"metagen: {error}") from None

    def on_build_error(self, *, error: Exception) -> None:
        if self._build:
            self._build.workers.close()
        self._build = None

    def _run(self, build: _Build, config: MkDocsConfig) -> None:
        from metagen_core.pipeline import apply

        root = Path(config.site_dir)
        cache = build.config.cache_outside(root)
        if unchanged := build.unchanged - build.files.keys():
            build.files |= fact_cache.recalled(root, unchanged, self._remembered or fact_cache.load(cache, root))
        self._remembered = fact_cache.stamped(root, build.files)
        if not self._serving:
            fact_cache.save(cache, root, self._remembered)
        searches = any(name.rpartition("/")[2] == "search" for name in config.plugins)
        host = Host(build.files, config.site_name, self._serving, "search/search_index.json" if searches else "")
        report = apply(root, build.config, build.workers, host)
        for line in (report.summary, *report.notes):
            log.info("%s", line)
        for warning in report.warnings:
            log.warning("%s", warning)
        if report.errors:
            raise MetagenError("\n".join(report.errors))
