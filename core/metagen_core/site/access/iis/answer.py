"""Takes the visitor's request through IIS's access rules, redirects, rewrites and headers."""

import re
from collections.abc import Iterable, Sequence, Set
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ....model import Reason
from ...addresses import Addresses
from ..server import Guesses, Refusal, Rule, header_says_noindex
from .authorization import denial
from .rewriting import rewrite_target
from .settings import ConfigElement, collection, last_with_tag, read_settings

FILE_NAME = "web.config"


class IIS:
    """Answers requests by the `web.config` files of a site."""

    def __init__(self, root: Path, files: Iterable[str], addresses: Addresses) -> None:
        self._addresses = addresses
        site_url = urlsplit(addresses.site_url)
        self._host = site_url.netloc
        self._base = unquote(site_url.path).lower() or "/"
        self._settings: list[ConfigElement] = []
        self._faulty: dict[str, Rule] = {}
        for path in files:
            folder = path[: -len(FILE_NAME)].lower()
            try:
                self._settings += read_settings(root, path, folder)
            except Exception:  # IIS refuses a folder whose settings are faulty, but it may read what we cannot.
                self._faulty[folder] = Rule(path, "which cannot be read as XML")
        self._settings.sort(key=lambda setting: len(setting.scope))

    def refusal(self, path: str, ignored: Set[Rule], guess: Guesses) -> Refusal | None:
        """Why the visitor does not get a file, or None if nothing stands in the way."""
        lower_path = path.lower()
        for folder, faulty in self._faulty.items():
            if lower_path.startswith(folder) and faulty not in ignored and guess(faulty):
                return Refusal(Reason.RESTRICTED, faulty)
        settings = []
        for setting in self._settings:
            if f"{lower_path}/".startswith(setting.scope) and setting.rule not in ignored:
                settings.append(setting)
        if rule := denial(settings, lower_path):
            return Refusal(Reason.RESTRICTED, rule)
        return self._redirected(settings, path) or self._rewritten(settings, path, guess) or _noindex(settings)

    def _redirected(self, settings: Sequence[ConfigElement], path: str) -> Refusal | None:
        """The refusal by an `<httpRedirect>` that sends the visitor to another path."""
        redirect = last_with_tag(settings, "httpredirect")
        if not redirect or redirect.get("enabled") != "true":
            return None
        wildcards = [f"*{entry.get('wildcard')}" for entry in collection(settings, "httpredirect", "wildcard")]
        if wildcards and not any(fnmatchcase(f"/{path.lower()}", wildcard) for wildcard in wildcards):
            return None
        # In a destination, $V and $S stand for the path that was asked for, and $Q for the query.
        target = re.sub(r"/?\$v|/?\$s", lambda _: f"/{path}", redirect.get("destination").removesuffix("$q"))
        if redirect.get("exactdestination") != "true":
            target = f"{target.rstrip('/')}/{path.lower().removeprefix(redirect.scope)}"
        if self._leads_to(target, redirect.folder, path):
            return None
        return Refusal(Reason.REDIRECT, redirect.rule)

    def _rewritten(self, settings: Sequence[ConfigElement], path: str, guess: Guesses) -> Refusal | None:
        """The refusal by the first rewrite rule that turns the request down or changes its path."""
        for setting in collection(settings, "rules", "name"):
            action = setting.element.find("action")
            if action is None or setting.get("enabled") == "false":
                continue
            target = rewrite_target(setting, self._host, self._base, path, guess)
            if target is None:
                continue
            kind = action.get("type", "none").lower()
            is_error_response = kind == "customresponse" and not action.get("statuscode", "").startswith("2")
            if kind == "abortrequest" or is_error_response:
                return Refusal(Reason.RESTRICTED, setting.rule)
            if kind == "redirect" and not self._leads_to(target, setting.folder, path):
                return Refusal(Reason.REDIRECT, setting.rule)
            if kind == "rewrite" and not self._leads_to(target, setting.folder, path):
                return Refusal(Reason.RESTRICTED, setting.rule)
            if kind != "redirect" and setting.get("stopprocessing") == "true":
                break
        return None

    def _leads_to(self, target: str, folder: str, path: str) -> bool:
        """Whether the address `target`, written in `folder`, leads to the file at `path`, on whatever host."""
        without_query = re.split("[?#]", target)[0]
        address = re.sub(r"^[^/]*//[^/]*/*", "/", without_query).lower()
        if address.startswith("/"):
            path_in_site = address.removeprefix(self._base).lstrip("/")
        else:
            path_in_site = folder + address
        return self._addresses.locate(unquote(path_in_site)).path.lower() == path.lower()


def _noindex(settings: Sequence[ConfigElement]) -> Refusal | None:
    """The refusal by a custom `X-Robots-Tag` header that says `noindex`."""
    for header in collection(settings, "customheaders", "name"):
        if header.get("name") == "x-robots-tag" and header_says_noindex(header.get("value")):
            return Refusal(Reason.NOINDEX, header.rule)
    return None
