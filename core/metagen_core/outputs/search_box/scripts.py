"""The files of `metagen/` that do not depend on the site's text: the script, the styles and the search page."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template

from ...language.codes import primary
from ...language.languages import known_languages, setting
from ...system.bundling import bundled
from ...system.jsontext import as_json

_PAGE = "index.html"
_SCRIPT = "search.js"
_COPIED = ("box.css", "page.css", "english.json")
FIXED_FILES = (*_COPIED, _SCRIPT, _PAGE)


def fixed_files(usual_language: str, languages: Iterable[str]) -> dict[str, bytes]:
    """By name. The box has the words of every language, since any page may hold it."""
    words = {}
    for code in known_languages():
        if its_words := setting(code, "search"):
            words[code] = its_words
    site_languages = sorted(words.keys() & set(map(primary, languages)))
    words_module = f"const WORDS = {as_json(words).decode()};\nconst SITE_LANGUAGES = {site_languages};\n"

    contents = {name: _asset(name) for name in _COPIED}
    contents[_SCRIPT] = bundled(__package__, _SCRIPT, {"words.js": words_module}).encode()
    contents[_PAGE] = search_page(usual_language)
    return contents


def as_shipped(name: str) -> bytes:
    """A style sheet, or the search page in English."""
    return search_page("en") if name == _PAGE else _asset(name)


def search_page(lang: str) -> bytes:
    """In a language, or in English if the box has no words for it."""
    if not setting(primary(lang), "search"):
        lang = "en"
    values = {"lang": lang, "dir": "ltr", **setting(primary(lang), "search")}
    escaped = {name: escape(text) for name, text in values.items()}
    return Template(_asset(_PAGE).decode()).substitute(escaped).encode()


def _asset(name: str) -> bytes:
    return (files(__package__) / "assets" / name).read_bytes()
