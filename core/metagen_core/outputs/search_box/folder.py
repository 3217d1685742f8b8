"""Writes `metagen/`: the search page, its scripts, and a folder of shards that is named after their content."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from ...derive.metadata import Derived
from ...errors import DocumentError
from ...language.function_words import primary
from ...model import Body
from ...site.folder import SEARCH_FOLDER, SEARCH_MANIFEST, is_search_folder
from ...site.survey import Site
from ...system.atomic import TEMPORARY_PREFIX, create, temporary_beside
from ...system.files import delete, write_own
from ...system.workers import Workers
from ..index import Record
from .postings import MOST_DOCUMENTS, weigh
from .shards import GROUP, Entry, document_files, term_files

FORMAT = 1
_BUILD = re.compile("[0-9a-f]{16}")
_SHOWN = ("url", "type", "lang", "title", "description")
_BATCH = 50 * GROUP


def write_search_box(
    site: Site, derived: Derived, records: Mapping[str, Record], workers: Workers, dry_run: bool
) -> bool:
    """Returns whether anything differed."""
    folder = site.root / SEARCH_FOLDER
    exists = os.path.lexists(folder)
    if exists and not is_search_folder(folder):
        raise DocumentError("something that metagen did not write is there already. Move it, or turn search_box off")
    if len(records) > MOST_DOCUMENTS:
        raise DocumentError(f"the search box takes at most {MOST_DOCUMENTS:,} documents")
    ordered = dict(sorted(records.items(), key=lambda item: primary(item[1]["lang"])))
    terms = term_files(weigh(site, derived, ordered), len(ordered))
    entries = [
        (number, {name: record[name] for name in _SHOWN}, site.documents[path].body if "text" in record else Body())
        for number, (path, record) in enumerate(ordered.items())
    ]
    build = _fingerprint(terms.files.values(), entries)
    languages = [[lang, len(list(group))] for lang, group in groupby(primary(r["lang"]) for r in ordered.values())]
    manifest = {"generator": "metagen", "version": FORMAT, "build": build, "documents": len(ordered)}
    manifest |= {"stems": terms.stem_shards, "words": terms.word_lists, "group": GROUP, "languages": languages}

    # A new folder appears whole. In one that is there, the manifest changes last and in one step.
    target = folder if exists else Path(temporary_beside(folder))
    staging, changed = Path(temporary_beside(folder)), not (folder / build).is_dir()
    try:
        if changed and not dry_run:
            staging.mkdir()
            _write_files(staging, terms.files.items())
            jobs = [(staging, entries[start : start + _BATCH]) for start in range(0, len(entries), _BATCH)]
            for _ in workers.shared(_write_documents, jobs):
                pass
            target.mkdir(exist_ok=True)
            staging.rename(target / build)
        for name, content in (_assets() | {SEARCH_MANIFEST: json.dumps(manifest).encode()}).items():
            changed |= write_own(site.root, f"{target.name}/{name}", [content], b"", dry_run)
        if not dry_run:
            target.rename(folder)
            _delete_builds(folder, but=build)
    finally:
        for leftover in {staging, target} - {folder}:
            delete(leftover)
    return changed


def delete_search_box(folder: Path) -> None:
    """The manifest goes last, since it marks the folder as ours. A file that someone else put there stays."""
    _delete_builds(folder, but="")
    for name in (*_assets(), SEARCH_MANIFEST):
        (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        folder.rmdir()


def _delete_builds(folder: Path, but: str) -> None:
    for entry in list(folder.iterdir()):
        if entry.name != but and (_BUILD.fullmatch(entry.name) or entry.name.startswith(TEMPORARY_PREFIX)):
            delete(entry)


def _assets() -> dict[str, bytes]:
    return {asset.name: asset.read_bytes() for asset in (files(__package__) / "assets").iterdir()}


def _fingerprint(term_files: Iterable[bytes], entries: Iterable[Entry]) -> str:
    digest = hashlib.sha1(b"%d" % FORMAT, usedforsecurity=False)
    for content in term_files:
        digest.update(content)
    for _, about, body in entries:
        digest.update(f"{about}{body.anchors}{body.text}".encode("utf-8", "replace") + body.kinds)
    return digest.hexdigest()[:16]


def _write_documents(job: tuple[Path, list[Entry]]) -> None:
    folder, entries = job
    _write_files(folder, document_files(entries))


def _write_files(folder: Path, contents: Iterable[tuple[str, bytes]]) -> None:
    for name, content in contents:
        create(f"{folder}/{name}", content)
