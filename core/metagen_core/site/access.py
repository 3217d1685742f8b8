"""Reads the server's and crawlers' rules for which files are not public."""

import posixpath
import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import quote, urlsplit

from ..system.reading import decode_file

Rule = Callable[[str], bool]

_APACHE_BAR = re.compile(
    r"^\s*(?:Require\s+(?!all\s+granted|not\s)|Deny\s+from\s+all|Order\s+allow\s*,\s*deny(?!.*^\s*Allow\s+from\s+all)"
    r"|RewriteRule\s+\^?(?:\(?\.[*+]\)?\$?)?\s+-\s+\[F)",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_APACHE_FILES = re.compile(r"<Files(Match)?\s+(~\s*)?\"?([^\n]*?)\"?\s*>(.*?)</Files(?:Match)?>", re.I | re.DOTALL)
_IIS_BAR = re.compile(
    r"""<deny\b | accessType\s*=\s*["']Deny | <remove\s[^>]*users\s*=\s*["']\* | allowUnlisted\s*=\s*["']false
      | <anonymousAuthentication\s[^>]*enabled\s*=\s*["']false | <authorization>\s*<clear""",
    re.IGNORECASE | re.VERBOSE,
)
_IIS_LOCATION = re.compile(r"""<location\s[^>]*path\s*=\s*["']([^"']*)["'][^>]*>(.*?)</location>""", re.I | re.DOTALL)


def restrictions(root: Path, paths: Iterable[str]) -> Rule:
    """What `.htaccess` and `web.config` keep behind a login. A login for the whole site does not count."""
    prefixes: list[str] = []
    by_name: list[tuple[str, Rule]] = []
    for path in paths:
        folder, _, name = path.lower().rpartition("/")
        if name not in (".htaccess", "web.config"):
            continue
        folder += "/" if folder else ""
        try:
            text = decode_file((root / path).read_bytes())
        except OSError:
            prefixes.append(folder)  # Rules that cannot be read are taken to bar.
            continue
        if name == ".htaccess":
            text = re.sub(r"(?m)^\s*#.*", "", text)
            sections = _APACHE_FILES.findall(text)
            by_name += [
                (folder, _name_rule(n, bool(m or t))) for m, t, n, rules in sections if _APACHE_BAR.search(rules)
            ]
            barred = _APACHE_BAR.search(_APACHE_FILES.sub("", text))
        else:
            text = re.sub(r"(?s)<!--.*?-->", "", text)
            places = (place for place, rules in _IIS_LOCATION.findall(text) if _IIS_BAR.search(rules))
            inner = (posixpath.normpath(folder + place.lower().replace("\\", "/").strip("~/")) for place in places)
            prefixes += [f"{place}/" for place in inner]
            barred = _IIS_BAR.search(_IIS_LOCATION.sub("", text))
        if barred:
            prefixes.append(folder)
    barred_paths = tuple(filter(None, prefixes))
    by_name = [(folder, rule) for folder, rule in by_name if folder or not rule("index.html")]

    def is_restricted(path: str) -> bool:
        lower = path.lower()
        named = any(lower.startswith(folder) and rule(posixpath.basename(path)) for folder, rule in by_name)
        return named or f"{lower}/".startswith(barred_paths)

    return is_restricted


def robots_bar(root: Path, site_url: str) -> Rule:
    """What `robots.txt` bars to every crawler, apart from a bar on the whole site."""
    file = root / "robots.txt"
    if not file.is_file():
        return lambda url: False
    from protego import Protego

    base = urlsplit(site_url).path or "/"
    whole_site = rf"(?im)^(\s*disallow\s*:)\s*(?:/?\*?|{re.escape(base)}?\*?)[ \t]*(?:#.*)?$"
    rules = Protego.parse(re.sub(whole_site, r"\1", "\n".join(decode_file(file.read_bytes()).splitlines())))

    def is_barred(path: str) -> bool:
        addresses = {path, re.sub(r"(^|/)index\.html?$", r"\1", path)}
        urls = (start + quote(address, errors="surrogateescape") for start in {"/", base} for address in addresses)
        return not all(rules.can_fetch(url, "*") for url in urls)

    return is_barred


def _name_rule(pattern: str, is_regex: bool) -> Rule:
    if not is_regex:
        return lambda name: fnmatchcase(name.lower(), pattern.lower())
    try:
        compiled = re.compile(pattern.replace("(?i)", ""), re.IGNORECASE)
    except re.error:
        return lambda name: True
    return lambda name: bool(compiled.search(name))
