"""Joins our JavaScript modules into one, which a browser gets in one request, or inside a page."""

import re
from collections.abc import Mapping
from importlib.resources import files

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT_OF_A_DECLARATION = re.compile(r"^export (?!\{)", re.MULTILINE)
_COMMENT_LINES = re.compile(r"^ *(?://[^\n]*|/\*\*(?:(?!\*/).)*+\*/)\n", re.MULTILINE | re.DOTALL)


def bundled(package: str, entry: str, generated: Mapping[str, str]) -> str:
    """Returns the module `entry` of a package's `assets` as one script, with all that it imports before it.

    `generated` has the source of modules without a file. The modules share one scope, so no two may declare the same
    name.
    """
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        if name in sources:
            return
        source = generated.get(name) or (files(package) / "assets" / name).read_text("utf-8")
        for imported in _IMPORT.findall(source):
            add(imported)
        sources[name] = _COMMENT_LINES.sub("", _IMPORT.sub("", source))

    add(entry)
    return _EXPORT_OF_A_DECLARATION.sub("", "".join(sources.values()))
