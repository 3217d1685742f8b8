"""The audit as JSON and CSV, and where a report goes."""

import csv
import io
import json
import os
import re
import sys
from pathlib import Path

from ..errors import MetagenError, UsageError, cause_of
from ..formats.table import format_of
from ..model import FIELDS
from ..system.atomic import write_whole
from .page import SIGNATURE, as_html
from .run import Audit, Entry, by_format, coverage
from .text import as_text

_BY_SUFFIX = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html"}
_FORMULA = re.compile(r"(^|[;\t\r\n])(\s*[=+\-@＝＋－＠])")


def deliver(audit: Audit, form: str | None, output: Path | None) -> None:
    """Prints the report or writes it to a file, in the form that is asked for or that the file's name implies."""
    form = form or (_BY_SUFFIX.get(output.suffix.lower()) if output else None) or "text"
    if form == "text":
        coloured = not output and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        text = "".join(f"{line}\n" for line in as_text(audit, coloured))
    else:
        text = {"json": as_json, "csv": as_csv, "html": as_html}[form](audit)
    content = text.encode(sys.stdout.encoding if form == "text" and not output else "utf-8", "replace")
    if not output:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
        return
    file = output.resolve()
    if (
        file.is_relative_to(audit.root.resolve())
        and file.exists()
        and format_of(file.name)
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
    print(f"Score {audit.score:.1f}. The report is in {output}.", file=sys.stderr)


def as_json(audit: Audit) -> str:
    """The report for programs, as docs/audit.md describes it."""

    def figures(entries: list[Entry]) -> dict[str, object]:
        return {"documents": len(entries), **{field: coverage(entries, field) for field in FIELDS}}

    report = {
        "version": 1,
        "score": round(audit.score, 1),
        "score_after": round(audit.score_after, 1),
        **figures(audit.entries),
        "types": {name: figures(entries) for name, entries in by_format(audit.entries).items()},
        "not_read": audit.not_read,
        "left_out": audit.left_out,
        "findings": [
            {"url": entry.url, **{name: value for name, value in finding._asdict().items() if value}}
            for entry in audit.entries
            for finding in entry.findings
        ],
    }
    return json.dumps(report, ensure_ascii=False, indent=1).replace("<", "\\u003c") + "\n"


def as_csv(audit: Audit) -> str:
    """A row a document, which a spreadsheet reads as text."""
    out = io.StringIO()
    out.write("\ufeff")  # Without it, Excel reads UTF-8 as a legacy encoding.
    rows = csv.writer(out, quoting=csv.QUOTE_ALL)
    rows.writerow(
        [
            "url",
            "type",
            "usable",
            *FIELDS,
            *(f"{f}_by" for f in FIELDS),
            *(f"{f}_suggested" for f in FIELDS),
            "findings",
        ]
    )
    for entry in audit.entries:
        held = entry.now.values.values()
        suggested = {
            finding.rule.partition("-")[0]: finding.suggestion for finding in entry.findings if finding.suggestion
        }
        cells = [
            entry.url,
            entry.type,
            "yes" if all(entry.now.usable.values()) else "no",
            *(value.text for value in held),
            *("" if not value.text else "metagen" if value.generated else "author" for value in held),
            *(suggested.get(field, "") for field in FIELDS),
            " ".join(dict.fromkeys(finding.rule for finding in entry.findings)),
        ]
        # Where the list separator is a semicolon, a spreadsheet starts a cell after one.
        rows.writerow(_FORMULA.sub(r"\1'\2", cell.replace("\x00", "")) for cell in cells)
    return out.getvalue()
