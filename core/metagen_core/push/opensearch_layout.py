"""The settings and mappings of an OpenSearch index."""

import re
from collections.abc import Sequence
from typing import Any

from ..language.synonyms import Group
from ..system.reading import digest_of

MARK = {"generator": "metagen"}
_WEIGHTS = {"title": 2, "keywords": 0.5, "description": 0.7, "headings.text": 0.5, "text": 1}
TRANSLATED = ("title", "text")
"""The fields that a record in another language than the site's has again, under that language's code."""
_MOST_HIGHLIGHTED_CHARACTERS = 100_000_000
"""The limit for one field. By default, a search with highlights fails as a whole if a hit has over a million."""
_FILTERS = ("id", "url", "path", "folder", "type", "lang", "section", "tags")
_LONGEST_FILTER_VALUE = 2000
_SYNONYM_CODE_LENGTH = 16
ANALYZERS = {
    "ar": "arabic", "bg": "bulgarian", "bn": "bengali", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german",
    "el": "greek", "en": "english", "es": "spanish", "et": "estonian", "eu": "basque", "fa": "persian", "fi": "finnish",
    "fr": "french", "ga": "irish", "gl": "galician", "hi": "hindi", "hu": "hungarian", "hy": "armenian",
    "id": "indonesian", "it": "italian", "ja": "cjk", "ko": "cjk", "lt": "lithuanian", "lv": "latvian", "nl": "dutch",
    "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish", "th": "thai",
    "tr": "turkish", "zh": "cjk",
}  # fmt: skip
"""The analyzer for each language. Every OpenSearch has these built in."""
_WITHOUT_A_STEMMER = ("standard", "cjk", "thai", "persian")
_SYNONYMS = "synonyms"
"""The name of an analyzer, and of the fields under the title and the text that it fills."""


def layout_for(main_language: str, others: Sequence[str], synonyms: Sequence[Group]) -> dict[str, Any]:
    """Returns the settings and mappings of an index for a main language and some others.

    The fields' weights are stored in the index, so a query need name no field.
    """
    weights = dict(_WEIGHTS)
    by_language = {}
    for lang in others:
        by_language[lang] = {"properties": {name: _text_in(lang) for name in TRANSLATED}}
        weights |= {f"by_language.{lang}.{name}": _WEIGHTS[name] for name in TRANSLATED}
    properties: dict[str, Any] = {
        **{name: {"type": "keyword", "ignore_above": _LONGEST_FILTER_VALUE} for name in _FILTERS},
        **{name: _text_in(main_language) for name in ("title", "keywords", "description", "text")},
        "headings": {"properties": {"text": _text_in(main_language)}},
        "date": {"type": "date"},
        "timestamp": {"type": "long"},
        "by_language": {"properties": by_language},
    }
    settings: dict[str, Any] = {"highlight.max_analyzed_offset": _MOST_HIGHLIGHTED_CHARACTERS}
    if synonyms:
        settings["analysis"] = _synonym_analysis(main_language, synonyms)
        for name in ("title", "text"):
            properties[name]["fields"] = {_SYNONYMS: {"type": "text", "analyzer": _SYNONYMS}}
            weights[f"{name}.{_SYNONYMS}"] = _WEIGHTS[name]
    settings["query.default_field"] = [f"{name}^{weight}" for name, weight in weights.items()]
    mappings = {"_meta": MARK, "dynamic": False, "_source": {"excludes": ["by_language"]}, "properties": properties}
    return {"settings": settings, "mappings": mappings}


def _text_in(lang: str) -> dict[str, Any]:
    """Returns the mapping of a text field in a language."""
    return {"type": "text", "analyzer": ANALYZERS.get(lang, "standard")}


def _synonym_analysis(lang: str, synonyms: Sequence[Group]) -> dict[str, Any]:
    """Returns the settings of an analyzer that turns each member of a group into one code, and drops all other words.

    The built-in analyzers cannot be given synonyms. The codes differ too much for a fuzzy query to confuse them.
    """
    rules = []
    for group in synonyms:
        members = ", ".join(re.sub(r"([\\,=#])", r"\\\1", member) for member in group)
        code = digest_of(members.encode())[:_SYNONYM_CODE_LENGTH]
        rules.append(f"{members} => {code}")
    filters: dict[str, Any] = {}
    language = ANALYZERS.get(lang, "standard")
    if language not in _WITHOUT_A_STEMMER:
        filters["stems"] = {"type": "stemmer", "language": language}
    filters["codes"] = {"type": "synonym", "synonyms": rules, "lenient": True}
    filters["only_codes"] = {"type": "keep_types", "types": ["SYNONYM"]}
    return {"filter": filters, "analyzer": {_SYNONYMS: {"tokenizer": "standard", "filter": ["lowercase", *filters]}}}
