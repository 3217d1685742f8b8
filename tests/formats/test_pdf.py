"""Reading PDFs and scans, and writing their properties without changing anything else."""

import os
import random
import re
from io import BytesIO
from pathlib import Path
from xml.dom import minidom

import pypdfium2
import pytest
from bs4 import BeautifulSoup
from PIL import Image, ImageFilter
from pypdf import PdfReader
from pypdf.constants import UserAccessPermissions
from pypdf.generic import BooleanObject, DictionaryObject, NameObject

from metagen_core.errors import DocumentError
from metagen_core.formats.pdf.layout import body_of
from metagen_core.formats.pdf.ocr import language_pack
from metagen_core.formats.pdf.paragraphs import Line
from metagen_core.formats.pdf.update import checked_update
from metagen_core.model import Change
from pdfs import REPORT, picture_pdf, properties, rewritten, scan_pdf, text_pdf, with_xmp
from processes import output_of
from sites import SECRET, page

HOME = page("Harbour office", '<p>Read the <a href="surveys/a.pdf">Survey of the north wall</a> first.')
PDF = "surveys/a.pdf"
PDFA = '<rdf:Description rdf:about="" xmlns:pdfaid="http://www.aiim.org/pdfa/ns/id/" pdfaid:part="1" pdfaid:conformance="B"/>'


def tag(site, data, *options):
    summary = site.write({"index.html": HOME, PDF: data}).apply(*options)
    return site.index().get(PDF), summary


def test_a_text_pdf_gets_all_three(site):
    original = text_pdf(heading="Wall survey", title="Microsoft Word - wall.doc")
    record, _ = tag(site, original)
    assert (record["type"], record["title"], record["description"]) == ("pdf", "Wall survey", " ".join(REPORT[:2]))
    assert properties(site / PDF) == ("Wall survey", record["description"], ", ".join(record["keywords"]))
    assert (site / PDF).read_bytes().startswith(original)
    site.run("remove")
    assert (site / PDF).read_bytes() == original


def test_lines_are_joined_and_running_heads_left_out(site):
    pages = [
        [
            "The fishing quay was inspected at low tide and needs ex-",
            "tensive repointing before the north-",
            "east gales.",
        ],
        ["The north-east steps are sound."],
    ]
    record, _ = tag(site, text_pdf(*pages, running_head="Port Authority, confidential"))
    assert record["text"] == (
        "The fishing quay was inspected at low tide and needs extensive repointing before the north-east gales.\n"
        "The north-east steps are sound."
    )


def test_ligatures_are_undone():
    assert (
        body_of({1: [Line("The \ufb01shing o\ufb03ce is closed.", 12, 100, 400)]}).text
        == "The fishing office is closed."
    )


def test_links_alone_fill_all_three_in_any_script(site):
    site.write(
        {"index.html": page("港務局", '<p><a href="a.pdf">防波堤 (north) \\ ☂ 😀</a>'), "a.pdf": text_pdf([])}
    ).apply()
    title, subject, keywords = properties(site / "a.pdf")
    assert (title, subject) == ("防波堤 (north) \\ ☂ 😀", "港務局 - 防波堤 (north) \\ ☂ 😀")
    assert "防波堤" in keywords


def test_authored_properties_win_wherever_they_are(site):
    subject = '<dc:description><rdf:Alt><rdf:li xml:lang="x-default">From XMP</rdf:li></rdf:Alt></dc:description>'
    xmp = f'<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">{subject}</rdf:Description>'
    tag(site, with_xmp(text_pdf(title="From Info"), xmp))
    assert properties(site / PDF)[:2] == ("From Info", "From XMP")


def test_a_fully_authored_pdf_changes_only_when_asked(site):
    original = text_pdf(title="Mine", subject="My subject", keywords="my, words")
    tag(site, original)
    assert (site / PDF).read_bytes() == original
    site.apply("--extend-keywords")
    assert properties(site / PDF)[1:] == ("My subject", ", ".join(site.index()[PDF]["keywords"]))
    assert properties(site / PDF)[2].startswith("my, words, ")
    site.apply()
    assert (site / PDF).read_bytes() == original


def test_a_later_run_replaces_our_update(site):
    tag(site, text_pdf([]))
    site.write({"index.html": HOME.replace("north", "south")}).apply()
    assert properties(site / PDF)[0] == "Survey of the south wall"
    assert (site / PDF).read_bytes().count(b"%%EOF") == 2


@pytest.mark.parametrize("incremental", [True, False])
def test_after_another_program_saved_it(site, incremental):
    tag(site, text_pdf())
    edited = rewritten((site / PDF).read_bytes(), lambda pdf: pdf.add_metadata({"/Subject": "Edited"}), incremental)
    assert site.write({PDF: edited}).run("apply").status == 0
    assert site.index()[PDF]["description"] == properties(site / PDF)[1] == "Edited"
    site.run("remove")
    assert (site / PDF).read_bytes().startswith(edited)
    info = PdfReader(site / PDF).metadata
    assert (info.title, info.subject, info.keywords or "") == ("untitled", "Edited", "")
    assert not any("Metagen" in key for key in info)


def rich_pdf():
    def draw(canvas):
        canvas.acroForm.textfield(name="berth", value="12", y=100)
        canvas.bookmarkPage("top")
        canvas.addOutlineEntry("Top", "top")

    def change(writer):
        writer.add_attachment("tides.csv", b"high,low")
        writer.root_object[NameObject("/MarkInfo")] = DictionaryObject({NameObject("/Marked"): BooleanObject(True)})
        writer.pdf_header = "%PDF-1.6"

    return rewritten(with_xmp(text_pdf(draw=draw), PDFA), change)


@pytest.mark.needs("qpdf", "pdftotext", "exiftool")
@pytest.mark.parametrize("shape", ["table", "streams", "linearized", "short rows"])
def test_other_tools_agree_that_only_the_properties_changed(site, tmp_path, shape):
    source, file = tmp_path / "source.pdf", site / PDF
    source.write_bytes(
        rich_pdf().replace(b" n \n", b" n\n").replace(b" f \n", b" f\n") if shape == "short rows" else rich_pdf()
    )
    if flag := {"streams": "--object-streams=generate", "linearized": "--linearize"}.get(shape):
        output_of("qpdf", flag, "--replace-input", source)
    tag(site, source.read_bytes())
    output_of("qpdf", "--check", file)
    assert output_of("pdftotext", file, "-") == output_of("pdftotext", source, "-")
    assert output_of("pdftoppm", "-r", "30", file) == output_of("pdftoppm", "-r", "30", source)
    assert REPORT[0].encode() in output_of("pdfinfo", file)
    shown = output_of(
        "exiftool", "-s3", "-PDF:Subject", "-XMP:Description", "-XMP:Part", "-PDFVersion", "-Warning", file
    )
    assert shown.decode().splitlines() == [" ".join(REPORT), " ".join(REPORT), "1", "1.6"]
    reader = PdfReader(file)
    assert (reader.get_form_text_fields(), reader.outline[0].title) == ({"berth": "12"}, "Top")
    assert (reader.attachments["tides.csv"], "/MarkInfo" in reader.root_object) == ([b"high,low"], True)


def signed(data=None):
    from pypdf.generic import ArrayObject, NumberObject

    def change(writer):
        signature = DictionaryObject({NameObject("/ByteRange"): ArrayObject(map(NumberObject, (0, 1, 2, 3)))})
        field = DictionaryObject(
            {NameObject("/FT"): NameObject("/Sig"), NameObject("/V"): writer._add_object(signature)}
        )
        writer.root_object[NameObject("/AcroForm")] = DictionaryObject({NameObject("/Fields"): ArrayObject([field])})

    return rewritten(data or text_pdf(), change)


def shifted(data):
    """Most objects are no longer where the table says."""
    return data.replace(b"endobj", b"endobj  ", 2)


def locked(password, **options):
    return rewritten(text_pdf(), lambda pdf: pdf.encrypt(password, "owner only", **options))


@pytest.mark.parametrize(
    ("make", "reason", "has_text"),
    [
        (signed, "signed", True),
        (lambda: locked("open sesame"), "encrypted", False),
        (lambda: locked(""), "encrypted", True),
        (lambda: locked("", permissions_flag=UserAccessPermissions.PRINT), "encrypted", False),
        (lambda: b"HTTP/1.1 200 OK\r\n\r\n" + text_pdf(), "irregular", True),
        (lambda: with_xmp(text_pdf(), "<rdf:Description>Ports & harbours</rdf:Description>"), "irregular", True),
        (lambda: shifted(text_pdf()).replace(b"/Font 1 0 R", b"/Font 1 0 R /Lost 99 0 R"), "damaged", True),
        (lambda: text_pdf()[:600], "damaged", False),
        (lambda: b"<html>Not found</html>", "damaged", False),
        (lambda: b"", "damaged", False),
    ],
)
def test_some_pdfs_are_indexed_but_never_changed(site, make, reason, has_text):
    original = make()
    record, summary = tag(site, original)
    assert f"not changed: 1 {reason}" in summary
    assert (site / PDF).read_bytes() == original
    assert record["title"] == "Survey of the north wall"
    assert ("barnacles" in record["text"]) == has_text
    assert not any(
        "suggestion" in one or "apply" in one["message"] for one in site.audit()["findings"] if one["url"] == PDF
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda: re.sub(rb"/Info \d 0 R", b"/Info 9 0 R", text_pdf()),
        lambda: with_xmp(text_pdf(), PDFA, "utf-16"),
        lambda: with_xmp(text_pdf(), PDFA, "utf-16-be"),
    ],
)
def test_small_oddities_do_not_stop_a_pdf_being_tagged(site, make):
    original = make()
    tag(site, original)
    assert properties(site / PDF)[1].startswith(REPORT[0])
    site.run("remove")
    assert (site / PDF).read_bytes() == original


def test_pdfa_4_gets_no_info_dictionary(site):
    def without_info(writer):
        writer.metadata = None

    original = rewritten(with_xmp(text_pdf(), PDFA.replace('"1"', '"4"')), without_info)
    tag(site, original)
    reader = PdfReader(site / PDF)
    assert "/Info" not in reader.trailer
    assert reader.xmp_metadata.dc_description["x-default"].startswith(REPORT[0])
    assert site.audit()["types"]["pdf"]["description"]["generated"] == 1
    assert "0 changed" in site.apply()
    site.run("remove")
    assert (site / PDF).read_bytes() == original


def test_other_trailer_keys_are_kept(site):
    tag(site, text_pdf().replace(b"trailer\n<<", b"trailer\n<< /DocChecksum /ABC"))
    assert b"/DocChecksum /ABC" in (site / PDF).read_bytes().rpartition(b"trailer")[2]


def test_a_correction_made_only_in_xmp_is_the_authors(site):
    tag(site, text_pdf())

    def correct(writer):
        stream = writer.root_object["/Metadata"]
        stream.set_data(stream.get_data().replace(b"was inspected", b"got a check"))

    site.write({PDF: rewritten((site / PDF).read_bytes(), correct)})
    assert "left unchanged" not in site.run("apply").out
    assert properties(site / PDF)[1] == site.index()[PDF]["description"]
    assert "got a check" in properties(site / PDF)[1]


@pytest.mark.needs("qpdf")
@pytest.mark.parametrize("incremental", [True, False])
def test_a_redacted_pdf_that_keeps_our_earlier_values_is_named(site, incremental):
    tag(site, text_pdf([SECRET]))

    def redact(writer):
        writer.pages[0].replace_contents(PdfReader(BytesIO(text_pdf())).pages[0].get_contents())

    assert site.write({PDF: rewritten((site / PDF).read_bytes(), lambda pdf: None)}).run("apply").err == ""
    redacted = rewritten((site / PDF).read_bytes(), redact, incremental)
    run = site.write({PDF: redacted}).run("apply")
    assert run.status == 0
    assert re.search(f"{PDF}: another program saved it .* `qpdf --replace-input FILE`", run.err)
    assert (site / PDF).read_bytes().startswith(redacted)
    assert PDF in site.run("remove", "--dry-run").err
    output_of("qpdf", "--replace-input", site / PDF)
    site.apply()
    assert b"zanzibar" not in output_of("qpdf", "--qdf", site / PDF, "-").lower()


@pytest.mark.needs("tesseract")
@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_scan_is_read_whichever_way_up_it_lies(site, angle):
    lines = [*REPORT, "The steps at the north end are worn and should be replaced next year."]
    record, _ = tag(site, scan_pdf(lines, angle))
    assert record["text"].replace("\n", " ") == " ".join(lines)


@pytest.mark.parametrize(
    ("lang", "pack"), [("cy", "cym"), ("sw-KE", "swa"), ("sr-Latn", "srp_latn"), ("nb", "nor"), ("ceb", "ceb")]
)
def test_no_language_is_read_as_english(lang, pack):
    assert language_pack(lang) == pack


@pytest.mark.parametrize("mode", ["index", "off"])
def test_modes(site, mode):
    record, _ = tag(site, text_pdf(), "--pdf", mode)
    assert (bool(record), (site / PDF).read_bytes()) == (mode == "index", text_pdf())


@pytest.mark.needs("tesseract")
def test_a_scan_is_read_once_and_keeps_its_values(site, tmp_path, monkeypatch):
    assert "1 scan not read yet" in site.write({"index.html": HOME, PDF: scan_pdf()}).run("audit").out
    site.apply()
    assert "barnacles" in site.index()[PDF]["text"]
    assert properties(site / PDF)[1] == " ".join(REPORT)
    read = site.snapshot()
    monkeypatch.setenv("PATH", os.devnull)
    assert "unread" not in site.apply()
    assert site.snapshot() == read
    assert "1 scan went unread" in site.apply("--cache-dir", tmp_path / "empty")
    assert (site / PDF).read_bytes() == read[PDF]


def test_without_tesseract(site, monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    record, summary = tag(site, scan_pdf())
    assert "1 scan went unread, because Tesseract is not installed. Install it with" in summary
    assert record["description"] == "Harbour office - Survey of the north wall"


@pytest.mark.needs("tesseract")
def test_a_scan_takes_the_language_of_the_page_that_links_to_it(site):
    summary = site.write({"index.html": HOME.replace('"en"', '"hy"'), PDF: scan_pdf()}).apply()
    assert site.index()[PDF]["lang"] == "hy"
    assert "barnacles" not in site.index()[PDF]["text"]
    assert "tesseract-ocr-hye" in summary or b"hye" in output_of("tesseract", "--list-langs")


@pytest.mark.needs("tesseract")
def test_a_photograph_gives_no_text(site):
    noise = Image.frombytes("L", (150, 150), random.Random(1).randbytes(150 * 150))
    record, _ = tag(site, picture_pdf(noise.resize((900, 900)).filter(ImageFilter.GaussianBlur(2))))
    assert (record["text"], record["description"]) == ("", "Harbour office - Survey of the north wall")


def with_a_wrong_start(data):
    return re.sub(rb"(?<=startxref\n)\d+", lambda offset: b"%d" % (int(offset[0]) + 7), data)


def numbered_from_one(data):
    return data.replace(b"xref\n0 ", b"xref\n1 ")


def with_no_earlier_table(data):
    return data.replace(b"/Root ", b"/Prev 0 /Root ")


def with_its_length_apart():
    """A scanner writes a picture before it knows the length, which so becomes an object of its own."""
    Path("scan.pdf").write_bytes(scan_pdf())
    return output_of("qpdf", "--qdf", "--stream-data=preserve", "scan.pdf", "-")


@pytest.mark.needs("qpdf", "pdfinfo")
@pytest.mark.parametrize("spoil", [shifted, with_a_wrong_start, numbered_from_one, with_no_earlier_table])
@pytest.mark.parametrize("make", [lambda: text_pdf(author="Ada"), scan_pdf, with_its_length_apart])
def test_a_faulty_table_does_not_stop_a_pdf_being_tagged(site, make, spoil):
    sound = make()
    original = spoil(sound)
    assert original != sound
    record, summary = tag(site, original, "--no-ocr")
    assert "damaged" not in summary
    tagged = (site / PDF).read_bytes()
    assert tagged.startswith(original)
    assert properties(site / PDF)[0] == record["title"] == "Survey of the north wall"
    assert PdfReader(site / PDF, strict=True).metadata.author == PdfReader(BytesIO(sound)).metadata.author
    assert b"No syntax or stream encoding errors" in output_of("qpdf", "--check", site / PDF)
    assert b"Survey of the north wall" in output_of("pdfinfo", site / PDF)
    assert pixels_of(tagged) == pixels_of(sound)
    site.apply("--no-ocr")
    assert (site / PDF).read_bytes() == tagged
    site.run("remove")
    assert (site / PDF).read_bytes() == original


def pixels_of(data):
    return pypdfium2.PdfDocument(data)[0].render().to_pil().tobytes()


@pytest.mark.needs("tesseract", "pdftocairo")
def test_text_that_is_drawn_as_outlines_is_read(site):
    drawn = output_of("pdftocairo", "-svg", site.write({PDF: text_pdf()}) / PDF, "-").decode()
    record, _ = tag(site, text_pdf([], draw=lambda canvas: draw_glyphs(canvas, drawn)))
    assert "Divers found barnacles" in record["text"]


def draw_glyphs(canvas, svg):
    """Fills the outline of each letter that Cairo has placed in a picture."""
    picture = BeautifulSoup(svg[svg.index("<svg") :], "html.parser")
    for use in picture("use"):
        shape, path = picture.select_one(f"{use['xlink:href']} path"), canvas.beginPath()
        for command, figures in re.findall(r"([MLC])([^A-Z]*)", shape["d"] if shape else ""):
            draw = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo}[command]
            draw(*map(float, figures.split()))
        canvas.saveState()
        canvas.transform(1, 0, 0, -1, float(use["x"]), 842 - float(use["y"]))
        canvas.drawPath(path, stroke=0, fill=1)
        canvas.restoreState()


def test_an_empty_grid_is_no_scan(site):
    blank = text_pdf([], draw=lambda canvas: [canvas.rect(60, 5 * row, 400, 5) for row in range(150)])
    assert "not read yet" not in site.write({"index.html": HOME, PDF: blank}).run("audit").out


def test_a_copy_of_the_old_title_under_a_language_is_replaced_too(site):
    old = "Microsoft Word - wall.doc"
    titles = {"x-default": old, "en-US": old, "cy": "Arolwg o'r wal"}
    items = "".join(f'<rdf:li xml:lang="{lang}">{title}</rdf:li>' for lang, title in titles.items())
    dc = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'
    xmp = f'<rdf:Description rdf:about="" {dc}><dc:title><rdf:Alt>{items}</rdf:Alt></dc:title></rdf:Description>'
    tag(site, with_xmp(text_pdf(heading="Wall survey"), xmp))
    assert PdfReader(site / PDF).xmp_metadata.dc_title == titles | {"x-default": "Wall survey", "en-US": "Wall survey"}
    (site / PDF).write_bytes(rewritten((site / PDF).read_bytes(), lambda pdf: None))
    site.run("remove")
    assert PdfReader(site / PDF).xmp_metadata.dc_title == titles


def test_remove_leaves_a_pdf_that_was_signed_after_it_was_tagged(site):
    tag(site, text_pdf())
    sealed = signed((site / PDF).read_bytes())
    run = site.write({PDF: sealed}).run("remove")
    assert (run.status, "it is signed" in run.err, (site / PDF).read_bytes()) == (1, True, sealed)


def test_no_object_is_replaced_where_the_trailer_counts_too_few(site):
    tag(site, re.sub(rb"/Size (\d+)", lambda size: b"/Size %d" % (int(size[1]) - 1), text_pdf()))
    assert properties(site / PDF)[1].startswith(REPORT[0])
    assert REPORT[0] in PdfReader(site / PDF).pages[0].extract_text()


@pytest.mark.parametrize(
    ("owner", "name", "faulty"),
    [
        (minidom.Element, "toxml", lambda element, real=minidom.Element.toxml: real(element).replace("wall", "well")),
        (pypdfium2.PdfDocument, "get_metadata_value", lambda *_: ""),
        (pypdfium2.PdfDocument, "__len__", lambda _: 2),
    ],
    ids=["other words", "no subject", "other pages"],
)
def test_an_update_that_does_not_read_back_is_refused(monkeypatch, owner, name, faulty):
    """Not through the command, which writes PDFs in other processes, where the libraries would have no fault."""
    original, changes = text_pdf(), [Change("description", REPORT[0])]
    assert checked_update(original, changes).tail
    monkeypatch.setattr(owner, name, faulty)
    with pytest.raises(DocumentError, match="did not read back"):
        checked_update(original, changes)
