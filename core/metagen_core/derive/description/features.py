"""What speaks for and against each sentence as its page's description. `weights.json` says how much."""

import math
import re
from collections import Counter
from collections.abc import Iterator

from ...language.function_words import function_words
from ...language.languages import pattern, setting, spaced, word_list, word_pattern
from ...language.link_text import without_numbering
from ...language.markup import MARKUP
from ...language.sentences import is_finished, width
from ...language.words import IS_UNSPACED
from ...model import Kind
from .opening import SYMBOLS, Opening, Sentence, sentences_in
from .outline import topics_of

Features = dict[str, float]
"""By name. One that is missing is 0."""

_WORD = re.compile(r"[^\W_]+")
_ONLY_WORDS = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))
_STEM = 5
"""Letters. Cutting is enough to tell that two words are forms of one, and is much faster than stemming."""
_SUBJECT = 40
"""Characters at the start of a sentence."""
_BY_KIND: dict[int, str] = {
    Kind.SUMMARY: "is the summary line",
    Kind.ITEM: "is in a list",
    Kind.CELL: "is in a table",
    Kind.ASIDE: "is in an aside",
    Kind.MEMBER: "is about one entry of the page",
}
_BY_LAST_MARK = {
    **dict.fromkeys(":：", "leads into a list or example"),
    **dict.fromkeys("?？", "is a question"),
    **dict.fromkeys("!！", "is an exclamation"),
}
_FOUND_ANYWHERE = {
    "says_what": "says what the page is",
    "announces": "announces something",
    "offers": "says what something does",
    "points_away": "points elsewhere",
    "speaker": "is about the writer",
    "reader": "addresses the reader",
    "past": "tells of the past",
    "duty": "states a rule",
}
_FOUND_AT_THE_START = {"aside": "is a greeting or a pointer", "conditional": "opens with a condition"}


class Analysis:
    """What scoring sentences, joining them and adding topics all need to know of a page. Each is worked out once."""

    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.topics = topics_of(opening)
        self.sentences = sentences_in(opening)
        self.leans = [_leans_on_the_one_before(sentence.text, opening.lang) for sentence in self.sentences]
        self._terms: dict[str, set[str]] = {}

    def terms(self, text: str) -> set[str]:
        """The terms of a text of this page. The set is shared, and must not be changed."""
        if text not in self._terms:
            self._terms[text] = terms_of(text, self.opening.lang)
        return self._terms[text]


def features_of(page: Analysis) -> list[Features]:
    """The features of each of a page's sentences."""
    opening = page.opening
    sentences = page.sentences
    title = page.terms(without_numbering(opening.title))
    topics = page.terms(" ".join(page.topics)) - title
    terms = [page.terms(sentence.text) for sentence in sentences]
    uses = Counter(term for found in terms for term in found)
    all_features, title_so_far, was_told = [], set[str](), False
    for number, (sentence, own) in enumerate(zip(sentences, terms, strict=True)):
        features = dict.fromkeys(
            [*_place(sentence, number), *_form(sentence), *_wording(sentence, title, page.leans[number], opening.lang)],
            1.0,
        )
        features["is any sentence"] = 1
        features["stands far down"] = math.log1p(number)
        features["follows other paragraphs"] = math.log1p(sentence.paragraphs_before)
        features["has the title's words"] = len(own & title) / max(len(title), 1)
        features["is the first with some of the title's words"] = len(own & title - title_so_far) / max(len(title), 1)
        features["has a word of the title"] = min(len(own & title), 2) / 2
        features["has words of the headings"] = min(len(own & topics), 4) / 4
        features["has words that recur"] = sum(uses[term] > 2 for term in own) / (len(own) + 3)
        features["has many words"] = math.log1p(len(own))
        features["has figures or symbols"] = min(len(SYMBOLS.findall(sentence.text)) / 10, 1)
        if len(title) > 3:  # Such a title is a headline, and its page often opens with a hook.
            features["opens a story" if number == 0 else "follows a story's opening"] = 1
        if was_told:
            features["follows a sentence that says what the page is"] = 1
        was_told |= (
            "says what the page is" in features or "defines the title" in features or sentence.kind == Kind.SUMMARY
        )
        title_so_far |= own & title
        all_features.append(features)
    return all_features


def terms_of(text: str, lang: str) -> set[str]:
    """The starts of a text's content words, or its pairs of characters where the script has no spaces."""
    idle, terms = function_words(lang), set()
    if text.isascii():  # The same, but faster.
        words = set(text.encode().translate(_ONLY_WORDS).decode().split()) - idle
        return {word[:_STEM].removesuffix("s") for word in words if not word.isdigit()}
    for word in _WORD.findall(text.lower()):
        if word.isascii() or not (IS_UNSPACED.search(word) or setting(lang, "attaches_particles")):
            if word not in idle and not word.isdigit():
                terms.add(word[:_STEM].removesuffix("s"))
        else:
            terms.update(word[at : at + 2] for at in range(len(word) - 1))
    return terms


def _leans_on_the_one_before(text: str, lang: str) -> bool:
    """Whether a sentence opens as one does that makes sense only after another."""
    openers, lower = word_list(lang, "following"), text[:30].lower()
    if setting(lang, "unspaced"):
        return lower.startswith(tuple(openers))
    first, second, *_ = [*re.split(r"[\s,'’]+", lower), ""]
    return first in openers or f"{first}-{second}" in openers or bool(pattern(lang, "refers_back").match(text))


def _place(sentence: Sentence, number: int) -> Iterator[str]:
    if number == 0:
        yield "is the first"
    if sentence.place == 0:
        yield "opens a paragraph"
    if sentence.ends_block:
        yield "is a whole paragraph" if sentence.place == 0 else "closes a paragraph"
    if sentence.sections_before:
        yield "is in a later section"
    if sentence.is_introduced:
        yield "is under a heading such as Overview"
    if sentence.after_code:
        yield "follows code"
    if sentence.shared > 1:
        yield "also opens another page" if sentence.shared == 2 else "opens several pages"
    if sentence.kind in _BY_KIND:
        yield _BY_KIND[sentence.kind]


def _form(sentence: Sentence) -> Iterator[str]:
    text, length = sentence.text, width(sentence.text)
    if text[-1] in _BY_LAST_MARK:
        yield _BY_LAST_MARK[text[-1]]
    elif not is_finished(text) and sentence.kind != Kind.SUMMARY:
        yield "is unfinished"
    if length < 50:
        yield "is short"
    if length > 220:
        yield "is long"
    if "://" in text or text[0] in '(（"“«' or ("<" in text and MARKUP.search(text)):
        yield "is a quotation or an aside, or holds an address"


def _wording(sentence: Sentence, title: set[str], leans: bool, lang: str) -> Iterator[str]:
    text, words = sentence.text, spaced(sentence.text)
    found = [feature for name, feature in _FOUND_ANYWHERE.items() if word_pattern(lang, name).search(words)]
    found += [feature for name, feature in _FOUND_AT_THE_START.items() if pattern(lang, name).match(text)]
    yield from found
    if title and not title.isdisjoint(terms_of(text[:_SUBJECT], lang)):
        yield "opens with a word of the title"
    if definition := pattern(lang, "defines").search(text, 0, 90):
        is_of_title = not title.isdisjoint(terms_of(text[: definition.start() or None], lang))
        yield "defines the title" if is_of_title else "defines something else"
    if "says what the page is" in found:
        return
    if leans:
        yield "needs the sentence before it"
    elif pattern(lang, "points_back").search(text, 0, _SUBJECT):
        yield "points back at something"
