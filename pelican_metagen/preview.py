"""Runs a build for `metagen audit pelicanconf.py` and its like."""

import sys
from importlib import import_module
from pathlib import Path

from pelican.settings import read_settings

from metagen_core.hosts import Preview

from .plugin import register

_WRITING_NOTHING_ELSE = {"CACHE_CONTENT": False, "STATIC_CREATE_LINKS": False, "DELETE_OUTPUT_DIRECTORY": False}


def build_into(settings_file: Path, output: Path) -> Preview:
    """Builds as `pelican -s FILE` does, but elsewhere, and with the plugin even if the settings lack it."""
    sys.path.append(str(settings_file.parent))  # publishconf.py imports pelicanconf.
    settings = read_settings(str(settings_file))
    real_output = Path(settings["OUTPUT_PATH"]).absolute()
    settings |= _WRITING_NOTHING_ELSE | {"OUTPUT_PATH": str(output)}
    for subsite in settings.get("I18N_SUBSITES", {}).values():
        subsite.pop("OUTPUT_PATH", None)
        subsite.update(_WRITING_NOTHING_ELSE)
    finds_plugins_itself = settings["PLUGINS"] is None
    has_plugin = finds_plugins_itself or any("metagen" in str(plugin) for plugin in settings["PLUGINS"])
    register()
    pelican_class = settings["PELICAN_CLASS"]
    if isinstance(pelican_class, str):
        module, _, name = pelican_class.rpartition(".")
        pelican_class = getattr(import_module(module), name)
    pelican_class(settings).run()
    static_folders = [Path(settings["PATH"], path) for path in settings["STATIC_PATHS"]]
    return Preview(real_output, has_plugin, static_folders)


describe_output = build_into
"""Describes the site that has been built, for `apply`. Pelican tells what it knows only by building again."""
