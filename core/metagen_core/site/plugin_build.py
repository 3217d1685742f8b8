"""Knows a folder that a plugin has built. Without its host, metagen cannot tell a theme's values from an author's."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from ..model import Document
from ..system.reading import decode_file
from .addresses import Addresses
from .folder import Listing
from .own_files import recorded_fields


class PluginBuild(NamedTuple):
    """What the plugin's index, or its stamp, says of the folder."""

    plugin: str
    indexed: frozenset[str] | None
    """The paths in the plugin's index, if it wrote one."""

    def left_alone(self, documents: Mapping[str, Document]) -> list[str]:
        """The documents that the plugin neither tagged nor indexed, such as a hidden article or a theme's own page."""
        untagged = (one for one in documents.values() if not one.head.generated)
        if self.indexed is not None:
            return [one.path for one in untagged if one.path not in self.indexed]
        return [one.path for one in untagged if one.is_page and not one.head.value("keywords")]


def plugin_build(root: Path, listing: Listing, addresses: Addresses) -> PluginBuild | None:
    """The plugin whose output stands where it wrote it, if there is one."""
    for path, recorded in listing.own_files.items():
        if recorded == path and (plugin := recorded_fields(root / path).get("plugin")):
            try:
                records = json.loads(decode_file((root / path).read_bytes()))["documents"]
                urls = [unquote(record["url"], errors="surrogateescape") for record in records]
            except (ValueError, KeyError, TypeError):
                return PluginBuild(plugin, None)
            return PluginBuild(plugin, frozenset(addresses.locate(url.rstrip("/")).path for url in urls))
    return None
