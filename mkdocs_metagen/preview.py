"""Finds out which of MkDocs, ProperDocs and Zensical a settings file is for, and has that one describe the site."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from metagen_core import UsageError
from metagen_core.hosts import Preview, is_zensicals_output

from .zensical.building import fresh_output
from .zensical.output import describe
from .zensical.settings import Settings


def build_into(file: Path, output: Path) -> Preview:
    """Describes the site as a build of its present sources would leave it. `output` is a folder for that build."""
    if not _is_for_zensical(file):
        return _build_with_mkdocs(file, output)
    settings = Settings(file)
    return describe(settings, fresh_output(settings, output))


def describe_output(file: Path, output: Path) -> Preview:
    """Describes the site that has been built, for `apply`. MkDocs tells what it knows only by building again."""
    if not _is_for_zensical(file):
        return _build_with_mkdocs(file, output)
    settings = Settings(file)
    return describe(settings, settings.output)


def output_of(file: Path) -> Path:
    """The folder that the site is built into."""
    return Settings(file).output


def _is_for_zensical(file: Path) -> bool:
    """Whether a settings file is Zensical's.

    All three read `mkdocs.yml`. It is Zensical's if Zensical has built it, or if neither other is installed.
    """
    if file.suffix.lower() == ".toml":
        return True
    if file.stem == "properdocs":
        return False
    has_another = find_spec("mkdocs") or find_spec("properdocs")
    return not has_another or is_zensicals_output(output_of(file))


def _build_with_mkdocs(file: Path, output: Path) -> Preview:
    """Builds with MkDocs, or with ProperDocs if the file is named for it or MkDocs is not installed."""
    needs_properdocs = not find_spec("mkdocs") or (file.stem == "properdocs" and find_spec("properdocs"))
    if needs_properdocs:
        if not find_spec("properdocs"):
            raise UsageError(f'To read {file.name}, install metagen with its "properdocs" extra.')
        import_module("properdocs.replacement")  # From now on, `mkdocs` is ProperDocs.
    from .building import build_with_mkdocs

    return build_with_mkdocs(file, output)
