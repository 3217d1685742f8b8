"""Compares an audit with the JSON of an earlier one, so that only what is new counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from ..errors import UsageError, cause_of
from ..language.markup import split_keywords
from ..model import Finding
from ..system.reading import decode_file
from .results import Audit, ChangedValue, Comparison, Entry

_FORMAT_VERSION = 1


class _Key(NamedTuple):
    """Identifies a finding from one audit to the next."""

    url: str
    rule: str
    target: str
    """The missing file, if the finding is about a link."""


class _EarlierFinding(msgspec.Struct):
    url: str
    rule: str
    message: str = ""
    target: str = ""

    @property
    def key(self) -> _Key:
        """The finding's identity. For a broken link, an audit by 0.2.0 names the missing file only in the message."""
        if self.rule == "link-broken" and not self.target:
            return _Key(self.url, self.rule, self.message)
        return _Key(self.url, self.rule, self.target)


class _EarlierPage(msgspec.Struct):
    path: str
    source: str = ""
    weak: bool = False
    url: str | None = None
    """Only a public document has an address and values, and only in an audit that is newer than 0.2.0."""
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
    """Reads an earlier audit's JSON. Raises a `UsageError` that says why a file cannot serve as a baseline."""
    try:
        baseline = msgspec.json.decode(decode_file(file.read_bytes()), type=Baseline)
    except OSError as error:
        raise UsageError(f"--baseline {file}: {cause_of(error)}.") from None
    except msgspec.DecodeError as error:
        raise UsageError(f"--baseline {file} is not an audit's JSON: {error}. Make one with --format json.") from None
    if baseline.version != _FORMAT_VERSION:
        raise UsageError(f"--baseline {file} has format version {baseline.version}. Make it again with this metagen.")
    return baseline


def compared(audit: Audit, baseline: Baseline) -> Audit:
    """Returns the audit with only its new findings, and with a `Comparison` that holds the rest."""
    earlier_keys = {finding.key for finding in (*baseline.findings, *baseline.known_findings)}
    missing_files = {key.target for key in earlier_keys}
    earlier_pages = _earlier_pages(audit, baseline)
    entries = []
    known = []
    remaining_keys: set[_Key] = set()
    for entry in audit.entries:
        earlier_page = earlier_pages.get(entry.path)
        new_findings = []
        for finding in entry.findings:
            matching_keys = earlier_keys.intersection(_keys_of(finding, entry, earlier_page))
            remaining_keys |= matching_keys
            if matching_keys or _is_implied(finding, earlier_page, missing_files):
                known.append((entry, finding))
            else:
                new_findings.append(finding)
        entries.append(_with_findings(entry, new_findings))
    comparison = Comparison(
        known=known,
        mended=_count_mended(earlier_keys - remaining_keys, known),
        changes=_changed_values(entries, baseline, earlier_pages),
        removed=_count_removed(baseline, earlier_pages),
    )
    return replace(audit, entries=entries, comparison=comparison)


def _earlier_pages(audit: Audit, baseline: Baseline) -> dict[str, _EarlierPage]:
    """Maps each document's present path to its page in the baseline. One that has moved is found by its source."""
    by_path = {page.path: page for page in baseline.pages}
    by_source = {page.source: page for page in baseline.pages if page.source}
    pages = {}
    for entry in audit.entries:
        page = by_path.get(entry.path) or by_source.get(entry.source)
        if page:
            pages[entry.path] = page
    return pages


def _keys_of(finding: Finding, entry: Entry, earlier_page: _EarlierPage | None) -> Iterator[_Key]:
    """Yields each key under which the baseline may hold a finding."""
    url = entry.url
    if earlier_page and earlier_page.url is not None:
        url = earlier_page.url
    yield _Key(url, finding.rule, finding.target)
    if finding.target:
        yield _Key(url, finding.rule, finding.message)  # As an audit by 0.2.0 has it.


def _is_implied(finding: Finding, earlier_page: _EarlierPage | None, missing_files: set[str]) -> bool:
    """Whether the baseline shows a finding to be old, without listing it for this document."""
    # A new page has the site's menu, and with it the menu's broken links.
    if finding.in_menu and finding.target in missing_files:
        return True
    was_weak = earlier_page is not None and earlier_page.weak
    return finding.rule == "description-weak" and was_weak


def _with_findings(entry: Entry, findings: list[Finding]) -> Entry:
    """Returns the entry with only these of its findings."""
    rules_before = {finding.rule for finding in entry.findings}
    dropped_rules = rules_before - {finding.rule for finding in findings}
    return replace(
        entry,
        findings=findings,
        disqualifying=[finding for finding in entry.disqualifying if finding in findings],
        rules_after=[rule for rule in entry.rules_after if rule not in dropped_rules],
    )


def _count_mended(vanished_keys: set[_Key], known: Sequence[tuple[Entry, Finding]]) -> int:
    """Counts the baseline's findings that are gone.

    All the links to one missing file count as one, and as none while a menu still leads there.
    """
    still_missing = {finding.target for _, finding in known if finding.in_menu}
    mended: set[str | _Key] = set()
    for key in vanished_keys:
        if key.target not in still_missing:
            mended.add(key.target or key)
    return len(mended)


def _count_removed(baseline: Baseline, earlier_pages: dict[str, _EarlierPage]) -> int:
    """Counts the baseline's public documents that are gone, or no longer public."""
    public_paths = [page.path for page in baseline.pages if page.url is not None]
    kept_paths = {page.path for page in earlier_pages.values()}
    return sum(path not in kept_paths for path in public_paths)


def _changed_values(
    entries: Sequence[Entry], baseline: Baseline, earlier_pages: dict[str, _EarlierPage]
) -> list[ChangedValue]:
    """Lists the values that differ from the baseline's. A baseline that records no values gives no changes."""
    if all(page.url is None for page in baseline.pages):
        return []
    changes: list[ChangedValue] = []
    for entry in entries:
        changes += _changes_of(entry, earlier_pages.get(entry.path))
    return changes


def _changes_of(entry: Entry, earlier: _EarlierPage | None) -> Iterator[ChangedValue]:
    before = {"title": "", "description": "", "keywords": ""}
    if earlier:
        before = {"title": earlier.title, "description": earlier.description, "keywords": ", ".join(earlier.keywords)}
    for field, text in entry.indexed_values.items():
        if field == "keywords":
            text = ", ".join(split_keywords(text))
        if text != before[field]:
            yield ChangedValue(entry, field, before[field], text)
