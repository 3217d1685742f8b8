"""Where a report goes. It takes the place of no correction and no page, and publishes nothing that is kept out."""

import os
import sys
from collections.abc import Sequence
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

_BY_SUFFIX = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html", ".md": "markdown"}
_IN_LINES = {"github": as_annotations, "markdown": as_markdown}
_NO_SECRET = (Reason.MENU_FRAME, "", Reason.REDIRECT, Reason.ERROR_PAGE, Reason.LISTING)
"""The reasons for which a document that is not indexed may still be named in public."""


def form_for(asked: str | None, output: Path | None) -> str:
    """The form that is asked for, or that the file's name implies."""
    return asked or (_BY_SUFFIX.get(output.suffix.lower()) if output else None) or "text"


def deliver(audit: Audit, form: str, output: Path | None, published: Sequence[Path]) -> None:
    """Prints the report, or writes it to a file."""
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
        _write(audit, form, output, is_published)
    except OSError as error:
        raise MetagenError(f"{output}: not written: {cause_of(error)}.") from None
    show(f"{score_in_words(audit)}. The report is in {output}.", sys.stderr)
    if form in ("csv", *_IN_LINES):  # The other forms hold these lines themselves.
        for note in audit.notes:
            show(note, sys.stderr)


def _write(audit: Audit, form: str, output: Path, is_published: bool) -> None:
    earlier = output.read_bytes() if output.exists() else b""
    if form != "csv":
        is_report = earlier.startswith(SIGNATURE)
        if is_the_corrections(audit, output) or (holds_corrections(earlier) and not is_report):
            raise UsageError(f"--output {output} holds corrections. Choose another name.")
        write_whole(output.resolve(), _content(audit, form, output, is_published))
    elif earlier.strip(b"\xef\xbb\xbf \r\n") and not holds_corrections(earlier):
        raise UsageError(f"--output {output} is there already, with other columns. Choose another name, or delete it.")
    else:
        merge = as_corrections if is_the_corrections(audit, output) else as_report
        update_file(output, audit.corrections.language, partial(merge, audit))


def _content(audit: Audit, form: str, output: Path | None, is_published: bool = False) -> bytes:
    if form == "csv":
        return in_unicode(as_report(audit, Sheet()))
    if form == "json":
        return as_json(audit).encode("utf-8", "replace")
    if form == "html":
        return as_html(audit, output.parent if output else Path(), is_published).encode("utf-8", "replace")
    if form in _IN_LINES:
        return "".join(f"{line}\n" for line in _IN_LINES[form](audit)).encode("utf-8", "replace")
    if output:
        return as_text(audit).plain.encode("utf-8", "replace")
    terminal = Console(force_terminal=sys.stdout.isatty(), soft_wrap=True)
    with terminal.capture() as shown:
        terminal.print(as_text(audit), end="")
    return shown.get().encode(sys.stdout.encoding, "replace")


def _require_fit_to_publish(audit: Audit, output: Path, form: str) -> None:
    file = output.resolve()
    if file.exists() and type_of(file.name) and not file.read_bytes().startswith(SIGNATURE):
        raise UsageError(f"--output {output} is one of the site's documents. Choose another name.")
    reasons = {one.path: one.reason for one in audit.entries} | {one.path: one.reason for one in audit.private}
    kept_out = [path for path, why in reasons.items() if why not in _NO_SECRET and not _is_a_report(audit.root / path)]
    if kept_out:
        named = f"{plural(len(kept_out), 'document')} that the site keeps out, such as {kept_out[0]}"
    elif form in ("csv", "html") and any(row.filled for _, row in audit.corrections.rows_to_repeat()):
        named = "the corrections"
    else:
        return
    raise UsageError(f"--output {output} would be published with the site, and shows {named}. Choose a place outside.")


def _is_a_report(page: Path) -> bool:
    return os.access(page, os.R_OK) and page.is_file() and page.read_bytes().startswith(SIGNATURE)
