"""Word, Excel, PowerPoint and OpenDocument files. They are never changed."""

from ..model import Document, ReadOnlyReason
from ..system.reading import PDF_LIMIT
from .format import Format

_SUFFIXES = (
    *(".doc", ".docx", ".docm", ".dotx", ".rtf", ".odt", ".ott"),
    *(".xls", ".xlsx", ".xlsm", ".xlsb", ".xltx", ".ods", ".ots"),
    *(".ppt", ".pptx", ".pptm", ".pps", ".ppsx", ".potx", ".odp", ".otp", ".odg"),
)


OFFICE = Format(
    name="office",
    suffixes=_SUFFIXES,
    size_limit=PDF_LIMIT,
    may_hang=False,
    mode=lambda config: "index",
    read=lambda root, path, config: Document(path, "office", read_only=ReadOnlyReason.OFFICE),
    needs_a_link=True,
)
