"""Asks a server that speaks the chat completions protocol, and nothing but that server."""

import os
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from ..errors import MetagenError, UsageError
from .prompt import SCHEMA, Message

KEY_VARIABLE = "METAGEN_API_KEY"
TIMEOUT = 180
"""Seconds. A small model on a laptop may take half a minute for each of the requests that wait before this one."""
_RETRIES, _MOST_TOKENS = 4, 1500
_WAYS_TO_ASK: tuple[dict[str, Any], ...] = (
    {"response_format": {"type": "json_schema", "json_schema": {"name": "page", "strict": True, "schema": SCHEMA}}},
    {"response_format": {"type": "json_object"}},
    {},
)
"""The strictest first."""


class Unanswered(Exception):
    """The server gave nothing for one document. It may do better for the next."""


def base_address(url: str) -> str:
    """The address that `/chat/completions` follows. A bare host has it under `/v1`."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            if parts.username or parts.query:
                raise UsageError(f"--url must hold no password or query. Put a key in {KEY_VARIABLE}.")
            path = parts.path.rstrip("/").removesuffix("/chat/completions")
            return f"{parts.scheme}://{parts.netloc}{path if parts.path.strip('/') else '/v1'}"
    raise UsageError("--url must be a full address, such as http://localhost:11434/v1.")


class Chat:
    """One model on one server, at its `base_address`."""

    def __init__(self, url: str, model: str) -> None:
        try:
            import openai
        except ImportError:
            raise UsageError('To ask a model, install metagen with its "suggest" extra.') from None
        self._url, self._model, self._key = url, model, os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise UsageError(f"{KEY_VARIABLE} holds characters that no key has.")
        self._ways = list(_WAYS_TO_ASK)
        self._limits: dict[str, Any] = {"temperature": 0.2, "max_tokens": _MOST_TOKENS}
        # The client would send the user's key and account for another service along.
        others = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("OPENAI_")}
        try:
            self._client = openai.OpenAI(
                base_url=self._url,
                api_key=self._key or "none",
                timeout=openai.Timeout(TIMEOUT, connect=10),
                max_retries=_RETRIES,
                http_client=openai.DefaultHttpx2Client(follow_redirects=False),
            )
        finally:
            os.environ.update(others)

    def answer(self, messages: list[Message]) -> str:
        """What the model says. A wrong address, key or model raises `MetagenError`."""
        import openai

        try:
            return self._in_the_strictest_way(messages)
        except openai.APITimeoutError:
            raise Unanswered(f"no answer within {TIMEOUT} seconds") from None
        except openai.APIConnectionError:
            raise MetagenError(f"Nothing answers at {self._url}. Check --url, and that the server runs.") from None
        except openai.APIStatusError as error:
            status, said = error.status_code, self._said_in(error.body)
            if status in (401, 403):
                raise MetagenError(f"{self._url} refused the key (HTTP {status}). Set {KEY_VARIABLE}.") from None
            if status in (404, 405) or status < 400:
                asked = f'{self._url} does not serve the model "{self._model}"'
                raise MetagenError(f"{asked} (HTTP {status}{said}). Check --url and --model.") from None
            raise Unanswered(f"HTTP {status}{said}") from None

    def _in_the_strictest_way(self, messages: Any) -> str:
        """Gives up a schema, or a limit, only if the server takes the same request without it."""
        import openai

        tries = [(way, limits) for way in self._ways for limits in ([self._limits, {}] if self._limits else [{}])]
        for number, (way, limits) in enumerate(tries, 1):
            try:
                headers = {} if self._key else {"Authorization": openai.omit}
                reply = self._client.chat.completions.create(
                    model=self._model, messages=messages, extra_headers=headers, **way, **limits
                )
                content = reply.choices[0].message.content
            except (openai.BadRequestError, openai.UnprocessableEntityError):
                if number == len(tries):
                    raise
            except (AttributeError, TypeError, IndexError, ValueError):
                raise MetagenError(f"{self._url} does not speak the chat completions protocol. Check --url.") from None
            else:
                self._ways, self._limits = [way], limits
                return self._without_key(content) if isinstance(content, str) else ""
        raise AssertionError("the last try returns or raises")

    def _said_in(self, body: object) -> str:
        message = body.get("message") if isinstance(body, dict) else body
        if not isinstance(message, str) or "<" in message:
            return ""
        return ": " + " ".join(self._without_key(message).split())[:200].rstrip(".")

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "…") if len(self._key) > 5 else text
