"""What a folder shows before any document is read: its files, its address, and what their places keep private."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..formats.table import format_of
from ..model import Document
from ..run import Run
from .access.redirects import Redirects
from .access.robots import robots_text
from .access.sitemap import sitemap_addresses
from .addresses import ADDRESSES_FOR_A_GUESS, Addresses
from .folder import Listing, list_files
from .guards import require_corrections_outside
from .home import permissions_source, read_entrance
from .names import Names
from .privacy import PrivatePaths, private_by_path


@dataclass(frozen=True)
class Layout:
    """What is known of a site before its documents are read."""

    listing: Listing
    addresses: Addresses
    names: Names
    sitemap: Sequence[str]
    entrance: Document | None
    """The home page's links, where no host says which pages there are."""
    permissions_source: str
    private: PrivatePaths
    to_read: Mapping[str, int]
    """The size in bytes of each document that its path does not make private."""


def look_over(run: Run) -> Layout:
    """Lists a site, and finds the documents that are worth opening."""
    root = run.root
    listing = list_files(root)
    require_corrections_outside(root, listing, run.config, run.host)
    sizes = {path: size for path, size in listing.sizes.items() if _is_document(path, run)}
    robots = robots_text(root)
    sitemap = [] if run.host else sitemap_addresses(root, listing.sizes, robots)
    addresses = Addresses(listing.sizes, listing.aliases, run.config.site_url)
    entrance = read_entrance(root, addresses.home, run.config)
    if not run.config.site_url:
        canonical = entrance.canonical if entrance else ""
        addresses = addresses.at(addresses.guess_site_url([*sitemap[:ADDRESSES_FOR_A_GUESS], canonical]))
    addresses = addresses.with_redirects(Redirects(root, listing.sizes, addresses).target_of)
    permissions_file = permissions_source(root, addresses.home, sizes, listing)
    facts = run.host.files if run.host else {}
    private = private_by_path(root, sizes, listing, run.config, facts, addresses, robots, permissions_file)
    to_read = {path: size for path, size in sizes.items() if path not in private.reasons}
    names = Names(addresses, run.host)
    return Layout(listing, addresses, names, sitemap, entrance, permissions_file, private, to_read)


def _is_document(path: str, run: Run) -> bool:
    """Whether a file is of a format that the settings ask for and, under a host, is one that the host wrote."""
    format = format_of(path)
    is_wanted = format is not None and format.mode(run.config) != "off"
    return is_wanted and (not run.host or path in run.host.files)
