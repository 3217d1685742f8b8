"""Compares an audit with the JSON of an earlier one, so that only what is new counts."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import msgspec

from ..errors import UsageError, cause_of
from ..language.markup import split_keywords
from ..model import Finding
from ..system.reading import decode_file
from .results import Audit, ChangedValue, Comparison, Entry

_Key = tuple[str, str, str]
"""What a finding is known by: its document's address, its rule, and the missing file if it is about a link."""


class _EarlierFinding(msgspec.Struct):
    url: str
    rule: str
    message: str = ""
    target: str = ""

    @property
    def key(self) -> _Key:
        """Version 0.2.0 named a missing file only in the message."""
        return self.url, self.rule, self.target or (self.message if self.rule == "link-broken" else "")


class _EarlierPage(msgspec.Struct):
    path: str
    source: str = ""
    weak: bool = False
    url: str | None = None
    """It and the values are there for a public document, in an audit that is newer than 0.2.0."""
    title: str = ""
    description: str = ""
    keywords: list[str] = []


class Baseline(msgspec.Struct):
    """The part of an audit's JSON that a comparison needs."""

    version: int
    findings: list[_EarlierFinding]
    pages: list[_EarlierPage] = []
    known_findings: list[_EarlierFinding] = []


def read_baseline(file: Path) -> Baseline:
    """The baseline in a file, or a `UsageError` that says why it is none."""
    try:
        baseline = msgspec.json.decode(decode_file(file.read_bytes()), type=Baseline)
    except OSError as error:
        raise UsageError(f"--baseline {file}: {cause_of(error)}.") from None
    except msgspec.DecodeError as error:
        raise UsageError(f"--baseline {file} is not an audit's JSON: {error}. Make one with --format json.") from None
    if baseline.version != 1:
        raise UsageError(f"--baseline {file} has format version {baseline.version}. Make it again with this metagen.")
    return baseline


def compared(audit: Audit, baseline: Baseline) -> Audit:
    """The audit with only its new findings, and with the comparison."""
    earlier = {finding.key for finding in (*baseline.findings, *baseline.known_findings)}
    missing_files = {target for _, _, target in earlier}
    pages = _earlier_pages(audit, baseline)
    entries = []
    known = []
    still_there: set[_Key] = set()
    for entry in audit.entries:
        page = pages.get(entry.path)
        new = []
        for finding in entry.findings:
            keys = earlier.intersection(_keys_of(finding, entry, page))
            still_there |= keys
            # A new page has the site's menu, and with it the menu's broken links.
            is_the_menus = finding.in_menu and finding.target in missing_files
            if keys or is_the_menus or (finding.rule == "description-weak" and page and page.weak):
                known.append((entry, finding))
            else:
                new.append(finding)
        entries.append(_with_findings(entry, new))
    public = [page for page in baseline.pages if page.url is not None]
    changes = [change for entry in entries for change in _changes(entry, pages.get(entry.path))] if public else []
    still_missing = {finding.target for _, finding in known if finding.in_menu}
    mended = {key for key in earlier - still_there if key[2] not in still_missing}
    kept = {page.path for page in pages.values()}
    removed = sum(page.path not in kept for page in public)
    return replace(audit, entries=entries, comparison=Comparison(known, _count(mended), changes, removed))


def _count(keys: set[_Key]) -> int:
    """All the links to one missing file count as one."""
    return len({target or (url, rule) for url, rule, target in keys})


def _earlier_pages(audit: Audit, baseline: Baseline) -> dict[str, _EarlierPage]:
    """By each document's present path. One whose address has changed is found by its source."""
    by_path = {page.path: page for page in baseline.pages}
    by_source = {page.source: page for page in baseline.pages if page.source}
    found = {entry.path: by_path.get(entry.path) or by_source.get(entry.source) for entry in audit.entries}
    return {path: page for path, page in found.items() if page}


def _keys_of(finding: Finding, entry: Entry, earlier: _EarlierPage | None) -> Iterator[_Key]:
    url = earlier.url if earlier and earlier.url is not None else entry.url
    yield url, finding.rule, finding.target
    if finding.target:
        yield url, finding.rule, finding.message


def _with_findings(entry: Entry, findings: list[Finding]) -> Entry:
    only_known = {finding.rule for finding in entry.findings} - {finding.rule for finding in findings}
    return replace(
        entry,
        findings=findings,
        disqualifying=[finding for finding in entry.disqualifying if finding in findings],
        rules_after=[rule for rule in entry.rules_after if rule not in only_known],
    )


def _changes(entry: Entry, earlier: _EarlierPage | None) -> Iterator[ChangedValue]:
    before = {"title": "", "description": "", "keywords": ""}
    if earlier:
        before = {"title": earlier.title, "description": earlier.description, "keywords": ", ".join(earlier.keywords)}
    for field, text in entry.indexed_values.items():
        after = ", ".join(split_keywords(text)) if field == "keywords" else text
        if after != before[field]:
            yield ChangedValue(entry, field, before[field], after)
