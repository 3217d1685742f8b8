"""Asks a server that speaks the chat completions protocol, and nothing but that server."""

import json
import os
import time
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from itertools import product
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from ..errors import MetagenError, UsageError
from ..system.endpoint import checked_address, in_brief, is_this_machine, seconds_to_wait, secret
from .answers import answers_in, without_thinking
from .assistant import Reply
from .completions import Complaint, Completion
from .tasks import Task
from .wording import SCHEMA, messages_for

if TYPE_CHECKING:
    from openai import APIStatusError

KEY_VARIABLE = "METAGEN_API_KEY"
TIMEOUT = 180
"""In seconds. A small model on a laptop may take half a minute for each request that is queued before this one."""
PAUSES_WHEN_LIMITED = (2, 5, 10, 20, 40, 60, 60)
"""Seconds before each further try after a 429. A service counts requests by the minute."""
PAUSES_AFTER_A_FAULT = (1, 4)
"""Seconds before each further try after a server's error or a failed connection."""
_LONGEST_PAUSE_SECONDS = 300
_CONNECT_TIMEOUT_SECONDS = 10
_SHORTEST_KEY = 6
"""A shorter key is a stand-in, such as `none`. It is not hidden, since it may be an ordinary word of an answer."""
_TOKENS = 1500
_TOKENS_FOR_THINKING = 16_000
_FORMATS: tuple[dict[str, Any], ...] = (
    {"response_format": {"type": "json_schema", "json_schema": {"name": "page", "strict": True, "schema": SCHEMA}}},
    {"response_format": {"type": "json_object"}},
    {},
)
_LIMITS: tuple[dict[str, Any], ...] = (
    {"max_tokens": _TOKENS, "temperature": 0.2},
    {"max_completion_tokens": _TOKENS_FOR_THINKING},  # Reasoning models take neither of those.
    {"max_tokens": _TOKENS},
)
_WAYS_TO_ASK = tuple(form | limits for form, limits in product(_FORMATS, _LIMITS))
"""Each combination of a format and limits, as arguments of a request, with the strictest first."""


class _Unanswered(Exception):
    """The server gave nothing for one document. It may do better for the next."""

    def __init__(self, reason: str, status: int = 0, is_about_the_page: bool = False) -> None:
        super().__init__(reason)
        self.status = status
        self.is_about_the_page = is_about_the_page


def base_address(url: str) -> str:
    """Returns the address that `/chat/completions` follows. For a bare host, that is `/v1`."""
    address = checked_address(url, KEY_VARIABLE, "http://localhost:11434/v1")
    if not urlsplit(address).path:
        return f"{address}/v1"
    return address.removesuffix("/chat/completions")


class Chat:
    """An `Assistant` that asks one model on one server. `url` is what `base_address` returns."""

    most_at_once = 1

    def __init__(self, url: str, model: str) -> None:
        self._url = url
        self._model = model
        self._key = secret(KEY_VARIABLE)
        if not self._key.isascii():
            raise UsageError(f"{KEY_VARIABLE} holds characters that no key has.")
        self._ways: Sequence[dict[str, Any]] = _WAYS_TO_ASK
        self._client = _client_for(url, self._key)

    def ask(self, tasks: Sequence[Task]) -> Reply:
        """Asks about one document. A refusal, or a reply without an answer, is returned as a failure."""
        [task] = tasks
        try:
            completion = self._completion(messages_for(task))
        except _Unanswered as error:
            return Reply({}, str(error), is_about_the_page=error.is_about_the_page)
        if completion.refusal:
            return Reply({}, f"the model declined: {self._quoted(completion.refusal)}", is_about_the_page=True)
        if answers := answers_in(self._without_key(completion.text)):
            return Reply({task.id: answers})
        if completion.is_cut_off:
            return Reply({}, "the model ran out of tokens before it answered")
        said = self._quoted(without_thinking(completion.text))
        if said:
            return Reply({}, f'the model said only "{said}"')
        return Reply({}, "the model's reply was empty")

    def close(self) -> None:
        """Does nothing. A request that is under way ends with the process."""

    def _completion(self, messages: Any) -> Completion:
        """Gets a completion. A model that runs out of tokens while it thinks is given more, now and from here on."""
        completion, way = self._in_the_strictest_way(messages)
        may_need_more_tokens = completion.is_cut_off and way.get("max_tokens") == _TOKENS
        if may_need_more_tokens and not answers_in(completion.text):
            roomier = way | {"max_tokens": _TOKENS_FOR_THINKING}
            completion = self._request_with_retries(messages, roomier)
            self._ways = [roomier]
        return completion

    def _in_the_strictest_way(self, messages: Any) -> tuple[Completion, dict[str, Any]]:
        """Tries each way to ask until the server takes one, and returns the completion and that way.

        Later requests use only that way. So a schema is given up, or a limit changed, only if that makes a request
        work.
        """
        ways = self._ways
        for way in ways:
            try:
                completion = self._request_with_retries(messages, way)
            except _Unanswered as error:
                is_bad_request = error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)
                if not is_bad_request or error.is_about_the_page or way is ways[-1]:
                    raise
            else:
                self._ways = [way]
                break
        return completion, way

    def _request_with_retries(self, messages: Any, way: dict[str, Any]) -> Completion:
        """Makes a request, and repeats it after a pause while the server limits us or has a passing fault."""
        import openai

        pauses_when_limited = iter(PAUSES_WHEN_LIMITED)
        pauses_after_a_fault = iter(PAUSES_AFTER_A_FAULT)
        while True:
            try:
                return self._request(messages, way)
            except openai.APITimeoutError:
                raise _Unanswered(f"no answer within {TIMEOUT} seconds") from None
            except openai.APIConnectionError:
                pause: float | None = next(pauses_after_a_fault, None)
                if pause is None:
                    raise MetagenError(f"Nothing answers at {self._url}. Check --url, and that it runs.") from None
            except openai.APIStatusError as error:
                pause = self._pause_after(error, pauses_when_limited, pauses_after_a_fault)
            time.sleep(pause)

    def _pause_after(
        self, error: "APIStatusError", pauses_when_limited: Iterator[int], pauses_after_a_fault: Iterator[int]
    ) -> float:
        """Returns the seconds to wait after an HTTP error, or raises if another try is not worth it."""
        failure = self._failure(error.status_code, Complaint.in_body(error.body))
        is_limited = error.status_code == HTTPStatus.TOO_MANY_REQUESTS
        if is_limited:
            pause = next(pauses_when_limited, None)
        elif error.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            pause = next(pauses_after_a_fault, None)
        else:
            raise failure from None
        asked_for = seconds_to_wait(error.response.headers.get("Retry-After"))
        if pause is None or (asked_for or 0) > _LONGEST_PAUSE_SECONDS:
            if is_limited:
                raise MetagenError(f"{self._url} takes no more for now ({failure}). Run again later.") from None
            raise failure from None
        if asked_for is None:
            return pause
        return asked_for

    def _request(self, messages: Any, way: dict[str, Any]) -> Completion:
        """Makes one request, and reads its reply."""
        import openai

        headers = {} if self._key else {"Authorization": openai.omit}
        reply = self._client.chat.completions.with_raw_response.create(
            model=self._model, messages=messages, extra_headers=headers, **way
        )
        try:
            completion = Completion.in_body(json.loads(reply.content))
        except ValueError:
            completion = None
        if completion is None:
            raise MetagenError(f"{self._url} does not speak the chat completions protocol. Check --url.")
        if completion.complaint:
            raise self._failure(200, completion.complaint)  # Some services report errors with this status.
        return completion

    def _failure(self, status: int, complaint: Complaint) -> _Unanswered:
        """Returns the exception for an error that costs one document. Raises one that the next would meet too."""
        said = f"HTTP {status}: {self._quoted(complaint.message or complaint.code)}".rstrip(": ")
        is_filtered = complaint.is_of_a_filter and not complaint.is_of_the_key
        if is_filtered and status != HTTPStatus.UNAUTHORIZED:
            return _Unanswered(said, status, is_about_the_page=True)
        is_denied = status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
        if is_denied or (status == HTTPStatus.BAD_REQUEST and complaint.is_of_the_key):
            raise MetagenError(f"{self._url} refused the key ({said}). Set {KEY_VARIABLE}.") from None
        is_not_found = status in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED)
        is_redirect = HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST
        if is_not_found or is_redirect or complaint.is_of_the_model:
            asked = f'{self._url} does not serve the model "{self._model}"'
            raise MetagenError(f"{asked} ({said}). Check --url and --model.") from None
        if status == HTTPStatus.PAYMENT_REQUIRED or complaint.is_of_credit:
            raise MetagenError(f"{self._url} says that the account is used up ({said}).") from None
        return _Unanswered(said, status)

    def _quoted(self, text: str) -> str:
        """Returns a server's text in a form that a message can show: short, and without the key."""
        return in_brief(self._without_key(text))

    def _without_key(self, text: str) -> str:
        if len(self._key) < _SHORTEST_KEY:
            return text
        return text.replace(self._key, "…")


def _client_for(url: str, key: str) -> Any:
    """Makes a client that follows no redirects, and that sends no key but this one."""
    try:
        import openai
    except ImportError:
        raise UsageError('To ask a server, install metagen with its "suggest" extra.') from None
    # What is meant for this machine must not go out through a proxy.
    direct = {f"all://{urlsplit(url).netloc}": None} if is_this_machine(url) else None
    # The client would send the user's key and account for another service along.
    others = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("OPENAI_")}
    try:
        return openai.OpenAI(
            base_url=url,
            api_key=key or "none",
            timeout=openai.Timeout(TIMEOUT, connect=_CONNECT_TIMEOUT_SECONDS),
            max_retries=0,
            http_client=openai.DefaultHttpx2Client(follow_redirects=False, mounts=direct),
        )
    finally:
        os.environ.update(others)
