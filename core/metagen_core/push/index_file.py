"""Reads a site's index a record at a time, and gives each the fields that a search server needs."""

import codecs
import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from ..errors import UsageError
from ..language.codes import primary
from ..language.synonyms import Group, abbreviations_in
from ..site.own_files import recorded_fields
from ..system.reading import digest_of

Record = dict[str, Any]


class IndexFile(NamedTuple):
    """The index of a site, or of a build within it."""

    file: Path
    site_url: str
    base: str = ""
    """The folder of its build within the site."""

    @classmethod
    def at(cls, file: Path, site_url: str, base: str = "") -> "IndexFile":
        """Returns the index in a file, which must be ours. Without `site_url`, the address in the file is used."""
        fields = recorded_fields(file)
        if not fields:
            state = "is not an index that metagen wrote" if file.exists() else "is not there"
            raise UsageError(f"{file} {state}. Build the site or run metagen apply first, or give --index.")
        recorded_url = fields.get("site_url", "").replace("\\/", "/")
        return cls(file, site_url or recorded_url, base)

    def records(self) -> Iterator[Record]:
        """Yields each record, with the fields that a search server needs."""
        import ijson

        try:
            with open(self.file, "rb") as stream:
                if stream.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
                    stream.seek(0)
                yield from map(self._completed, ijson.items(stream, "documents.item", use_float=True))
        except (ijson.JSONError, ValueError, LookupError, TypeError):
            raise UsageError(f"{self.file} is damaged, or not in UTF-8. Build the site or run metagen apply.") from None

    def _completed(self, record: Record) -> Record:
        """Adds an id, the full address, and the fields to filter and sort by to a record."""
        path = self.base + record["url"]
        url = self.site_url + record["url"] if self.site_url else path
        record |= {
            "id": digest_of(path.encode()),
            "url": url,
            "path": path,
            "folder": unquote(posixpath.dirname(path.rstrip("/"))),
            "lang": str(record["lang"]),
        }
        if "date" in record:
            record["timestamp"] = int(datetime.fromisoformat(record["date"]).replace(tzinfo=UTC).timestamp())
        return record


class Contents(NamedTuple):
    """What a server is told before it gets the records."""

    records: int
    languages: list[str]
    """The records' languages, the commonest first."""
    synonyms: list[Group]


def contents_of(indexes: list[IndexFile], synonyms: Iterable[Group]) -> Contents:
    """Counts the records and their languages, and adds the abbreviations in their text to the synonyms.

    It reads every record, so a damaged file shows before anything is sent.
    """
    languages: Counter[str] = Counter()
    groups = {tuple(map(str.lower, group)) for group in synonyms}
    for index in indexes:
        for record in index.records():
            lang = primary(record["lang"])
            languages[lang] += 1
            groups.update(abbreviations_in(str(record.get("text", "")), lang))
    commonest_first = [lang for lang, _ in languages.most_common()]
    return Contents(languages.total(), commonest_first, sorted(groups))
