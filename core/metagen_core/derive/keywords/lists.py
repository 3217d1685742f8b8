"""Each document's list of keywords: the author's, then its tags, then derived ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ...config.options import Config
from ...language.codes import primary
from ...language.function_words import function_words
from ...language.languages import plain
from ...language.lexicon import Lexicon
from ...language.markup import LONGEST_KEYWORD_LIST, split_keywords
from ...language.word_table import WordTable
from ...language.words import WHOLE, words_of
from ...model import IN_BODY, Document, Kind, Source, Value
from ...site.site import Site
from ...system.cache import Cache
from ..authored import Authored
from ..evidence import Evidence
from .network import shipped_network
from .notes import NOTES
from .ranking import Keyword, Ranker

_LONGEST_LAST_RESORT_CHARACTERS = 60


def derive_keywords(
    site: Site,
    authored: Mapping[str, Authored],
    evidence: Mapping[str, Evidence],
    table: WordTable,
    cache: Cache,
    explain: str = "",
) -> tuple[dict[str, Value], list[Keyword]]:
    """Returns each document's keywords by path, and those of the document to `explain` with their reasons.

    If there is a document to explain, keywords are derived for it alone.
    """
    config = site.config
    values = {path: Value(entry.keywords, Source.AUTHOR) for path, entry in authored.items() if entry.keywords}
    explained: list[Keyword] = []
    by_language = defaultdict(list)
    for path, document in site.documents.items():
        by_language[primary(document.lang)].append(path)
    for lang, paths in by_language.items():
        wanted = [path for path in paths if config.extend_keywords or path not in values]
        if explain:
            wanted = [path for path in wanted if path == explain]
            cache.spare(NOTES)
        if not wanted or not config.max_keywords:
            continue
        ranker = Ranker(site, paths, evidence, table, lang, cache)
        leading = {path: _leading(authored[path], ranker, config.max_keywords) for path in wanted}
        if config.keyword_method == "all":
            derived = {path: _every_word(site.documents[path], ranker.lexicon) for path in wanted}
        else:
            ranker.learn(_labelled_pages(site, paths, authored), shipped_network())
            ranked = ranker.rank(leading, shipped_network(), explain)
            explained = ranked.get(explain, explained)
            derived = {}
            for path, keywords in ranked.items():
                derived[path] = [keyword.text for keyword in keywords]
        for path, texts in derived.items():
            if not texts and not leading[path]:
                texts = _last_resort(site.documents[path], evidence[path], ranker)
            values[path] = _listed(config, authored[path].keywords, leading[path], texts)
    return {path: values.get(path, Value()) for path in site.documents}, explained


def allowed_list(keywords: Iterable[str], lang: str, most: int, ignored: Sequence[str]) -> str:
    """Joins keywords from elsewhere into a list that the settings allow: each once, none ignored, and not too many."""
    lexicon = Lexicon(primary(lang), [], [], ignored)
    distinct: dict[str, str] = {}
    for keyword in keywords:
        if not lexicon.ignores(keyword):
            distinct.setdefault(keyword.lower(), keyword)
    return ", ".join(_within_limit([], list(distinct.values())[:most]))


def _leading(authored: Authored, ranker: Ranker, most: int) -> list[str]:
    """Returns the keywords that open a list: the author's, or else the page's tags that are not to be ignored."""
    tags = [tag for tag in authored.tags if not ranker.lexicon.ignores(tag)]
    return split_keywords(authored.keywords) or tags[:most]


def _last_resort(document: Document, evidence: Evidence, ranker: Ranker) -> list[str]:
    """Returns at most one keyword, from the title or the file name, for a document such as `2004.pdf` that has none."""
    title = evidence.text.partition("\n")[0]
    file_name = document.path.rpartition("/")[2]
    stem = file_name.rpartition(".")[0]
    for text in split_keywords(title) + split_keywords(stem):
        keyword = text[:_LONGEST_LAST_RESORT_CHARACTERS]
        if not ranker.lexicon.ignores(keyword):
            return [keyword]
    return []


def _listed(config: Config, authored: str, leading: list[str], derived: list[str]) -> Value:
    """Joins a document's keywords into one value. An author's list is kept whole, and is only ever extended."""
    known = {keyword.lower() for keyword in leading}
    additions = [keyword for keyword in derived if keyword.lower() not in known]
    if authored:
        start = [authored.strip(", ")]
    else:
        start = []
        additions = leading + additions
    lists_every_word = config.keyword_method == "all"
    if lists_every_word and not config.limits.caps_every_word:
        keywords = start + additions
    else:
        keywords = _within_limit(start, additions)

    if not keywords:
        return Value()
    if keywords == start:
        return Value(authored, Source.AUTHOR)
    if authored:
        source = Source.EXTENDED
    elif lists_every_word:
        source = Source.ALL_WORDS
    else:
        source = Source.RANKED
    return Value(", ".join(keywords), source)


def _within_limit(start: list[str], additions: Iterable[str]) -> list[str]:
    """Returns `start`, followed by as many of the additions as fit into the longest list allowed."""
    keywords = list(start)
    for keyword in additions:
        if len(", ".join([*keywords, keyword])) > LONGEST_KEYWORD_LIST:
            break
        keywords.append(keyword)
    return keywords


def _every_word(document: Document, lexicon: Lexicon) -> list[str]:
    """Returns each distinct content word of a document in lower case, for `keyword_method: all`."""
    stop_words = function_words(lexicon.lang)
    kept: dict[str, None] = {}
    for _, line in document.body.select(IN_BODY - {Kind.CODE, Kind.UNQUOTED}):
        words = words_of(line)
        for word, is_ignored in zip(words, lexicon.ignored_among(words), strict=True):
            if is_ignored or word[0] == WHOLE or plain(word) in stop_words:
                continue
            if any(map(str.isalpha, word)):
                kept[word.lower()] = None
    return [word for word in kept if not lexicon.ignores(word)]


def _labelled_pages(site: Site, paths: Iterable[str], authored: Mapping[str, Authored]) -> dict[str, list[str]]:
    """Returns the authors' keywords to learn from, by path. A list that many pages share was pasted in, not chosen."""
    lists = {path: authored[path].keywords for path in paths if authored[path].keywords and site.is_evidence(path)}
    counts = Counter(lists.values())
    most_sharing = max(2, len(lists) // 10)
    return {path: split_keywords(text) for path, text in lists.items() if counts[text] <= most_sharing}
