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
_ONLY_WORDS = re.sub(rb"[^a-z0-9]", b" ", bytes(range(256)).lower())
"""A table for `bytes.translate`. It puts ASCII letters in lower case, keeps digits, and makes all else a space."""
_BETWEEN_WORDS = re.compile(r"[\s,'’]+")
_REMEMBERED_WORDS = 1 << 14
_STEM_LETTERS = 5
"""Cutting words to this length is enough to tell that two are forms of one, and is much faster than stemming."""
_STORY_SENTENCES = 6
"""So many of the first sentences show whether a page tells a story."""
_FEWEST_HEADLINE_TERMS = 4
_SHORT_COLUMNS = 50
_LONG_COLUMNS = 220
_OPENER_CHARACTERS = 30
"""A word that refers back to the sentence before is looked for this far into a sentence."""
_DEFINITION_CHARACTERS = 90
"""The verb of a definition is looked for this far into a sentence."""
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
# These two map the name of a pattern in the language's data file to the feature that a match gives.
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
"""The features of a sentence that comes to the point."""


class Analysis:
    """A page's topics, sentences and terms, worked out once for scoring sentences, joining them and outlining."""

    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.topics = topics_of(opening)
        self.sentences = sentences_in(opening)
        self.leans = [_leans_on_the_one_before(sentence.text, opening.lang) for sentence in self.sentences]
        self._terms: dict[str, set[str]] = {}
        self.title_terms = self.terms(without_numbering(opening.title))

    def terms(self, text: str) -> set[str]:
        """Returns `terms_of` a text of this page. The set is shared, and must not be changed."""
        if text not in self._terms:
            self._terms[text] = terms_of(text, self.opening.lang)
        return self._terms[text]


def features_of(page: Analysis) -> list[Features]:
    """Returns the features of each of a page's sentences."""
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
    """Adds the features that compare each sentence's terms with the title's."""
    title = page.title_terms
    overlaps = [page.terms(sentence.text) & title for sentence in page.sentences]
    largest = max(overlaps, key=len)
    seen: set[str] = set()
    for features, overlap in zip(all_features, overlaps, strict=True):
        if not largest:
            features["is on a page whose text lacks the title's words"] = 1
        if overlap:
            features["has the title's words"] = len(overlap) / len(title)
            features["has a word of the title"] = min(len(overlap), 2) / 2
            features["is the first with some of the title's words"] = len(overlap - seen) / len(title)
            features["has as many of the title's words as any"] = len(overlap) == len(largest)
            features["is the first with that many"] = overlap is largest
            seen |= overlap


def _add_the_pages_words(page: Analysis, all_features: list[Features]) -> None:
    """Adds the features that compare each sentence's terms with those of the headings and the other sentences."""
    topic_terms = page.terms(" ".join(page.topics)) - page.title_terms
    terms_by_sentence = [page.terms(sentence.text) for sentence in page.sentences]
    recurrences = _recurrences(terms_by_sentence)
    highest = max(recurrences) or 1
    for features, terms, recurrence in zip(all_features, terms_by_sentence, recurrences, strict=True):
        features["has words that recur"] = recurrence / highest
        features["has words of the headings"] = min(len(terms & topic_terms), 4) / 4
        features["has mostly other words than the title"] = len(terms - page.title_terms) / (len(terms) + 1)


def _recurrences(terms_by_sentence: list[set[str]]) -> list[float]:
    """Scores each sentence by how often its terms come in the others, with an allowance for its length."""
    counts = Counter(chain.from_iterable(terms_by_sentence))
    weights = {term: math.log(count) for term, count in counts.items() if count > 1}
    scores = []
    for terms in terms_by_sentence:
        # Unlike `sum`, `fsum` gives the same result in whatever order a set yields its terms.
        total = math.fsum(map(weights.__getitem__, terms & weights.keys()))
        scores.append(total / math.sqrt(len(terms) + 4))
    return scores


def _add_the_way_it_is_told(page: Analysis, all_features: list[Features]) -> None:
    """Adds the features that show whether the page tells a story, and where it comes to the point.

    A story opens with a hook, and comes to its point later, often just before its first heading.
    """
    personal = [features for features in all_features[:_STORY_SENTENCES] if "is about the writer" in features]
    personal_share = len(personal) / _STORY_SENTENCES
    is_headline = len(page.title_terms) >= _FEWEST_HEADLINE_TERMS
    last_of_introduction = _last_block_of_the_introduction(page)
    was_told = False
    for sentence, features in zip(page.sentences, all_features, strict=True):
        features["is on a page that tells a story"] = personal_share
        features["stands far down in a story"] = personal_share * features["stands far down"]
        if not sentence.sentences_before:
            features["opens a story"] = personal_share
            features["opens a page that has a headline"] = is_headline
        if sentence.block == last_of_introduction:
            features["is in the last paragraph of the introduction"] = 1
        if was_told:
            features["follows a sentence that says what the page is"] = 1
        if not _TELLING.isdisjoint(features):
            features["comes to the point late"] = features["stands far down"]
            was_told = True


def _last_block_of_the_introduction(page: Analysis) -> int | None:
    """Returns the block number of the last paragraph before the first section, if the page has both."""
    last = None
    for sentence in page.sentences:
        if sentence.sections_before:
            return last
        if sentence.kind == Kind.PROSE:
            last = sentence.block
    return None


def terms_of(text: str, lang: str) -> set[str]:
    """Returns a text's terms: the starts of its content words, or pairs of characters in a script without spaces."""
    if text.isascii():  # The same words, but faster.
        words = text.encode().translate(_ONLY_WORDS).decode().split()
    else:
        words = _WORD.findall(text.lower())
    return set(chain.from_iterable(map(term_finder(lang), words)))


@cache
def term_finder(lang: str) -> Callable[[str], tuple[str, ...]]:
    """Returns a function that gives the terms of one lower-case word, and caches them."""
    stop_words = function_words(lang)

    @lru_cache(maxsize=_REMEMBERED_WORDS)
    def terms_of_word(word: str) -> tuple[str, ...]:
        if not word.isascii() and (IS_UNSPACED.search(word) or setting(lang, "attaches_particles")):
            return tuple(word[start : start + 2] for start in range(len(word) - 1))
        if word in stop_words or word.isdigit():
            return ()
        return (word[:_STEM_LETTERS].removesuffix("s"),)

    return terms_of_word


def _leans_on_the_one_before(text: str, lang: str) -> bool:
    """Whether a sentence opens with words that make sense only after another sentence."""
    openers = word_list(lang, "following")
    start = text[:_OPENER_CHARACTERS].lower()
    if setting(lang, "unspaced"):
        return start.startswith(tuple(openers))
    words = _BETWEEN_WORDS.split(start, maxsplit=2)
    if words[0] in openers or "-".join(words[:2]) in openers:
        return True
    return bool(pattern(lang, "refers_back").match(text))


def _place(sentence: Sentence) -> Iterator[str]:
    """Yields the features that a sentence has from where it stands."""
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
    if sentence.shared == 2:
        yield "also opens another page"
    elif sentence.shared > 2:
        yield "opens several pages"
    if sentence.kind in _BY_KIND:
        yield _BY_KIND[sentence.kind]


def _form(sentence: Sentence) -> Iterator[str]:
    """Yields the features that a sentence has from its length and punctuation."""
    text = sentence.text
    columns = width(text)
    if text[-1] in _BY_LAST_MARK:
        yield _BY_LAST_MARK[text[-1]]
    elif not is_finished(text) and sentence.kind != Kind.SUMMARY:
        yield "is unfinished"
    if columns < _SHORT_COLUMNS:
        yield "is short"
    if columns > _LONG_COLUMNS:
        yield "is long"
    opens_with_quote_or_bracket = text[0] in '(（"“«'
    if "://" in text or opens_with_quote_or_bracket or ("<" in text and MARKUP.search(text)):
        yield "is a quotation or an aside, or holds an address"


@cache
def _patterns_anywhere(lang: str) -> list[tuple[str, re.Pattern[str]]]:
    """Returns each feature that may be found anywhere in a sentence, with its pattern."""
    return [(feature, word_pattern(lang, name)) for name, feature in _FOUND_ANYWHERE.items()]


def _wording(text: str, title_terms: set[str], leans: bool, lang: str) -> list[str]:
    """Returns the features that a sentence has from its choice of words."""
    words = spaced(text)
    features = [feature for feature, regex in _patterns_anywhere(lang) if regex.search(words)]
    for name, feature in _FOUND_AT_THE_START.items():
        if pattern(lang, name).match(text):
            features.append(feature)
    if definition := pattern(lang, "defines").search(text, 0, _DEFINITION_CHARACTERS):
        subject = text[: definition.start()] or text
        if _has_a_term(subject, title_terms, lang):
            features.append("defines the title")
        else:
            features.append("defines something else")
    # A sentence that says what the page is stands by itself, however it opens. A warning only seems to say so.
    if "says what the page is" in features:
        if "warns of what the page needs or lacks" not in features:
            return features
        features.remove("says what the page is")
    if leans:
        features.append("needs the sentence before it")
    return features


def _has_a_term(text: str, terms: set[str], lang: str) -> bool:
    """Whether a text has one of the terms. Most texts do not even have one as a substring, which is quicker to see."""
    lower = text.lower()
    for term in terms:
        if term in lower:
            return not terms.isdisjoint(terms_of(text, lang))
    return False
