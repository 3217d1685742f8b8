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
    """Returns the content of each file by name. The script has every language's labels, since any page may hold it."""
    words = {}
    for code in known_languages():
        if labels := setting(code, "search"):
            words[code] = labels
    site_languages = sorted(words.keys() & set(map(primary, languages)))
    words_module = f"const WORDS = {as_json(words).decode()};\nconst SITE_LANGUAGES = {site_languages};\n"

    contents = {name: _asset(name) for name in _COPIED}
    contents[_SCRIPT] = bundled(__package__, _SCRIPT, {"words.js": words_module}).encode()
    contents[_PAGE] = search_page(usual_language)
    return contents


def as_shipped(name: str) -> bytes:
    """Returns a file as metagen ships it: a style sheet, or the search page in English."""
    if name == _PAGE:
        return search_page("en")
    return _asset(name)


def search_page(lang: str) -> bytes:
    """Returns the search page in a language, or in English if the box has no labels in that language."""
    if not setting(primary(lang), "search"):
        lang = "en"
    values = {"lang": lang, "dir": "ltr", **setting(primary(lang), "search")}
    escaped = {name: escape(text) for name, text in values.items()}
    return Template(_asset(_PAGE).decode()).substitute(escaped).encode()


def _asset(name: str) -> bytes:
    return (files(__package__) / "assets" / name).read_bytes()
