"""`metagen push`."""

import re
import sys
from argparse import Namespace

from ..errors import UsageError
from ..language.synonyms import Group
from ..push.index_file import IndexFile, contents_of
from ..push.meilisearch import Meilisearch
from ..push.opensearch import OpenSearch
from ..push.push import push as push_to
from ..push.server import SearchServer
from ..system.progress import progress
from ..system.terminal import plural, show
from .sites import opened

_LOGGED_EVERY = 10_000


def push(arguments: Namespace) -> int:
    """Runs the command, and returns its exit status."""
    name = arguments.name
    sent = 0
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,99}", name):
        raise UsageError("--name must be of small letters, digits, hyphens and underscores, such as docs.")
    server: SearchServer
    if arguments.opensearch is not None:
        server = OpenSearch(arguments.opensearch, name)
    else:
        server = Meilisearch(arguments.meilisearch, name)
    indexes, synonyms = _indexes_and_synonyms(arguments)
    contents = contents_of(indexes, synonyms)
    with progress("Sending", contents.records) as show_progress:

        def advance(count: int) -> None:
            nonlocal sent
            show_progress(count)
            if not sys.stderr.isatty() and (sent + count) // _LOGGED_EVERY > sent // _LOGGED_EVERY:
                show(f"Sent {sent + count:,} of {contents.records:,}.", sys.stderr)
            sent += count

        push_to(server, name, indexes, contents, advance)
    show(f'{plural(sent, "document")} pushed to "{name}" at {server.address}.')
    if not indexes[0].site_url:
        show("The site's address is not known, so each url is relative. --site-url makes them absolute.")
    return 0


def _indexes_and_synonyms(arguments: Namespace) -> tuple[list[IndexFile], list[Group]]:
    """The site's, and those of a host's subsites."""
    indexes = []
    synonyms: list[Group] = []
    with opened(arguments) as (builds, folder, _):
        if not builds[0].config.index:
            raise UsageError('There is no index to push, since "index" is false.')
        for _, config, host in builds:
            base = host.base if host else ""
            indexes.append(IndexFile.at(folder / base / config.index, config.site_url, base))
            synonyms += config.synonyms
    return indexes, synonyms
