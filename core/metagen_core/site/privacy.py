"""Decides which documents are private: by where they are, and then by what they say."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from ..config.checks import DEFAULT_INDEX
from ..config.options import Config
from ..language.languages import ANY, pattern
from ..language.markup import is_false, says_noindex
from ..model import NO_FACTS, TITLE, Document, Kind, PageFacts, Reason
from .access.robots import barred_by_robots
from .access.rules import server_refusals
from .access.server import CRAWLERS
from .addresses import Addresses
from .folder import Listing

_ERROR_NAME = re.compile(
    r"(?:^|/)(?:(?:error|err|http)?[-_]?(?P<code>4[0-5]\d|5[01]\d|[45]0x|[45]xx)(?:[-_]?(?:error|page))?|error|not[-_]?found"
    r"|page[-_]?not[-_]?found|forbidden)(?:\.[a-z]{2}(?:-\w+)?)?(?:/index)?\.\w+$",
    re.IGNORECASE,
)
_FRONTPAGE_FOLDER = re.compile(r"(?:^|/)(?:_vti_[^/]*|_private)/", re.IGNORECASE)


class PrivatePaths(NamedTuple):
    """What a document's place says of it."""

    reasons: dict[str, Reason]
    rules: dict[str, str]
    """Where a server's rule decides: the place of that rule."""
    is_behind_login: bool
    """Of the whole site."""


def private_by_path(
    root: Path,
    paths: Collection[str],
    listing: Listing,
    config: Config,
    facts: Mapping[str, PageFacts],
    addresses: Addresses,
    robots: str,
    permissions_source: str,
) -> PrivatePaths:
    """The documents that are known to be private without being opened."""
    rule_files = [*listing.sizes, *listing.aliases, *listing.links_out]
    refusals = server_refusals(root, rule_files, paths, addresses, config.index or DEFAULT_INDEX)
    barred = barred_by_robots(robots, paths, addresses.site_url)
    private, rules = {}, {}
    for path in paths:
        refusal, declared = refusals.by_path.get(path), facts.get(path, NO_FACTS).private
        in_doubt = refusal is not None and refusal.reason is Reason.PERHAPS_RESTRICTED
        if config.excludes(path):
            private[path] = Reason.EXCLUDED
        elif declared:
            private[path] = declared
        elif refusal and not (in_doubt and (config.includes(path) or path in barred)):
            private[path], rules[path] = refusal.reason, str(refusal.rule)
        elif _FRONTPAGE_FOLDER.search(path):
            private[path], rules[path] = Reason.RESTRICTED, "FrontPage's own folder"
        elif permissions_source and not listing.readers[path].covers(listing.readers[permissions_source]):
            private[path] = Reason.FEWER_READERS
        elif path in barred:
            private[path] = Reason.ROBOTS
    return PrivatePaths(private, rules, refusals.is_behind_login)


def private_by_content(
    documents: Mapping[str, Document], included: Collection[str], facts: Mapping[str, PageFacts], addresses: Addresses
) -> dict[str, Reason]:
    """The documents that say that they are private, or are no pages of their own."""
    private = {}
    for path, document in documents.items():
        reason = Reason.FRAGMENT if path in included else _own_reason(document, facts.get(path, NO_FACTS), addresses)
        if reason:
            private[path] = reason
    pages = [path for path, document in documents.items() if document.is_page and path not in private]
    barred = [path for path in pages if _has_noindex(documents[path])]
    if len(barred) == len(pages) > 1 and addresses.home in pages:
        return private  # A bar on every page speaks to outside crawlers.
    return private | dict.fromkeys(barred, Reason.NOINDEX)


def is_plainly_public(document: Document, facts: PageFacts, addresses: Addresses) -> bool:
    """Whether nothing in the document itself keeps it out. It may still turn out to be a piece of other pages."""
    return not _own_reason(document, facts, addresses) and not _has_noindex(document)


def _own_reason(document: Document, facts: PageFacts, addresses: Addresses) -> Reason | None:
    if is_false(document.head.value("metagen")):
        return Reason.OPTED_OUT
    # What a host has rendered from its own sources is a whole page, whatever code or template syntax it shows.
    if document.private and not (facts.rendered and document.private in (Reason.SERVER_CODE, Reason.FRAGMENT)):
        return document.private
    if document.redirect and not _leads_to_itself(document, addresses):
        return Reason.REDIRECT
    return Reason.ERROR_PAGE if document.is_page and _is_error_page(document) else None


def _leads_to_itself(page: Document, addresses: Addresses) -> bool:
    if page.redirect[0] in "?#":
        return True
    target = addresses.resolve(addresses.folder_of(page.path, page.base), page.redirect)
    return target is not None and target.path == page.path


def _is_error_page(document: Document) -> bool:
    """Whether its name and its words say so. `500.html` may be the 500th article, and `error.html` about errors."""
    name = _ERROR_NAME.search(document.path)
    if not name:
        return False
    code, top = name["code"] or "", name.start() == 0
    if code == "404" and (top or re.fullmatch(r"[a-z]{2}(-\w+)?", document.path[: name.start()])):
        return True
    titles = (document.head.value(TITLE), document.body.first(Kind.MAIN_HEADING))
    says_so = any(pattern(ANY, "error_title").search(title) or (code and code in title) for title in titles)
    return len(document.body.text) < 1500 and (says_so or (top and bool(code) and len(document.body.text) < 200))


def _has_noindex(document: Document) -> bool:
    return any(says_noindex(tag.value) for tag in document.head.tags if tag.name in CRAWLERS)
