"""The files of `metagen/` that do not depend on the site's text: scripts, styles, and the page in its language."""

from functools import cache
from html import escape
from importlib.resources import files
from string import Template

from ...language.codes import primary
from ...language.languages import known_languages, setting
from ...system.jsontext import as_json

PAGE = "index.html"


@cache
def scripts_in(lang: str) -> dict[str, bytes]:
    """By name. The box has the words of every language, since any page may hold it."""
    assets = sorted((files(__package__) / "assets").iterdir(), key=lambda asset: asset.name)
    contents = {asset.name: asset.read_bytes() for asset in assets}
    words = {code: found for code in known_languages() if (found := setting(code, "search"))}
    contents["words.js"] = b"export default %s;\n" % as_json(words)
    lang = lang if primary(lang) in words else "en"
    values = {"lang": lang, "dir": "ltr", **words[primary(lang)]}
    page = Template(contents[PAGE].decode()).substitute({name: escape(text) for name, text in values.items()})
    return contents | {PAGE: page.encode()}
