"""OpenSearch. The name is an alias, which moves from one index of ours to the next."""

import logging
import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from ..errors import UsageError
from ..language.codes import primary
from ..system.endpoint import checked_address, in_brief, secret
from .failures import BAD_CERTIFICATE, BUSY, CUT_OFF, LOST, NO_ANSWER, TIMEOUT, RequestFailed, is_cut_off, retried
from .index_file import Contents, Record
from .opensearch_layout import ANALYZERS, MARK, TRANSLATED, layout_for
from .server import Encoded, is_not_newer, json_line

_USER_VARIABLE = "METAGEN_OPENSEARCH_USER"
_PASSWORD_VARIABLE = "METAGEN_OPENSEARCH_PASSWORD"
_ZONES = re.compile(r"multiple of total awareness attributes \[(\d+)\]")
"""Matches the error with which a cluster refuses a number of copies that its zones cannot share evenly."""


class OpenSearch:
    """A `SearchServer` for OpenSearch."""

    keys = f"{_USER_VARIABLE} and {_PASSWORD_VARIABLE}"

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
        self._password = secret(_PASSWORD_VARIABLE)
        self._other_languages: Sequence[str] = ()
        logging.getLogger("opensearch").setLevel(logging.ERROR)
        logging.getLogger("opensearchpy.trace").setLevel(logging.ERROR)
        login = (secret(_USER_VARIABLE), self._password) if self._password else None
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
        self._other_languages = [lang for lang in others if lang in ANALYZERS]
        layout = layout_for(usual, self._other_languages, contents.synonyms)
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
            """Sends the waiting records, and leaves only those that fail waiting for the next try."""
            body = b"".join(record.lines for record in waiting)
            answer = self._ask(self._bulk, index=index, body=body)
            items = [item["index"] for item in answer["items"]]
            failed = [(record, item) for record, item in zip(waiting, items, strict=True) if "error" in item]
            waiting[:] = [record for record, _ in failed]
            if failed:
                # A lasting failure is reported before a busy server, since another try would not cure it.
                record, item = min(failed, key=lambda pair: pair[1]["status"] in BUSY)
                raise RequestFailed(item["status"], f"{record.path}: {in_brief(item['error'].get('reason'))}")

        retried(send)

    def count(self, index: str) -> int:
        self._ask_with_retries(self._client.indices.refresh, index=index)
        answer = self._ask_with_retries(self._client.count, index=index)
        return int(answer["count"])

    def swap(self, index: str) -> None:
        if index not in self._our_indexes(index):
            raise RequestFailed(HTTPStatus.CONFLICT, "a later push has deleted the new index")
        actions = [{"remove": {"index": old, "alias": self._name}} for old in self._serving()]
        actions.append({"add": {"index": index, "alias": self._name}})
        self._ask_with_retries(self._client.indices.update_aliases, body={"actions": actions}, statuses=BUSY)

    def tidy(self, index: str) -> None:
        prefix = index.rpartition("-")[0]
        for other, about in self._our_indexes(f"{prefix}-*").items():
            if is_not_newer(other, index) and self._name not in about["aliases"]:
                self._ask_with_retries(self._client.indices.delete, index=other, ignore_unavailable=True)

    def _try_to_create(self, index: str, layout: dict[str, Any], replicas: dict[str, str]) -> int | None:
        """Makes an index, or returns the number of zones if the cluster refuses these replicas because of them."""
        try:
            self._create(index, layout, replicas)
        except RequestFailed as failure:
            if match := _ZONES.search(str(failure)):
                return int(match[1])
            raise
        return None

    def _create(self, index: str, layout: dict[str, Any], replicas: dict[str, str]) -> None:
        body = layout | {"settings": layout["settings"] | replicas}
        self._ask_with_retries(self._client.indices.create, index=index, body=body, statuses=BUSY)

    def _serving(self) -> list[str]:
        """Returns the indexes that the name is an alias of. Raises `UsageError` if the name is not metagen's."""
        indexes = self._indexes(self._name)
        if self._name in indexes or not all(map(_is_ours, indexes.values())):
            raise UsageError(f'{self.address} has a "{self._name}" that metagen did not make. Choose another --name.')
        return list(indexes)

    def _our_indexes(self, pattern: str) -> dict[str, Any]:
        return {index: about for index, about in self._indexes(pattern).items() if _is_ours(about)}

    def _indexes(self, pattern: str) -> dict[str, Any]:
        """Returns the server's description of each index that matches a name, an alias or a pattern."""
        try:
            indexes = self._ask_with_retries(self._client.indices.get, index=pattern, statuses=BUSY)
        except RequestFailed as failure:
            if failure.status == HTTPStatus.NOT_FOUND and "no such index" in str(failure):
                return {}
            raise
        if not all(isinstance(about, dict) and "mappings" in about for about in indexes.values()):
            raise RequestFailed(HTTPStatus.OK, "it does not answer as OpenSearch does")
        return indexes

    def _with_translated(self, record: Record) -> Record:
        """Repeats the title and text of a record that is not in the main language, for its own language's analyzer."""
        lang = primary(record["lang"])
        if lang not in self._other_languages:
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

    def _ask_with_retries(
        self, method: Callable[..., Any], *, statuses: Collection[int] = BUSY + LOST, **arguments: Any
    ) -> dict[str, Any]:
        """Calls a method of the client, and again after a pause while it fails with one of the statuses."""
        return retried(partial(self._ask, method, **arguments), statuses)

    def _ask(self, method: Callable[..., Any], **arguments: Any) -> dict[str, Any]:
        """Calls a method of the client once, and turns its errors into `RequestFailed`."""
        from opensearchpy import exceptions

        try:
            answer = method(**arguments)
        except exceptions.SSLError as error:
            problem = f"its certificate could not be verified ({in_brief(error.error)})"
            raise RequestFailed(BAD_CERTIFICATE, problem) from None
        except exceptions.ConnectionError:
            raise RequestFailed(NO_ANSWER, "no answer") from None
        except exceptions.TransportError as error:
            said = error.error
            if isinstance(error.info, dict) and isinstance(error.info.get("error"), dict):
                said = error.info["error"].get("reason")
            retry_after = self._client.transport.get_connection().retry_after
            raise RequestFailed(int(error.status_code), in_brief(said, self._password), retry_after) from None
        except exceptions.SerializationError:
            answer = None
        if not isinstance(answer, dict):
            raise RequestFailed(HTTPStatus.OK, "it does not answer as OpenSearch does")
        return answer

    def _host(self) -> list[dict[str, Any]]:
        """Returns the address in parts for the client, which would take an address without a port to mean 9200."""
        parts = urlsplit(self.address)
        is_secure = parts.scheme == "https"
        default_port = 443 if is_secure else 80
        port = parts.port or default_port
        return [{"host": parts.hostname, "port": port, "use_ssl": is_secure, "url_prefix": parts.path}]


def _is_ours(about: dict[str, Any]) -> bool:
    return bool(about["mappings"].get("_meta") == MARK)
