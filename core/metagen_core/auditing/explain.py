"""Shows where one document's values come from."""

from collections.abc import Iterator
from pathlib import Path

from ..config.checks import nearest
from ..config.options import Config
from ..derive.metadata import Derived
from ..errors import UsageError
from ..pipeline import analyse
from ..site.addresses import Addresses
from ..site.folder import list_files, type_of
from ..site.survey import Site
from ..system.workers import Workers

_WORTH_SHOWING = 0.25
_SAME_FOR_ALL = ("any candidate", "on a long page")


def explain(root: Path, page: str, config: Config) -> Iterator[str]:
    path = _path_of(root, page, config)
    with Workers() as workers:
        site, derived = analyse(root, config, workers, explain=path)
    yield path
    if path not in site.documents:
        yield f"  left out: {site.skipped.get(path) or site.left_alone.get(path) or 'the settings turn PDFs off'}"
        return
    document, metadata = site.documents[path], derived.metadata[path]
    standing = f"not indexed: {site.unindexed[path]}" if path in site.unindexed else "indexed"
    yield f"  language {document.lang}; {standing}" + (f"; not changed: {document.frozen}" if document.frozen else "")
    for name, value in metadata.by_tag.items():
        yield f"\n{name.strip('<>')}: {value.text}\n  source: {value.source}"
        if name == "keywords":
            yield from _evidence(derived, value.text)
    yield from _links(site, derived, path)


def _path_of(root: Path, page: str, config: Config) -> str:
    """A page may be named by its path in the site, its path from here, or its address."""
    listing = list_files(root)
    addresses = Addresses(listing.sizes, listing.aliases, config.site_url)
    names = [page.strip("/")]
    if Path(page).resolve().is_relative_to(root.resolve()):
        names.append(Path(page).resolve().relative_to(root.resolve()).as_posix())
    for target in (*map(addresses.locate, names), addresses.resolve(addresses.folder_of("", ""), page)):
        if target and target.exists and type_of(target.path):
            return target.path
    documents = list(filter(type_of, listing.sizes))
    hint = f' The nearest is "{nearest(page, documents)}".' if documents else ""
    raise UsageError(f'"{page}" is not a page or PDF in {root}.{hint}')


def _evidence(derived: Derived, listed: str) -> Iterator[str]:
    keywords = [keyword for keyword in derived.explained if keyword.text in listed]
    if keywords:
        yield "  evidence for each, with what it adds to the score:"
    for keyword in keywords:
        reasons = sorted(keyword.reasons.items(), key=lambda reason: -reason[1])
        shown = [
            f"{name} {part:+.1f}" for name, part in reasons if abs(part) >= _WORTH_SHOWING and name not in _SAME_FOR_ALL
        ]
        yield f"    {keyword.text}: {', '.join(shown)}"


def _links(site: Site, derived: Derived, path: str) -> Iterator[str]:
    links = site.inbound.get(path, [])
    yield "\nlinks to it:" + ("" if links else " none")
    for link in links:
        text = f'"{link.text}"' if link.text else "(says nothing)"
        where = f"{link.source} ({derived.metadata[link.source].title.text})"
        yield f"  {text} {'in' if link.in_content else 'in a menu, first seen on'} {where}"
