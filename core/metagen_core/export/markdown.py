"""Ways to add keys to a Markdown source: to YAML between fences, or to a header of `Key: value` lines."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from ..errors import DocumentError
from .lines import lines_of, with_block, with_lines

_OPENER = re.compile(r"---\s*")
_CLOSER = re.compile(r"(?:---|\.\.\.)\s*")
_HEADER_KEY = re.compile(r" {0,3}([A-Za-z0-9_-]+):")
_CONTINUATION = re.compile(r"(?: {4}|\t)\s*\S")
_NOT_PRINTABLE_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_SHOWN_AS_TEXT = "its front matter is empty or is not valid YAML, so MkDocs shows it as text. Mend it or delete it"


def mkdocs_drafts(text: str, values: Mapping[str, str], has_keys: bool) -> Iterator[str]:
    """Yields drafts of a MkDocs source with the values added. `has_keys` says whether MkDocs finds front matter."""
    lines = lines_of(text)
    if _is_fenced(lines):
        yield from _in_yaml(lines, values)
        if not has_keys:  # No draft has read back, and this is why.
            raise DocumentError(_SHOWN_AS_TEXT)
    elif has_keys:
        yield _in_header(lines, values)
    else:
        yield with_block(lines, 0, ["---", *_yaml_entries(values), "---"])


def pelican_drafts(text: str, values: Mapping[str, str], has_keys: bool) -> Iterator[str]:
    """Yields drafts of a Pelican source with the values added. Without a plugin it reads no YAML, even in fences."""
    lines = lines_of(text)
    if not has_keys and not _is_fenced(lines):
        yield with_block(lines, 0, _header_entries(values, capitals=True))
        return
    yield _in_header(lines, values)
    if _is_fenced(lines):
        yield from _in_yaml(lines, values)


def _is_fenced(lines: Sequence[str]) -> bool:
    """Returns whether the text opens with the `---` of front matter."""
    return bool(lines and _OPENER.fullmatch(lines[0]))


def _in_yaml(lines: Sequence[str], values: Mapping[str, str]) -> Iterator[str]:
    """Yields the text with the values added to its YAML, if it has any.

    They go after the last key and are indented like the first, or just inside the brace of `{key: value}`.
    """
    closer = _closing_fence(lines)
    if closer is None:
        return
    first = _first_line_of_yaml(lines, closer)
    if first is None:
        return
    entries = _yaml_entries(values)
    content = lines[first].lstrip(" ")
    indent = lines[first].removesuffix(content)
    if content.startswith("{"):
        opened = indent + "{" + ", ".join(entries) + ", " + content[1:]
        yield "".join([*lines[:first], opened, *lines[first + 1 :]])
    else:
        yield with_lines(lines, closer, [indent + entry for entry in entries])


def _closing_fence(lines: Sequence[str]) -> int | None:
    """Returns the number of the line that closes the front matter."""
    for number in range(1, len(lines)):
        if _CLOSER.fullmatch(lines[number]):
            return number
    return None


def _first_line_of_yaml(lines: Sequence[str], closer: int) -> int | None:
    """Returns the number of the first line between the fences that is neither blank nor a comment."""
    for number in range(1, closer):
        content = lines[number].strip()
        if content and not content.startswith("#"):
            return number
    return None


def _yaml_entries(values: Mapping[str, str]) -> list[str]:
    """Returns a line of YAML for each value. It is always quoted, so that every generator reads it as text."""
    entries = []
    for key, text in values.items():
        quoted = json.dumps(text, ensure_ascii=False)
        quoted = _NOT_PRINTABLE_IN_YAML.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)
        entries.append(f"{key}: {quoted}")
    return entries


def _in_header(lines: Sequence[str], values: Mapping[str, str]) -> str:
    """Returns the text with the values after its header's last line. Their keys get a capital if its first has one."""
    start = 1 if _is_fenced(lines) else 0
    end = start
    while end < len(lines) and (_HEADER_KEY.match(lines[end]) or _CONTINUATION.match(lines[end])):
        end += 1
    first_key = "".join(lines[start:end]).lstrip()
    return with_lines(lines, end, _header_entries(values, capitals=first_key[:1].isupper()))


def _header_entries(values: Mapping[str, str], capitals: bool) -> list[str]:
    if capitals:
        return [f"{key.capitalize()}: {text}" for key, text in values.items()]
    return [f"{key}: {text}" for key, text in values.items()]
