"""PDFs for the tests."""

from io import BytesIO

import pypdfium2
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject, StreamObject
from reportlab.pdfgen.canvas import Canvas

REPORT = [
    "The harbour wall was inspected at low tide and needs repointing before winter.",
    "Divers found barnacles on the sluice but no damage to the hinges.",
]


def text_pdf(*pages, heading="", running_head="", draw=None, **properties):
    out = BytesIO()
    canvas = Canvas(out, invariant=True)
    for name, value in properties.items():
        getattr(canvas, f"set{name.title()}")(value)
    for number, lines in enumerate(pages or [REPORT], 1):
        if heading and number == 1:
            canvas.setFont("Helvetica", 20)
            canvas.drawString(60, 740, heading)
        canvas.setFont("Helvetica", 12)
        if running_head:
            canvas.drawString(60, 800, running_head)
            canvas.drawString(280, 40, f"Page {number}")
        for row, line in enumerate(lines):
            canvas.drawString(60, 700 - 15 * row, line)
        if draw:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def picture_pdf(picture):
    out = BytesIO()
    picture.save(out, "PDF", resolution=200, title=None)
    return out.getvalue()


def scan_pdf(lines=REPORT, angle=0):
    sheet = pypdfium2.PdfDocument(text_pdf(lines))[0]
    return picture_pdf(sheet.render(scale=200 / 72, rotation=angle, grayscale=True).to_pil())


def rewritten(data, change, incremental=False):
    reader = PdfReader(BytesIO(data))
    writer = PdfWriter(reader, incremental=True) if incremental else PdfWriter(clone_from=reader)
    change(writer)
    out = BytesIO()
    writer.write(out)
    return out.getvalue()


def with_xmp(data, descriptions, encoding="utf-8"):
    def change(writer):
        stream = StreamObject()
        stream.update({NameObject("/Type"): NameObject("/Metadata"), NameObject("/Subtype"): NameObject("/XML")})
        rdf = f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">{descriptions}</rdf:RDF>'
        stream.set_data(f'<x:xmpmeta xmlns:x="adobe:ns:meta/">{rdf}</x:xmpmeta>'.encode(encoding))
        writer.root_object[NameObject("/Metadata")] = writer._add_object(stream)

    return rewritten(data, change)


def properties(file):
    """Title, subject and keywords, once it is sure that Info and XMP agree on them."""
    reader = PdfReader(file)
    info, xmp = reader.metadata, reader.xmp_metadata
    found = info.title, info.subject, info.keywords
    assert found == (xmp.dc_title["x-default"], xmp.dc_description["x-default"], xmp.pdf_keywords)
    return found
