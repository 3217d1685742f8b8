"""What speaks for and against each sentence as its page's description. `weights.json` says how much."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import chain

from ...language.function_words import function_words
from ...language.languages import pattern, setting, spaced, word_list, word_pattern
from ...language.link_text import without_numbering
from ...language.markup import MARKUP
from ...language.sentences import is_finished, width
from ...language.words import IS_UNSPACED
from ...model import Kind
from .opening import Opening, Sentence, sentences_in
from .outline import topics_of
from .weights import Features

_WORD = re.compile(r"[^\W_]+")
_ONLY_WORDS = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))
_BETWEEN_WORDS = re.compile(r"[\s,'’]+")
_REMEMBERED_WORDS = 1 << 14
_STEM = 5
"""Letters. Cutting is enough to tell that two words are forms of one, and is much faster than stemming."""
_FIRST_FEW = 6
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
}
_FOUND_ANYWHERE = {
    "says_what": "says what the page is",
    "caveat": "warns of what the page needs or lacks",
    "refers_out": "refers to something outside itself",
    "announces": "announces something",
    "offers": "says what something does",
    "points_away": "points elsewhere",
    "speaker": "is about the writer",
    "past": "tells of the past",
}
_FOUND_AT_THE_START = {"aside": "is a greeting or a pointer", "conditional": "opens with a condition"}
_TELLING = frozenset(("says what the page is", "defines the title", "is the summary line"))


class Analysis:
    """What scoring sentences, joining them and adding topics all need to know of a page. Each is worked out once."""

    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.topics = topics_of(opening)
        self.sentences = sentences_in(opening)
        self.leans = [_leans_on_the_one_before(sentence.text, opening.lang) for sentence in self.sentences]
        self._terms: dict[str, set[str]] = {}
        self.title_terms = self.terms(without_numbering(opening.title))

    def terms(self, text: str) -> set[str]:
        """The terms of a text of this page. The set is shared, and must not be changed."""
        if text not in self._terms:
            self._terms[text] = terms_of(text, self.opening.lang)
        return self._terms[text]


def features_of(page: Analysis) -> list[Features]:
    """The features of each of a page's sentences."""
    lang = page.opening.lang
    all_features = []
    for number, sentence in enumerate(page.sentences):
        wording = _wording(sentence.text, page.title_terms, page.leans[number], lang)
        features = dict.fromkeys(["is any sentence", *_place(sentence), *_form(sentence), *wording], 1.0)
        features["stands far down"] = math.log1p(sentence.sentences_before)
        features["follows other paragraphs"] = math.log1p(sentence.paragraphs_before)
        features["has figures or symbols"] = min(sentence.symbols / 10, 1)
        all_features.append(features)
    if all_features:
        _add_the_titles_words(page, all_features)
        _add_the_pages_words(page, all_features)
        _add_the_way_it_is_told(page, all_features)
    return all_features


def _add_the_titles_words(page: Analysis, all_features: list[Features]) -> None:
    title = page.title_terms
    shared = [page.terms(sentence.text) & title for sentence in page.sentences]
    most = max(shared, key=len)
    so_far: set[str] = set()
    for features, own in zip(all_features, shared, strict=True):
        if not most:
            features["is on a page whose text lacks the title's words"] = 1
        if own:
            features["has the title's words"] = len(own) / len(title)
            features["has a word of the title"] = min(len(own), 2) / 2
            features["is the first with some of the title's words"] = len(own - so_far) / len(title)
            features["has as many of the title's words as any"] = len(own) == len(most)
            features["is the first with that many"] = own is most
            so_far |= own


def _add_the_pages_words(page: Analysis, all_features: list[Features]) -> None:
    topics = page.terms(" ".join(page.topics)) - page.title_terms
    terms = [page.terms(sentence.text) for sentence in page.sentences]
    uses = Counter(chain.from_iterable(terms))
    weights = {term: math.log(times) for term, times in uses.items() if times > 1}
    typical = [math.fsum(map(weights.__getitem__, own & weights.keys())) / math.sqrt(len(own) + 4) for own in terms]
    most_typical = max(typical) or 1
    for features, own, how_typical in zip(all_features, terms, typical, strict=True):
        features["has words that recur"] = how_typical / most_typical
        features["has words of the headings"] = min(len(own & topics), 4) / 4
        features["has mostly other words than the title"] = len(own - page.title_terms) / (len(own) + 1)


def _add_the_way_it_is_told(page: Analysis, all_features: list[Features]) -> None:
    """A story opens with a hook, and comes to its point later, often just before its first heading."""
    personal = sum("is about the writer" in features for features in all_features[:_FIRST_FEW]) / _FIRST_FEW
    is_headline = len(page.title_terms) > 3
    last_of_introduction = _last_block_of_the_introduction(page)
    was_told = False
    for sentence, features in zip(page.sentences, all_features, strict=True):
        features["is on a page that tells a story"] = personal
        features["stands far down in a story"] = personal * features["stands far down"]
        if not sentence.sentences_before:
            features["opens a story"] = personal
            features["opens a page that has a headline"] = is_headline
        if sentence.block == last_of_introduction:
            features["is in the last paragraph of the introduction"] = 1
        if was_told:
            features["follows a sentence that says what the page is"] = 1
        if not _TELLING.isdisjoint(features):
            features["comes to the point late"] = features["stands far down"]
            was_told = True


def _last_block_of_the_introduction(page: Analysis) -> int | None:
    """That of the last paragraph before the first section, if the page has both."""
    last = None
    for sentence in page.sentences:
        if sentence.sections_before:
            return last
        if sentence.kind == Kind.PROSE:
            last = sentence.block
    return None


def terms_of(text: str, lang: str) -> set[str]:
    """The starts of a text's content words, or its pairs of characters where the script has no spaces."""
    if text.isascii():  # The same words, but faster.
        words = text.encode().translate(_ONLY_WORDS).decode().split()
    else:
        words = _WORD.findall(text.lower())
    return set(chain.from_iterable(map(term_finder(lang), words)))


@cache
def term_finder(lang: str) -> Callable[[str], tuple[str, ...]]:
    """A function that gives the terms of one word in lower case, and remembers them."""
    idle = function_words(lang)

    @lru_cache(maxsize=_REMEMBERED_WORDS)
    def terms_of_word(word: str) -> tuple[str, ...]:
        if not word.isascii() and (IS_UNSPACED.search(word) or setting(lang, "attaches_particles")):
            return tuple(word[at : at + 2] for at in range(len(word) - 1))
        if word in idle or word.isdigit():
            return ()
        return (word[:_STEM].removesuffix("s"),)

    return terms_of_word


def _leans_on_the_one_before(text: str, lang: str) -> bool:
    """Whether a sentence opens as one does that makes sense only after another."""
    openers = word_list(lang, "following")
    lower = text[:30].lower()
    if setting(lang, "unspaced"):
        return lower.startswith(tuple(openers))
    words = _BETWEEN_WORDS.split(lower, 2)
    if words[0] in openers or "-".join(words[:2]) in openers:
        return True
    return bool(pattern(lang, "refers_back").match(text))


def _place(sentence: Sentence) -> Iterator[str]:
    if not sentence.sentences_before:
        yield "is the first"
    if sentence.place == 0:
        yield "opens a paragraph"
    if sentence.place == 0 and sentence.ends_block:
        yield "is a whole paragraph"
    if sentence.sections_before:
        yield "is in a later section"
    if sentence.opens_the_summary:
        yield "opens the page's own summary"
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


@cache
def _patterns_anywhere(lang: str) -> list[tuple[str, re.Pattern[str]]]:
    """Each feature that may be found anywhere in a sentence, with its pattern."""
    return [(feature, word_pattern(lang, name)) for name, feature in _FOUND_ANYWHERE.items()]


def _wording(text: str, title: set[str], leans: bool, lang: str) -> list[str]:
    """The features that a sentence has by its choice of words."""
    words = spaced(text)
    found = [feature for feature, wanted in _patterns_anywhere(lang) if wanted.search(words)]
    for name, feature in _FOUND_AT_THE_START.items():
        if pattern(lang, name).match(text):
            found.append(feature)
    if definition := pattern(lang, "defines").search(text, 0, 90):
        is_of_title = _has_a_term(text[: definition.start() or None], title, lang)
        found.append("defines the title" if is_of_title else "defines something else")
    if "says what the page is" in found:
        if "warns of what the page needs or lacks" not in found:
            return found
        found.remove("says what the page is")
    if leans:
        found.append("needs the sentence before it")
    return found


def _has_a_term(text: str, terms: set[str], lang: str) -> bool:
    """Whether a text has one of the terms. Most do not even have its letters, which is quicker to see."""
    lower = text.lower()
    for term in terms:
        if term in lower:
            return not terms.isdisjoint(terms_of(text, lang))
    return False
