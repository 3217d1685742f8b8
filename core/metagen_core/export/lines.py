"""A source's lines, each with the line end that it was saved with."""

import re
from collections.abc import Sequence

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def lines_of(text: str) -> list[str]:
    """Splits a text into lines only where the hosts do. `str.splitlines` would also split at a form feed."""
    return _LINE.findall(text)


def with_lines(lines: Sequence[str], position: int, new: Sequence[str]) -> str:
    """Returns the text with new lines before the line at `position`. They end as the line above them does."""
    before = "".join(lines[:position])
    after = "".join(lines[position:])
    line_end = _line_end_near(lines, position)
    if before and not before.endswith(("\r", "\n")):
        return before + line_end + line_end.join(new)
    return before + line_end.join(new) + line_end + after


def with_block(lines: Sequence[str], position: int, new: Sequence[str]) -> str:
    """Inserts lines like `with_lines`, with a blank line on each side where they would touch other text."""
    block = list(new)
    if position > 0 and lines[position - 1].strip():
        block.insert(0, "")
    if position < len(lines) and lines[position].strip():
        block.append("")
    return with_lines(lines, position, block)


def _line_end_near(lines: Sequence[str], position: int) -> str:
    """Returns the line end of the nearest line above a position that has one, or else of the nearest below."""
    for line in (*reversed(lines[:position]), *lines[position:]):
        if line_end := line[len(line.rstrip("\r\n")) :]:
            return line_end
    return "\n"
