"""`metagen push`."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable

from ..errors import UsageError
from ..language.synonyms import Group
from ..push.index_file import IndexFile, contents_of
from ..push.meilisearch import Meilisearch
from ..push.opensearch import OpenSearch
from ..push.push import push as push_to
from ..push.server import SearchServer
from ..system.progress import progress
from ..system.terminal import plural, show
from .sites import base_of, opened

_INDEX_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,99}")
_RECORDS_PER_LOG_LINE = 10_000


class _SentRecords:
    """Counts the records that are sent. Without a terminal for the progress bar, it logs a line now and then."""

    def __init__(self, total: int, advance_bar: Callable[[int], None]) -> None:
        self.count = 0
        self._total = total
        self._advance_bar = advance_bar

    def add(self, records: int) -> None:
        self._advance_bar(records)
        lines_due_before = self.count // _RECORDS_PER_LOG_LINE
        self.count += records
        lines_due = self.count // _RECORDS_PER_LOG_LINE
        if lines_due > lines_due_before and not sys.stderr.isatty():
            show(f"Sent {self.count:,} of {self._total:,}.", sys.stderr)


def push(arguments: Namespace) -> int:
    """Runs the command, and returns its exit status."""
    name = arguments.name
    if not _INDEX_NAME.fullmatch(name):
        raise UsageError("--name must be of small letters, digits, hyphens and underscores, such as docs.")
    server = _server_for(arguments)
    indexes, synonyms = _indexes_and_synonyms(arguments)
    contents = contents_of(indexes, synonyms)
    with progress("Sending", contents.records) as advance_bar:
        sent = _SentRecords(contents.records, advance_bar)
        push_to(server, name, indexes, contents, sent.add)
    show(f'{plural(sent.count, "document")} pushed to "{name}" at {server.address}.')
    if not indexes[0].site_url:
        show("The site's address is not known, so each url is relative. --site-url makes them absolute.")
    return 0


def _server_for(arguments: Namespace) -> SearchServer:
    if arguments.opensearch is not None:
        return OpenSearch(arguments.opensearch, arguments.name)
    return Meilisearch(arguments.meilisearch, arguments.name)


def _indexes_and_synonyms(arguments: Namespace) -> tuple[list[IndexFile], list[Group]]:
    """Returns the index files and the synonyms of the site, and of a host's subsites."""
    indexes = []
    synonyms: list[Group] = []
    with opened(arguments) as site:
        if not site.builds[0].config.index:
            raise UsageError('There is no index to push, since "index" is false.')
        for build in site.builds:
            base = base_of(build)
            indexes.append(IndexFile.at(site.folder / base / build.config.index, build.config.site_url, base))
            synonyms += build.config.synonyms
    return indexes, synonyms
