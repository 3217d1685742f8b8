"""Reads an `.htaccess` file into directives and containers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..server import Rule

_ARGUMENT = re.compile(r""" "((?:\\.|[^"\\])*)"? | '((?:\\.|[^'\\])*)'? | ((?:\\[ ]|\S)+) """, re.VERBOSE)
_MOST_DEPTH = 50
"""How deep containers may be nested, the file itself included."""


@dataclass(frozen=True)
class Directive:
    """A line, or a container with the lines in it."""

    name: str
    """In lower case. A container's name begins with `<`."""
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
            closed_name = "<" + line[2:].rstrip("> \t").lower()
            if open_containers.pop().name != closed_name:
                raise ValueError(f"line {number}")
            continue
        is_container = line.startswith("<")
        if is_container:
            line = line.rpartition(">")[0] or line
        name, *rest = line.split(None, 1)
        written = rest[0].strip() if rest else ""
        directive = Directive(name.lower(), arguments_of(written), written, Rule(path, f"line {number}"))
        open_containers[-1].children.append(directive)
        if is_container:
            open_containers.append(directive)
        if len(open_containers) > _MOST_DEPTH:
            raise ValueError(f"line {number}")
    if len(open_containers) > 1:
        raise ValueError(open_containers[-1].rule.place)
    return top.children


def arguments_of(text: str) -> list[str]:
    """Splits text into words and quoted strings. Only quotes are unescaped: the rest may be a regular expression."""
    arguments = []
    for double_quoted, single_quoted, bare in _ARGUMENT.findall(text):
        if double_quoted:
            arguments.append(double_quoted.replace('\\"', '"'))
        elif single_quoted:
            arguments.append(single_quoted.replace("\\'", "'"))
        else:
            arguments.append(bare)
    return arguments


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The number and text of each line that is not blank or a comment, joined with the lines that continue it."""
    pending = ""
    first_number = 0
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text + "\n"), 1):
        if not pending:
            first_number = number
        if line.endswith("\\"):
            pending += line[:-1]
            continue
        whole_line = (pending + line).strip()
        pending = ""
        if whole_line and not whole_line.startswith("#"):
            yield first_number, whole_line
