"""Ways to add fields to a reStructuredText source."""

import re
from collections.abc import Iterator, Mapping, Sequence

from .lines import lines_of, with_block, with_lines

_FIELD = re.compile(r"( *):[^:\s][^:]*:(?:\s|$)")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*\s*")
_INLINE_MARKUP = re.compile(r"[\\*`|]|_(?![^\W_])|(?<=:):$")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_SMART_PUNCTUATION = re.compile(rf"""{_INLINE_MARKUP.pattern}|["']|(?<=-)-|(?<=\.)\.|(?<=\. )\.""")
_BLOCK_MARKUP = re.compile(r"[^\w\\]|\w+[.)](?:\s|$)")
"""Matches the start of a value that would be read as a list, a comment or the like."""


def rst_drafts(text: str, values: Mapping[str, str], has_keys: bool) -> Iterator[str]:
    """Yields the text with the values added in each place where docutils may look, the fewest backslashes first."""
    lines = lines_of(text)
    for special in (_INLINE_MARKUP, _SMART_PUNCTUATION, _PUNCTUATION):
        fields = [f":{key}: {_escaped(value, special)}" for key, value in values.items()]
        yield from _in_field_list(lines, fields)
        for position in (*_heading_ends(lines)[:2], 0):  # After the title, after the subtitle, or at the top.
            yield with_block(lines, position, fields)


def _escaped(text: str, special: re.Pattern[str]) -> str:
    """Puts a backslash before each match of `special`, and before a start that would be read as a block's markup."""
    escaped = special.sub(r"\\\g<0>", text)
    if _BLOCK_MARKUP.match(escaped):
        return "\\" + escaped
    return escaped


def _in_field_list(lines: Sequence[str], fields: Sequence[str]) -> Iterator[str]:
    """Yields the text with the fields added to the end of its first field list, if it has one."""
    for start, line in enumerate(lines):
        field = _FIELD.match(line)
        if not field:
            continue
        indent = field[1]
        is_option_of_a_directive = indent and lines[start - 1].strip()
        if not is_option_of_a_directive:
            yield with_lines(lines, _end_of_list(lines, start, indent), [indent + new for new in fields])
            return


def _end_of_list(lines: Sequence[str], start: int, indent: str) -> int:
    """Returns the position after a field list. A value may run on over indented lines, with blank ones among them."""
    end = start
    for number in range(start, len(lines)):
        line = lines[number]
        if not line.strip():
            continue
        if not (_FIELD.match(line) or line.startswith((indent + " ", indent + "\t"))):
            break
        end = number + 1
    return end


def _heading_ends(lines: Sequence[str]) -> list[int]:
    """Returns the position after each heading's underline."""
    ends = []
    for number in range(1, len(lines)):
        if _ADORNMENT.fullmatch(lines[number]) and lines[number - 1].strip():
            ends.append(number + 1)
    return ends
