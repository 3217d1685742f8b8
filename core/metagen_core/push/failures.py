"""How a request to a search server fails, and when it is made again."""

import ssl
import time
from collections.abc import Callable, Collection
from typing import TypeVar

from ..errors import MetagenError

Result = TypeVar("Result")

TIMEOUT = 120
"""Seconds to wait for an answer."""
STALL = 10
"""Seconds after which an upload that makes no progress is given up."""
PAUSES = (1, 2, 4, 8, 16, 32)
"""Seconds before each further try."""
LONGEST_PAUSE = 120
"""The most seconds that `Retry-After` can make of one pause."""

NO_ANSWER = 0
"""The status of a request that got no answer at all."""
CUT_OFF = 1
"""The status of a request whose connection broke or stalled while a batch was sent."""
BAD_CERTIFICATE = 495
"""The status of a request to a server whose certificate could not be verified."""
BUSY = (429, 503)
"""The statuses with which a server asks for the request again later."""
LOST = (NO_ANSWER, 502, 504)
"""The statuses which mean that no answer came, so that the server may or may not have done what was asked."""


class RequestFailed(MetagenError):
    """A request that failed. `status` is HTTP's, `NO_ANSWER` or `CUT_OFF`. `retry_after` is in seconds."""

    def __init__(self, status: int, said: str, retry_after: float | None = None) -> None:
        super().__init__(said)
        self.status = status
        self.retry_after = retry_after


def retried(request: Callable[[], Result], statuses: Collection[int] = BUSY + LOST) -> Result:
    """Makes a request, and repeats it after a pause while it fails with one of the statuses.

    Give `BUSY` alone for a request that is not safe to repeat.
    """
    for pause in PAUSES:
        try:
            return request()
        except RequestFailed as failure:
            if failure.status not in statuses:
                raise
            asked_for = min(failure.retry_after or 0, LONGEST_PAUSE)
        time.sleep(max(pause, asked_for))
    return request()


def is_cut_off(error: BaseException | None) -> bool:
    """Returns whether a client's error comes from a connection that was made, and then broke or took no more bytes."""
    from urllib3.exceptions import ProtocolError

    while error is not None and not isinstance(error, RequestFailed):  # That would be an earlier request's.
        if isinstance(error, ProtocolError | ssl.SSLEOFError):
            return True
        error = error.__context__
    return False
