"""Checks a model's answers, and refuses what is malformed or what the document does not support."""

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

_SHORTEST_DESCRIPTION = 30
_LONGEST_TITLE = 70
_LONGEST_KEYWORD = 60
_LEAST_WORDS_BEYOND_THE_TITLE = 2
_SAME_LANGUAGE_SHARE = 0.5
"""A text that has this share of its words from a document is in that document's language."""
_MARKUP = re.compile(
    r"<[^\s\d=]|[{}`]|\*\w|\*\*|\]\(|&#?\w+;|\s\|\s|^\W*(?:title|text|headings|description):|^[#=+@-]", re.I
)
_ADDRESS = re.compile(r"://|\bwww\.|\w@\w|\b(?:mailto|javascript|data):\S", re.IGNORECASE)
"""Matches web and email addresses. A bare domain may be a product's name, and is checked as one."""
_INVISIBLE = re.compile("[\u200b\u202a-\u202e\u2066-\u2069]")
"""Characters with which text can be hidden or reversed."""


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
        """Returns an answer's values by field. A bad description raises `Refused`; other bad ones are dropped."""
        description = _clean_line(answer.get("description"))
        refusal = next(self._refusals(description), None)
        if refusal:
            raise refusal
        values = {}
        title = _clean_line(answer.get("title"))
        if self._question.needs_title and self._is_fit_name(title, _LONGEST_TITLE):
            values["title"] = title
        values["description"] = description
        if keywords := self._fit_keywords(answer.get("keywords")):
            values["keywords"] = ", ".join(keywords)
        return values

    def share_found(self, text: str) -> float:
        """Returns the share of a text's content words that the document has."""
        return self._claims.share_found(text)

    def _fit_keywords(self, given: object) -> list[str]:
        """Returns the distinct keywords that pass. A model may give a list, or one text with commas."""
        items = given if isinstance(given, list) else [given]
        keywords = split_keywords(", ".join(map(_clean_line, items)))
        return list(dict.fromkeys(filter(self._is_fit_keyword, keywords)))

    def _refusals(self, text: str) -> Iterator[Refused]:
        """Yields each reason to refuse a description."""
        if width(text) > self._columns:
            yield Refused("is too long", f"{width(text)} characters, where {self._columns} fit")
        new_terms = terms_of(text, self._lang) - terms_of(self._question.title, self._lang)
        if len(new_terms) < _LEAST_WORDS_BEYOND_THE_TITLE:
            yield Refused("only repeats the title")
        if width(text) < min(_SHORTEST_DESCRIPTION, self._columns // 2) or is_placeholder(text):
            yield Refused("is too short")
        if self._is_in_another_language(text):
            yield Refused("is not in the page's language")
        yield from self._faults(text)

    def _is_in_another_language(self, text: str) -> bool:
        """Returns whether a text is in another language than the page, which may not be in the one that it declares."""
        if not is_in_another_language(text, self._lang) or self.share_found(text) >= _SAME_LANGUAGE_SHARE:
            return False
        return self._shows_its_language()

    def _shows_its_language(self) -> bool:
        """Returns whether the page's text shows the language that it declares.

        A page of English labels and figures has neither the letters nor the function words of another language.
        """
        if self._lang == "en":
            return True
        words = set(words_in(self._text))
        telling_words = own_function_words(self._lang) - own_function_words("en")
        return len(words & telling_words) > 1 or not "".join(words).isascii()

    def _is_fit_name(self, text: str, longest: int) -> bool:
        """Returns whether a title or keyword has a sensible length and no faults."""
        return 1 < width(text) <= longest and not is_placeholder(text) and not any(self._faults(text))

    def _is_fit_keyword(self, text: str) -> bool:
        return self.share_found(text) == 1 and self._is_fit_name(text, _LONGEST_KEYWORD)

    def _faults(self, text: str) -> Iterator[Refused]:
        """Yields the faults that no value may have: markup, an address, or a name or number that is made up."""
        if _MARKUP.search(text):
            yield Refused("holds markup")
        if _ADDRESS.search(text):
            yield Refused("holds an address")
        unfounded = dict.fromkeys(self._claims.unfounded(text))
        if unfounded:
            quoted = ", ".join(f'"{word}"' for word in unfounded)
            yield Refused("has a name or number that the page lacks", quoted)


def key_of(description: str) -> str:
    """Returns a key that is equal for descriptions which differ only in case, spacing and punctuation."""
    return "".join(words_in(plain(description)))


def _clean_line(value: object) -> str:
    """Returns a value as one line without invisible characters, or "" if it is not text."""
    if not isinstance(value, str):
        return ""
    return " ".join(_INVISIBLE.sub("", writable(value)).replace("＠", "@").split())
