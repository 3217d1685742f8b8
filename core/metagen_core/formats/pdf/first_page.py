"""Draws a PDF's first page as a small picture."""

from __future__ import annotations

import struct
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from ...system.reading import PDF_LIMIT, read_bytes

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_LONGER_SIDE = 640
"""Pixels. Ordinary type on a sheet of A4 can just be read."""
_BITS, _GREY = 4, 0
_SHADES_TO_A_STEP = 17


def draw_first_page(file: Path) -> bytes:
    """The page as a viewer shows it, as a grey PNG. A file may hang the library, so this is a job for a worker."""
    import pypdfium2

    with pypdfium2.PdfDocument(read_bytes(file, PDF_LIMIT)) as pdf:
        pdf.init_forms()
        page = pdf[0]
        bitmap = page.render(scale=_LONGER_SIDE / max(page.get_size()), grayscale=True)
        return _as_png(bitmap.to_numpy().reshape(bitmap.height, bitmap.width, -1)[:, :, 0])


def _as_png(pixels: NDArray[np.uint8]) -> bytes:
    """In sixteen shades, two pixels to a byte. pypdfium2 would need Pillow to write a picture."""
    import numpy as np

    height, width = pixels.shape
    shades = np.pad(np.rint(pixels / _SHADES_TO_A_STEP).astype(np.uint8), ((0, 0), (0, width % 2)))
    rows = shades[:, ::2] << _BITS | shades[:, 1::2]
    unfiltered = b"".join(b"\x00" + row.tobytes() for row in rows)
    header = struct.pack(">IIBBBBB", width, height, _BITS, _GREY, 0, 0, 0)
    chunks = _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(unfiltered)) + _chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
