"""A page's bytes as a string that can be searched, spliced and turned back into the very same bytes."""

from ...errors import DocumentError

_UTF16 = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}
_CONTROLS = bytes([*range(9), *range(14, 26)])


def view_of(data: bytes) -> tuple[str, str]:
    """The view and its codec. In Latin-1 each byte is one character, and markup reads the same in any encoding."""
    codec = _UTF16.get(data[:2], "latin-1")
    if codec != "latin-1" and len(data) % 2:
        raise DocumentError("it is UTF-16 but ends in half a character. Save it again")
    return data.decode(codec, "surrogatepass"), codec


def bytes_of(view: str, codec: str) -> bytes:
    """The bytes that a view of a page stands for."""
    return view.encode(codec, "surrogatepass")


def require_text(view: str) -> None:
    """Refuses a file whose start is not text."""
    start = view[:1024].encode("latin-1", "replace")
    if len(start.translate(None, _CONTROLS)) < 0.95 * len(start) or start.startswith(b"%PDF-"):
        raise DocumentError(
            "it is a binary file, UTF-32, or UTF-16 with no byte order mark. "
            'Save it as UTF-8 HTML, or add it to "exclude"'
        )
