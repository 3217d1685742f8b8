"""What `robots.txt` bars to every crawler."""

import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import urlsplit

from ...system.reading import decode_file
from ..addresses import is_folder_index, url_of

FILE_NAME = "robots.txt"
_NOINDEX = re.compile(r"(?im)^([ \t]*)noindex[ \t]*:")
"""No standard has it, but pelican-seo writes it, and its meaning is plain."""
_WITHOUT_A_SLASH = re.compile(r"(?im)^([ \t]*disallow[ \t]*:[ \t]*)(?=\w)(?!https?:)")
"""It also leaves out the slash with which a path must open."""


def robots_text(root: Path) -> str:
    """The file's text. One that cannot be read bars nothing, as for a crawler."""
    try:
        return (
            "\n".join(decode_file((root / FILE_NAME).read_bytes()).splitlines()) if (root / FILE_NAME).is_file() else ""
        )
    except OSError:
        return ""


def barred_by_robots(text: str, paths: Collection[str], site_url: str) -> set[str]:
    """The paths that are barred, whether the rules are written for the server's root or for the site's own folder.

    `Disallow: /` is ignored as a bar on the whole site, unless `Allow` lines make it an allow-list.
    """
    if not text:
        return set()
    from protego import Protego

    text = _WITHOUT_A_SLASH.sub(r"\1/", _NOINDEX.sub(r"\1Disallow:", text))
    base = urlsplit(site_url).path or "/"
    whole_site = rf"(?im)^(\s*disallow\s*:)[ \t]*(?:/?\*?|{re.escape(base)}?\*?)[ \t]*(?:#.*)?$"
    written, particular = Protego.parse(text), Protego.parse(re.sub(whole_site, r"\1", text))
    barred = set()
    for start in {"/", base}:
        addresses = {path: _addresses(start, path) for path in paths}
        allowed = {path for path, urls in addresses.items() if any(written.can_fetch(url, "*") for url in urls)}
        for path, urls in addresses.items():
            if (allowed and path not in allowed) or not all(particular.can_fetch(url, "*") for url in urls):
                barred.add(path)
    return barred


def _addresses(start: str, path: str) -> list[str]:
    url = start + url_of(path)
    return [url, url[: url.rfind("/") + 1]] if is_folder_index(path) else [url]
