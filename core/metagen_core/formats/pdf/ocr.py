"""Reads a scanned page with Tesseract."""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from ...errors import DocumentError
from ...language.codes import primary
from ...language.words import UNSPACED
from .paragraphs import Line

SECONDS = 60
"""For one page."""
METHOD = "psm1"
"""Part of a cached result's name, so that a better method reads the page again."""
HOW_TO_INSTALL = "Install it with `apt install tesseract-ocr` or `brew install tesseract`."
_DOTS_PER_INCH, _MOST_PIXELS = 300, 4000
_SURE = 70
_PACKS: dict[str, str] = dict(
    re.findall(
        r"(\w+):(\w+)",
        """af:afr am:amh ar:ara as:asm az:aze be:bel bg:bul bn:ben bo:bod br:bre bs:bos ca:cat co:cos cs:ces cy:cym
        da:dan de:deu dv:div dz:dzo el:ell en:eng eo:epo es:spa et:est eu:eus fa:fas fi:fin fo:fao fr:fra fy:fry ga:gle
        gd:gla gl:glg gu:guj he:heb hi:hin hr:hrv ht:hat hu:hun hy:hye id:ind is:isl it:ita iu:iku ja:jpn jv:jav ka:kat
        kk:kaz km:khm kn:kan ko:kor ku:kmr ky:kir la:lat lb:ltz lo:lao lt:lit lv:lav mi:mri mk:mkd ml:mal mn:mon mr:mar
        ms:msa mt:mlt my:mya ne:nep nl:nld no:nor oc:oci or:ori pa:pan pl:pol ps:pus pt:por qu:que ro:ron ru:rus sa:san
        sd:snd si:sin sk:slk sl:slv sq:sqi sr:srp su:sun sv:swe sw:swa ta:tam te:tel tg:tgk th:tha ti:tir tl:fil to:ton
        tr:tur tt:tat ug:uig uk:ukr ur:urd uz:uzb vi:vie yi:yid yo:yor zh:chi_sim""",
    )
)
_OTHER_SCRIPTS = {
    "zh-(hant|tw|hk|mo)": "chi_tra",
    "sr-latn": "srp_latn",
    "az-cyrl": "aze_cyrl",
    "uz-cyrl": "uzb_cyrl",
}


class _Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def upright(self, quarter_turns: int) -> "_Box":
        """The box after the page has been turned back by so many clockwise quarter turns."""
        box = self
        for _ in range(quarter_turns):
            box = _Box(box.top, -box.left - box.width, box.height, box.width)
        return box


class _Word(NamedTuple):
    text: str
    sureness: float
    box: _Box


def language_pack(lang: str) -> str:
    """The name of Tesseract's pack for a language. Those without a two-letter code go by their own."""
    for pattern, pack in _OTHER_SCRIPTS.items():
        if re.match(pattern, lang, re.IGNORECASE):
            return pack
    return _PACKS.get(primary(lang), primary(lang))


def installed_languages() -> set[str] | None:
    """The packs that Tesseract has, or None without Tesseract."""
    program = shutil.which("tesseract")
    try:
        listing = program and subprocess.run([program, "--list-langs"], capture_output=True, text=True, timeout=SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return set(listing.stdout.split()) if listing else None


def read_page(job: tuple[Path, int, str]) -> list[Line]:
    """The lines on one page of a file, whichever way up it was scanned."""
    file, number, pack = job
    picture, resolution = _rendered(file, number)
    options = ["-l", pack, "--psm", "1", "--dpi", str(resolution), "-c", "tessedit_create_tsv=1"]
    try:
        run = subprocess.run(
            ["tesseract", "stdin", "stdout", *options],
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
    found: dict[tuple[str, ...], list[_Word]] = defaultdict(list)
    for row in (line.split("\t") for line in table.splitlines()[1:]):
        if len(row) == 12 and row[11].strip():
            found[tuple(row[2:5])].append(_Word(row[11], float(row[10]), _Box(*map(int, row[6:10]))))
    turns, lines = _quarter_turns(list(found.values())), []
    for words in found.values():
        text = re.sub(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])", "", " ".join(word.text for word in words))
        letters = sum(map(str.isalnum, text))
        if mean(word.sureness for word in words) >= _SURE and letters >= 3 and letters * 2 > len(text):
            boxes = [word.box.upright(turns) for word in words]
            top, bottom = min(box.top for box in boxes), max(box.top + box.height for box in boxes)
            right = max(box.left + box.width for box in boxes)
            lines.append(Line(text, bottom - top, top + median(box.height for box in boxes), right))
    real_words = re.findall(
        rf"\w{{4,}}|[{UNSPACED}]{{2}}|[^\x00-\u08ff\s]{{3,}}", " ".join(line.text for line in lines)
    )
    return lines if len(real_words) >= 3 and len(lines) * 3 >= len(found) else []


def _quarter_turns(lines: list[list[_Word]]) -> int:
    """How the page is turned. Tesseract reads it in order but gives boxes as they lie, and lines must run downward."""

    def downward(turns: int) -> int:
        tops = (min(word.box.upright(turns).top for word in words) for words in lines)
        is_level = sum(words[0].box.upright(turns).width >= words[0].box.upright(turns).height for words in lines)
        return is_level + sum(upper < lower for upper, lower in pairwise(tops))

    return max(range(4), key=downward)


def _rendered(file: Path, number: int) -> tuple[bytes, int]:
    """The page as a grey PGM picture, and its resolution."""
    import pypdfium2

    with pypdfium2.PdfDocument(file) as pdf:
        page = pdf[number - 1]
        scale = min(_DOTS_PER_INCH / 72, _MOST_PIXELS / max(page.get_size()))
        bitmap = page.render(scale=scale, grayscale=True)
        pixels = bitmap.to_numpy().reshape(bitmap.height, bitmap.width, -1)[:, :, 0]
        return b"P5 %d %d 255\n" % (bitmap.width, bitmap.height) + pixels.tobytes(), max(70, round(scale * 72))
