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

_LONGER_SIDE_PIXELS = 640
"""At this size, ordinary type on a sheet of A4 can just be read."""
_BITS_A_PIXEL = 4
_GREY_COLOUR_TYPE = 0
_SHADES_TO_A_STEP = 17
"""Divides the 256 shades of grey down to sixteen."""
_NO_FILTER = b"\x00"
_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def draw_first_page(file: Path) -> bytes:
    """The page as a viewer shows it, as a grey PNG. A file may hang the library, so this is a job for a worker."""
    import pypdfium2

    with pypdfium2.PdfDocument(read_bytes(file, PDF_LIMIT)) as pdf:
        pdf.init_forms()
        page = pdf[0]
        bitmap = page.render(scale=_LONGER_SIDE_PIXELS / max(page.get_size()), grayscale=True)
        return _as_png(bitmap.to_numpy().reshape(bitmap.height, bitmap.width, -1)[:, :, 0])


def _as_png(pixels: NDArray[np.uint8]) -> bytes:
    """Encodes grey pixels as a PNG in sixteen shades. pypdfium2 would need Pillow to write a picture."""
    import numpy as np

    height, width = pixels.shape
    shades = np.rint(pixels / _SHADES_TO_A_STEP).astype(np.uint8)
    shades = np.pad(shades, ((0, 0), (0, width % 2)))  # Two pixels share a byte, so the width must be even.
    rows = (shades[:, ::2] << _BITS_A_PIXEL) | shades[:, 1::2]
    unfiltered = b"".join(_NO_FILTER + row.tobytes() for row in rows)
    header = struct.pack(">IIBBBBB", width, height, _BITS_A_PIXEL, _GREY_COLOUR_TYPE, 0, 0, 0)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(unfiltered)) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
