"""Reads the addresses that a site's sitemaps list."""

import gzip
import html
import re
import zlib
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from ...system.reading import PAGE_LIMIT, decode_file

_NAME = re.compile(r"sitemap[^/]*\.(?:xml|txt)(?:\.gz)?$", re.IGNORECASE)
_ADDRESS = re.compile(r"<(?:\w+:)?loc>\s*(?:<!\[CDATA\[)?([^<\]]+)|^(https?://\S+)\s*$", re.IGNORECASE | re.MULTILINE)
_IS_INDEX = re.compile(r"<(?:\w+:)?sitemapindex\b", re.IGNORECASE)
_ANNOUNCED = re.compile(r"^\s*sitemap\s*:\s*(\S+)", re.IGNORECASE | re.MULTILINE)
_MOST_PATH_SEGMENTS = 20


def sitemap_addresses(root: Path, files: Collection[str], robots: str) -> list[str]:
    """The addresses in each file that is named as a sitemap, that `robots.txt` announces, or that an index lists."""
    sitemaps = list(filter(_NAME.search, files))
    sitemaps += [_file_at(url, files) for url in _ANNOUNCED.findall(robots)]
    addresses = []
    seen = set()
    for path in sitemaps:  # The list grows by those that a sitemap index names.
        if not path or path in seen:
            continue
        seen.add(path)
        text = _text_of(root / path)
        listed = [html.unescape(tagged or bare).strip() for tagged, bare in _ADDRESS.findall(text)]
        if _IS_INDEX.search(text):
            sitemaps += [_file_at(url, files) for url in listed]
        else:
            addresses += listed
    return addresses


def _file_at(url: str, files: Collection[str]) -> str:
    """The file with whose path an address ends, or nothing. The site's own address may not be known yet."""
    segments = unquote(url.partition("?")[0]).split("/")[-_MOST_PATH_SEGMENTS:]
    for depth in range(len(segments)):
        ending = "/".join(segments[depth:])
        if ending in files:
            return ending
    return ""


def _text_of(file: Path) -> str:
    opener = gzip.open if file.suffix.lower() == ".gz" else open
    try:
        with opener(file, "rb") as stream:
            return decode_file(stream.read(PAGE_LIMIT))
    except (OSError, EOFError, zlib.error):  # A sitemap that cannot be read leads nowhere, for a crawler as for us.
        return ""
