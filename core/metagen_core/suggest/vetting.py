"""Trusts no answer: refuses what is malformed, and what the document does not bear out."""

import json
import re
from collections.abc import Iterator

from ..derive.description.features import terms_of
from ..derive.placeholders import is_placeholder
from ..derive.suggestions import Question
from ..language.codes import primary
from ..language.detection import is_in_another_language
from ..language.function_words import function_words
from ..language.languages import plain, setting, word_list
from ..language.markup import split_keywords, writable
from ..language.sentences import sentences_of, width
from ..model import Document

_SHORTEST, _LONGEST_TITLE, _LONGEST_KEYWORD = 30, 70, 60
_MARKUP = re.compile(
    r"<[^\s\d=]|[{}`]|\*\w|\*\*|\]\(|&#?\w+;|\s\|\s|^\W*(?:title|text|headings|description):|^[#=+@-]", re.I
)
_ADDRESS = re.compile(
    r"://|\bwww\.|\w@\w|\b(?:mailto|javascript|data):\S|\w\.(?:com|org|net|io|gov|edu|info|biz)\b", re.I
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_WORD = re.compile(r"[^\W_]+(?:[._][^\W_]+)*")
_LATIN_WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[._][A-Za-z0-9]+)*")


class Refused(Exception):
    """An answer that cannot be used. The message is also what the model is told."""


class Vetter:
    """Judges the answers about one document."""

    def __init__(self, document: Document, question: Question, columns: int) -> None:
        self._question, self._columns, self._lang = question, columns, primary(question.language)
        self._text = plain(" ".join([question.title, *question.links, document.body.text]))
        self._words = {part for word in self._words_of(self._text) for part in (word, *re.split("[._]", word))}
        self._numbers = {_digits(part) for number in _NUMBER.findall(self._text) for part in _leading_parts(number)}

    def values(self, answer: str) -> dict[str, str]:
        """The values by field. A bad description refuses the whole answer; a bad title or keyword is only dropped."""
        found = _object_in(answer)
        description, title = _line(found.get("description")), _line(found.get("title"))
        for fault in self._description_faults(description):
            raise Refused(f"the description {fault}")
        listed = found.get("keywords")
        keywords = split_keywords(", ".join(map(_line, listed if isinstance(listed, list) else [listed])))
        values = {
            "title": title if self._is_fit_name(title, _LONGEST_TITLE) else "",
            "description": description,
            "keywords": ", ".join(dict.fromkeys(filter(self._is_fit_keyword, keywords))),
        }
        return {field: text for field, text in values.items() if text}

    def _description_faults(self, text: str) -> Iterator[str]:
        if width(text) > self._columns:
            yield "is too long"
        if len(terms_of(text, self._lang) - terms_of(self._question.title, self._lang)) < 2:
            yield "only repeats the title"
        if width(text) < min(_SHORTEST, self._columns // 2) or is_placeholder(text):
            yield "is too short"
        if is_in_another_language(text, self._lang):
            yield "is not in the page's language"
        yield from self._faults(text)

    def _is_fit_name(self, text: str, longest: int) -> bool:
        return 1 < width(text) <= longest and not is_placeholder(text) and not any(self._faults(text, is_name=True))

    def _is_fit_keyword(self, text: str) -> bool:
        is_known = all(map(self._has, self._words_of(text))) and bool(terms_of(text, self._lang))
        return is_known and self._is_fit_name(text, _LONGEST_KEYWORD)

    def _faults(self, text: str, is_name: bool = False) -> Iterator[str]:
        if _MARKUP.search(text):
            yield "holds markup"
        if _ADDRESS.search(text):
            yield "holds an address"
        spelt_numbers = word_list(self._lang, "numbers").intersection(plain(text).replace("-", " ").split())
        unknown = [number for number in _NUMBER.findall(text) if _digits(number) not in self._numbers]
        unknown += [word for word in (*sorted(spelt_numbers), *self._names_in(text, is_name)) if not self._has(word)]
        if unknown:
            yield f'has "{unknown[0]}", which the page lacks'

    def _names_in(self, text: str, is_name: bool) -> Iterator[str]:
        """A sentence's first word has a capital anyway, so it counts as a name only where it is a subject."""
        common = function_words(self._lang) | word_list(self._lang, "vague") | word_list(self._lang, "verbs")
        for sentence in sentences_of(text, self._lang):
            words = self._words_of(sentence)
            for number, word in enumerate(words):
                is_shaped = word[1:] != word[1:].lower() or "." in word or "_" in word
                is_plain_opening = number == 0 and not is_name and sentence.startswith(word) and not _is_subject(words)
                is_capital = word[0].isupper() and not is_plain_opening
                if (is_shaped or is_capital) and not word[0].isdigit() and plain(word) not in common:
                    yield word

    def _words_of(self, text: str) -> list[str]:
        return (_LATIN_WORD if setting(self._lang, "unspaced") else _WORD).findall(text)

    def _has(self, word: str) -> bool:
        """Whether the document has the word, give or take an ending."""
        bare = plain(word)
        if bare in self._words or bare.removesuffix("s") in self._words or f"{bare}s" in self._words:
            return True
        return len(bare) > 5 and bare.isalpha() and any(known.startswith(bare[:-2]) for known in self._words)


def key_of(description: str) -> str:
    """What two descriptions have in common if they are the same."""
    return "".join(_WORD.findall(plain(description)))


def _object_in(answer: str) -> dict[str, object]:
    """A model that is not held to the schema may think aloud first, or put the object in a code fence."""
    text = answer.rpartition("</think>")[2]
    try:
        found: dict[str, object] = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        raise Refused("it is not a JSON object") from None
    return found


def _line(value: object) -> str:
    """Without the characters that do not show, with which text can be hidden or turned round."""
    return (
        " ".join(re.sub("[\u200b\u202a-\u202e\u2066-\u2069]", "", writable(value)).split())
        if isinstance(value, str)
        else ""
    )


def _is_subject(words: list[str]) -> bool:
    verbs = word_list("en", "verbs") | {"provide", "describe", "explain", "let", "make", "use"}
    following = words[1] if words[1:] else ""
    return following in ("is", "has", "was", "s") or (following.endswith("s") and following[:-1] in verbs)


def _digits(number: str) -> str:
    return number.replace(",", "").lstrip("0")


def _leading_parts(number: str) -> list[str]:
    """A page about 3.11.2 is about 3.11 and 3 too."""
    return [number, *(number[: dot.start()] for dot in re.finditer(r"\.", number))]
