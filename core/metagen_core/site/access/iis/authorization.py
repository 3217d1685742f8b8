"""The settings that refuse a request outright: logins, address lists, request filtering and handlers."""

import posixpath
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from ..server import Rule
from .settings import ConfigElement, collection, last_with_tag

_ALWAYS_HIDDEN = ("bin", "app_code", "app_data", "app_globalresources", "app_localresources", "app_browsers")
_ACCESS_SWITCHES = {"anonymousauthentication": "enabled", "ipsecurity": "allowunlisted"}
"""By tag: the attribute that keeps strangers out when it is "false"."""


def denial(settings: Sequence[ConfigElement], path: str) -> Rule | None:
    """The rule that keeps the visitor from a file, if one does. `path` is in lower case."""
    return (
        _denied_by_asp_net(settings)
        or _denied_by_iis(settings)
        or _switched_off(settings)
        or _filtered_by_path(settings, path)
        or _filtered_by_extension(settings, path)
        or _refused_by_handler(settings, path)
    )


def _is_for_visitor(setting: ConfigElement) -> bool:
    """Whether an authorization rule covers an anonymous user's GET request."""
    users = set(re.split(r"\s*,\s*", setting.get("users")))
    verbs = set(re.split(r"\s*,\s*", setting.get("verbs")))
    return not users.isdisjoint(("*", "?")) and not verbs.isdisjoint(("", "*", "get"))


def _denied_by_asp_net(settings: Sequence[ConfigElement]) -> Rule | None:
    """The `<deny>` that keeps the visitor out. ASP.NET takes the nearest `<allow>` or `<deny>` that fits."""
    nearest_first = sorted(settings, key=lambda setting: -len(setting.scope))
    for setting in nearest_first:
        if setting.element.tag == "allow" and _is_for_visitor(setting):
            return None
        if setting.element.tag == "deny" and _is_for_visitor(setting):
            return setting.rule
    return None


def _denied_by_iis(settings: Sequence[ConfigElement]) -> Rule | None:
    """The rule in IIS's own `<authorization>` list that keeps the visitor out.

    Any denial in the list wins. The list begins by allowing all, so taking that entry out is a denial too.
    """
    entries = [entry for entry in collection(settings, "authorization", "users") if _is_for_visitor(entry)]
    for entry in entries:
        if entry.get("accesstype") == "deny":
            return entry.rule
    if entries:
        return None
    for setting in settings:
        if setting.parent != "authorization":
            continue
        if setting.element.tag == "clear" or (setting.element.tag == "remove" and _is_for_visitor(setting)):
            return setting.rule
    return None


def _switched_off(settings: Sequence[ConfigElement]) -> Rule | None:
    """The rule that turns off anonymous visits, visits from unlisted addresses, or the reading of files."""
    for tag, attribute in _ACCESS_SWITCHES.items():
        setting = last_with_tag(settings, tag)
        if setting and setting.get(attribute) == "false":
            return setting.rule
    handlers = last_with_tag(settings, "handlers")
    if handlers and "read" not in handlers.get("accesspolicy", "read"):
        return handlers.rule
    return None


def _filtered_by_path(settings: Sequence[ConfigElement], path: str) -> Rule | None:
    """The request filter that refuses a segment or another piece of the path."""
    segments = path.split("/")
    if settings and not set(segments).isdisjoint(_ALWAYS_HIDDEN):
        return Rule(settings[0].rule.file, "as IIS hides this folder")
    for entry in collection(settings, "hiddensegments", "segment"):
        if entry.get("segment") in segments:
            return entry.rule
    for entry in collection(settings, "denyurlsequences", "sequence"):
        if entry.get("sequence", "\n") in f"/{path}":
            return entry.rule
    return None


def _filtered_by_extension(settings: Sequence[ConfigElement], path: str) -> Rule | None:
    """The request filter that refuses the file's extension, by name or because it is not listed."""
    suffix = posixpath.splitext(path)[1]
    entries = collection(settings, "fileextensions", "fileextension")
    listed = [entry for entry in entries if entry.get("fileextension") == suffix]
    for entry in listed:
        if entry.get("allowed") == "false":
            return entry.rule
    extensions = last_with_tag(settings, "fileextensions")
    if extensions and extensions.get("allowunlisted") == "false" and not listed:
        return extensions.rule
    return None


def _refused_by_handler(settings: Sequence[ConfigElement], path: str) -> Rule | None:
    """The handler that answers a request for the file with an error."""
    for handler in collection(settings, "handlers", "name") + collection(settings, "httphandlers", "path"):
        answers_with_error = re.search("forbidden|notfound", handler.get("type"))
        if answers_with_error and fnmatchcase(f"/{path}", f"*/{handler.get('path')}"):
            return handler.rule
    return None
