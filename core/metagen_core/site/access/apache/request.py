"""One pass of the visitor's request through the server, and its variables."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from ..server import VISITOR, Guesses, compiled

UNKNOWN = "\x00"
"""Stands for the value of a variable that the folder cannot tell."""
DOCUMENT_ROOT = "/document-root"
"""Stands for the server's own folder."""
_VARIABLE = re.compile(r"%\{([^{}]*)\}")
_GROUP_COUNT = 10
"""A rule can refer to the groups `$0` to `$9`."""


@dataclass
class Request:
    """The visitor's request, as the server sees it on one pass."""

    root: Path
    base: str
    """The site's folder on the server, with a slash at each end."""
    host: str
    uri: str
    """The address that is asked for now."""
    typed: str
    """The address that the browser sent. After an internal rewrite, it differs from `uri`."""
    guess: Guesses
    environment: dict[str, str] = field(default_factory=dict)

    @property
    def path(self) -> str:
        """The path in the site."""
        return self.uri.removeprefix(self.base)

    def variable(self, name: str) -> str:
        """The value of a server variable, of `HTTP:Header`, or of `ENV:name`."""
        name = name.upper().replace("-", "_")
        kind, colon, key = name.partition(":")
        if colon and kind in ("ENV", "REQENV"):
            default = "on" if key == "HTTPS" else ""
            return self.environment.get(key, default)
        if colon and kind in ("HTTP", "REQ"):
            return self.header(key)
        of_this_request = {
            **dict.fromkeys(("REQUEST_URI", "DOCUMENT_URI", "SCRIPT_NAME", "SCRIPT_URL"), self.uri),
            **dict.fromkeys(("REQUEST_FILENAME", "SCRIPT_FILENAME"), DOCUMENT_ROOT + self.uri),
            **dict.fromkeys(("HTTP_HOST", "SERVER_NAME"), self.host or UNKNOWN),
            "DOCUMENT_ROOT": DOCUMENT_ROOT,
            "THE_REQUEST": f"GET {quote(self.typed, errors='surrogateescape')} HTTP/1.1",
            "IS_SUBREQ": "false",
        }
        return of_this_request.get(name) or VISITOR.get(name, UNKNOWN)

    def passes_variable_test(self, test: str) -> bool:
        """Whether what follows `env=` holds: `name` if that variable is set, and `!name` if it is not."""
        if test.startswith("!"):
            return test[1:].upper() not in self.environment
        return test.upper() in self.environment

    def header(self, name: str) -> str:
        """A request header. A proxy or the browser may add some, but no secret of the site's own."""
        name = name.upper().replace("-", "_")
        value = self.variable(f"HTTP_{name}")
        may_be_sent = name == "HOST" or name.startswith(("ACCEPT", "X_FORWARDED", "CF_", "SEC_"))
        if value == UNKNOWN and not may_be_sent:
            return ""
        return value

    def expanded(self, text: str) -> str:
        """The text with each `%{NAME}` filled in."""
        return _VARIABLE.sub(lambda name: self.variable(name[1]), text)

    def search(self, pattern: str, text: str, ignore_case: bool = False) -> list[str] | None:
        """The match and its groups, if a regular expression is found in the text."""
        expression = compiled(pattern, ignore_case)
        if expression is None or UNKNOWN in text:
            if self.guess((pattern, text)):
                return [UNKNOWN] * _GROUP_COUNT
            return None
        if match := expression.search(text):
            return [match[0], *match.groups("")]
        return None

    def file(self, name: str) -> Path | None:
        """The file that a path on the server names, if it is in the site."""
        uri = re.sub("/+", "/", name).removeprefix(DOCUMENT_ROOT)
        if not uri.startswith(self.base):
            return None
        return self.root / uri.removeprefix(self.base)
