"""What the models of web servers share: the visitor, a refusal, and questions that a folder cannot answer."""

import re
from collections.abc import Callable, Iterator, Set
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeVar

from ...language.markup import says_noindex
from ...model import Reason

Result = TypeVar("Result")

VISITOR = {
    "REQUEST_METHOD": "GET",
    "HTTPS": "on",
    "REQUEST_SCHEME": "https",
    "SERVER_PORT": "443",
    "SERVER_PROTOCOL": "HTTP/1.1",
    "HTTP_USER_AGENT": "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
    "HTTP_ACCEPT": "text/html,*/*",
    "REMOTE_ADDR": "198.51.100.213",
    "REMOTE_HOST": "198.51.100.213",
    **dict.fromkeys(("HTTP_REFERER", "HTTP_COOKIE", "HTTP_AUTHORIZATION", "HTTP_ORIGIN", "QUERY_STRING"), ""),
    **dict.fromkeys(("REMOTE_USER", "AUTH_TYPE", "LOGON_USER", "AUTH_USER", "PATH_INFO"), ""),
}
"""A stranger who types the address into a browser: no login, no cookie, and an address that no rule names."""
CRAWLERS = ("robots", "googlebot", "bingbot")
_MOST_RUNS = 64
_POSIX_CLASSES = {
    "alpha": "a-zA-Z",
    "digit": "0-9",
    "alnum": "a-zA-Z0-9",
    "space": r"\s",
    "upper": "A-Z",
    "lower": "a-z",
}


class Rule(NamedTuple):
    """Where a rule stands."""

    file: str
    place: str = ""

    def __str__(self) -> str:
        return f"{self.file}, {self.place}" if self.place else self.file


class Refusal(NamedTuple):
    """Why a visitor does not get a document, or a crawler does not keep it."""

    reason: Reason
    rule: Rule


class Guesses:
    """Answers to what the folder cannot tell, such as the time of day. The first few are given, and the rest are no."""

    def __init__(self, given: tuple[bool, ...]) -> None:
        self._given = given
        self.answers: dict[object, bool] = {}

    def __call__(self, question: object) -> bool:
        if question not in self.answers:
            asked = len(self.answers)
            self.answers[question] = asked < len(self._given) and self._given[asked]
        return self.answers[question]


class WebServer(Protocol):
    """A model of how one kind of server answers the visitor."""

    def refusal(self, path: str, ignored: Set[Rule], guess: Guesses) -> Refusal | None:
        """Why the visitor does not get a file, if all but the ignored rules hold."""


def refusal_by(server: WebServer, path: str, ignored: Set[Rule]) -> Refusal | None:
    """A server's refusal, which is only perhaps one if it depends on something that the folder cannot tell."""
    results = list(_every_way(lambda guess: server.refusal(path, ignored, guess)))
    refusals = [refusal for refusal in results if refusal]
    if not refusals:
        return Refusal(Reason.PERHAPS_RESTRICTED, Rule("the server's rules")) if len(results) == _MOST_RUNS else None
    return refusals[0] if len(refusals) == len(results) else refusals[0]._replace(reason=Reason.PERHAPS_RESTRICTED)


def header_says_noindex(value: str) -> bool:
    """Whether an `X-Robots-Tag` header does, for all crawlers or a main one."""
    crawler, colon, directives = value.partition(":")
    if colon and re.fullmatch(r"\s*[\w-]+\s*", crawler) and not crawler.strip().lower().startswith(("max-", "unavail")):
        return crawler.strip().lower() in CRAWLERS and says_noindex(directives)
    return says_noindex(value)


@lru_cache(maxsize=1024)
def compiled(pattern: str, ignore_case: bool = False) -> re.Pattern[str] | None:
    """A server's regular expression as Python's, or None where Python has no such syntax."""
    ignore_case = ignore_case or "(?i)" in pattern
    pattern = re.sub(r"\(\?<(?=\w)", "(?P<", pattern.replace("(?i)", "").replace(r"\z", r"\Z"))
    pattern = re.sub(r"\[:(\w+):\]", lambda name: _POSIX_CLASSES.get(name[1], r"\K"), pattern)
    try:
        return re.compile(re.sub(r"(?<=\[)\[", r"\\[", pattern), re.IGNORECASE if ignore_case else 0)
    except (re.error, OverflowError):
        return None


def _every_way(run: Callable[[Guesses], Result]) -> Iterator[Result]:
    """The result under each combination of answers."""
    waiting: list[tuple[bool, ...]] = [()]
    for _ in range(_MOST_RUNS):
        if not waiting:
            return
        given = waiting.pop()
        guesses = Guesses(given)
        yield run(guesses)
        answers = tuple(guesses.answers.values())
        waiting += [(*answers[:number], True) for number in range(len(given), len(answers))]
