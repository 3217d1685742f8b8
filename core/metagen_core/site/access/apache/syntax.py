"""Reads an `.htaccess` file into directives and containers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..server import Rule

_ARGUMENT = re.compile(r""" "((?:\\.|[^"\\])*)"? | '((?:\\.|[^'\\])*)'? | ((?:\\[ ]|\S)+) """, re.VERBOSE)


@dataclass(frozen=True)
class Directive:
    """A line, or a container with the lines in it."""

    name: str
    """In lower case. A container's begins with `<`."""
    arguments: list[str]
    text: str
    """The arguments as they are written, which an expression needs."""
    rule: Rule
    children: list[Directive] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        """The arguments in lower case."""
        return [argument.lower() for argument in self.arguments]


def parse(text: str, path: str) -> list[Directive]:
    """A file's directives. Raises ValueError where containers do not pair up, which makes Apache refuse the folder."""
    top = Directive("", [], "", Rule(path))
    open_containers = [top]
    for number, line in _lines(text):
        if line.startswith("</"):
            if open_containers.pop().name != "<" + line[2:].rstrip("> \t").lower():
                raise ValueError(f"line {number}")
            continue
        is_container = line.startswith("<")
        name, *rest = (line.rpartition(">")[0] or line if is_container else line).split(None, 1)
        written = rest[0].strip() if rest else ""
        directive = Directive(name.lower(), arguments_of(written), written, Rule(path, f"line {number}"))
        open_containers[-1].children.append(directive)
        if is_container:
            open_containers.append(directive)
        if len(open_containers) > 50:
            raise ValueError(f"line {number}")
    if len(open_containers) > 1:
        raise ValueError(open_containers[-1].rule.place)
    return top.children


def arguments_of(text: str) -> list[str]:
    """Words, or anything in quotes. Only a quote is unescaped, since the rest may be a regular expression."""
    return [
        bare or double.replace('\\"', '"') or single.replace("\\'", "'")
        for double, single, bare in _ARGUMENT.findall(text)
    ]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something, each joined with those that continue it, and its number."""
    pending, first = "", 0
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text + "\n"), 1):
        first = first if pending else number
        if line.endswith("\\"):
            pending += line[:-1]
            continue
        whole, pending = (pending + line).strip(), ""
        if whole and not whole.startswith("#"):
            yield first, whole
