"""Reads `zensical.toml`, or the `mkdocs.yml` that Zensical also takes."""

import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml
from yaml_env_tag import construct_env_tag

from metagen_core import UsageError


class _Loader(yaml.SafeLoader):  # type: ignore[misc]
    """Fills in `!ENV`, and passes over other tags, such as those that name Python functions."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda loader, tag, node: None)


class Settings:
    """The settings that say where a project's files are, and what becomes of them."""

    def __init__(self, file: Path) -> None:
        values = _values_in(file)
        if "site_name" not in values:
            raise UsageError(f"{file} has no site_name, so it is not a site's settings.")
        self.file = file.absolute()
        self.folder = self.file.parent
        self.sources: Path = self.folder / (values.get("docs_dir") or "docs")
        self.output: Path = self.folder / (values.get("site_dir") or "site")
        self.name = str(values["site_name"])
        self.address: str | None = values.get("site_url")
        self.description = str(values.get("site_description") or "")
        theme = values.get("theme")
        self.language: str = theme.get("language", "en") if isinstance(theme, dict) else "en"
        patterns = "\n".join(values.get(key) or "" for key in ("exclude_docs", "draft_docs"))
        self.unbuilt = [line.strip() for line in patterns.splitlines() if line.strip()]
        """The patterns of the sources that give no page."""
        self.navigation = list(_sources_in(values.get("nav")))
        """The paths of the sources that `nav` names, in order."""
        self._plugins = list(_plugins_in(values.get("plugins")))
        self.has_directory_urls = values.get("use_directory_urls") is not False and not self.enabled("offline")

    def entries(self, plugin: str) -> list[dict[str, Any]]:
        """The options of each entry for a plugin."""
        return [options for name, options in self._plugins if name == plugin]

    def enabled(self, plugin: str) -> list[dict[str, Any]]:
        """The options of each entry for a plugin that is not turned off."""
        return [options for options in self.entries(plugin) if options.get("enabled", True)]


def read_yaml(text: str) -> dict[str, Any]:
    """The mapping that some YAML holds, or an empty one."""
    values = yaml.load(text, _Loader)
    return values if isinstance(values, dict) else {}


def merged(base: Mapping[str, Any], more: Mapping[str, Any], joins_lists: bool = False) -> dict[str, Any]:
    """Merges two mappings, at every depth.

    Any other value in `more` replaces that in `base`, except that with `joins_lists` a list adds its new items.
    """
    result = dict(base)
    for key, value in more.items():
        earlier = result.get(key)
        if isinstance(earlier, dict) and isinstance(value, dict):
            result[key] = merged(earlier, value, joins_lists)
        elif joins_lists and isinstance(earlier, list) and isinstance(value, list):
            result[key] = earlier + [item for item in value if item not in earlier]
        else:
            result[key] = value
    return result


def _values_in(file: Path) -> dict[str, Any]:
    """The settings in a TOML or YAML file, on top of those that it inherits."""
    try:
        text = file.read_text("utf-8-sig")
        if file.suffix.lower() == ".toml":
            values = tomllib.loads(text)
        else:
            values = read_yaml(text)
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise UsageError(f"{file} cannot be read: {' '.join(str(error).split())}.") from None
    if "INHERIT" in values:
        return merged(_values_in(file.parent / values.pop("INHERIT")), values)
    project: dict[str, Any] = values.get("project", values)
    return project


def _plugins_in(setting: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """The name and options of each plugin. The setting is a mapping, or a list of names and mappings."""
    entries = setting if isinstance(setting, list) else [setting or {}]
    for entry in entries:
        options_by_name = entry if isinstance(entry, dict) else {str(entry): None}
        for name, options in options_by_name.items():
            yield str(name).removeprefix("material/"), options or {}


def _sources_in(navigation: Any) -> Iterator[str]:
    """The paths in `nav`, or in a part of it, at any depth."""
    if isinstance(navigation, str):
        yield navigation
    elif isinstance(navigation, dict):
        for entry in navigation.values():
            yield from _sources_in(entry)
    elif isinstance(navigation, list):
        for entry in navigation:
            yield from _sources_in(entry)
