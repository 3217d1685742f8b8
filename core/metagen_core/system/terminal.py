"""Prints to the terminal, so that a site's text cannot act as a command there."""

import re
import sys
from typing import TextIO

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CI_COMMAND = re.compile(r"^\s*:(?=:)|##(?=\[|vso\[)", re.MULTILINE)
"""Matches the start of a command to GitHub Actions or Azure Pipelines. A space after the match disarms it."""


def plural(count: int, noun: str) -> str:
    """A count with its noun: "1 page" or "1,200 pages"."""
    if count == 1:
        return f"{count:,} {noun}"
    return f"{count:,} {noun}s"


def harmless(text: str) -> str:
    """The text without the characters that would steer a terminal, or a CI job that reads commands from its log."""
    printable = _CONTROL.sub("\ufffd", text.replace("\t", " ").replace("\r", " "))
    return _CI_COMMAND.sub(r"\g<0> ", printable)


def show(text: str, stream: TextIO | None = None) -> None:
    """Prints a line that any terminal can take, whatever its encoding."""
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    print(harmless(text).encode(encoding, "replace").decode(encoding), file=stream)
