"""Asks a server that speaks the chat completions protocol, and nothing but that server."""

import json
import os
import time
from collections.abc import Sequence
from itertools import product
from typing import Any
from urllib.parse import urlsplit

from ..errors import MetagenError, UsageError
from ..system.endpoint import checked_address, in_brief, is_this_machine, seconds_to_wait, secret
from .answers import answers_in, without_thinking
from .assistant import Reply
from .completions import Complaint, Completion
from .tasks import Task
from .wording import SCHEMA, messages_for

KEY_VARIABLE = "METAGEN_API_KEY"
TIMEOUT = 180
"""Seconds. A small model on a laptop may take half a minute for each of the requests that wait before this one."""
PAUSES_WHEN_LIMITED = (2, 5, 10, 20, 40, 60, 60)
"""Seconds before each further try after a 429. A service counts requests by the minute."""
PAUSES_AFTER_A_FAULT = (1, 4)
_LONGEST_PAUSE = 300
_SHORTEST_KEY = 6
"""A shorter one is a stand-in, such as `none`, and may be an ordinary word of an answer."""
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
"""The strictest first."""


class _Unanswered(Exception):
    """The server gave nothing for one document. It may do better for the next."""

    def __init__(self, reason: str, status: int = 0, is_about_the_page: bool = False) -> None:
        super().__init__(reason)
        self.status = status
        self.is_about_the_page = is_about_the_page


def base_address(url: str) -> str:
    """The address that `/chat/completions` follows. A bare host has it under `/v1`."""
    address = checked_address(url, KEY_VARIABLE, "http://localhost:11434/v1")
    if not urlsplit(address).path:
        return f"{address}/v1"
    return address.removesuffix("/chat/completions")


class Chat:
    """See `Assistant`. One model on one server, at its `base_address`."""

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
        """Only what the model really answers counts as an answer."""
        [task] = tasks
        try:
            completion = self._completion(messages_for(task))
        except _Unanswered as error:
            return Reply({}, str(error), error.is_about_the_page)
        if completion.refusal:
            return Reply({}, f"the model declined: {self._quoted(completion.refusal)}", is_about_the_page=True)
        if answers := answers_in(self._without_key(completion.text)):
            return Reply({task.id: answers})
        if completion.is_cut_off:
            return Reply({}, "the model ran out of tokens before it answered")
        said = self._quoted(without_thinking(completion.text))
        return Reply({}, f'the model said only "{said}"' if said else "the model's reply was empty")

    def close(self) -> None:
        """A request that is under way ends with the process."""

    def _completion(self, messages: Any) -> Completion:
        """A model that thinks before it answers may need more tokens, and then gets them from here on."""
        completion, way = self._in_the_strictest_way(messages)
        if completion.is_cut_off and way.get("max_tokens") == _TOKENS and not answers_in(completion.text):
            roomier = way | {"max_tokens": _TOKENS_FOR_THINKING}
            completion = self._patiently(messages, roomier)
            self._ways = [roomier]
        return completion

    def _in_the_strictest_way(self, messages: Any) -> tuple[Completion, dict[str, Any]]:
        """Gives up a schema, or changes a limit, only if the server takes the same request that way."""
        ways = self._ways
        for way in ways:
            try:
                completion = self._patiently(messages, way)
            except _Unanswered as error:
                if error.status not in (400, 422) or error.is_about_the_page or way is ways[-1]:
                    raise
            else:
                self._ways = [way]
                break
        return completion, way

    def _patiently(self, messages: Any, way: dict[str, Any]) -> Completion:
        """One request, and again while the server limits us or has a passing fault."""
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
                failure = self._failure(error.status_code, Complaint.in_body(error.body))
                if error.status_code != 429 and error.status_code < 500:
                    raise failure from None
                pause = next(pauses_when_limited if error.status_code == 429 else pauses_after_a_fault, None)
                asked = seconds_to_wait(error.response.headers.get("Retry-After"))
                if pause is None or (asked or 0) > _LONGEST_PAUSE:
                    if error.status_code == 429:
                        raise MetagenError(f"{self._url} takes no more for now ({failure}). Run again later.") from None
                    raise failure from None
                pause = pause if asked is None else asked
            time.sleep(pause)

    def _request(self, messages: Any, way: dict[str, Any]) -> Completion:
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
            raise self._failure(200, completion.complaint)
        return completion

    def _failure(self, status: int, complaint: Complaint) -> _Unanswered:
        """The failure of one document. An error that the next would meet too is raised."""
        said = f"HTTP {status}: {self._quoted(complaint.message or complaint.code)}".rstrip(": ")
        if complaint.is_of_a_filter and not complaint.is_of_the_key and status != 401:
            return _Unanswered(said, status, is_about_the_page=True)
        if status in (401, 403) or (status == 400 and complaint.is_of_the_key):
            raise MetagenError(f"{self._url} refused the key ({said}). Set {KEY_VARIABLE}.") from None
        if status in (404, 405) or 300 <= status < 400 or complaint.is_of_the_model:
            asked = f'{self._url} does not serve the model "{self._model}"'
            raise MetagenError(f"{asked} ({said}). Check --url and --model.") from None
        if status == 402 or complaint.is_of_credit:
            raise MetagenError(f"{self._url} says that the account is used up ({said}).") from None
        return _Unanswered(said, status)

    def _quoted(self, text: str) -> str:
        return in_brief(self._without_key(text))

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "…") if len(self._key) >= _SHORTEST_KEY else text


def _client_for(url: str, key: str) -> Any:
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
            timeout=openai.Timeout(TIMEOUT, connect=10),
            max_retries=0,
            http_client=openai.DefaultHttpx2Client(follow_redirects=False, mounts=direct),
        )
    finally:
        os.environ.update(others)
