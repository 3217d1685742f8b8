import os
import random
import subprocess

import pytest
from PIL import Image, ImageFilter
from pypdf import PdfReader
from pypdf.generic import BooleanObject, DictionaryObject, NameObject

from metagen_core.formats.pdf.layout import Line, body_of
from pdfs import REPORT, picture_pdf, properties, rewritten, scan_pdf, text_pdf, with_xmp
from sites import page

HOME = page("Harbour office", '<p>Read the <a href="surveys/a.pdf">Survey of the north wall</a> first.')
PDF = "surveys/a.pdf"
PDFA = '<rdf:Description rdf:about="" xmlns:pdfaid="http://www.aiim.org/pdfa/ns/id/" pdfaid:part="1" pdfaid:conformance="B"/>'


def tag(site, data, *options):
    summary = site.write({"index.html": HOME, PDF: data}).apply(*options)
    return site.index().get(PDF), summary


def output(*command):
    return subprocess.run(command, capture_output=True, check=True).stdout


def test_a_text_pdf_gets_all_three(site):
    original = text_pdf(heading="Wall survey", title="Microsoft Word - wall.doc")
    record, _ = tag(site, original)
    assert (record["type"], record["title"], record["description"]) == ("pdf", "Wall survey", REPORT[0])
    assert properties(site / PDF) == ("Wall survey", REPORT[0], ", ".join(record["keywords"]))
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
    record, _ = tag(site, edited)
    assert record["description"] == properties(site / PDF)[1] == "Edited"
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
        output("qpdf", flag, "--replace-input", source)
    tag(site, source.read_bytes())
    output("qpdf", "--check", file)
    assert output("pdftotext", file, "-") == output("pdftotext", source, "-")
    assert output("pdftoppm", "-r", "30", file) == output("pdftoppm", "-r", "30", source)
    assert REPORT[0].encode() in output("pdfinfo", file)
    shown = output("exiftool", "-s3", "-PDF:Subject", "-XMP:Description", "-XMP:Part", "-PDFVersion", "-Warning", file)
    assert shown.decode().splitlines() == [REPORT[0], REPORT[0], "1", "1.6"]
    reader = PdfReader(file)
    assert (reader.get_form_text_fields(), reader.outline[0].title) == ({"berth": "12"}, "Top")
    assert (reader.attachments["tides.csv"], "/MarkInfo" in reader.root_object) == ([b"high,low"], True)


def signed():
    from pypdf.generic import ArrayObject, NumberObject

    def change(writer):
        signature = DictionaryObject({NameObject("/ByteRange"): ArrayObject(map(NumberObject, (0, 1, 2, 3)))})
        field = DictionaryObject(
            {NameObject("/FT"): NameObject("/Sig"), NameObject("/V"): writer._add_object(signature)}
        )
        writer.root_object[NameObject("/AcroForm")] = DictionaryObject({NameObject("/Fields"): ArrayObject([field])})

    return rewritten(text_pdf(), change)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (signed, "signed"),
        (lambda: rewritten(text_pdf(), lambda pdf: pdf.encrypt("open sesame")), "encrypted"),
        (lambda: rewritten(text_pdf(), lambda pdf: pdf.encrypt("", "owner only")), "encrypted"),
        (lambda: text_pdf()[:-200], "damaged"),
        (lambda: text_pdf().replace(b"endobj", b"endobj  ", 2), "damaged"),
        (lambda: b"<html>Not found</html>", "damaged"),
        (lambda: b"", "damaged"),
    ],
)
def test_some_pdfs_are_indexed_but_never_changed(site, make, reason):
    original = make()
    record, summary = tag(site, original)
    assert f"not changed: 1 {reason}" in summary
    assert (site / PDF).read_bytes() == original
    assert record["title"] == "Survey of the north wall"
    assert ("barnacles" in record["text"]) == (reason == "signed")


@pytest.mark.parametrize("mode", ["index", "off"])
def test_modes(site, mode):
    record, _ = tag(site, text_pdf(), "--pdf", mode)
    assert (bool(record), (site / PDF).read_bytes()) == (mode == "index", text_pdf())


@pytest.mark.needs("tesseract")
def test_a_scan_is_read_once_and_keeps_its_values(site, tmp_path, monkeypatch):
    assert "1 scan not read yet" in site.write({"index.html": HOME, PDF: scan_pdf()}).run("audit").out
    site.apply()
    assert "barnacles" in site.index()[PDF]["text"]
    assert properties(site / PDF)[1] == REPORT[0]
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
    assert "tesseract-ocr-hye" in summary or b"hye" in output("tesseract", "--list-langs")


@pytest.mark.needs("tesseract")
def test_a_photograph_gives_no_text(site):
    noise = Image.frombytes("L", (150, 150), random.Random(1).randbytes(150 * 150))
    record, _ = tag(site, picture_pdf(noise.resize((900, 900)).filter(ImageFilter.GaussianBlur(2))))
    assert (record["text"], record["description"]) == ("", "Harbour office - Survey of the north wall")
