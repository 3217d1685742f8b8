"""Reads a scanned page with Tesseract."""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from ...errors import DocumentError
from ...language.function_words import primary
from ...language.words import UNSPACED
from .layout import Line

SECONDS = 60
"""For one page."""
HOW_TO_INSTALL = "Install it with `apt install tesseract-ocr` or `brew install tesseract`."
_DOTS_PER_INCH, _MOST_PIXELS = 300, 4000
_SURE = 70
_PACKS = dict(
    re.findall(
        r"(\w+):(\w+)",
        """ar:ara bg:bul bn:ben ca:cat cs:ces da:dan de:deu el:ell en:eng es:spa et:est eu:eus fa:fas fi:fin fr:fra
        ga:gle gl:glg he:heb hi:hin hr:hrv hu:hun hy:hye id:ind is:isl it:ita ja:jpn ko:kor la:lat lt:lit lv:lav mr:mar
        ms:msa nl:nld no:nor pl:pol pt:por ro:ron ru:rus sk:slk sl:slv sr:srp sv:swe ta:tam
        th:tha tr:tur uk:ukr ur:urd vi:vie zh:chi_sim""",
    )
)


def language_pack(lang: str) -> str:
    return "chi_tra" if re.match("(?i)zh-(hant|tw|hk|mo)", lang) else _PACKS.get(primary(lang), "eng")


def installed_languages() -> set[str] | None:
    program = shutil.which("tesseract")
    try:
        listing = program and subprocess.run([program, "--list-langs"], capture_output=True, text=True, timeout=SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return set(listing.stdout.split()) if listing else None


def read_page(job: tuple[Path, int, str]) -> list[Line]:
    file, number, pack = job
    picture, resolution = _rendered(file, number)
    try:
        run = subprocess.run(
            ["tesseract", "stdin", "stdout", "-l", pack, "--dpi", str(resolution), "-c", "tessedit_create_tsv=1"],
            input=picture,
            capture_output=True,
            timeout=SECONDS,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )
    except subprocess.TimeoutExpired:
        raise DocumentError(f"Tesseract took more than {SECONDS} seconds") from None
    if run.returncode:
        raise DocumentError(f"Tesseract failed ({run.stderr.decode(errors='replace').strip()[-200:]})")
    return legible_lines(run.stdout.decode(errors="replace"))


def legible_lines(table: str) -> list[Line]:
    """The lines of Tesseract's TSV that are text. In a photograph it finds short scraps, and is unsure of them."""
    found = defaultdict(list)
    boxes = {}
    for row in (line.split("\t") for line in table.splitlines()[1:]):
        if len(row) == 12 and row[0] == "4":
            boxes[tuple(row[2:5])] = [int(number) for number in row[6:10]]
        elif len(row) == 12 and row[11].strip():
            found[tuple(row[2:5])].append((row[11], float(row[10]), int(row[9])))
    lines = []
    for key, words in found.items():
        text = re.sub(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])", "", " ".join(word for word, _, _ in words))
        letters = sum(map(str.isalnum, text))
        if mean(sure for _, sure, _ in words) >= _SURE and letters >= 3 and letters * 2 > len(text):
            left, top, width, height = boxes[key]
            lines.append(Line(text, height, top + median(tall for _, _, tall in words), left + width))
    real_words = re.findall(
        rf"\w{{4,}}|[{UNSPACED}]{{2}}|[^\x00-\u08ff\s]{{3,}}", " ".join(line.text for line in lines)
    )
    return lines if len(real_words) >= 3 and len(lines) * 3 >= len(found) else []


def _rendered(file: Path, number: int) -> tuple[bytes, int]:
    """The page as a grey PGM picture, and its resolution."""
    import pypdfium2

    with pypdfium2.PdfDocument(file) as pdf:
        page = pdf[number - 1]
        scale = min(_DOTS_PER_INCH / 72, _MOST_PIXELS / max(page.get_size()))
        bitmap = page.render(scale=scale, grayscale=True)
        pixels = bitmap.to_numpy().reshape(bitmap.height, bitmap.width, -1)[:, :, 0]
        return b"P5 %d %d 255\n" % (bitmap.width, bitmap.height) + pixels.tobytes(), max(70, round(scale * 72))
