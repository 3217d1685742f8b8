"""Notes what Pelican writes, then runs the engine once over the finished output."""

import logging
import os
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pelican import signals
from pelican.log import console

from metagen_core import MetagenError
from metagen_core.hosts import Build, Host, PageFacts, plain_text

from .facts import claims_its_path, facts_of, printed_values, source_of
from .loans import lend

log = logging.getLogger("pelican_metagen")


@dataclass
class _PelicanBuild:
    """One run of Pelican. i18n_subsites nests a run for each further language, with settings and output of its own."""

    build: Build
    generators: Sequence[Any] = ()
    claimed: set[str] = field(default_factory=set)
    """The paths whose file Pelican keeps even if something else is written there later."""
    subsites: list[str] = field(default_factory=list)


_runs: dict[tuple[str, str], _PelicanBuild] = {}
"""The runs that have begun and not finished, by output folder and language."""


def register() -> None:
    """Connects the plugin. A receiver is connected once, however many times this runs."""
    signals.initialized.connect(_configure)
    signals.get_generators.connect(_prepare)
    signals.all_generators_finalized.connect(_start)
    signals.content_written.connect(_note)
    signals.finalized.connect(_finish)


def _configure(pelican: Any) -> None:
    """Checks the options as Pelican starts, and has the theme show its Tipue search box if that is wanted."""
    settings = pelican.settings
    if _build(settings).config.tipue and "tipue_search" not in settings["PLUGINS"]:
        settings["PLUGINS"].append("tipue_search")  # Themes look for this name before they show their search box.


def _build(settings: Mapping[str, Any]) -> Build:
    options = settings.get("METAGEN") or {}
    output = Path(settings["OUTPUT_PATH"]).absolute()
    return Build(options, _project_folder(settings), output, settings["DEFAULT_LANG"], settings["SITEURL"])


def _project_folder(settings: Mapping[str, Any]) -> Path:
    """The folder of the settings file. Pelican does not say where that is, but it is normally beside the content."""
    content = Path(settings["PATH"]).absolute()
    for folder in (content, *content.parents):
        if (folder / "pelicanconf.py").is_file():
            return folder
    return Path.cwd()


def _key(settings: Mapping[str, Any]) -> tuple[str, str]:
    return settings["OUTPUT_PATH"], settings["DEFAULT_LANG"]


def _prepare(pelican: Any) -> None:
    """Begins a run, and starts a worker, which gets ready while Pelican reads the content.

    It is called once in each run, before any content is read, under --autoreload too.
    """
    build = _build(pelican.settings)
    build.engine.warm_up(_file_names_under(pelican.settings["PATH"]))
    run = _PelicanBuild(build)
    for outer in _runs.values():
        if outer.build.output in build.output.parents:
            run.build.base = f"{build.output.relative_to(outer.build.output).as_posix()}/"
            outer.subsites.append(run.build.base)
    _runs[_key(pelican.settings)] = run


def _file_names_under(folder: str) -> Iterator[str]:
    for _, _, names in os.walk(folder):
        yield from names


def _start(generators: Sequence[Any]) -> None:
    """Lends the items their corrections, and asks for Tipue's search page, before anything is written."""
    settings = generators[0].settings
    run = _runs[_key(settings)]
    run.generators = generators
    with suppress(MetagenError):  # The engine meets the same fault at the end of the run, and reports it there.
        lend(run.build, generators[0].context["generated_content"].values())
    if run.build.config.tipue and _lacks_search_page(generators[0]):
        settings["DIRECT_TEMPLATES"] = [*settings["DIRECT_TEMPLATES"], "search"]


def _lacks_search_page(generator: Any) -> bool:
    """Whether the theme has the page to which its Tipue box leads, and nothing writes that page yet."""
    settings = generator.settings
    items = generator.context["generated_content"].values()
    taken = {item.save_as for item in items if item}
    taken.update(settings["TEMPLATE_PAGES"].values())
    is_written = "search" in settings["DIRECT_TEMPLATES"] or settings.get("SEARCH_SAVE_AS", "search.html") in taken
    return not is_written and "search.html" in generator.env.list_templates()


def _note(file: str, context: Mapping[str, Any]) -> None:
    """Notes the facts of a rendered file, and mends it.

    It is called even for a file that Pelican threw away because its path was claimed.
    """
    run = _runs[_key(context)]
    path = Path(os.path.relpath(file, run.build.output)).as_posix()
    if path in run.claimed:
        return
    if claims_its_path(path, context):
        run.claimed.add(path)
    run.build.files[path] = facts_of(path, context, run.build.folder)
    run.build.mend_file(path, printed_values(context))


def _finish(pelican: Any) -> None:
    """Runs the engine over the finished output, and reports."""
    run = _runs.pop(_key(pelican.settings), None)
    if run is None or not run.build.output.is_dir():
        return
    # Only now: reading `save_as` earlier would stop {attach} from moving a file beside its article.
    _note_static_files(run)
    name = plain_text(pelican.settings["SITENAME"])
    host = Host(run.build.files, name, subsites=tuple(run.subsites), base=run.build.base, plugin="Pelican")
    # Under --autoreload, Pelican answers an exception, or a fatal warning, by building again at once, for ever.
    is_autoreloading = any(frame.f_code.co_name == "autoreload" for frame, _ in traceback.walk_stack(None))
    warn = _print if is_autoreloading else _warn
    try:
        run.build.finish(host, info=_print, warning=warn, debug=_log)
    except MetagenError as error:
        if not is_autoreloading:
            raise MetagenError(f"metagen: {error}") from None
        _print(str(error))


def _note_static_files(run: _PelicanBuild) -> None:
    for generator in run.generators:
        for file in getattr(generator, "staticfiles", ()):
            if not _is_source(file, run.build.output):
                facts = PageFacts(source=source_of(file, run.build.folder))
                run.build.files.setdefault(Path(file.save_as).as_posix(), facts)


def _print(line: str) -> None:
    console.print(f"metagen: {line}", markup=False, highlight=False, soft_wrap=True)


def _warn(line: str) -> None:
    log.warning("metagen: %s", line)


def _log(line: str) -> None:
    log.info("metagen: %s", line)  # `pelican -v` shows this level.


def _is_source(file: Any, root: Path) -> bool:
    """Whether a static file is its own output, because the output folder is the content folder or links to it."""
    output: Path = root / file.save_as
    return output.parent.resolve() / output.name == Path(file.source_path).resolve()
