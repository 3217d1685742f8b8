"""OpenSearch. The name is an alias, which moves from one index of ours to the next."""

import logging
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from ..errors import UsageError
from ..language.codes import primary
from ..system.endpoint import checked_address, in_brief, secret
from .failures import BUSY, CUT_OFF, NO_ANSWER, TIMEOUT, RequestFailed, is_cut_off, retried
from .index_file import Contents, Record
from .opensearch_layout import ANALYZERS, MARK, TRANSLATED, layout_for
from .server import Encoded, is_not_newer, json_line

_USER = "METAGEN_OPENSEARCH_USER"
_PASSWORD = "METAGEN_OPENSEARCH_PASSWORD"
_ZONES = re.compile(r"multiple of total awareness attributes \[(\d+)\]")
"""How a cluster refuses a number of copies that its zones cannot share evenly."""


class OpenSearch:
    """See `SearchServer`."""

    keys = f"{_USER} and {_PASSWORD}"

    def __init__(self, url: str, name: str) -> None:
        try:
            import ijson  # noqa: F401
            import opensearchpy

            from .opensearch_connection import Connection
        except ImportError:
            raise UsageError(
                'To push to OpenSearch, run `pip install ".[opensearch]"` in your clone of metagen.'
            ) from None
        self.address = checked_address(url, self.keys, "http://localhost:9200")
        self._name = name
        self._password = secret(_PASSWORD)
        self._others: Sequence[str] = ()
        logging.getLogger("opensearch").setLevel(logging.ERROR)
        logging.getLogger("opensearchpy.trace").setLevel(logging.ERROR)
        login = (secret(_USER), self._password) if self._password else None
        self._client: Any = opensearchpy.OpenSearch(
            self._host(),
            connection_class=Connection,
            http_auth=login,
            verify_certs=True,
            timeout=TIMEOUT,
            max_retries=0,
        )

    def check_name(self) -> None:
        self._serving()

    def create(self, index: str, contents: Contents) -> None:
        usual, *others = contents.languages or ["en"]
        self._others = [lang for lang in others if lang in ANALYZERS]
        layout = layout_for(usual, self._others, contents.synonyms)
        # One replica where there is a second node, so that a single node is green.
        zones = self._try_to_create(index, layout, {"auto_expand_replicas": "0-1"})
        if zones:  # Leave replicas to the cluster's default or template.
            zones = self._try_to_create(index, layout, {})
        if zones:  # It has none that fits its zones, so ask for a copy in each.
            self._create(index, layout, {"auto_expand_replicas": f"0-{zones - 1}"})

    def encode(self, record: Record) -> Encoded:
        action = json_line({"index": {"_id": record["id"]}})
        return Encoded(record["path"], action + json_line(self._with_translated(record)))

    def add(self, index: str, batch: list[Encoded]) -> None:
        waiting = list(batch)

        def send() -> None:
            body = b"".join(record.lines for record in waiting)
            items = [item["index"] for item in self._ask(self._bulk, index=index, body=body)["items"]]
            failed = [(record, item) for record, item in zip(waiting, items, strict=True) if "error" in item]
            waiting[:] = [record for record, _ in failed]
            for record, item in sorted(failed, key=lambda pair: pair[1]["status"] in BUSY):
                raise RequestFailed(item["status"], f"{record.path}: {in_brief(item['error'].get('reason'))}")

        retried(send)

    def count(self, index: str) -> int:
        retried(partial(self._ask, self._client.indices.refresh, index=index))
        return int(retried(partial(self._ask, self._client.count, index=index))["count"])

    def swap(self, index: str) -> None:
        if index not in self._ours(index):
            raise RequestFailed(409, "a later push has deleted the new index")
        actions = [{"remove": {"index": old, "alias": self._name}} for old in self._serving()]
        actions.append({"add": {"index": index, "alias": self._name}})
        retried(partial(self._ask, self._client.indices.update_aliases, body={"actions": actions}), BUSY)

    def tidy(self, index: str) -> None:
        for other, about in self._ours(f"{index.rpartition('-')[0]}-*").items():
            if is_not_newer(other, index) and self._name not in about["aliases"]:
                retried(partial(self._ask, self._client.indices.delete, index=other, ignore_unavailable=True))

    def _try_to_create(self, index: str, layout: dict[str, Any], replicas: dict[str, str]) -> int | None:
        """Makes an index, or gives the number of zones if the cluster refuses these replicas because of them."""
        try:
            self._create(index, layout, replicas)
        except RequestFailed as failure:
            if match := _ZONES.search(str(failure)):
                return int(match[1])
            raise
        return None

    def _create(self, index: str, layout: dict[str, Any], replicas: dict[str, str]) -> None:
        body = layout | {"settings": layout["settings"] | replicas}
        retried(partial(self._ask, self._client.indices.create, index=index, body=body), BUSY)

    def _serving(self) -> list[str]:
        """The indexes that answer to the name."""
        found = self._indexes(self._name)
        if self._name in found or not all(map(_is_ours, found.values())):
            raise UsageError(f'{self.address} has a "{self._name}" that metagen did not make. Choose another --name.')
        return list(found)

    def _ours(self, pattern: str) -> dict[str, Any]:
        return {index: about for index, about in self._indexes(pattern).items() if _is_ours(about)}

    def _indexes(self, pattern: str) -> dict[str, Any]:
        try:
            found = retried(partial(self._ask, self._client.indices.get, index=pattern), BUSY)
        except RequestFailed as failure:
            if failure.status == 404 and "no such index" in str(failure):
                return {}
            raise
        if not all(isinstance(about, dict) and "mappings" in about for about in found.values()):
            raise RequestFailed(200, "it does not answer as OpenSearch does")
        return found

    def _with_translated(self, record: Record) -> Record:
        lang = primary(record["lang"])
        if lang not in self._others:
            return record
        return record | {"by_language": {lang: {name: record.get(name) for name in TRANSLATED}}}

    def _bulk(self, index: str, body: bytes) -> Any:
        """Uploads a batch, and tells a connection that was cut off from one that was never made."""
        from opensearchpy import exceptions

        try:
            return self._client.bulk(index=index, body=body)
        except exceptions.ConnectionError as error:
            if is_cut_off(error):
                raise RequestFailed(CUT_OFF, "the connection broke while a batch was sent") from None
            raise

    def _ask(self, method: Callable[..., Any], **arguments: Any) -> dict[str, Any]:
        from opensearchpy import exceptions

        try:
            answer = method(**arguments)
        except exceptions.SSLError as error:
            raise RequestFailed(495, f"its certificate could not be verified ({in_brief(error.error)})") from None
        except exceptions.ConnectionError:
            raise RequestFailed(NO_ANSWER, "no answer") from None
        except exceptions.TransportError as error:
            cause = error.info.get("error") if isinstance(error.info, dict) else None
            said = cause.get("reason") if isinstance(cause, dict) else error.error
            retry_after = self._client.transport.get_connection().retry_after
            raise RequestFailed(int(error.status_code), in_brief(said, self._password), retry_after) from None
        except exceptions.SerializationError:
            answer = None
        if not isinstance(answer, dict):
            raise RequestFailed(200, "it does not answer as OpenSearch does")
        return answer

    def _host(self) -> list[dict[str, Any]]:
        """The client would take an address without a port to mean 9200."""
        parts = urlsplit(self.address)
        is_secure = parts.scheme == "https"
        port = parts.port or (443 if is_secure else 80)
        return [{"host": parts.hostname, "port": port, "use_ssl": is_secure, "url_prefix": parts.path}]


def _is_ours(about: dict[str, Any]) -> bool:
    return bool(about["mappings"].get("_meta") == MARK)
