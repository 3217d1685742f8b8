"""What the models of web servers share: the visitor, a refusal, and questions that a folder cannot answer."""

import re
from collections.abc import Callable, Iterable, Iterator, Set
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
"""How many combinations of guesses are tried for one request."""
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
    """Answers yes-or-no questions that the folder cannot settle, such as one about the time of day.

    The first questions get the given answers, and the rest get no. The same question always gets the same answer.
    """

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


def files_named(name: str, files: Iterable[str]) -> list[str]:
    """The files that have a name, in any folder and any letter case."""
    return [path for path in files if path.rpartition("/")[2].lower() == name]


def refusal_by(server: WebServer, path: str, ignored: Set[Rule]) -> Refusal | None:
    """Why a server refuses a file, or None. If that depends on a guess, the reason is "perhaps restricted"."""
    results = list(_under_every_guess(lambda guess: server.refusal(path, ignored, guess)))
    refusals = [refusal for refusal in results if refusal]
    if not refusals:
        if len(results) == _MOST_RUNS:  # A combination that was not tried may refuse it.
            return Refusal(Reason.PERHAPS_RESTRICTED, Rule("the server's rules"))
        return None
    if len(refusals) == len(results):
        return refusals[0]
    return Refusal(Reason.PERHAPS_RESTRICTED, refusals[0].rule)


def header_says_noindex(value: str) -> bool:
    """Whether an `X-Robots-Tag` header says `noindex`, to all crawlers or to a main one."""
    before_colon, colon, directives = value.partition(":")
    name = before_colon.strip().lower()
    is_directive = name.startswith(("max-", "unavail"))  # As in `max-snippet: 20`.
    names_a_crawler = colon and re.fullmatch(r"\s*[\w-]+\s*", before_colon) and not is_directive
    if names_a_crawler:
        return name in CRAWLERS and says_noindex(directives)
    return says_noindex(value)


@lru_cache(maxsize=1024)
def compiled(pattern: str, ignore_case: bool = False) -> re.Pattern[str] | None:
    """A server's regular expression as Python's, or None where Python has no such syntax."""
    flags = re.NOFLAG
    if ignore_case or "(?i)" in pattern:
        flags = re.IGNORECASE
    pattern = pattern.replace("(?i)", "").replace(r"\z", r"\Z")
    pattern = re.sub(r"\(\?<(?=\w)", "(?P<", pattern)  # Named groups.
    # An unknown class becomes `\K`, which Python refuses.
    pattern = re.sub(r"\[:(\w+):\]", lambda name: _POSIX_CLASSES.get(name[1], r"\K"), pattern)
    pattern = re.sub(r"(?<=\[)\[", r"\\[", pattern)  # Python warns of a nested set at `[[`.
    try:
        return re.compile(pattern, flags)
    except (re.error, OverflowError):
        return None


def _under_every_guess(run: Callable[[Guesses], Result]) -> Iterator[Result]:
    """Calls `run` with each combination of answers to the questions that it asks, and yields the results."""
    waiting: list[tuple[bool, ...]] = [()]
    for _ in range(_MOST_RUNS):
        if not waiting:
            return
        given = waiting.pop()
        guesses = Guesses(given)
        yield run(guesses)
        answers = tuple(guesses.answers.values())
        for number in range(len(given), len(answers)):  # Each of these got no by default, so yes is still to be tried.
            waiting.append((*answers[:number], True))
