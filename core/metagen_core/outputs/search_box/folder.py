"""Writes `metagen/`: the search page, its scripts, and a folder of shards that is named after their content."""

import hashlib
import json
import os
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, cast

from ...errors import DocumentError
from ...model import Body
from ...site.copies import copies_among, usual_language
from ...site.own_files import SEARCH_MANIFEST, signature
from ...system import twins
from ...system.atomic import TEMPORARY_PREFIX, create, temporary_beside
from ...system.files import delete, is_real_folder
from ...system.permissions import Grant
from ...system.reading import decode_file
from ..output import OutputContext, Written
from ..records import Record
from .batches import Counting
from .neighbours import neighbour_files, shard_bits
from .parts import GROUP, Entry, document_files
from .postings import weigh
from .scripts import FIXED_FILES, as_shipped, fixed_files
from .sets import set_files
from .shards import term_files
from .synonyms import synonyms_of, with_synonyms_listed

FORMAT = 3
_BUILD = re.compile("[0-9a-f]{16}")
_BATCH = 100 * GROUP
_EDITABLE = {"index.html": "0733730b", "page.css": "1f74f05d", "box.css": "d09e1b32"}
"""The files that a user may make their own, each with its checksum in 0.1.0, whose manifest records none."""
_EARLIER_MODULES = "box copies elements engine excerpt phrases query rank shards surroundings terms words".split()  # noqa: SIM905


def write_folder(context: OutputContext, path: str) -> Written:
    """Brings the folder up to date."""
    site, publisher = context.site, context.publisher
    folder = site.root / path
    if os.path.lexists(folder) and path not in site.listing.own_files and not _holds_only_edits(folder):
        raise DocumentError("something that metagen did not write is there already. Move it, or turn search_box off")
    groups = copies_among(site, context.records)
    records = {document: context.records[document] for group in groups for document in group}
    vocabulary, postings, neighbours = weigh(site, context.derived, records, cast(Counting, context.begun))
    vocabulary = with_synonyms_listed(vocabulary, site.config.synonyms, usual_language(site))
    terms = term_files(vocabulary, postings, synonyms_of(site, records))
    del vocabulary, postings
    files = terms.files | set_files(site, records, groups)
    entries = [
        (number, _shown(record), site.documents[document].body if "text" in record else Body())
        for number, (document, record) in enumerate(records.items())
    ]
    build = _fingerprint(files.values(), entries)
    scripts = fixed_files(usual_language(site), {record["lang"] for record in records.values()})
    manifest = {
        **signature(path),
        "version": FORMAT,
        "build": build,
        "documents": len(records),
        "editable": " ".join(_checksum(scripts[name]) for name in _EDITABLE),
        "shards": [terms.stem_shards, terms.word_lists, shard_bits(neighbours), GROUP],
    }
    edited = _edited(folder)
    earlier_modules = _earlier_modules(folder)
    contents = {name: content for name, content in scripts.items() if name not in edited}
    contents[SEARCH_MANIFEST] = json.dumps(manifest).encode()

    # A new folder appears whole. In one that is there, the manifest changes last and in one step.
    target = folder if folder.exists() else Path(temporary_beside(folder))
    changed = not (folder / build).is_dir()
    try:
        if changed and not publisher.write_mode.dry_run:
            shards = chain(files.items(), neighbour_files(neighbours, len(records)))
            _write_shards(context, target / build, shards, entries)
        for name, content in contents.items():
            changed |= publisher.overwrite(f"{target.name}/{name}", [content])
        if not publisher.write_mode.dry_run:
            target.rename(folder)
            _delete_builds(folder, but=build)
            _delete_files(folder, earlier_modules)
            _keep_readers(folder, build, publisher.grant)
    finally:
        if target != folder:
            delete(target)
    return Written(changed)


def _shown(record: Record) -> dict[str, Any]:
    """What a hit shows."""
    shown = {name: record.get(name) for name in ("url", "type", "lang", "title", "description")}
    dated = {name: record.get(name) for name in ("date", "date_precision") if name in record}
    return shown | dated | {"section": record.get("section", ""), "tags": record.get("tags", [])}


def _write_shards(
    context: OutputContext, build: Path, shards: Iterable[tuple[str, bytes]], entries: list[Entry]
) -> None:
    grant, staging = context.publisher.grant, Path(temporary_beside(build.parent))
    try:
        context.publisher.make_folder(staging)
        jobs = [(staging, entries[start : start + _BATCH], grant) for start in range(0, len(entries), _BATCH)]
        written = context.run.workers.shared(_write_documents, jobs)  # The helpers begin at once.
        _write_files(staging, shards, grant)
        list(written)
        context.publisher.make_folder(build.parent)
        staging.rename(build)
    finally:
        delete(staging)


def _write_documents(job: tuple[Path, list[Entry], Grant]) -> None:
    folder, entries, grant = job
    _write_files(folder, document_files(entries), grant)


def _write_files(folder: Path, contents: Iterable[tuple[str, bytes]], grant: Grant) -> None:
    for name, content in contents:
        create(f"{folder}/{name}", content, grant.first_mode)
        grant.give(f"{folder}/{name}")


def _keep_readers(folder: Path, build: str, grant: Grant) -> None:
    """Follows a change of the home page's permissions. The shards' folder shows whether the shards need it."""
    grant.give(folder)
    if grant.give(folder / build):
        for shard in (folder / build).iterdir():
            grant.give(shard)


def delete_folder(folder: Path) -> None:
    """The manifest goes last, since it marks the folder as ours. What someone else has added or edited stays."""
    edited = _edited(folder)
    _delete_builds(folder, but="")
    _delete_files(folder, _earlier_modules(folder))
    _delete_files(folder, [name for name in (*FIXED_FILES, SEARCH_MANIFEST) if name not in edited])
    with suppress(OSError):
        folder.rmdir()


def _delete_files(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        for file in (*twins.twins_of(folder / name), folder / name):
            file.unlink(missing_ok=True)


def _earlier_modules(folder: Path) -> list[str]:
    """The modules that the script consisted of, if 0.1.0 or 0.2.0 wrote the folder. Otherwise such names are free."""
    is_earlier = _manifest_in(folder).get("version") in (1, 2)
    return [f"{name}.js" for name in _EARLIER_MODULES if is_earlier]


def _manifest_in(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(decode_file((folder / SEARCH_MANIFEST).read_bytes())))
    except (OSError, ValueError, TypeError):
        return {}


def _delete_builds(folder: Path, but: str) -> None:
    for entry in list(folder.iterdir()):
        if entry.name != but and (_BUILD.fullmatch(entry.name) or entry.name.startswith(TEMPORARY_PREFIX)):
            delete(entry)


def _edited(folder: Path) -> set[str]:
    """The editable files that differ from what this version, 0.1.0 and the last run would have written."""
    recorded = str(_manifest_in(folder).get("editable", "")).split()
    return {
        name
        for name, released in _EDITABLE.items()
        if (folder / name).is_file()
        and _checksum((folder / name).read_bytes()) not in (_checksum(as_shipped(name)), released, *recorded)
    }


def _holds_only_edits(folder: Path) -> bool:
    """Whether it is what stayed of our folder when the search box was turned off."""
    if not is_real_folder(folder) or not {entry.name for entry in folder.iterdir()} <= _EDITABLE.keys():
        return False
    return not (folder / "index.html").exists() or b"metagen-search" in (folder / "index.html").read_bytes()


def _checksum(content: bytes) -> str:
    """Of the words, since a checkout on Windows changes the line ends."""
    return f"{zlib.crc32(b' '.join(content.split())):08x}"


def _fingerprint(term_files: Iterable[bytes], entries: Iterable[Entry]) -> str:
    digest = hashlib.sha1(b"%d" % FORMAT, usedforsecurity=False)
    for content in term_files:
        digest.update(content)
    for _, about, body in entries:
        digest.update(f"{about}{body.anchors}{body.text}".encode("utf-8", "replace") + body.kinds)
    return digest.hexdigest()[:16]
