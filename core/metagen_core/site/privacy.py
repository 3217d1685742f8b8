"""Decides which documents are left alone, and which are tagged but kept out of the index."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..config.options import Config
from ..hosts.facts import PageFacts, is_false
from ..model import TITLE, Document, Kind, Reason
from ..system.patterns import matches_any
from ..tags import netinsert
from .access import restrictions, robots_bar

_ERROR_NAME = re.compile(
    r"(?:^|/)(?:(?:error|err|http)?[-_]?(?P<code>4[0-5]\d|5[01]\d|[45]0x|[45]xx)(?:[-_]?(?:error|page))?|error|not[-_]?found"
    r"|page[-_]?not[-_]?found|forbidden)(?:\.[a-z]{2}(?:-\w+)?)?(?:/index)?\.\w+$",
    re.IGNORECASE,
)
_ERROR_WORDS = re.compile(
    r"(?i)^\W*(?:(?:an |internal )?(?:server )?error(?: occurred)?|oops)\W*(?:$|[-|])|not found|forbidden|access denied"
    r"|unauthori[sz]ed|unavailable|bad (?:request|gateway)|went wrong|server error|no longer|\bgone\b"
)
_GENERATED_LISTING = re.compile(
    r"(?:^|/)(?:(?:tags?|categor(?:y|ies)|authors?|archives?)(?:/[^/]+)?(?:/index)?|page/?\d+(?:/index)?"
    r"|genindex(?:-\w+)?(?:/index)?|py-modindex|search|_modules/.*)\.html$"
)
_CRAWLERS = ("robots", "googlebot", "bingbot")


def private_by_path(
    root: Path, paths: Iterable[str], all_files: Iterable[str], config: Config, facts: Mapping[str, PageFacts]
) -> dict[str, Reason]:
    """The files that are known to be private without being opened."""
    is_restricted, is_barred = restrictions(root, all_files), robots_bar(root, config.site_url)

    def reason(path: str) -> Reason | None:
        if path in facts and facts[path].private:
            return facts[path].private
        if config.exclude and matches_any(config.exclude, path):
            return Reason.EXCLUDED
        if is_restricted(path):
            return Reason.RESTRICTED
        return Reason.ROBOTS if is_barred(path) else None

    return {path: found for path in paths if (found := reason(path))}


def private_by_content(documents: Mapping[str, Document]) -> dict[str, Reason]:
    included = {path for document in documents.values() for path in document.includes}
    private = {
        path: reason
        for path, document in documents.items()
        if (reason := Reason.FRAGMENT if path in included else _own_reason(document))
    }
    pages = [path for path, document in documents.items() if document.type == "html" and path not in private]
    barred = [path for path in pages if _has_noindex(documents[path])]
    if len(barred) == len(pages) > 1 and any(
        "/" not in path and path.lower().startswith(("index.", "default.")) for path in pages
    ):
        return private  # A bar on every page speaks to outside crawlers.
    return private | dict.fromkeys(barred, Reason.NOINDEX)


def unindexed_reason(document: Document, facts: PageFacts | None, config: Config) -> Reason | None:
    if facts and facts.unindexed:
        return facts.unindexed
    if facts is None and _GENERATED_LISTING.search(document.path) and _is_generated_list(document):
        return Reason.LISTING
    if config.netinsert:
        expire = (
            (facts and facts.extra.get("expire")) or document.head.value("expire") or config.extra_tags.get("expire")
        )
        if netinsert.is_expired(expire or ""):
            return Reason.EXPIRED
    return None


def _own_reason(document: Document) -> Reason | None:
    if is_false(document.head.value("metagen")):
        return Reason.OPTED_OUT
    if document.redirect:
        return Reason.REDIRECT
    if document.encrypted:
        return Reason.ENCRYPTED
    return Reason.ERROR_PAGE if document.type == "html" and _is_error_page(document) else None


def _is_error_page(document: Document) -> bool:
    """The name alone is not enough: `500.html` may be the 500th article, and `error.html` a manual's page on errors."""
    name = _ERROR_NAME.search(document.path)
    if not name:
        return False
    code, top = name["code"] or "", name.start() == 0
    if code == "404" and (top or re.fullmatch(r"[a-z]{2}(-\w+)?", document.path[: name.start()])):
        return True
    titles = (document.head.value(TITLE), document.body.first(Kind.MAIN_HEADING))
    says_so = any(_ERROR_WORDS.search(title) or (code and code in title) for title in titles)
    return len(document.body.text) < 1500 and (says_so or (top and bool(code) and len(document.body.text) < 200))


def _has_noindex(document: Document) -> bool:
    values = (tag.value.lower() for tag in document.head.tags if tag.name in _CRAWLERS)
    return any(re.search(r"\bnoindex\b|(?:^|,)\s*none\b", value) for value in values)


def _is_generated_list(document: Document) -> bool:
    """An article may be filed under `archive/` too, but it has prose and few links."""
    prose = sum(len(text) for _, text in document.body.select((Kind.PROSE,)))
    links = sum(link.block >= 0 for link in document.links)
    sphinx = re.search(r"genindex|py-modindex|(?:^|/)_modules/", document.path)
    return bool(sphinx) or (bool(document.head.value("generator")) and prose < 150 + 350 * links)
