"""Writes `metagen/`: the search page, its scripts, and a folder of shards that is named after their content."""

import hashlib
import json
import os
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, cast

from ...errors import DocumentError
from ...model import Body
from ...site.copies import copies_among, usual_language
from ...site.own_files import SEARCH_MANIFEST, signature
from ...site.site import Site
from ...system import twins
from ...system.arrays import Array
from ...system.atomic import TEMPORARY_PREFIX, create, temporary_beside
from ...system.files import delete, is_real_folder
from ...system.permissions import Grant
from ...system.reading import decode_file
from ...system.workers import in_batches
from ..output import OutputContext, Written
from ..records import Record
from .batches import Counting
from .neighbours import neighbour_files, shard_bits
from .parts import GROUP, Entry, document_files
from .postings import weigh
from .scripts import FIXED_FILES, as_shipped, fixed_files
from .sets import set_files
from .shards import TermFiles, term_files
from .synonyms import synonyms_of, with_synonyms_listed

FORMAT = 3
_BUILD_NAME_LENGTH = 16
_BUILD_NAME = re.compile(f"[0-9a-f]{{{_BUILD_NAME_LENGTH}}}")
"""A build is a folder of shards. Its name is a hash of their content."""
_DOCUMENTS_PER_JOB = 100 * GROUP
_EDITABLE = {"index.html": "0733730b", "page.css": "1f74f05d", "box.css": "d09e1b32"}
"""The files that a user may make their own, each with its checksum in 0.1.0, whose manifest records none."""
_EARLIER_MODULES = "box copies elements engine excerpt phrases query rank shards surroundings terms words".split()  # noqa: SIM905
_FORMATS_WITH_MODULES = (1, 2)


def write_folder(context: OutputContext, path: str) -> Written:
    """Brings the search folder up to date."""
    site = context.site
    folder = site.root / path
    if os.path.lexists(folder) and path not in site.listing.own_files and not _holds_only_edits(folder):
        raise DocumentError("something that metagen did not write is there already. Move it, or turn search_box off")
    groups = copies_among(site, context.records)
    records = {document: context.records[document] for document in chain.from_iterable(groups)}
    terms, neighbours = _terms_and_neighbours(context, records)
    files = terms.files | set_files(site, records, groups)
    entries = _entries(site, records)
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
    contents = {name: content for name, content in scripts.items() if name not in edited}
    contents[SEARCH_MANIFEST] = json.dumps(manifest).encode()
    shards = chain(files.items(), neighbour_files(neighbours, len(records)))
    return Written(_publish(context, folder, build, shards, entries, contents))


def _terms_and_neighbours(context: OutputContext, records: Mapping[str, Record]) -> tuple[TermFiles, Array]:
    """Returns the files of stems and word lists, and the array of adjacent words that `weigh` gives."""
    site = context.site
    vocabulary, postings, neighbours = weigh(site, context.derived, records, cast(Counting, context.begun))
    vocabulary = with_synonyms_listed(vocabulary, site.config.synonyms, usual_language(site))
    return term_files(vocabulary, postings, synonyms_of(site, records)), neighbours


def _entries(site: Site, records: Mapping[str, Record]) -> list[Entry]:
    """Numbers the documents, and gives each its text unless the index leaves that out."""
    entries = []
    for number, (path, record) in enumerate(records.items()):
        body = site.documents[path].body if "text" in record else Body()
        entries.append((number, _shown(record), body))
    return entries


def _publish(
    context: OutputContext,
    folder: Path,
    build: str,
    shards: Iterable[tuple[str, bytes]],
    entries: list[Entry],
    contents: Mapping[str, bytes],
) -> bool:
    """Writes the build if it is new and then `contents`, and deletes what is outdated. Returns whether any differed."""
    publisher = context.publisher
    earlier_modules = _earlier_modules(folder)

    # A new folder appears whole. In one that is there, the manifest changes last and in one step.
    target = folder if folder.exists() else Path(temporary_beside(folder))
    changed = not (folder / build).is_dir()
    try:
        if changed and not publisher.write_mode.dry_run:
            _write_shards(context, target / build, shards, entries)
        for name, content in contents.items():
            changed |= publisher.overwrite(f"{target.name}/{name}", [content])
        if not publisher.write_mode.dry_run:
            target.rename(folder)
            _delete_builds(folder, but=build)
            _delete_files(folder, earlier_modules)
            _update_permissions(folder, build, publisher.grant)
    finally:
        if target != folder:
            delete(target)
    return changed


def _shown(record: Record) -> dict[str, Any]:
    """Returns the fields of a record that a search hit shows."""
    shown = {name: record.get(name) for name in ("url", "type", "lang", "title", "description")}
    dated = {name: record.get(name) for name in ("date", "date_precision") if name in record}
    return shown | dated | {"section": record.get("section", ""), "tags": record.get("tags", [])}


def _write_shards(
    context: OutputContext, build: Path, shards: Iterable[tuple[str, bytes]], entries: list[Entry]
) -> None:
    """Writes all the files of a build into a temporary folder, and then renames that to `build`."""
    grant = context.publisher.grant
    staging = Path(temporary_beside(build.parent))
    try:
        context.publisher.make_folder(staging)
        jobs = [(staging, batch, grant) for batch in in_batches(entries, _DOCUMENTS_PER_JOB)]
        written = context.run.workers.shared(_write_documents, jobs)  # The workers begin at once.
        _write_files(staging, shards, grant)
        list(written)  # Waits for the workers.
        context.publisher.make_folder(build.parent)
        staging.rename(build)
    finally:
        delete(staging)


def _write_documents(job: tuple[Path, Sequence[Entry], Grant]) -> None:
    folder, entries, grant = job
    _write_files(folder, document_files(entries), grant)


def _write_files(folder: Path, contents: Iterable[tuple[str, bytes]], grant: Grant) -> None:
    for name, content in contents:
        create(f"{folder}/{name}", content, grant.first_mode)
        grant.give(f"{folder}/{name}")


def _update_permissions(folder: Path, build: str, grant: Grant) -> None:
    """Follows a change of the home page's permissions. The shards are visited only if their folder had to change."""
    grant.give(folder)
    if grant.give(folder / build):
        for shard in (folder / build).iterdir():
            grant.give(shard)


def delete_folder(folder: Path) -> None:
    """Deletes our files from the search folder, but not those that someone has added or edited.

    The manifest goes last, since it marks the folder as ours.
    """
    edited = _edited(folder)
    _delete_builds(folder, but="")
    _delete_files(folder, _earlier_modules(folder))
    _delete_files(folder, [name for name in (*FIXED_FILES, SEARCH_MANIFEST) if name not in edited])
    with suppress(OSError):
        folder.rmdir()


def _delete_files(folder: Path, names: Iterable[str]) -> None:
    """Deletes files of the folder, and their compressed copies."""
    for name in names:
        for file in (*twins.twins_of(folder / name), folder / name):
            file.unlink(missing_ok=True)


def _earlier_modules(folder: Path) -> list[str]:
    """Lists the script's separate modules, if 0.1.0 or 0.2.0 wrote the folder. Otherwise such files are not ours."""
    if _manifest_in(folder).get("version") not in _FORMATS_WITH_MODULES:
        return []
    return [f"{name}.js" for name in _EARLIER_MODULES]


def _manifest_in(folder: Path) -> dict[str, Any]:
    """Reads the folder's manifest. One that is missing or damaged counts as empty."""
    try:
        return dict(json.loads(decode_file((folder / SEARCH_MANIFEST).read_bytes())))
    except (OSError, ValueError, TypeError):
        return {}


def _delete_builds(folder: Path, but: str) -> None:
    """Deletes every build except the one named `but`, and the temporary files that an interrupted run has left."""
    for entry in list(folder.iterdir()):
        is_ours = _BUILD_NAME.fullmatch(entry.name) or entry.name.startswith(TEMPORARY_PREFIX)
        if is_ours and entry.name != but:
            delete(entry)


def _edited(folder: Path) -> set[str]:
    """Returns the editable files that differ from what this version, 0.1.0 and the last run would have written."""
    recorded = str(_manifest_in(folder).get("editable", "")).split()
    edited = set()
    for name, released_checksum in _EDITABLE.items():
        file = folder / name
        if not file.is_file():
            continue
        our_checksums = (_checksum(as_shipped(name)), released_checksum, *recorded)
        if _checksum(file.read_bytes()) not in our_checksums:
            edited.add(name)
    return edited


def _holds_only_edits(folder: Path) -> bool:
    """Returns whether a folder holds only the edited files that stayed when the search box was turned off."""
    if not is_real_folder(folder):
        return False
    if any(entry.name not in _EDITABLE for entry in folder.iterdir()):
        return False
    page = folder / "index.html"
    return not page.exists() or b"metagen-search" in page.read_bytes()


def _checksum(content: bytes) -> str:
    """Returns a checksum that ignores changes of white space, since a checkout on Windows changes the line ends."""
    return f"{zlib.crc32(b' '.join(content.split())):08x}"


def _fingerprint(term_files: Iterable[bytes], entries: Iterable[Entry]) -> str:
    """Returns the name of a build: a hash of its terms and documents."""
    digest = hashlib.sha1(b"%d" % FORMAT, usedforsecurity=False)
    for content in term_files:
        digest.update(content)
    for _, about, body in entries:
        digest.update(f"{about}{body.anchors}{body.text}".encode("utf-8", "replace") + body.kinds)
    return digest.hexdigest()[:_BUILD_NAME_LENGTH]
