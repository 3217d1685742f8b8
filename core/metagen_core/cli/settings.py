"""Works out a command's settings from its flags, from `metagen.toml`, and from the host's plugin."""

import tomllib
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..config.options import OPTIONS, SETTINGS_NAME, Config, checked_options, combined, defaults_in
from ..errors import UsageError, cause_of
from ..site.host_settings import Built
from ..system.reading import decode_file

_DEFAULT_FILE = Path(SETTINGS_NAME)
_NUMERIC_OPTIONS = ("description_length", "max_keywords", "fail_under")


def config_from(arguments: Namespace, build: Built | None = None) -> Config:
    """Combines the plugin's settings if the site has a host, then those of a file, and then the flags.

    A plugin never reads `metagen.toml`, so under one that file counts only if it is named. Zensical has no plugin.
    """
    file = arguments.config or _DEFAULT_FILE
    if build:
        options = build.config.changes
        has_plugin = build.host is not None and build.host.plugin != "Zensical"
    else:
        options = defaults_in(file.parent)
        has_plugin = False
    if arguments.config or (file.is_file() and not has_plugin):
        options = combined(options, _options_in_file(file))
    return Config(**combined(options, _options_in_flags(arguments)))


def has_settings(arguments: Namespace, config: Config) -> bool:
    """Whether the user has said what to keep out, in a file or with flags, even if that is nothing."""
    return bool(arguments.config or _DEFAULT_FILE.is_file() or arguments.exclude or config.keeps_words_out)


def _options_in_file(file: Path) -> dict[str, Any]:
    try:
        return checked_options(tomllib.loads(decode_file(file.read_bytes())), file.parent)
    except OSError as error:
        raise UsageError(f"{file}: {cause_of(error)}.") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{file} is not valid TOML: {error}.") from None
    except UsageError as error:
        raise UsageError(f"{file}: {error}") from None


def _options_in_flags(arguments: Namespace) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for name, value in vars(arguments).items():
        if name not in OPTIONS or value is None:
            continue
        if name in _NUMERIC_OPTIONS:
            options[name] = _as_number(value)
        elif name == "extra_tags":
            options[name] = _as_tags(value)
        else:
            options[name] = value
    return checked_options(options, Path())


def _as_number(text: str) -> int | float | str:
    """Converts a flag's value to a number. Any other text is kept, so that the option's own check refuses it."""
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        return text


def _as_tags(assignments: list[str]) -> dict[str, str]:
    """Converts flags of the form NAME=CONTENT to a table."""
    tags = {}
    for assignment in assignments:
        name, _, content = assignment.partition("=")
        tags[name] = content
    return tags
