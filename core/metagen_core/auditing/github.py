"""The audit as annotations for GitHub Actions, which shows each on its source file in a pull request."""

import os
import posixpath
from collections.abc import Iterator
from pathlib import Path

from ..system.reading import decode_file
from ..system.terminal import harmless
from .results import Audit, ChangedValue, Entry
from .summaries import Listed, changes_by_document, failing_first, headline

_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})
_LONGEST_VALUE = 500


def as_annotations(audit: Audit) -> Iterator[str]:
    """Yields an error for each finding that fails the gate, a warning for any other, and notices of changed values."""
    for item, fails in failing_first(audit):
        level = "error" if fails else "warning"
        message = item.message
        if len(item.entries) > 1:
            message += f"\n{item.places}"
        file = _file_of(audit, item.entries[0])
        yield _annotation(level, item.finding.rule, message, file, _line_of(item, file))
    for changes in changes_by_document(audit):
        message = "\n".join(map(_change_in_words, changes))
        file = _file_of(audit, changes[0].entry)
        yield _annotation("notice", "Changed values", message, file, line=1)
    yield headline(audit)


def _annotation(level: str, title: str, message: str, file: Path, line: int) -> str:
    """Returns the workflow command that makes GitHub show a message on a line of a file."""
    properties = f"file={_escaped_property(_path_in_repository(file))},line={line},title={_escaped_property(title)}"
    return f"::{level} {properties}::{harmless(message).translate(_MESSAGE_ESCAPES)}"


def _escaped_property(text: str) -> str:
    return harmless(text).translate(_PROPERTY_ESCAPES)


def _change_in_words(change: ChangedValue) -> str:
    text = f"{change.field}: {change.after[:_LONGEST_VALUE]}"
    if change.before:
        text += f"\n  before: {change.before[:_LONGEST_VALUE]}"
    return text


def _file_of(audit: Audit, entry: Entry) -> Path:
    """Returns a document's source file if it has one, and otherwise the built file."""
    if audit.sources and entry.source:
        return audit.sources / entry.source
    return audit.root / entry.path


def _path_in_repository(file: Path) -> str:
    """Returns a file's path from the top of the checkout, since a step may run in any of its folders."""
    checkout = Path(os.environ.get("GITHUB_WORKSPACE", "."))
    return Path(os.path.relpath(file.parent.resolve() / file.name, checkout.resolve())).as_posix()


def _line_of(item: Listed, file: Path) -> int:
    """Returns the line to annotate: the first that names a broken link's target, or else the first of the file."""
    target_name = posixpath.splitext(posixpath.basename(item.finding.target))[0]
    if target_name and file.is_file():
        lines = decode_file(file.read_bytes()).split("\n")
        for number, line in enumerate(lines, 1):
            if target_name in line:
                return number
    return 1
