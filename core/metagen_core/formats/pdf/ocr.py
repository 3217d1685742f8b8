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
"""How long Tesseract may take for one page."""
METHOD = "psm1"
"""Part of a cached result's name, so that a better method reads the page again."""
HOW_TO_INSTALL = "Install it with `apt install tesseract-ocr` or `brew install tesseract`."
_POINTS_PER_INCH = 72
_DOTS_PER_INCH = 300
_LEAST_DOTS_PER_INCH = 70
_MOST_PIXELS_A_SIDE = 4000
_MOST_QUOTED_CHARACTERS = 200
_TSV_COLUMNS = 12
_LEAST_CONFIDENCE_PERCENT = 70
_FEWEST_LETTERS_A_LINE = 3
_FEWEST_WORDS_A_PAGE = 3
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
    confidence: float
    box: _Box


def language_pack(lang: str) -> str:
    """Returns the name of Tesseract's pack for a language. One without a two-letter code goes by its own code."""
    for pattern, pack in _OTHER_SCRIPTS.items():
        if re.match(pattern, lang, re.IGNORECASE):
            return pack
    return _PACKS.get(primary(lang), primary(lang))


def installed_languages() -> set[str] | None:
    """Returns the language packs that Tesseract has, or None without Tesseract."""
    program = shutil.which("tesseract")
    if not program:
        return None
    try:
        listing = subprocess.run([program, "--list-langs"], capture_output=True, text=True, timeout=SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return set(listing.stdout.split())


def read_page(job: tuple[Path, int, str]) -> list[Line]:
    """Returns the lines on a page, whichever way up it was scanned. The job is a file, a page's number and a pack."""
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
        complaint = run.stderr.decode(errors="replace").strip()
        raise DocumentError(f"Tesseract failed ({complaint[-_MOST_QUOTED_CHARACTERS:]})")
    return legible_lines(run.stdout.decode(errors="replace"))


def legible_lines(table: str) -> list[Line]:
    """Returns the lines of Tesseract's TSV that are real text, or none if the page seems to be a photograph.

    In a photograph Tesseract finds short scraps, and is unsure of them.
    """
    all_lines = _words_by_line(table)
    turns = _quarter_turns(all_lines)
    lines = []
    for words in all_lines:
        text = " ".join(word.text for word in words)
        text = re.sub(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])", "", text)
        if _is_legible(words, text):
            lines.append(_line_around(text, [word.box.upright(turns) for word in words]))
    page_text = " ".join(line.text for line in lines)
    real_words = re.findall(rf"\w{{4,}}|[{UNSPACED}]{{2}}|[^\x00-\u08ff\s]{{3,}}", page_text)
    a_third_is_legible = len(lines) * 3 >= len(all_lines)
    if len(real_words) >= _FEWEST_WORDS_A_PAGE and a_third_is_legible:
        return lines
    return []


def _words_by_line(table: str) -> list[list[_Word]]:
    """Parses Tesseract's TSV into the words of each line."""
    words: dict[tuple[str, str, str], list[_Word]] = defaultdict(list)
    for row in table.splitlines()[1:]:
        cells = row.split("\t")
        if len(cells) != _TSV_COLUMNS:
            continue
        _level, _page, block, paragraph, line, _word, *box, confidence, text = cells
        if text.strip():
            words[block, paragraph, line].append(_Word(text, float(confidence), _Box(*map(int, box))))
    return list(words.values())


def _is_legible(words: list[_Word], text: str) -> bool:
    """Whether Tesseract is sure of a line, and the line is mostly letters and figures."""
    letters = sum(map(str.isalnum, text))
    is_sure = mean(word.confidence for word in words) >= _LEAST_CONFIDENCE_PERCENT
    return is_sure and letters >= _FEWEST_LETTERS_A_LINE and letters * 2 > len(text)


def _line_around(text: str, boxes: list[_Box]) -> Line:
    """Makes a line whose size and place are those of its words' boxes."""
    top = min(box.top for box in boxes)
    bottom = max(box.top + box.height for box in boxes)
    right = max(box.left + box.width for box in boxes)
    baseline = top + median(box.height for box in boxes)
    return Line(text, bottom - top, baseline, right)


def _quarter_turns(lines: list[list[_Word]]) -> int:
    """Returns by how many quarter turns the page is turned.

    Tesseract reads a turned page in order, but gives the boxes as they lie. Once it is turned back, lines are level and
    run downward.
    """

    def signs_of_being_upright(turns: int) -> int:
        signs = 0
        tops = []
        for words in lines:
            boxes = [word.box.upright(turns) for word in words]
            tops.append(min(box.top for box in boxes))
            if boxes[0].width >= boxes[0].height:
                signs += 1
        for upper, lower in pairwise(tops):
            if upper < lower:
                signs += 1
        return signs

    return max(range(4), key=signs_of_being_upright)


def _rendered(file: Path, number: int) -> tuple[bytes, int]:
    """The page as a grey PGM picture, and its resolution."""
    import pypdfium2

    with pypdfium2.PdfDocument(file) as pdf:
        page = pdf[number - 1]
        scale = min(_DOTS_PER_INCH / _POINTS_PER_INCH, _MOST_PIXELS_A_SIDE / max(page.get_size()))
        bitmap = page.render(scale=scale, grayscale=True)
        pixels = bitmap.to_numpy().reshape(bitmap.height, bitmap.width, -1)[:, :, 0]
        header = b"P5 %d %d 255\n" % (bitmap.width, bitmap.height)
        resolution = max(_LEAST_DOTS_PER_INCH, round(scale * _POINTS_PER_INCH))
        return header + pixels.tobytes(), resolution
