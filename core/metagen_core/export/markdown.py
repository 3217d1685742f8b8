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
    """The text with the values added. `has_keys`: MkDocs finds front matter in it."""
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
    """The text with the values added. Pelican reads no YAML, even between fences, unless a plugin does."""
    lines = lines_of(text)
    if not has_keys and not _is_fenced(lines):
        yield with_block(lines, 0, _header_entries(values, capitals=True))
        return
    yield _in_header(lines, values)
    if _is_fenced(lines):
        yield from _in_yaml(lines, values)


def _is_fenced(lines: Sequence[str]) -> bool:
    return bool(lines and _OPENER.fullmatch(lines[0]))


def _in_yaml(lines: Sequence[str], values: Mapping[str, str]) -> Iterator[str]:
    """After the last key and indented like the first, or just inside the brace of `{key: value}`."""
    closer = next((number for number in range(1, len(lines)) if _CLOSER.fullmatch(lines[number])), 0)
    first = next((number for number in range(1, closer) if lines[number].strip()[:1] not in ("", "#")), 0)
    if not first:
        return
    entries = _yaml_entries(values)
    content = lines[first].lstrip(" ")
    indent = lines[first].removesuffix(content)
    if content.startswith("{"):
        opened = indent + "{" + ", ".join(entries) + ", " + content[1:]
        yield "".join([*lines[:first], opened, *lines[first + 1 :]])
    else:
        yield with_lines(lines, closer, [indent + entry for entry in entries])


def _yaml_entries(values: Mapping[str, str]) -> list[str]:
    """Always in quotes, so that every generator's YAML reads them as text."""
    entries = []
    for key, text in values.items():
        quoted = json.dumps(text, ensure_ascii=False)
        quoted = _NOT_PRINTABLE_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
        entries.append(f"{key}: {quoted}")
    return entries


def _in_header(lines: Sequence[str], values: Mapping[str, str]) -> str:
    """After the header's last line, with capitals if its first key has one."""
    start = int(_is_fenced(lines))
    end = start
    while end < len(lines) and (_HEADER_KEY.match(lines[end]) or _CONTINUATION.match(lines[end])):
        end += 1
    first_key = "".join(lines[start:end]).lstrip()
    return with_lines(lines, end, _header_entries(values, capitals=first_key[:1].isupper()))


def _header_entries(values: Mapping[str, str], capitals: bool) -> list[str]:
    if capitals:
        return [f"{key.capitalize()}: {text}" for key, text in values.items()]
    return [f"{key}: {text}" for key, text in values.items()]
