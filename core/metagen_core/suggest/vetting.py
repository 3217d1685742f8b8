"""Trusts no answer: refuses what is malformed, and what the document does not bear out."""

import re
from collections.abc import Iterator

from ..corrections.grounds import Grounds, words_in
from ..derive.description.features import terms_of
from ..derive.placeholders import is_placeholder
from ..language.codes import primary
from ..language.detection import is_in_another_language
from ..language.function_words import own_function_words
from ..language.languages import plain
from ..language.markup import split_keywords, writable
from ..language.sentences import width
from .answers import Answer
from .claims import Claims
from .nouns import Nouns
from .question import Question

_SHORTEST = 30
_LONGEST_TITLE = 70
_LONGEST_KEYWORD = 60
_IN_ITS_OWN_WORDS = 0.5
"""A text that has this share of its words from a document is in that document's language."""
_MARKUP = re.compile(
    r"<[^\s\d=]|[{}`]|\*\w|\*\*|\]\(|&#?\w+;|\s\|\s|^\W*(?:title|text|headings|description):|^[#=+@-]", re.I
)
_ADDRESS = re.compile(r"://|\bwww\.|\w@\w|\b(?:mailto|javascript|data):\S", re.IGNORECASE)
"""A bare domain may be a product's name, and is checked as one."""
_INVISIBLE = re.compile("[\u200b\u202a-\u202e\u2066-\u2069]")
"""With these, text can be hidden or turned round."""


class Refused(Exception):
    """A description that cannot be used. The message is what the model is told."""

    def __init__(self, fault: str, detail: str = "") -> None:
        self.kind = f"the description {fault}"
        super().__init__(f"{self.kind}: {detail}" if detail else self.kind)


class Vetter:
    """Judges the answers about one document."""

    def __init__(self, grounds: Grounds, question: Question, columns: int, nouns: Nouns) -> None:
        self._question = question
        self._columns = columns
        self._text = grounds.text
        self._lang = primary(question.language)
        self._claims = Claims(Grounds(f"{question.site}\n{question.section}\n{grounds.text}", self._lang), nouns)

    def values(self, answer: Answer) -> dict[str, str]:
        """The values by field. A bad description refuses the whole answer; a bad title or keyword is only dropped."""
        description = _line(answer.get("description"))
        for refusal in self._refusals(description):
            raise refusal
        title = _line(answer.get("title"))
        listed = answer.get("keywords")
        keywords = split_keywords(", ".join(map(_line, listed if isinstance(listed, list) else [listed])))
        values = {
            "title": title if self._question.needs_title and self._is_fit_name(title, _LONGEST_TITLE) else "",
            "description": description,
            "keywords": ", ".join(dict.fromkeys(filter(self._is_fit_keyword, keywords))),
        }
        return {field: text for field, text in values.items() if text}

    def share_found(self, text: str) -> float:
        """How much of a text's vocabulary the document has."""
        return self._claims.share_found(text)

    def _refusals(self, text: str) -> Iterator[Refused]:
        if width(text) > self._columns:
            yield Refused("is too long", f"{width(text)} characters, where {self._columns} fit")
        if len(terms_of(text, self._lang) - terms_of(self._question.title, self._lang)) < 2:
            yield Refused("only repeats the title")
        if width(text) < min(_SHORTEST, self._columns // 2) or is_placeholder(text):
            yield Refused("is too short")
        if self._is_in_another_language(text):
            yield Refused("is not in the page's language")
        yield from self._faults(text)

    def _is_in_another_language(self, text: str) -> bool:
        """A page may declare one language, and be written in another."""
        if not is_in_another_language(text, self._lang) or self.share_found(text) >= _IN_ITS_OWN_WORDS:
            return False
        return self._shows_its_language()

    def _shows_its_language(self) -> bool:
        """A page of English labels and figures has neither the letters nor the small words of another language."""
        words = set(words_in(self._text))
        small_words = words & own_function_words(self._lang) - own_function_words("en")
        return self._lang == "en" or len(small_words) > 1 or not "".join(words).isascii()

    def _is_fit_name(self, text: str, longest: int) -> bool:
        return 1 < width(text) <= longest and not is_placeholder(text) and not any(self._faults(text))

    def _is_fit_keyword(self, text: str) -> bool:
        return self.share_found(text) == 1 and self._is_fit_name(text, _LONGEST_KEYWORD)

    def _faults(self, text: str) -> Iterator[Refused]:
        if _MARKUP.search(text):
            yield Refused("holds markup")
        if _ADDRESS.search(text):
            yield Refused("holds an address")
        if words := [f'"{word}"' for word in dict.fromkeys(self._claims.unfounded(text))]:
            yield Refused("has a name or number that the page lacks", ", ".join(words))


def key_of(description: str) -> str:
    """What two descriptions have in common if they are the same."""
    return "".join(words_in(plain(description)))


def _line(value: object) -> str:
    if not isinstance(value, str):
        return ""
    return " ".join(_INVISIBLE.sub("", writable(value)).replace("＠", "@").split())
