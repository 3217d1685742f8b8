"""The one plan of what a run writes. Making it touches no file.

Writing, `--dry-run`, the summary, the gate and the audit's "after apply" all read it.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..derive.metadata import Derived
from ..formats.table import format_named, format_of
from ..model import TITLE, Change, Document, Head, ReadOnlyReason, Tag
from ..outputs import sidecar
from ..outputs.output import Output
from ..outputs.table import OUTPUTS, unwanted_outputs
from ..site.site import Site
from ..system.files import READ_ONLY, WriteMode

_NO_PLACE_FOR_TAGS = (ReadOnlyReason.NO_HEAD, ReadOnlyReason.INCLUDED_HEAD)
"""A page that is read-only for these reasons gets no tags. Its earlier ones would go stale, so they are removed."""


class Rewrite(NamedTuple):
    """One document to bring up to date. With no changes, our earlier values are only taken out."""

    path: str
    digest: str
    head: Head
    changes: list[Change]


@dataclass(frozen=True)
class Plan:
    """What a run will write and delete, by path."""

    rewrites: Mapping[str, Rewrite]
    sidecars: Mapping[str, list[Change]]
    """For a page whose tags go beside it: what pasting them in would change."""
    blocked: Mapping[str, str]
    """Why a document that needs changes cannot get them."""
    outputs: Mapping[str, Output]
    deletions: list[str]
    strays: list[str]
    """Files of metagen's that this run did not put where they are. They are left alone."""

    def head_after(self, document: Document) -> Head:
        """A document's tags once the plan is carried out."""
        if document.path in self.sidecars:
            return _head_with(document, self.sidecars[document.path])
        if document.path in self.rewrites:
            return _head_with(document, self.rewrites[document.path].changes)
        return document.head

    def without(self, unwritten: Collection[str]) -> Plan:
        """The part of the plan that was carried out, given the files that could not be written."""
        rewrites = {path: rewrite for path, rewrite in self.rewrites.items() if path not in unwritten}
        sidecars = {path: changes for path, changes in self.sidecars.items() if path + sidecar.SUFFIX not in unwritten}
        return replace(self, rewrites=rewrites, sidecars=sidecars)


NO_PLAN = Plan({}, {}, {}, {}, [], [])


def make_plan(site: Site, derived: Derived, write_mode: WriteMode) -> Plan:
    """Decides which documents to rewrite, which outputs to write, and which files to delete."""
    config = site.config
    outputs = _wanted_outputs(site)
    rewrites = {}
    sidecars = {}
    blocked = {}
    for path, document in site.documents.items():
        format = format_named(document.type)
        if not format.writer:
            continue
        changes = format.writer.changes(document, derived.metadata[path].published, site.facts(path))
        if path + sidecar.SUFFIX in outputs:
            sidecars[path] = changes
            continue
        if format.mode(config) != "tag":
            continue
        if document.read_only:
            if document.read_only in _NO_PLACE_FOR_TAGS and document.head.generated:
                rewrites[path] = Rewrite(path, document.digest, document.head, [])
        elif changes or document.head.generated:
            is_protected = write_mode.irreplaceable and path in site.listing.read_only
            if is_protected and not _is_up_to_date(document.head, changes):
                blocked[path] = READ_ONLY
            else:
                rewrites[path] = Rewrite(path, document.digest, document.head, changes)
    rewrites |= _clearing_rewrites(site)
    deletions, strays = unwanted_outputs(site.listing, config, outputs)
    if site.host:
        strays = [path for path in strays if not path.startswith(site.host.subsites)]
    return Plan(rewrites, sidecars, blocked, outputs, deletions, strays)


def _wanted_outputs(site: Site) -> dict[str, Output]:
    """Returns the outputs that the settings ask for, by path."""
    outputs = {}
    for output in OUTPUTS:
        for path in output.paths(site):
            outputs[path] = output
    return outputs


def _clearing_rewrites(site: Site) -> dict[str, Rewrite]:
    """Returns the rewrites that take earlier values out of the documents that are now left out."""
    rewrites = {}
    for path, digest in site.to_clear.items():
        format = format_of(path)
        if format and format.mode(site.config) == "tag":
            rewrites[path] = Rewrite(path, digest, Head(), [])
    return rewrites


def _is_up_to_date(head: Head, changes: list[Change]) -> bool:
    """Whether the head already has every generated value among the changes."""
    return all(head.generated.get(change.name.lower()) == change.text for change in changes if change.marked)


def _head_with(document: Document, changes: list[Change]) -> Head:
    """Returns the head as a later run will read it after the changes: the author's tags, and our values beside them."""
    tags = list(document.head.tags)
    generated = {}
    for change in changes:
        name = change.name.lower()
        if change.marked:
            generated[name] = change.text
            continue
        if document.is_page:
            tags = [tag for tag in tags if tag.name != name or (tag.start, tag.end) != change.replaces]
        else:  # A PDF's property has no span, and replaces all that the file has under its name.
            tags = [tag for tag in tags if tag.name != name]
        if not change.text:
            continue
        if name == TITLE:  # Of several titles the first counts, but of several meta tags the last.
            tags.insert(0, Tag(name, change.text))
        else:
            tags.append(Tag(name, change.text))
    return replace(document.head, tags=tuple(tags), generated=generated)
