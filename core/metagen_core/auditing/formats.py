"""The audit as JSON, and where a report goes."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ..errors import MetagenError, UsageError, cause_of
from ..formats.table import type_of
from ..model import FIELDS
from ..system.atomic import write_whole
from ..system.terminal import plural
from .page import SIGNATURE, as_html
from .results import Audit, Entry, by_format, coverage, rounded
from .table import as_csv
from .text import as_text

_BY_SUFFIX = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html"}


def deliver(audit: Audit, form: str | None, output: Path | None) -> None:
    """Prints the report or writes it to a file, in the form that is asked for or that the file's name implies."""
    form = form or (_BY_SUFFIX.get(output.suffix.lower()) if output else None) or "text"
    if form == "text":
        coloured = not output and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        text = "".join(f"{line}\n" for line in as_text(audit, coloured))
    elif form == "html":
        text = as_html(audit, output.parent if output else Path())
    else:
        text = as_json(audit) if form == "json" else as_csv(audit)
    content = text.encode(sys.stdout.encoding if form == "text" and not output else "utf-8", "replace")
    if not output:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
        return
    file = output.resolve()
    if (
        file.is_relative_to(audit.root.resolve())
        and file.exists()
        and type_of(file.name)
        and not file.read_bytes().startswith(SIGNATURE)
    ):
        raise UsageError(f"--output {output} is one of the site's documents. Choose another name.")
    try:
        if output.exists() and not output.is_file():  # Such as /dev/stdout.
            output.write_bytes(content)
            return
        write_whole(file, content)
    except OSError as error:
        raise MetagenError(f"{output}: not written: {cause_of(error)}.") from None
    print(
        f"Score {rounded(audit.score):.1f}, {plural(len(audit.weak), 'weak description')}. The report is in {output}.",
        file=sys.stderr,
    )


def as_json(audit: Audit) -> str:
    """The report for programs, as docs/audit.md describes it."""

    def figures(entries: list[Entry]) -> dict[str, object]:
        return {"documents": len(entries), **{field: coverage(entries, field) for field in FIELDS}}

    report = {
        "version": 1,
        "score": rounded(audit.score),
        "score_after": rounded(audit.score_after),
        **figures(audit.scored),
        "types": {name: figures(entries) for name, entries in by_format(audit.entries).items()},
        "not_read": audit.not_read,
        "left_out": audit.left_out,
        "findings": [
            {"url": entry.url, **{name: value for name, value in finding._asdict().items() if value}}
            for entry in audit.entries
            for finding in entry.findings
        ],
        "pages": [
            *(_page(one.path, one.source, one.reason, one.weak, one.alternatives) for one in audit.entries),
            *(_page(one.path, one.source, one.reason, False, ()) for one in audit.private),
        ],
        "notes": audit.notes,
    }
    return json.dumps(report, ensure_ascii=False, indent=1).replace("<", "\\u003c") + "\n"


def _page(path: str, source: str, reason: str, weak: bool, alternatives: Sequence[str]) -> dict[str, object]:
    standing = {"indexed": not reason, "reason": reason}
    return {"path": path, "source": source, **standing, "weak": weak, "alternatives": alternatives}
