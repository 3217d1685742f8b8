"""Reads a `web.config` file into a flat list of settings, and looks settings up in such a list."""

import posixpath
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from ....system.reading import PAGE_LIMIT, decode_file, read_bytes
from ..server import Rule

_TAGS_WITH_CONFIG_SOURCE = ("rules", "authorization", "httpredirect", "ipsecurity")


class ConfigElement(NamedTuple):
    """One setting: an element of a `web.config` file, with the paths that it applies to."""

    folder: str
    """The folder of its file."""
    scope: str
    """The start of the paths that it applies to: its folder, or what a `<location>` around it names."""
    parent: str
    """The tag of the element around it."""
    element: ElementTree.Element
    rule: Rule

    def get(self, name: str, default: str = "") -> str:
        """The value of an attribute, in lower case."""
        return self.element.get(name, default).strip().lower()


def read_settings(root: Path, path: str, folder: str) -> Iterator[ConfigElement]:
    """The settings of the file at `path`, in the order in which they are written."""
    return _settings_in(_parse(root, path), folder, folder, path)


def last_with_tag(settings: Sequence[ConfigElement], tag: str) -> ConfigElement | None:
    """The last setting with a tag, which overrides the earlier ones."""
    for setting in reversed(settings):
        if setting.element.tag == tag:
            return setting
    return None


def collection(settings: Sequence[ConfigElement], parent: str, key: str) -> list[ConfigElement]:
    """The entries of a list that folders inherit, after each `<remove>` and `<clear>`.

    `parent` is the list's tag, and `key` the attribute by which `<remove>` names an entry.
    """
    entries: list[ConfigElement] = []
    for setting in settings:
        if setting.parent != parent:
            continue
        if setting.element.tag in ("add", "rule"):
            entries.append(setting)
        elif setting.element.tag == "remove":
            entries = [entry for entry in entries if entry.get(key) != setting.get(key)]
        elif setting.element.tag == "clear":
            entries = []
    return entries


def _parse(root: Path, path: str) -> ElementTree.Element:
    """The file's tree in lower-case names, with the files that it names in `configSource` pasted in."""
    text = decode_file(read_bytes(root / path, PAGE_LIMIT))
    top = ElementTree.Element("top")
    top.append(ElementTree.fromstring(text.strip()))
    for element in list(top.iter()):
        element.tag = element.tag.rpartition("}")[2].lower()
        element.attrib = {name.lower(): value for name, value in element.items()}
        if element.get("configsource") and element.tag in _TAGS_WITH_CONFIG_SOURCE:
            source = posixpath.join(posixpath.dirname(path), element.attrib["configsource"].replace("\\", "/"))
            [pasted] = _parse(root, source)
            element.attrib = pasted.attrib
            element[:] = list(pasted)
    return top


def _settings_in(parent: ElementTree.Element, folder: str, scope: str, file: str) -> Iterator[ConfigElement]:
    """Every element under `parent` as a setting. A rewrite rule stays whole, and a `<location>` only sets the scope."""
    for element in parent:
        if element.tag == "location":
            relative_path = element.get("path", "").lower().replace("\\", "/").strip("~/")
            location = posixpath.normpath(f"/{folder}{relative_path}")
            yield from _settings_in(element, folder, f"{location}/".lstrip("/"), file)
            continue
        attributes = "".join(f' {name}="{value}"' for name, value in element.items())
        place = f"<{element.tag}{attributes}>"
        if scope != folder:
            place += f" for {scope}"
        yield ConfigElement(folder, scope, parent.tag, element, Rule(file, place))
        if element.tag != "rule":
            yield from _settings_in(element, folder, scope, file)
