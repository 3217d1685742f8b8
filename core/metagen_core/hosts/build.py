"""One build under a host, from its settings to its last message."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..config.checks import holds_password
from ..config.options import Config, checked_options, defaults_in
from ..errors import MetagenError, UsageError
from ..formats.html import SUFFIXES as PAGE_SUFFIXES
from ..model import Host, PageFacts, Reason
from ..site.host_settings import Built, collected
from ..system.files import WriteMode, replace_file
from . import fact_cache
from .engine import Engine, Place, load_engine

if TYPE_CHECKING:
    from .lending import Lender

Say = Callable[[str], None]

_END_OF_HEAD = re.compile(r"(?=</head\s*>|<body\b)", re.IGNORECASE)
_NOINDEX = '<meta name="robots" content="noindex">\n'
_advised: set[Path] = set()
"""The sites that have been told how to get better descriptions. A server builds many times, and says it once."""


class Build:
    """The state of one build.

    A plugin makes one as a build begins, puts each output's facts in `files`, and calls `finish` at the end.
    """

    def __init__(self, options: object, folder: Path, output: Path, language: str | None, site_url: str | None) -> None:
        """Checks the options, whose paths start from `folder`. The host's language and address are defaults."""
        defaults = defaults_in(folder)
        # In a project that lies inside its output, a cache would be published, so the user's own cache is used.
        if not folder.resolve().is_relative_to(output.resolve()):
            defaults["cache_dir"] = folder / ".cache" / "metagen"
        host_values = {"language": language, "site_url": site_url}
        for name, value in host_values.items():
            with suppress(UsageError):
                defaults |= checked_options({name: value}, folder)
        self.config = Config(**(defaults | checked_options(options, folder)))
        if holds_password(site_url):
            raise UsageError("The site's address holds a name or password, which every page would show. Take it out.")
        self.folder = folder
        self.output = output
        self.files: dict[str, PageFacts] = {}
        self.engine = Engine()
        self._cache_folder = self.config.cache_outside(output)
        self.base = ""
        """For a build within another: its folder in the main one."""
        self._keeps_facts_on_disk: bool | None = None
        self.config.require_overrides_outside(output)

    @property
    def _place(self) -> Place:
        return Place(self.output, self.config, self.folder, self.base)

    def lender(self, sources: Mapping[str, str]) -> Lender | None:
        """A `Lender`, which gives pages their corrections before they are rendered, or None if none apply.

        `sources` has each page's source, by the page's path.
        """
        if not self.config.overrides or self.config.sidecar:
            return None
        load_engine()
        from .lending import Lender

        files = {path: PageFacts(source=source) for path, source in sources.items()}
        return Lender(self.config, Host(files, base=self.base))

    def mended(self, path: str, page: str, printed: Iterable[str]) -> str:
        """Escapes the values that the theme has `printed` unescaped in a page, before a minifier sees them.

        A page that its author keeps from search engines gets a `noindex` tag instead. A public page is queued for the
        worker, which reads it once it is written.
        """
        from ..formats.html.theme_values import with_values_escaped

        facts = self.files.get(path)
        if facts is None or self.config.sidecar:
            return page
        if facts.private in (Reason.NOINDEX, Reason.ROBOTS):
            return _END_OF_HEAD.sub(_NOINDEX, page, count=1)
        if facts.private or self.config.excludes(path):
            return page
        mended = with_values_escaped(page, printed)
        if path.lower().endswith(PAGE_SUFFIXES) and collected.get() is None:
            self.engine.add(self._place, path)
        return mended

    def mend_file(self, path: str, printed: Iterable[str]) -> None:
        """Applies `mended` to a page that the host has already written."""
        if not path.lower().endswith(PAGE_SUFFIXES):
            return
        file = self.output / path
        status = file.stat()
        page = file.read_bytes().decode("utf-8", "surrogateescape")
        mended = self.mended(path, page, printed)
        if mended != page:
            replace_file(file, [mended.encode("utf-8", "surrogateescape")], status, WriteMode())

    def recall(self, unchanged: Iterable[str], keep_on_disk: bool) -> None:
        """Adds the facts of the pages that this build did not render. `finish` notes all the facts for the next."""
        self.files |= fact_cache.recalled(self._cache_folder, self.output, set(unchanged) - self.files.keys())
        self._keeps_facts_on_disk = keep_on_disk

    def finish(self, host: Host, *, info: Say, warning: Say, debug: Say) -> None:
        """Runs the engine over the finished output, and reports. Raises `MetagenError` if the build should fail."""
        if collected.get() is not None:
            self.hand_over(host)
            return
        host = replace(host, folder=self.folder)
        self._refuse_published_corrections()
        report = self.engine.finish(self._place, host)
        self._remember_facts(report.private)
        for line in report.details:
            debug(line)
        for line in report.notes:
            info(line)
        if report.advice and self.folder not in _advised:
            _advised.add(self.folder)
            info(report.advice)
        for line in report.warnings:
            warning(line)
        if report.errors:
            raise MetagenError("\n".join(report.errors))

    def hand_over(self, host: Host) -> None:
        """Gives the build to the command that has asked for it, and writes nothing."""
        self._refuse_published_corrections()
        self.engine.close()
        builds = collected.get()
        assert builds is not None
        builds.append(Built(self.output, self.config, replace(host, folder=self.folder)))

    def _remember_facts(self, private: Mapping[str, Reason]) -> None:
        """Keeps the facts for the next build's `recall`. Of a private page, only the source and the reason are kept."""
        if self._keeps_facts_on_disk is None:  # This host never calls `recall`.
            return
        files = dict(self.files)
        for path, reason in private.items():
            files[path] = PageFacts(source=self.files[path].source, private=reason)
        fact_cache.remember(self._cache_folder, self.output, files, self._keeps_facts_on_disk)

    def _refuse_published_corrections(self) -> None:
        """Raises `UsageError` if the corrections stand among the sources, from where the host has copied them."""
        if not self.config.overrides:
            return
        source = Path(os.path.relpath(self.config.overrides, self.folder)).as_posix()
        for path, facts in self.files.items():
            if facts.source == source:
                raise UsageError(f"The corrections, {source}, are published as {path}. Move them beside the settings.")
