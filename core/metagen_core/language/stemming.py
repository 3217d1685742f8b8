"""Stems words with Snowball. It uses PyStemmer where that is installed, and the same rules in Python elsewhere."""

from collections.abc import Callable
from functools import cache

import snowballstemmer

from .languages import setting

_NAMES = """
    ar:arabic ca:catalan cs:czech da:danish de:german el:greek en:english eo:esperanto es:spanish et:estonian
    eu:basque fa:persian fi:finnish fr:french ga:irish hi:hindi hu:hungarian hy:armenian id:indonesian it:italian
    lt:lithuanian ne:nepali nl:dutch no:norwegian pl:polish pt:portuguese ro:romanian ru:russian sr:serbian
    st:sesotho sv:swedish ta:tamil tr:turkish yi:yiddish
"""
_ALGORITHMS = dict(entry.split(":") for entry in _NAMES.split())


@cache
def stemmer(lang: str) -> Callable[[str], str]:
    """Returns the function that stems a language's words.

    In a language without a stemmer they stay as they are, apart from any English that it quotes.
    """
    if _ALGORITHMS.get(lang) not in snowballstemmer.algorithms():
        if setting(lang, "quotes_english"):
            return stemmer("en")
        return str
    algorithm = snowballstemmer.stemmer(_ALGORITHMS[lang])
    algorithm.maxCacheSize = 0  # Its callers remember stems themselves.
    stem: Callable[[str], str] = algorithm.stemWord
    return stem
