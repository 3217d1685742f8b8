"""The visible part of a `.doc`, `.xls` or `.ppt` file, each of which is a compound file of named streams.

anydoc itself leaves out comments, and a workbook's hidden sheets, rows and columns.
"""

import codecs
from contextlib import suppress
from io import BytesIO

from olefile import OleFileIO

from . import doc, ppt
from .visible import EncryptedError, OfficeProperties, Visible

_SUMMARY_STREAM = "\x05SummaryInformation"

# The numbers of properties in that stream, by [MS-OLEPS].
_CODE_PAGE = 1
_TITLE = 2
_SUBJECT = 3
_KEYWORDS = 5

_MAC_ROMAN_CODE_PAGE = 10000


def visible_part(data: bytes) -> Visible:
    """Returns the file without what is hidden. Its streams are changed in a copy in memory, and keep their lengths."""
    copy = BytesIO(data)
    file = OleFileIO(copy, write_mode=True)
    if file.exists("EncryptedPackage"):  # That is how the newer formats are encrypted.
        raise EncryptedError
    text_boxes = []
    if file.exists(doc.STREAM):
        text_boxes = doc.strip(file)
    if file.exists(ppt.STREAM):
        ppt.strip(file)
    return Visible(copy.getvalue(), _properties(file), text_boxes)


def _properties(file: OleFileIO) -> OfficeProperties:
    values = {}
    with suppress(OSError):  # The text is worth having without them.
        values = file.getproperties(_SUMMARY_STREAM)
    codec = _codec(values.get(_CODE_PAGE, 0) & 0xFFFF)  # It is read as a signed number.

    def text(number: int) -> str:
        value = values.get(number)
        if isinstance(value, bytes):
            return value.decode(codec, "replace")
        if isinstance(value, str):
            return value
        return ""

    return OfficeProperties(text(_TITLE), text(_SUBJECT), text(_KEYWORDS))


def _codec(code_page: int) -> str:
    """Returns Python's name for a code page, or that of the Western one if Python does not know it."""
    if code_page == _MAC_ROMAN_CODE_PAGE:
        return "mac-roman"
    try:
        return codecs.lookup(f"cp{code_page}").name
    except LookupError:
        return "cp1252"
