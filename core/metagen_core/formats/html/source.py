"""Makes the view of a page: a string that can be searched, spliced and turned back into the very same bytes."""

from ...errors import DocumentError

_CODEC_BY_BOM = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}
_CONTROLS = bytes([*range(9), *range(14, 26)])
_SAMPLE_CHARACTERS = 1024
_LEAST_TEXT_SHARE = 0.95
"""In a text file, at least this share of the sample is not control characters."""


def view_of(data: bytes) -> tuple[str, str]:
    """Returns a page's view, and the codec that made it.

    That is Latin-1 for all but UTF-16: each byte is then one character, and markup reads the same in any encoding.
    """
    codec = _CODEC_BY_BOM.get(data[:2], "latin-1")
    if codec != "latin-1" and len(data) % 2:
        raise DocumentError("it is UTF-16 but ends in half a character. Save it again")
    return data.decode(codec, "surrogatepass"), codec


def bytes_of(view: str, codec: str) -> bytes:
    """Turns a view back into the bytes that it stands for."""
    return view.encode(codec, "surrogatepass")


def require_text(view: str) -> None:
    """Refuses a file whose start is not text."""
    sample = view[:_SAMPLE_CHARACTERS].encode("latin-1", "replace")
    text_length = len(sample.translate(None, _CONTROLS))
    if text_length < _LEAST_TEXT_SHARE * len(sample) or sample.startswith(b"%PDF-"):
        raise DocumentError(
            "it is a binary file, UTF-32, or UTF-16 with no byte order mark. "
            'Save it as UTF-8 HTML, or add it to "exclude"'
        )
