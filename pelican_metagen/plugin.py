"""Notes what Pelican writes, then runs the engine once over the finished output."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pelican import signals
from pelican.log import console

from metagen_core.config.options import Config, host_config
from metagen_core.errors import MetagenError
from metagen_core.formats.html.write import escape_values_in
from metagen_core.hosts.facts import NO_FACTS, Host, PageFacts
from metagen_core.site.folder import type_of
from metagen_core.system.workers import Workers

from .facts import facts_of, printed_values

log = logging.getLogger("pelican_metagen")


@dataclass
class _Build:
    config: Config = field(default_factory=Config)
    generators: Sequence[Any] = ()
    files: dict[str, PageFacts] = field(default_factory=dict)


_build = _Build()


def register() -> None:
    """A receiver is connected once, however many times this runs."""
    signals.initialized.connect(_configure)
    signals.all_generators_finalized.connect(_start)
    signals.content_written.connect(_note)
    signals.finalized.connect(_finish)


def _configure(pelican: Any) -> None:
    settings = pelican.settings
    if _config(settings).tipue and "tipue_search" not in settings["PLUGINS"]:
        settings["PLUGINS"].append("tipue_search")  # Themes look for this name before they show their search box.


def _config(settings: Mapping[str, Any]) -> Config:
    # Pelican does not say where its settings file is. It is normally beside the content folder.
    content, here = Path(settings["PATH"]).absolute(), Path.cwd()
    folder = next((place for place in (content, *content.parents) if (place / "pelicanconf.py").is_file()), here)
    return host_config(
        settings.get("METAGEN") or {},
        folder,
        Path(settings["OUTPUT_PATH"]),
        settings["DEFAULT_LANG"],
        settings["SITEURL"],
    )


def _start(generators: Sequence[Any]) -> None:
    """Comes once in each run, before anything is written, under --autoreload too."""
    global _build
    _build = _Build(_config(generators[0].settings), generators)


def _note(file: str, context: Mapping[str, Any]) -> None:
    path = Path(os.path.relpath(file, _build.generators[0].output_path)).as_posix()
    if type_of(path) == "html":
        facts = _build.files[path] = facts_of(path, context)
        if not facts.private and not _build.config.leaves_alone(path):
            escape_values_in(Path(file), printed_values(context))  # Before a minifier sees the page.


def _finish(pelican: Any) -> None:
    from metagen_core.pipeline import apply

    root, settings = Path(pelican.output_path), pelican.settings
    if not root.is_dir():
        return
    # Only now: reading `save_as` earlier would stop {attach} from moving a file beside its article.
    static = (file for generator in _build.generators for file in getattr(generator, "staticfiles", ()))
    files = {Path(file.save_as).as_posix(): NO_FACTS for file in static if not _is_source(file, root)} | _build.files
    report = apply(root, _build.config, Workers(), Host(files, settings["SITENAME"]))
    for line in (report.summary, *report.notes):
        console.print(f"metagen: {line}", markup=False, highlight=False, soft_wrap=True)
    for warning in report.warnings:
        log.warning("metagen: %s", warning)
    if report.errors:
        raise MetagenError("metagen: " + "\n".join(report.errors))


def _is_source(file: Any, root: Path) -> bool:
    """Where the output folder is the content folder, or links to it, a static file is its own output."""
    output: Path = root / file.save_as
    return output.parent.resolve() / output.name == Path(file.source_path).resolve()
