"""The audit as annotations for GitHub Actions, which shows each on its source file in a pull request."""

import os
import posixpath
from collections.abc import Iterator
from pathlib import Path

from ..system.reading import decode_file
from ..system.terminal import harmless
from .results import Audit, ChangedValue, Entry
from .summaries import Listed, changes_by_document, comparison_in_words, failing_findings, findings_in, score_in_words

_IN_A_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_A_PROPERTY = _IN_A_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_LONGEST_VALUE = 500


def as_annotations(audit: Audit) -> Iterator[str]:
    """An error for each finding that fails the gate, a warning for any other, and a notice for changed values."""
    failing = failing_findings(audit)
    for one in sorted(findings_in(audit.entries), key=lambda one: one.finding not in failing):
        message = one.message if len(one.entries) == 1 else f"{one.message}\n{one.places}"
        file = _file_of(audit, one.entries[0])
        level = "error" if one.finding in failing else "warning"
        yield _command(level, message, file=_in_the_repository(file), line=_line_of(one, file), title=one.finding.rule)
    for changes in changes_by_document(audit):
        message = "\n".join(map(_in_words, changes))
        file = _file_of(audit, changes[0].entry)
        yield _command("notice", message, file=_in_the_repository(file), line="1", title="Changed values")
    yield f"{score_in_words(audit)}. {comparison_in_words(audit)}".strip()


def _command(level: str, message: str, **properties: str) -> str:
    written = ",".join(f"{name}={harmless(text).translate(_IN_A_PROPERTY)}" for name, text in properties.items())
    return f"::{level} {written}::{harmless(message).translate(_IN_A_MESSAGE)}"


def _in_words(change: ChangedValue) -> str:
    before = f"\n  before: {change.before[:_LONGEST_VALUE]}" if change.before else ""
    return f"{change.field}: {change.after[:_LONGEST_VALUE]}{before}"


def _file_of(audit: Audit, entry: Entry) -> Path:
    return audit.sources / entry.source if audit.sources and entry.source else audit.root / entry.path


def _in_the_repository(file: Path) -> str:
    """A step may run in any folder of the checkout."""
    checkout = Path(os.environ.get("GITHUB_WORKSPACE", "."))
    return Path(os.path.relpath(file.parent.resolve() / file.name, checkout.resolve())).as_posix()


def _line_of(one: Listed, file: Path) -> str:
    """For a broken link, the first line that names its target. Otherwise the first of the file."""
    name = posixpath.splitext(posixpath.basename(one.finding.target))[0]
    if not name or not file.is_file():
        return "1"
    lines = enumerate(decode_file(file.read_bytes()).split("\n"), 1)
    return next((str(number) for number, line in lines if name in line), "1")
