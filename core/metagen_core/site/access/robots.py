"""What `robots.txt` bars to every crawler."""

import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import urlsplit

from ...system.reading import decode_file
from ..addresses import is_folder_index, url_of

FILE_NAME = "robots.txt"
_NOINDEX = re.compile(r"(?im)^([ \t]*)noindex[ \t]*:")
"""A `Noindex:` line. No standard has it, but pelican-seo writes it, and its meaning is plain."""
_WITHOUT_A_SLASH = re.compile(r"(?im)^([ \t]*disallow[ \t]*:[ \t]*)(?=\w)(?!https?:)")
"""A `Disallow:` line whose path lacks its opening slash, as pelican-seo writes it."""


def robots_text(root: Path) -> str:
    """The text of the site's `robots.txt`. A file that cannot be read bars nothing, as for a crawler."""
    file = root / FILE_NAME
    try:
        if not file.is_file():
            return ""
        return "\n".join(decode_file(file.read_bytes()).splitlines())
    except OSError:
        return ""


def barred_by_robots(text: str, paths: Collection[str], site_url: str) -> set[str]:
    """The paths that are barred, whether the rules are written for the server's root or for the site's own folder.

    `Disallow: /` is ignored as a bar on the whole site, unless `Allow` lines make it an allow-list.
    """
    if not text:
        return set()
    from protego import Protego

    text = _NOINDEX.sub(r"\1Disallow:", text)
    text = _WITHOUT_A_SLASH.sub(r"\1/", text)
    base = urlsplit(site_url).path or "/"
    whole_site = rf"(?im)^(\s*disallow\s*:)[ \t]*(?:/?\*?|{re.escape(base)}?\*?)[ \t]*(?:#.*)?$"
    all_rules = Protego.parse(text)
    narrow_rules = Protego.parse(re.sub(whole_site, r"\1", text))
    barred = set()
    for start in {"/", base}:
        addresses = {path: _addresses(start, path) for path in paths}
        allowed = set()
        for path, urls in addresses.items():
            if any(all_rules.can_fetch(url, "*") for url in urls):
                allowed.add(path)
        for path, urls in addresses.items():
            is_off_the_allow_list = bool(allowed) and path not in allowed
            if is_off_the_allow_list or not all(narrow_rules.can_fetch(url, "*") for url in urls):
                barred.add(path)
    return barred


def _addresses(start: str, path: str) -> list[str]:
    """The addresses of a file under `start`. An index page also has that of its folder."""
    url = start + url_of(path)
    if is_folder_index(path):
        return [url, url[: url.rfind("/") + 1]]
    return [url]
