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
"""Such a page gets no tags. Those that it got earlier are taken off, since they would go stale."""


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
    """Files of ours that are left as they are."""

    def head_after(self, document: Document) -> Head:
        """A document's tags once the plan is carried out."""
        if document.path in self.sidecars:
            return _changed(document, self.sidecars[document.path])
        if document.path in self.rewrites:
            return _changed(document, self.rewrites[document.path].changes)
        return document.head

    def without(self, unwritten: Collection[str]) -> Plan:
        """The part of the plan that was carried out, given the files that could not be written."""
        rewrites = {path: rewrite for path, rewrite in self.rewrites.items() if path not in unwritten}
        sidecars = {path: changes for path, changes in self.sidecars.items() if path + sidecar.SUFFIX not in unwritten}
        return replace(self, rewrites=rewrites, sidecars=sidecars)


NO_PLAN = Plan({}, {}, {}, {}, [], [])


def make_plan(site: Site, derived: Derived, write_mode: WriteMode) -> Plan:
    """What to write."""
    config, rewrites, sidecars, blocked = site.config, {}, {}, {}
    outputs = {path: output for output in OUTPUTS for path in output.paths(site)}
    for path, document in site.documents.items():
        format = format_named(document.type)
        if not format.writer:
            continue
        changes = format.writer.changes(document, derived.metadata[path].published, site.facts(path))
        if path + sidecar.SUFFIX in outputs:
            sidecars[path] = changes
        elif format.mode(config) == "tag" and not document.read_only and (changes or document.head.generated):
            rewrites[path] = Rewrite(path, document.digest, document.head, changes)
            if (
                write_mode.irreplaceable
                and path in site.listing.read_only
                and not _is_up_to_date(document.head, changes)
            ):
                blocked[path] = READ_ONLY
                del rewrites[path]
        elif format.mode(config) == "tag" and document.read_only in _NO_PLACE_FOR_TAGS and document.head.generated:
            rewrites[path] = Rewrite(path, document.digest, document.head, [])
    for path, digest in site.to_clear.items():
        if (cleared := format_of(path)) and cleared.mode(config) == "tag":
            rewrites[path] = Rewrite(path, digest, Head(), [])
    deletions, strays = unwanted_outputs(site.listing, config, outputs)
    subsites = site.host.subsites if site.host else ()
    return Plan(
        rewrites, sidecars, blocked, outputs, deletions, [path for path in strays if not path.startswith(subsites)]
    )


def _is_up_to_date(head: Head, changes: list[Change]) -> bool:
    return all(head.generated.get(change.name.lower()) == change.text for change in changes if change.marked)


def _changed(document: Document, changes: list[Change]) -> Head:
    """The head as a later run will read it: the author's tags, and our values beside them."""
    tags, generated = list(document.head.tags), {}
    for change in changes:
        name = change.name.lower()
        if change.marked:
            generated[name] = change.text
            continue
        # A PDF's property has no span, and replaces all that the file has under its name.
        tags = [
            tag for tag in tags if tag.name != name or (document.is_page and (tag.start, tag.end) != change.replaces)
        ]
        if change.text:
            tags.insert(0 if name == TITLE else len(tags), Tag(name, change.text))
    return replace(document.head, tags=tuple(tags), generated=generated)
