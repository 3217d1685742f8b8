"""Each document's list of keywords: the author's, then its tags, then derived ones."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from ...errors import UsageError, cause_of
from ...language.function_words import function_words, plain
from ...language.markup import LONGEST_KEYWORD_LIST, split_keywords
from ...language.words import words_of
from ...model import Kind, Source, Value
from ...site.site import Site
from ...system.reading import decode_file
from ..authored import Authored
from ..evidence import Evidence
from .ranking import Keyword, Ranker


def derive_keywords(
    site: Site,
    authored: Mapping[str, Authored],
    evidence: Mapping[str, Evidence],
    langs: Mapping[str, str],
    explain: str,
) -> tuple[dict[str, Value], list[Keyword]]:
    """The keywords by path, and the ranking of the document to explain."""
    config, ignored = site.config, _ignored_words(site)
    values = {
        path: Value(entry.keywords, Source.AUTHOR) if entry.keywords else Value() for path, entry in authored.items()
    }
    leading = {
        path: split_keywords(entry.keywords) or list(entry.tags[: config.max_keywords])
        for path, entry in authored.items()
        if config.max_keywords and (config.extend_keywords or not entry.keywords)
    }
    explained: list[Keyword] = []
    by_language = defaultdict(list)
    for path in site.documents:
        by_language[langs[path]].append(path)
    for lang, paths in by_language.items():
        if not any(path in leading for path in paths):
            continue
        if config.keyword_method == "all":
            stop = function_words(lang) | {plain(word) for word in ignored}
            derived = {path: _every_word(site, path, stop) for path in paths if path in leading}
        else:
            ranker = Ranker(site, paths, evidence, lang, ignored)
            ranker.learn(_teachers(site, paths, authored))
            ranked = ranker.rank(leading, explain)
            explained = ranked.get(explain, explained)
            derived = {path: [keyword.text for keyword in keywords] for path, keywords in ranked.items()}
        values |= {path: _listed(site, authored[path].keywords, leading[path], more) for path, more in derived.items()}
    return values, explained


def _listed(site: Site, authored: str, leading: list[str], derived: list[str]) -> Value:
    every = site.config.keyword_method == "all"
    start = [authored.strip(", ")] if authored else []
    known = {keyword.lower() for keyword in leading}
    more = [*([] if authored else leading), *(keyword for keyword in derived if keyword.lower() not in known)]
    keywords = (
        [*start, *more]
        if every and not any("keywords" in family.longest for family in site.config.families)
        else _within_limit(start, more)
    )
    if authored:
        return Value(", ".join(keywords), Source.EXTENDED) if keywords != start else Value(authored, Source.AUTHOR)
    return Value(", ".join(keywords), Source.ALL_WORDS if every else Source.RANKED) if keywords else Value()


def _within_limit(start: list[str], more: Iterable[str]) -> list[str]:
    keywords, length = list(start), len(", ".join(start)) if start else -2
    for keyword in more:
        length += len(keyword) + 2
        if length > LONGEST_KEYWORD_LIST:
            break
        keywords.append(keyword)
    return keywords


def _every_word(site: Site, path: str, stop: Collection[str]) -> list[str]:
    lines = (text for _, text in site.documents[path].body.select(set(Kind) - {Kind.CODE}))
    words = dict.fromkeys(word.lower() for line in lines for word in words_of(line))
    return [word for word in words if word[0] != "=" and plain(word) not in stop and any(map(str.isalpha, word))]


def _teachers(site: Site, paths: Iterable[str], authored: Mapping[str, Authored]) -> dict[str, list[str]]:
    """A list that many pages share was pasted in, not chosen, and teaches nothing."""
    lists = {path: authored[path].keywords for path in paths if authored[path].keywords and site.is_evidence(path)}
    counts = Counter(lists.values())
    return {path: split_keywords(text) for path, text in lists.items() if counts[text] <= max(2, len(lists) // 10)}


def _ignored_words(site: Site) -> list[str]:
    file = site.config.ignore_file
    try:
        text = decode_file(file.read_bytes()) if file else ""
    except OSError as error:
        raise UsageError(f'Option "ignore_file": {file} cannot be read ({cause_of(error)}).') from None
    listed = (
        word.strip("\"'")
        for line in text.splitlines()
        if line.lstrip()[:1] != "#"
        for word in re.split(r"[\s,;]+", line)
    )
    return [*site.config.ignore_words, *filter(None, listed)]
