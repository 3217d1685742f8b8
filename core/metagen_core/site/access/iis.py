"""A model of how IIS answers a visitor, from the `web.config` files alone. Letter case counts nowhere."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence, Set
from fnmatch import fnmatchcase, translate
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

from ...model import Reason
from ...system.reading import PAGE_LIMIT, decode_file, read_bytes
from ..addresses import Addresses
from .server import VISITOR, Guesses, Refusal, Rule, compiled, header_says_noindex

FILE_NAME = "web.config"
_ALWAYS_HIDDEN = ("bin", "app_code", "app_data", "app_globalresources", "app_localresources", "app_browsers")
_UNKNOWN = "\x00"


class _Setting(NamedTuple):
    """An element, with the paths that it holds for."""

    folder: str
    scope: str
    parent: str
    element: ElementTree.Element
    rule: Rule

    def get(self, name: str, default: str = "") -> str:
        return self.element.get(name, default).strip().lower()


class IIS:
    """The `web.config` files of a site."""

    def __init__(self, root: Path, files: Iterable[str], addresses: Addresses) -> None:
        self._root, self._addresses = root, addresses
        self._base = unquote(urlsplit(addresses.site_url).path).lower() or "/"
        self._settings: list[_Setting] = []
        self._faulty: dict[str, Rule] = {}
        for path in files:
            folder = path[: -len(FILE_NAME)].lower()
            try:
                self._settings += _settings_in(self._parsed(path), folder, folder, path)
            except Exception:  # IIS refuses a folder whose settings are faulty, but it may read what we cannot.
                self._faulty[folder] = Rule(path, "which cannot be read as XML")
        self._settings.sort(key=lambda setting: len(setting.scope))

    def refusal(self, path: str, ignored: Set[Rule], guess: Guesses) -> Refusal | None:
        """Why the visitor does not get a file."""
        lower = path.lower()
        for folder, faulty in self._faulty.items():
            if lower.startswith(folder) and faulty not in ignored and guess(faulty):
                return Refusal(Reason.RESTRICTED, faulty)
        settings = [one for one in self._settings if f"{lower}/".startswith(one.scope) and one.rule not in ignored]
        rule = _login(settings) or _switched_off(settings) or _filtered(settings, lower)
        if rule:
            return Refusal(Reason.RESTRICTED, rule)
        return self._redirected(settings, path) or self._rewritten(settings, path, guess) or _noindex(settings)

    def _parsed(self, path: str) -> ElementTree.Element:
        """The file's tree in lower-case names, with the files that it names in `configSource` pasted in."""
        text = decode_file(read_bytes(self._root / path, PAGE_LIMIT))
        top = ElementTree.Element("top")
        top.append(ElementTree.fromstring(text.strip()))
        for element in list(top.iter()):
            element.tag = element.tag.rpartition("}")[2].lower()
            element.attrib = {name.lower(): value for name, value in element.items()}
            if element.get("configsource") and element.tag in ("rules", "authorization", "httpredirect", "ipsecurity"):
                source = posixpath.join(posixpath.dirname(path), element.attrib["configsource"].replace("\\", "/"))
                [pasted] = self._parsed(source)
                element.attrib, element[:] = pasted.attrib, list(pasted)
        return top

    def _redirected(self, settings: Sequence[_Setting], path: str) -> Refusal | None:
        """What `<httpRedirect>` does, if it changes the path."""
        redirect = _last(settings, "httpredirect")
        if not redirect or redirect.get("enabled") != "true":
            return None
        wildcards = [f"*{entry.get('wildcard')}" for entry in _collection(settings, "httpredirect", "wildcard")]
        if wildcards and not any(fnmatchcase(f"/{path.lower()}", wildcard) for wildcard in wildcards):
            return None
        target = re.sub(r"/?\$v|/?\$s", lambda _: f"/{path}", redirect.get("destination").removesuffix("$q"))
        if redirect.get("exactdestination") != "true":
            target = f"{target.rstrip('/')}/{path.lower().removeprefix(redirect.scope)}"
        return None if self._leads_to(target, redirect.folder, path) else Refusal(Reason.REDIRECT, redirect.rule)

    def _rewritten(self, settings: Sequence[_Setting], path: str, guess: Guesses) -> Refusal | None:
        """What the first rewrite rule does that refuses the request or changes its path."""
        for setting in _collection(settings, "rules", "name"):
            action = setting.element.find("action")
            target = self._target(setting, path, guess) if setting.get("enabled") != "false" else None
            if action is None or target is None:
                continue
            kind = action.get("type", "none").lower()
            if kind == "abortrequest" or (kind == "customresponse" and action.get("statuscode", "")[:1] != "2"):
                return Refusal(Reason.RESTRICTED, setting.rule)
            if kind in ("redirect", "rewrite") and not self._leads_to(target, setting.folder, path):
                return Refusal(Reason.REDIRECT if kind == "redirect" else Reason.RESTRICTED, setting.rule)
            if kind != "redirect" and setting.get("stopprocessing") == "true":
                break
        return None

    def _target(self, setting: _Setting, path: str, guess: Guesses) -> str | None:
        """The address in a rule's action, or None if the rule does not fit the request."""
        address = f"{self._base}{path}"
        values = VISITOR | dict.fromkeys(("URL", "REQUEST_URI", "PATH_INFO", "UNENCODED_URL", "SCRIPT_NAME"), address)
        values["HTTP_HOST"] = urlsplit(self._addresses.site_url).netloc or _UNKNOWN

        def filled(text: str) -> str:
            return re.sub(r"\{([^{}]*)\}", lambda name: values.get(name[1].upper(), _UNKNOWN), text)

        def fits(element: ElementTree.Element, pattern: str, subject: str, prefix: str) -> bool:
            syntax, kind = setting.get("patternsyntax"), element.get("matchtype", "pattern").lower()
            if syntax == "wildcard":
                pattern = "^" + translate(pattern).replace(".*", "(.*)")
            expression = compiled(f"^{re.escape(pattern)}$" if syntax == "exactmatch" else pattern, ignore_case=True)
            if kind != "pattern":
                passed = kind == "isfile" and element.get("input", "").upper() == "{REQUEST_FILENAME}"
            elif expression is None or _UNKNOWN in subject:
                passed = guess((pattern, subject))
            else:
                found = expression.search(subject)
                groups = [found[0], *found.groups("")] if found else []
                values.update({f"{prefix}:{number}": group for number, group in enumerate(groups)})
                passed = found is not None
            return passed != (element.get("negate", "").lower() == "true")

        match, action = setting.element.find("match"), setting.element.find("action")
        if match is None or action is None or not fits(match, match.get("url", ""), path[len(setting.folder) :], "R"):
            return None
        for group in setting.element.findall("conditions"):
            combine = any if group.get("logicalgrouping", "").lower() == "matchany" and len(group) else all
            tests = (
                fits(one, one.get("pattern", ""), filled(one.get("input", "")), "C") for one in group.findall("add")
            )
            if not combine(tests):
                return None
        return filled(action.get("url", ""))

    def _leads_to(self, target: str, folder: str, path: str) -> bool:
        """Whether an address is one of this file's, on whatever host."""
        address = re.sub(r"^[^/]*//[^/]*/*", "/", re.split("[?#]", target)[0]).lower()
        inside = address.removeprefix(self._base).lstrip("/") if address.startswith("/") else folder + address
        return self._addresses.locate(unquote(inside)).path.lower() == path.lower()


def _settings_in(parent: ElementTree.Element, folder: str, scope: str, file: str) -> Iterator[_Setting]:
    for element in parent:
        if element.tag == "location":
            place = posixpath.normpath(f"/{folder}" + element.get("path", "").lower().replace("\\", "/").strip("~/"))
            yield from _settings_in(element, folder, f"{place}/".lstrip("/"), file)
            continue
        attributes = "".join(f' {name}="{value}"' for name, value in element.items())
        place = f"<{element.tag}{attributes}>" + (f" for {scope}" if scope != folder else "")
        yield _Setting(folder, scope, parent.tag, element, Rule(file, place))
        if element.tag != "rule":
            yield from _settings_in(element, folder, scope, file)


def _last(settings: Sequence[_Setting], tag: str) -> _Setting | None:
    return next((setting for setting in reversed(settings) if setting.element.tag == tag), None)


def _collection(settings: Sequence[_Setting], parent: str, key: str) -> list[_Setting]:
    """The entries of a list that folders inherit, after each `<remove>` and `<clear>`."""
    entries: list[_Setting] = []
    for setting in (setting for setting in settings if setting.parent == parent):
        if setting.element.tag in ("add", "rule"):
            entries.append(setting)
        elif setting.element.tag == "remove":
            entries = [entry for entry in entries if entry.get(key) != setting.get(key)]
        elif setting.element.tag == "clear":
            entries = []
    return entries


def _is_for_visitor(setting: _Setting) -> bool:
    users, verbs = (set(re.split(r"\s*,\s*", setting.get(name))) for name in ("users", "verbs"))
    return not users.isdisjoint(("*", "?")) and not verbs.isdisjoint(("", "*", "get"))


def _login(settings: Sequence[_Setting]) -> Rule | None:
    """ASP.NET takes the nearest rule that fits. IIS's own list begins by allowing all, and any denial in it wins."""
    for setting in sorted(settings, key=lambda setting: -len(setting.scope)):
        if setting.element.tag in ("allow", "deny") and _is_for_visitor(setting):
            if setting.element.tag == "deny":
                return setting.rule
            break
    entries = [entry for entry in _collection(settings, "authorization", "users") if _is_for_visitor(entry)]
    if entries:
        return next((entry.rule for entry in entries if entry.get("accesstype") == "deny"), None)
    listed = (setting for setting in settings if setting.parent == "authorization")
    taken_out = (
        one for one in listed if one.element.tag == "clear" or (one.element.tag == "remove" and _is_for_visitor(one))
    )
    return next((setting.rule for setting in taken_out), None)


def _switched_off(settings: Sequence[_Setting]) -> Rule | None:
    for tag, attribute in ("anonymousauthentication", "enabled"), ("ipsecurity", "allowunlisted"):
        setting = _last(settings, tag)
        if setting and setting.get(attribute) == "false":
            return setting.rule
    handlers = _last(settings, "handlers")
    return handlers.rule if handlers and "read" not in handlers.get("accesspolicy", "read") else None


def _filtered(settings: Sequence[_Setting], path: str) -> Rule | None:
    """Request filtering, and handlers that answer with an error."""
    segments, suffix = path.split("/"), posixpath.splitext(path)[1]
    if settings and not set(segments).isdisjoint(_ALWAYS_HIDDEN):
        return Rule(settings[0].rule.file, "as IIS hides this folder")
    refusing = [one for one in _collection(settings, "hiddensegments", "segment") if one.get("segment") in segments]
    refusing += [
        one for one in _collection(settings, "denyurlsequences", "sequence") if one.get("sequence", "\n") in f"/{path}"
    ]
    listed = [
        one for one in _collection(settings, "fileextensions", "fileextension") if one.get("fileextension") == suffix
    ]
    refusing += [one for one in listed if one.get("allowed") == "false"]
    extensions = _last(settings, "fileextensions")
    if extensions and extensions.get("allowunlisted") == "false" and not listed:
        refusing.append(extensions)
    for handler in _collection(settings, "handlers", "name") + _collection(settings, "httphandlers", "path"):
        if re.search("forbidden|notfound", handler.get("type")) and fnmatchcase(f"/{path}", f"*/{handler.get('path')}"):
            refusing.append(handler)
    return refusing[0].rule if refusing else None


def _noindex(settings: Sequence[_Setting]) -> Refusal | None:
    for header in _collection(settings, "customheaders", "name"):
        if header.get("name") == "x-robots-tag" and header_says_noindex(header.get("value")):
            return Refusal(Reason.NOINDEX, header.rule)
    return None
