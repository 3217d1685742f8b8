"""The files whose hashes Angular's service worker checks. It stops caching the whole app if one differs."""

import json
import posixpath
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from ..system.reading import decode_file

_MANIFEST = "ngsw.json"


def pinned_digests(root: Path, files: Iterable[str]) -> dict[str, str]:
    """The SHA-1 that each pinned file must have, by path."""
    pinned = {}
    for path in files:
        if path == _MANIFEST or path.endswith(f"/{_MANIFEST}"):
            app_folder = path.removesuffix(_MANIFEST)
            try:
                manifest = json.loads(decode_file((root / path).read_bytes()))
                base = posixpath.dirname(manifest.get("index", "/")).rstrip("/") + "/"
                for url, digest in manifest["hashTable"].items():
                    path_in_app = unquote(url.removeprefix(base)).lstrip("/")
                    pinned[app_folder + path_in_app] = digest
            except (OSError, ValueError, LookupError, TypeError, AttributeError):  # Then it pins nothing for a browser.
                continue
    return pinned
