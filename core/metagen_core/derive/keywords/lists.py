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


def derive_keywords(
    site: Site,
    authored: Mapping[str, Authored],
    evidence: Mapping[str, Evidence],
    table: WordTable,
    cache: Cache,
    explain: str = "",
) -> tuple[dict[str, Value], list[Keyword]]:
    """The keywords by path. With a document to explain, only its own are derived, and they come with reasons."""
    config = site.config
    values = {path: Value(entry.keywords, Source.AUTHOR) for path, entry in authored.items() if entry.keywords}
    explained: list[Keyword] = []
    by_language = defaultdict(list)
    for path, document in site.documents.items():
        by_language[primary(document.lang)].append(path)
    for lang, paths in by_language.items():
        wanted = [path for path in paths if config.max_keywords and (config.extend_keywords or path not in values)]
        if explain:
            wanted = [path for path in wanted if path == explain]
            cache.spare(NOTES)
        if not wanted:
            continue
        ranker = Ranker(site, paths, evidence, table, lang, cache)
        leading = {path: _leading(authored[path], ranker, config.max_keywords) for path in wanted}
        if config.keyword_method == "all":
            derived = {path: _every_word(site.documents[path], ranker.lexicon) for path in wanted}
        else:
            ranker.learn(_labelled_pages(site, paths, authored), shipped_network())
            ranked = ranker.rank(leading, shipped_network(), explain)
            explained = ranked.get(explain, explained)
            derived = {path: [keyword.text for keyword in keywords] for path, keywords in ranked.items()}
        for path, more in derived.items():
            if not more and not leading[path]:
                more = _last_resort(site.documents[path], evidence[path], ranker)
            values[path] = _listed(config, authored[path].keywords, leading[path], more)
    return {path: values.get(path, Value()) for path in site.documents}, explained


def allowed_list(keywords: Iterable[str], lang: str, most: int, ignored: Sequence[str]) -> str:
    """Keywords from elsewhere as a list that the settings allow: each once, none to be ignored, and not too many."""
    lexicon = Lexicon(primary(lang), [], [], ignored)
    distinct: dict[str, str] = {}
    for keyword in keywords:
        if not lexicon.ignores(keyword):
            distinct.setdefault(keyword.lower(), keyword)
    return ", ".join(_within_limit([], list(distinct.values())[:most]))


def _leading(authored: Authored, ranker: Ranker, most: int) -> list[str]:
    """The author's keywords, or else the page's tags that are not to be ignored."""
    tags = [tag for tag in authored.tags if not ranker.lexicon.ignores(tag)]
    return split_keywords(authored.keywords) or tags[:most]


def _last_resort(document: Document, evidence: Evidence, ranker: Ranker) -> list[str]:
    """For a document in which no word could be a keyword, such as `2004.pdf`: its title or its name."""
    names = (evidence.text.partition("\n")[0], document.path.rpartition("/")[2].rpartition(".")[0])
    keywords = (keyword[:60] for name in names for keyword in split_keywords(name))
    return [keyword for keyword in keywords if not ranker.lexicon.ignores(keyword)][:1]


def _listed(config: Config, authored: str, leading: list[str], derived: list[str]) -> Value:
    known = {keyword.lower() for keyword in leading}
    more = [keyword for keyword in derived if keyword.lower() not in known]
    start, more = ([authored.strip(", ")], more) if authored else ([], leading + more)
    every = config.keyword_method == "all"
    is_capped = not every or config.limits.caps_every_word
    keywords = _within_limit(start, more) if is_capped else start + more
    if authored:
        return Value(", ".join(keywords), Source.EXTENDED) if keywords != start else Value(authored, Source.AUTHOR)
    return Value(", ".join(keywords), Source.ALL_WORDS if every else Source.RANKED) if keywords else Value()


def _within_limit(start: list[str], more: Iterable[str]) -> list[str]:
    keywords = list(start)
    for keyword in more:
        if len(", ".join([*keywords, keyword])) > LONGEST_KEYWORD_LIST:
            break
        keywords.append(keyword)
    return keywords


def _every_word(document: Document, lexicon: Lexicon) -> list[str]:
    idle = function_words(lexicon.lang)
    kept: dict[str, None] = {}
    for _, line in document.body.select(IN_BODY - {Kind.CODE, Kind.UNQUOTED}):
        words = words_of(line)
        for word, is_ignored in zip(words, lexicon.ignored_among(words), strict=True):
            if not is_ignored and word[0] != WHOLE and plain(word) not in idle and any(map(str.isalpha, word)):
                kept[word.lower()] = None
    return [word for word in kept if not lexicon.ignores(word)]


def _labelled_pages(site: Site, paths: Iterable[str], authored: Mapping[str, Authored]) -> dict[str, list[str]]:
    """The authors' keywords to learn from. A list that many pages share was pasted in, not chosen."""
    lists = {path: authored[path].keywords for path in paths if authored[path].keywords and site.is_evidence(path)}
    counts = Counter(lists.values())
    return {path: split_keywords(text) for path, text in lists.items() if counts[text] <= max(2, len(lists) // 10)}
