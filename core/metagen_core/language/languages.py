"""Reads each language's words and patterns from its file in `data/`, which is named after its code.

Every key is optional. Words are parted by white space.

  add         function words, and verbs and adverbs of no topic, that the `stopwords` package lacks
  keep        words in that package's list that can be a topic
  joiners     function words that may stand inside a keyword: "point of sale"
  before_noun, before_verb   words that show what the next word is
  verbs       common verbs that are seldom nouns; their -s, -ed and -ing forms count too
  vague       nouns that fit any page, so that they are no keyword by themselves
  pointing    words that links use in place of a name: "click here", "next", "section"
  following   words that open a sentence which leans on the one before it
  limiting    words that narrow a claim, so that a sentence must not be cut before them
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def known_languages() -> tuple[str, ...]:
    """The codes of the languages that have a file."""
    return tuple(sorted(file.name.removesuffix(".toml") for file in (files(__package__) / "data").iterdir()))


@cache
def data_of(lang: str) -> dict[str, Any]:
    """A language's file, or nothing where it has none."""
    if lang not in known_languages():
        return {}
    return tomllib.loads((files(__package__) / "data" / f"{lang}.toml").read_text("utf-8"))
