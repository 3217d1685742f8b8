"""Reads the addresses that a site's sitemaps list."""

import gzip
import html
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..system.reading import PAGE_LIMIT, decode_file

_NAME = re.compile(r"(?:^|/)[^/]*sitemap[^/]*\.(?:xml|txt)(?:\.gz)?$", re.IGNORECASE)
_ADDRESS = re.compile(r"<(?:\w+:)?loc>\s*(?:<!\[CDATA\[)?([^<\]]+)|^(https?://\S+)\s*$", re.IGNORECASE | re.MULTILINE)


def sitemap_addresses(root: Path, paths: Iterable[str]) -> list[str]:
    addresses = []
    for path in filter(_NAME.search, paths):
        opener = gzip.open if path.lower().endswith(".gz") else open
        # A sitemap that cannot be read leads nowhere, for a crawler as for us.
        with suppress(OSError, EOFError, zlib.error), opener(root / path, "rb") as stream:
            found = _ADDRESS.findall(decode_file(stream.read(PAGE_LIMIT)))
            addresses += [html.unescape(tagged or bare).strip() for tagged, bare in found]
    return addresses
