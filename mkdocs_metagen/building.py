"""Runs an MkDocs or ProperDocs build for `metagen audit mkdocs.yml` and its like."""

from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config

from metagen_core.hosts import Preview

from .plugin import MetagenPlugin


def build_with_mkdocs(settings: Path, output: Path) -> Preview:
    """Builds as `mkdocs build` does, but elsewhere, and with the plugin even if the settings lack it."""
    config = load_config(str(settings), strict=False)
    real_output = Path(config.site_dir)
    config.site_dir = str(output)
    has_plugin = any(isinstance(plugin, MetagenPlugin) for plugin in config.plugins.values())
    if not has_plugin:
        config.plugins["metagen"] = MetagenPlugin()
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    finally:
        config.plugins.on_shutdown()
    return Preview(real_output, has_plugin, [Path(config.docs_dir)])
