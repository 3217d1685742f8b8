"""Words for the terminal. A site's text is printed without letting it act there."""

import re
import sys
from typing import TextIO

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CI_COMMAND = re.compile(r"^\s*:(?=:)|##(?=\[|vso\[)", re.MULTILINE)
"""How those of GitHub Actions and Azure Pipelines open. A space spoils them."""


def plural(count: int, noun: str) -> str:
    """A count with its noun: "1 page" or "1,200 pages"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def harmless(text: str) -> str:
    """The text without the characters that would steer a terminal, or a CI job that reads commands from its log."""
    printable = _CONTROL.sub("\ufffd", text.replace("\t", " ").replace("\r", " "))
    return _CI_COMMAND.sub(r"\g<0> ", printable)


def show(text: str, stream: TextIO | None = None) -> None:
    """Prints a line that any terminal can take, whatever its encoding."""
    stream = stream or sys.stdout
    encoding = stream.encoding or "utf-8"
    print(harmless(text).encode(encoding, "replace").decode(encoding), file=stream)
