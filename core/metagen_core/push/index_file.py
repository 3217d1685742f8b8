"""Reads a site's index a record at a time, and gives each the fields that a search server needs."""

import codecs
import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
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
    """Its folder in the site."""

    @classmethod
    def at(cls, file: Path, site_url: str, base: str = "") -> "IndexFile":
        """The index in a file. Without `site_url`, the address that it records counts."""
        fields = recorded_fields(file)
        if not fields:
            state = "is not an index that metagen wrote" if file.exists() else "is not there"
            raise UsageError(f"{file} {state}. Build the site or run metagen apply first, or give --index.")
        return cls(file, site_url or fields.get("site_url", "").replace("\\/", "/"), base)

    def records(self) -> Iterator[Record]:
        """Each record, as it is sent."""
        import ijson

        try:
            with open(self.file, "rb") as stream:
                stream.seek(len(codecs.BOM_UTF8) * (stream.read(3) == codecs.BOM_UTF8))
                yield from map(self._completed, ijson.items(stream, "documents.item", use_float=True))
        except (ijson.JSONError, ValueError, LookupError, TypeError):
            raise UsageError(f"{self.file} is damaged, or not in UTF-8. Build the site or run metagen apply.") from None

    def _completed(self, record: Record) -> Record:
        path = self.base + record["url"]
        record |= {
            "id": digest_of(path.encode()),
            "url": self.site_url + record["url"] if self.site_url else path,
            "path": path,
            "folder": unquote(posixpath.dirname(path.rstrip("/"))),
            "lang": str(record["lang"]),
        }
        with suppress(KeyError):
            record["timestamp"] = int(datetime.fromisoformat(record["date"]).replace(tzinfo=UTC).timestamp())
        return record


class Contents(NamedTuple):
    """What a server is told before it gets the records."""

    records: int
    languages: list[str]
    """In the order of their number of records."""
    synonyms: list[Group]


def contents_of(indexes: list[IndexFile], synonyms: Iterable[Group]) -> Contents:
    """Reads all the records, so a damaged file shows before anything is sent. Their abbreviations join the synonyms."""
    languages: Counter[str] = Counter()
    groups = {tuple(member.lower() for member in group) for group in synonyms}
    for index in indexes:
        for record in index.records():
            lang = primary(record["lang"])
            languages[lang] += 1
            groups.update(abbreviations_in(str(record.get("text", "")), lang))
    return Contents(languages.total(), [lang for lang, _ in languages.most_common()], sorted(groups))
