"""Reads what a server of chat completions sends back. Services differ in nearly every part of it."""

import re
from typing import Any, NamedTuple

_FILTERED = re.compile(r"content[_ ]?(?:filter|policy|management)|moderat|flagged|safety|prohibited|blocked", re.I)
_BAD_KEY = re.compile(r"api[_ ]key", re.IGNORECASE)
_NO_SUCH_MODEL = re.compile(r"(?:unknown|invalid|no such)[_ ]model|model.{0,80}(?:not[_ ]found|not exist)", re.I)
_NO_CREDIT = re.compile(r"insufficient[_ ](?:quota|credit|balance)", re.IGNORECASE)


class Complaint(NamedTuple):
    """A server's error."""

    message: str = ""
    code: str = ""

    @classmethod
    def in_body(cls, body: object) -> "Complaint":
        """Reads the error in a reply's body. Gemini wraps it in a list, and some servers send only a text."""
        if isinstance(body, list) and body:
            return cls.in_body(body[0])
        if isinstance(body, str):
            return cls(body)
        if not isinstance(body, dict):
            return cls()
        if body.get("error"):
            return cls.in_body(body["error"])
        message = body.get("message") or body.get("detail") or ""
        codes = [str(body.get(name) or "") for name in ("code", "type", "status")]
        return cls(str(message), " ".join(codes))

    @property
    def is_of_a_filter(self) -> bool:
        """Whether the service refuses this one page."""
        return bool(_FILTERED.search(f"{self.code} {self.message}"))

    @property
    def is_of_the_key(self) -> bool:
        """Whether the key is wrong or missing, which some services report as a bad request."""
        return bool(_BAD_KEY.search(f"{self.code} {self.message}"))

    @property
    def is_of_the_model(self) -> bool:
        """Whether there is no model of that name."""
        return bool(_NO_SUCH_MODEL.search(f"{self.code} {self.message}"))

    @property
    def is_of_credit(self) -> bool:
        """Whether the account is used up, so that waiting would not help."""
        return bool(_NO_CREDIT.search(f"{self.code} {self.message}"))


class Completion(NamedTuple):
    """A reply with the status 200."""

    text: str = ""
    is_cut_off: bool = False
    """Whether the model ran out of tokens."""
    refusal: str = ""
    """Why the model or a filter would not answer."""
    complaint: Complaint | None = None
    """An error that the server has sent in place of an answer."""

    @classmethod
    def in_body(cls, body: object) -> "Completion | None":
        """Reads a reply's body. Returns None if it is neither a completion nor an error."""
        if isinstance(body, list) and body:
            return cls.in_body(body[0])
        if not isinstance(body, dict):
            return None
        if "choices" not in body and not body.get("error"):
            return None
        choice = _first_choice(body.get("choices"))
        if error := choice.get("error") or body.get("error"):
            return cls(complaint=Complaint.in_body(error))
        message = choice.get("message")
        if not isinstance(message, dict):
            message = {}
        finish_reason = str(choice.get("finish_reason")).lower()
        refusal = str(message.get("refusal") or "")
        if not refusal and _FILTERED.search(finish_reason):
            refusal = finish_reason
        is_cut_off = finish_reason in ("length", "max_tokens")
        return cls(_text_of(message.get("content")), is_cut_off, refusal)


def _first_choice(choices: object) -> dict[str, Any]:
    """Returns the first of a reply's choices, or an empty one if they are missing or malformed."""
    if isinstance(choices, list) and choices and isinstance(choices[0], dict):
        return choices[0]
    return {}


def _text_of(content: object) -> str:
    """Returns the text of a message. Its content may be a list of parts, of which the model's thinking is skipped."""
    if isinstance(content, list):
        return "".join(map(_text_of, content))
    if isinstance(content, dict) and content.get("type", "text") in ("text", "output_text"):
        return _text_of(content.get("text"))
    return content if isinstance(content, str) else ""
