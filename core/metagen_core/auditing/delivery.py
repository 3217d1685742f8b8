"""Prints a report or writes it to a file.

A report never overwrites the corrections or a page, and never publishes what the site keeps out.
"""

import os
import sys
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from rich.console import Console

from ..corrections.reading import holds_corrections
from ..corrections.saving import in_unicode, update_file
from ..corrections.sheet import Sheet
from ..errors import MetagenError, UsageError, cause_of
from ..formats.table import type_of
from ..model import Reason
from ..system.atomic import write_whole
from ..system.terminal import plural, show
from .github import as_annotations
from .json_report import as_json
from .markdown import as_markdown
from .page import SIGNATURE, as_html
from .results import Audit
from .summaries import score_in_words
from .table import as_corrections, as_report, is_the_corrections
from .text import as_text

_FORM_BY_SUFFIX = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html", ".md": "markdown"}
_FORMS_WITHOUT_NOTES = ("csv", "github", "markdown")
"""The other forms hold the audit's notes themselves."""
_FORMS_WITH_CORRECTIONS = ("csv", "html")
_PUBLIC_REASONS = ("", Reason.MENU_FRAME, Reason.REDIRECT, Reason.ERROR_PAGE, Reason.LISTING)
"""The reasons for which a document that is not indexed may still be named in public. An indexed one has no reason."""
_BLANK_BYTES = b"\xef\xbb\xbf \r\n"
"""A file counts as empty if it has only these: a byte order mark, spaces and line ends."""


def form_for(asked: str | None, output: Path | None) -> str:
    """Returns the form of report that is asked for, or else the one that the file's name implies."""
    if asked:
        return asked
    if output:
        return _FORM_BY_SUFFIX.get(output.suffix.lower(), "text")
    return "text"


def deliver(audit: Audit, form: str, output: Path | None, published: Sequence[Path]) -> None:
    """Prints the report, or writes it to a file. `published` has the folders whose files reach visitors."""
    if not output:
        sys.stdout.buffer.write(_content(audit, form, None))
        sys.stdout.flush()
        return
    is_published = any(output.resolve().is_relative_to(folder.resolve()) for folder in published)
    if is_published:
        _require_fit_to_publish(audit, output, form)
    try:
        if output.exists() and not output.is_file():  # Such as /dev/stdout.
            output.write_bytes(_content(audit, form, output))
            return
        if form == "csv":
            _merge_into_csv(audit, output)
        else:
            _write_report(audit, form, output, is_published)
    except OSError as error:
        raise MetagenError(f"{output}: not written: {cause_of(error)}.") from None
    show(f"{score_in_words(audit)}. The report is in {output}.", sys.stderr)
    if form in _FORMS_WITHOUT_NOTES:
        for note in audit.notes:
            show(note, sys.stderr)


def _merge_into_csv(audit: Audit, output: Path) -> None:
    """Writes the CSV report, and keeps the corrections that the file holds already."""
    earlier = _bytes_in(output)
    if earlier.strip(_BLANK_BYTES) and not holds_corrections(earlier):
        raise UsageError(f"--output {output} is there already, with other columns. Choose another name, or delete it.")
    if is_the_corrections(audit, output):
        merge = partial(as_corrections, audit)
    else:
        merge = partial(as_report, audit)
    update_file(output, audit.corrections.language, merge)


def _write_report(audit: Audit, form: str, output: Path, is_published: bool) -> None:
    """Writes a report of any other form in the file's place, unless the file holds corrections."""
    earlier = _bytes_in(output)
    is_report = earlier.startswith(SIGNATURE)
    if is_the_corrections(audit, output) or (holds_corrections(earlier) and not is_report):
        raise UsageError(f"--output {output} holds corrections. Choose another name.")
    write_whole(output.resolve(), _content(audit, form, output, is_published))


def _bytes_in(file: Path) -> bytes:
    return file.read_bytes() if file.exists() else b""


def _content(audit: Audit, form: str, output: Path | None, is_published: bool = False) -> bytes:
    """Returns the report's bytes, for the file `output`, or for standard output if that is None."""
    if form == "csv":
        return in_unicode(as_report(audit, Sheet()))
    if form == "json":
        text = as_json(audit)
    elif form == "html":
        folder = output.parent if output else Path()
        text = as_html(audit, folder, is_published)
    elif form == "github":
        text = _joined_lines(as_annotations(audit))
    elif form == "markdown":
        text = _joined_lines(as_markdown(audit))
    elif output:
        text = as_text(audit).plain
    else:
        return _for_the_terminal(audit)
    return text.encode("utf-8", "replace")


def _joined_lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _for_the_terminal(audit: Audit) -> bytes:
    """Returns the text report in standard output's encoding, with colours if that is a terminal."""
    terminal = Console(force_terminal=sys.stdout.isatty(), soft_wrap=True)
    with terminal.capture() as shown:
        terminal.print(as_text(audit), end="")
    return shown.get().encode(sys.stdout.encoding, "replace")


def _require_fit_to_publish(audit: Audit, output: Path, form: str) -> None:
    """Refuses a report inside the site that would replace a document, or show what visitors must not see."""
    file = output.resolve()
    if file.exists() and type_of(file.name) and not file.read_bytes().startswith(SIGNATURE):
        raise UsageError(f"--output {output} is one of the site's documents. Choose another name.")
    kept_out = _paths_kept_out(audit)
    if kept_out:
        secret = f"{plural(len(kept_out), 'document')} that the site keeps out, such as {kept_out[0]}"
    elif form in _FORMS_WITH_CORRECTIONS and _has_corrections(audit):
        secret = "the corrections"
    else:
        return
    raise UsageError(f"--output {output} would be published with the site, and shows {secret}. Choose a place outside.")


def _paths_kept_out(audit: Audit) -> list[str]:
    """Lists the documents that must not be named in public. An earlier report is not one of them."""
    reasons = {entry.path: entry.reason for entry in audit.entries}
    for document in audit.private:
        reasons[document.path] = document.reason
    paths = []
    for path, reason in reasons.items():
        if reason not in _PUBLIC_REASONS and not _is_a_report(audit.root / path):
            paths.append(path)
    return paths


def _has_corrections(audit: Audit) -> bool:
    return any(row.filled for _, row in audit.corrections.rows_to_repeat())


def _is_a_report(page: Path) -> bool:
    return os.access(page, os.R_OK) and page.is_file() and page.read_bytes().startswith(SIGNATURE)
