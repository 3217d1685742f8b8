"""The visible part of a `.doc`, `.xls` or `.ppt` file, each of which is a compound file of named streams.

anydoc itself leaves out comments, and a workbook's hidden sheets, rows and columns.
"""

import codecs
from contextlib import suppress
from io import BytesIO

from olefile import OleFileIO

from . import doc, ppt
from .visible import EncryptedError, OfficeProperties, Visible

_SUMMARY = "\x05SummaryInformation"
_CODE_PAGE, _TITLE, _SUBJECT, _KEYWORDS = 1, 2, 3, 5
"""The numbers of properties in that stream, by [MS-OLEPS]."""
_MAC_ROMAN = 10000


def visible_part(data: bytes) -> Visible:
    """Streams are changed in a copy in memory, and keep their lengths."""
    copy = BytesIO(data)
    file = OleFileIO(copy, write_mode=True)
    if file.exists("EncryptedPackage"):  # That is how the newer formats are encrypted.
        raise EncryptedError
    text_boxes = doc.strip(file) if file.exists(doc.STREAM) else []
    if file.exists(ppt.STREAM):
        ppt.strip(file)
    return Visible(copy.getvalue(), _properties(file), text_boxes)


def _properties(file: OleFileIO) -> OfficeProperties:
    found = {}
    with suppress(OSError):  # The text is worth having without them.
        found = file.getproperties(_SUMMARY)
    codec = _codec(found.get(_CODE_PAGE, 0) & 0xFFFF)  # It is read as a signed number.

    def text(number: int) -> str:
        value = found.get(number)
        if isinstance(value, bytes):
            return value.decode(codec, "replace")
        return value if isinstance(value, str) else ""

    return OfficeProperties(text(_TITLE), text(_SUBJECT), text(_KEYWORDS))


def _codec(code_page: int) -> str:
    try:
        return codecs.lookup("mac-roman" if code_page == _MAC_ROMAN else f"cp{code_page}").name
    except LookupError:
        return "cp1252"
