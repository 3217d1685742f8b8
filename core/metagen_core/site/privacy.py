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
_LANGUAGE_FOLDER = re.compile(r"[a-z]{2}(-\w+)?")
_SHORT_PAGE_CHARACTERS = 1500
_NEARLY_EMPTY_CHARACTERS = 200


class PrivatePaths(NamedTuple):
    """The documents that are private because of where they are, and why."""

    reasons: dict[str, Reason]
    rules: dict[str, str]
    """Where a server's rule decides: the place of that rule."""
    is_behind_login: bool
    """Whether the whole site is behind a login."""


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
    private = {}
    rules = {}
    for path in paths:
        declared = facts.get(path, NO_FACTS).private
        refusal = refusals.by_path.get(path)
        is_in_doubt = refusal is not None and refusal.reason is Reason.PERHAPS_RESTRICTED
        doubt_is_settled = is_in_doubt and (config.includes(path) or path in barred)
        if config.excludes(path):
            private[path] = Reason.EXCLUDED
        elif declared:
            private[path] = declared
        elif refusal and not doubt_is_settled:
            private[path] = refusal.reason
            rules[path] = str(refusal.rule)
        elif _FRONTPAGE_FOLDER.search(path):
            private[path] = Reason.RESTRICTED
            rules[path] = "FrontPage's own folder"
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
        if path in included:
            private[path] = Reason.FRAGMENT
        elif reason := _own_reason(document, facts.get(path, NO_FACTS), addresses):
            private[path] = reason
    pages = [path for path, document in documents.items() if document.is_page and path not in private]
    barred = [path for path in pages if _has_noindex(documents[path])]
    whole_site_is_barred = len(barred) == len(pages) and len(pages) > 1 and addresses.home in pages
    if whole_site_is_barred:
        return private  # That is meant for outside crawlers, and the site still needs its own search.
    return private | dict.fromkeys(barred, Reason.NOINDEX)


def is_plainly_public(document: Document, facts: PageFacts, addresses: Addresses) -> bool:
    """Whether nothing in the document itself keeps it out. It may still turn out to be a piece of other pages."""
    return not _own_reason(document, facts, addresses) and not _has_noindex(document)


def _own_reason(document: Document, facts: PageFacts, addresses: Addresses) -> Reason | None:
    """Why a document's own content keeps it out, leaving `noindex` aside, or None."""
    if is_false(document.head.value("metagen")):
        return Reason.OPTED_OUT
    # What a host has rendered from its own sources is a whole page, whatever code or template syntax it shows.
    only_shows_code = facts.rendered and document.private in (Reason.SERVER_CODE, Reason.FRAGMENT)
    if document.private and not only_shows_code:
        return document.private
    if document.redirect and not _leads_to_itself(document, addresses):
        return Reason.REDIRECT
    if document.is_page and _is_error_page(document):
        return Reason.ERROR_PAGE
    return None


def _leads_to_itself(page: Document, addresses: Addresses) -> bool:
    """Whether a page's redirect only reloads the page."""
    if page.redirect[0] in "?#":
        return True
    target = addresses.resolve(addresses.folder_of(page.path, page.base), page.redirect)
    return target is not None and target.path == page.path


def _is_error_page(document: Document) -> bool:
    """Whether a page's name and its words both mark it as an error page.

    The name alone is seldom enough: `500.html` may be the 500th article, and `error.html` may be about errors.
    """
    name = _ERROR_NAME.search(document.path)
    if not name:
        return False
    status_code = name["code"] or ""
    folder = document.path[: name.start()]
    is_at_the_top = not folder
    if status_code == "404" and (is_at_the_top or _LANGUAGE_FOLDER.fullmatch(folder)):
        return True

    length = len(document.body.text)
    if length >= _SHORT_PAGE_CHARACTERS:
        return False
    for title in (document.head.value(TITLE), document.body.first(Kind.MAIN_HEADING)):
        if pattern(ANY, "error_title").search(title) or (status_code and status_code in title):
            return True
    return is_at_the_top and bool(status_code) and length < _NEARLY_EMPTY_CHARACTERS


def _has_noindex(document: Document) -> bool:
    return any(says_noindex(tag.value) for tag in document.head.tags if tag.name in CRAWLERS)
