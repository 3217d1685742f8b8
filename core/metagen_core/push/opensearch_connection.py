"""A connection for OpenSearch's client. Import it only once that client is known to be installed."""

from io import BytesIO
from typing import Any

from opensearchpy import Urllib3HttpConnection
from urllib3 import Timeout

from ..system.endpoint import seconds_to_wait
from . import failures


class Connection(Urllib3HttpConnection):
    """Keeps the `Retry-After` that the client's errors leave out, and gives up an upload that has stalled."""

    retry_after: float | None = None
    """The seconds that the last answer asked for."""

    def perform_request(self, method: str, url: str, params: Any = None, body: Any = None, *_: Any, **more: Any) -> Any:
        """Makes a request. A batch goes as a stream, so that the time limit is for each block and not for the whole."""
        self.retry_after = None
        if url.endswith("/_bulk"):
            more["headers"] = {**(more.get("headers") or {}), "content-length": str(len(body))}
            more["timeout"] = Timeout(connect=failures.STALL, read=failures.TIMEOUT)
            body = BytesIO(body)
        return super().perform_request(method, url, params, body, **more)

    def get_response_headers(self, response: Any) -> Any:
        """Returns an answer's headers and notes its `Retry-After`. The client calls this before it raises an error."""
        self.retry_after = seconds_to_wait(response.headers.get("Retry-After"))
        return super().get_response_headers(response)
