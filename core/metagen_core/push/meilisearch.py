"""Meilisearch. The name is an index, whose content is swapped with that of a new one."""

import time
from collections import deque
from collections.abc import Callable, Collection, Iterator
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import Any

from ..errors import UsageError
from ..language.synonyms import synonyms_by_member
from ..system.endpoint import checked_address, in_brief, seconds_to_wait, secret
from . import failures
from .failures import BAD_CERTIFICATE, BUSY, CUT_OFF, LOST, NO_ANSWER, TIMEOUT, RequestFailed, is_cut_off, retried
from .index_file import Contents, Record
from .long_fields import overflow_of
from .server import Encoded, is_not_newer, json_line

_KEY_VARIABLE = "METAGEN_MEILISEARCH_KEY"
_PRIMARY_KEY = "metagen_id"
"""Marks an index as metagen's, since an index has no other place for a note."""
_OVERFLOW = "metagen_overflow"
"""The field that repeats the ends of long fields. It is searched, and not shown."""
_SETTINGS: dict[str, Any] = {
    "searchableAttributes": ["title", "keywords", "description", "headings.text", "text", _OVERFLOW],
    "rankingRules": ["words", "typo", "attribute", "proximity", "sort", "exactness"],
    "filterableAttributes": ["type", "lang", "folder", "section", "tags", "date", "timestamp"],
    "sortableAttributes": ["date", "timestamp"],
}
_MOST_WAITING_BATCHES = 64
"""How many batches may be queued on the server, which is far faster when it can do many at once."""
_LONGEST_TASK_SECONDS = 3600
_SHORTEST_POLL_SECONDS = 0.02
_LONGEST_POLL_SECONDS = 1
_INDEXES_PER_PAGE = 200


class Meilisearch:
    """A `SearchServer` for Meilisearch."""

    keys = _KEY_VARIABLE

    def __init__(self, url: str, name: str) -> None:
        try:
            import ijson  # noqa: F401
            import meilisearch
        except ImportError:
            raise UsageError(
                'To push to Meilisearch, run `pip install ".[meilisearch]"` in your clone of metagen.'
            ) from None
        self.address = checked_address(url, _KEY_VARIABLE, "http://localhost:7700")
        self._name = name
        self._key = secret(_KEY_VARIABLE)
        self._client: Any = meilisearch.Client(self.address, self._key or None, timeout=TIMEOUT)
        self._tasks: deque[int] = deque()
        """The numbers of the tasks of the batches that are not known to be finished."""
        self._fields: set[str] = set()
        """The name of every field that has been sent."""

    def check_name(self) -> None:
        self._name_exists()

    def create(self, index: str, contents: Contents) -> None:
        self._run_task(self._client.create_index, index, {"primaryKey": _PRIMARY_KEY})
        settings = _SETTINGS | {"synonyms": synonyms_by_member(contents.synonyms)}
        self._run_task(self._client.index(index).update_settings, settings)  # It detects languages by itself.

    def encode(self, record: Record) -> Encoded:
        document = record | {_PRIMARY_KEY: record["id"]}
        if overflow := overflow_of(record):
            document[_OVERFLOW] = overflow
        self._fields.update(document)
        return Encoded(record["path"], json_line(document))

    def add(self, index: str, batch: list[Encoded]) -> None:
        body = b"".join(record.lines for record in batch)
        self._tasks.append(self._ask_with_retries(self._upload, index, body))
        if len(self._tasks) > _MOST_WAITING_BATCHES:
            self._wait_for(self._tasks.popleft())

    def count(self, index: str) -> int:
        while self._tasks:
            self._wait_for(self._tasks.popleft())
        page = self._ask_with_retries(self._client.index(index).get_documents, {"limit": 1, "fields": ["id"]})
        return int(page.total)

    def swap(self, index: str) -> None:
        self._hide_overflow(index)
        if not self._name_exists():
            self._run_task(self._client.create_index, self._name, {"primaryKey": _PRIMARY_KEY})
        created = self._created(index)
        was_asked = False

        def ask_once() -> None:
            """Asks for the swap, unless an earlier try has worked.

            A second swap would undo the first, and a proxy may say "busy" of a request that it has passed on.
            """
            nonlocal was_asked
            if was_asked and self._serves(created):
                return
            was_asked = True
            self._ask(self._client.swap_indexes, [{"indexes": [self._name, index]}])

        try:
            retried(ask_once, BUSY)
        except RequestFailed as failure:
            if failure.status not in LOST:
                raise
        if not self._serves(created):
            raise RequestFailed(HTTPStatus.CONFLICT, "the new index was not swapped in")

    def tidy(self, index: str) -> None:
        for other in list(self._our_indexes()):
            if is_not_newer(other, index):
                self._run_task(self._client.delete_index, other)

    def _hide_overflow(self, index: str) -> None:
        """Keeps the overflow out of hits. That takes a list of all other fields, known only once all is sent."""
        if _OVERFLOW in self._fields:
            shown = sorted(self._fields - {_OVERFLOW})
            self._run_task(self._client.index(index).update_settings, {"displayedAttributes": shown})

    def _serves(self, created: str) -> bool:
        """Waits for any swap to end, and returns whether the name has the index that was created at that time.

        A key that is limited to some indexes cannot see a swap's task. But an index's tasks are done in order, so this
        waits for a later one that changes nothing. The time of creation moves with the content in a swap.
        """
        try:
            task = self._ask_with_retries(self._client.index(self._name).update_settings, {})
            self._wait_for(task.task_uid)
            return self._created(self._name) == created
        except RequestFailed as failure:
            reason = str(failure) or f"HTTP {failure.status}"
            raise RequestFailed(HTTPStatus.CONFLICT, f"the swap could not be confirmed: {reason}") from None

    def _created(self, index: str) -> str:
        """Returns when an index was created, to the nanosecond."""
        about = self._ask_with_retries(self._client.get_raw_index, index)
        return str(about["createdAt"])

    def _name_exists(self) -> bool:
        """Returns whether there is an index with the name. Raises `UsageError` if it is not metagen's."""
        try:
            about = self._ask_with_retries(self._client.get_raw_index, self._name, statuses=BUSY)
        except RequestFailed as failure:
            if failure.status == HTTPStatus.NOT_FOUND and self._name in str(failure):
                return False
            raise
        if not isinstance(about, dict) or about.get("primaryKey") != _PRIMARY_KEY:
            raise UsageError(f'{self.address} has a "{self._name}" that metagen did not make. Choose another --name.')
        return True

    def _our_indexes(self) -> Iterator[str]:
        """Yields the name of each index on the server that metagen made."""
        offset = 0
        total = 1
        while offset < total:
            query = {"offset": offset, "limit": _INDEXES_PER_PAGE}
            page = self._ask_with_retries(self._client.get_raw_indexes, query, statuses=BUSY)
            for about in page["results"]:
                if about["primaryKey"] == _PRIMARY_KEY:
                    yield about["uid"]
            offset += _INDEXES_PER_PAGE
            total = page["total"]

    def _upload(self, index: str, body: bytes) -> int:
        """Sends a batch, and returns its task's number.

        The client has one time limit for the whole upload. As a stream, each block has its own, so a stall soon shows.
        """
        import requests
        from meilisearch.errors import MeilisearchApiError

        try:
            answer = requests.post(
                f"{self.address}/indexes/{index}/documents?primaryKey={_PRIMARY_KEY}",
                data=BytesIO(body),
                headers={"Authorization": f"Bearer {self._key}", "Content-Type": "application/x-ndjson"},
                timeout=(failures.STALL, TIMEOUT),
            )
            answer.raise_for_status()
        except requests.HTTPError as error:
            raise MeilisearchApiError(str(error), answer) from error
        except requests.RequestException as error:
            if is_cut_off(error):
                raise RequestFailed(CUT_OFF, "the connection broke while a batch was sent") from None
            raise
        return int(answer.json()["taskUid"])

    def _run_task(self, method: Callable[..., Any], *arguments: Any) -> None:
        """Starts a task, and waits for it. It is not started again if the answer is lost."""
        task = self._ask_with_retries(method, *arguments, statuses=BUSY)
        self._wait_for(task.task_uid)

    def _wait_for(self, number: int) -> None:
        """Waits for a task to end, and asks less often the longer it takes. Raises `RequestFailed` if it fails."""
        start = time.monotonic()
        while True:
            task = self._ask_with_retries(self._client.get_task, number)
            if task.status not in ("enqueued", "processing"):
                break
            waited = time.monotonic() - start
            if waited > _LONGEST_TASK_SECONDS:
                raise RequestFailed(HTTPStatus.REQUEST_TIMEOUT, f"task {number} is not done after an hour")
            time.sleep(min(_SHORTEST_POLL_SECONDS + waited / 10, _LONGEST_POLL_SECONDS))
        if task.status != "succeeded":
            message = (task.error or {}).get("message", "")
            raise RequestFailed(HTTPStatus.ACCEPTED, f"task {number} {task.status}: {in_brief(message)}")

    def _ask_with_retries(
        self, method: Callable[..., Any], *arguments: Any, statuses: Collection[int] = BUSY + LOST
    ) -> Any:
        """Calls a method of the client, and again after a pause while it fails with one of the statuses."""
        return retried(partial(self._ask, method, *arguments), statuses)

    def _ask(self, method: Callable[..., Any], *arguments: Any) -> Any:
        """Calls a method of the client once, and turns its errors into `RequestFailed`."""
        from meilisearch import errors
        from requests import RequestException

        try:
            return method(*arguments)
        except errors.MeilisearchApiError as error:
            raise RequestFailed(error.status_code, in_brief(error.message, self._key), _retry_after(error)) from None
        except (ValueError, TypeError, KeyError):
            raise RequestFailed(HTTPStatus.OK, "it does not answer as Meilisearch does") from None
        except (errors.MeilisearchError, RequestException) as error:
            if "SSLError" in str(error):
                raise RequestFailed(BAD_CERTIFICATE, "its certificate could not be verified") from None
            raise RequestFailed(NO_ANSWER, "no answer") from None


def _retry_after(error: Exception) -> float | None:
    """Returns the seconds that an answer asked us to wait. The client's error has the headers only in its cause."""
    answer = getattr(error.__cause__, "response", None)
    if answer is None:
        return None
    return seconds_to_wait(answer.headers.get("Retry-After"))
