"""Makes the demo's two PDFs again: one with text, and one that is only a picture of a page."""

from io import BytesIO
from pathlib import Path

import pypdfium2
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

FILES = Path(__file__).parent / "content" / "files"

CALENDAR = """Sowing calendar
This calendar shows when to sow each of the library's vegetables in Wrenfield, where the last frost comes in May.
In February, sow broad beans outdoors and start onions and leeks on a cool windowsill.
In March, start tomatoes indoors, and sow peas and parsnips once the soil is dry enough to rake.
In May, sow French beans and squash under cloches. In July, sow kale for the winter."""

MINUTES = """Minutes of the founding meeting
Eleven gardeners met in the village hall and agreed to found a seed library for Wrenfield.
The meeting resolved that membership shall be free, and that each member may borrow six packets a season.
The parish council has given an oak apothecary cabinet, which will stand in the porch.
The meeting closed at nine o'clock."""


def typeset(text):
    styles, out = getSampleStyleSheet(), BytesIO()
    title, *paragraphs = text.splitlines()
    story = [Paragraph(title, styles["Title"]), *(Paragraph(line, styles["BodyText"]) for line in paragraphs)]
    SimpleDocTemplate(out, invariant=True).build(story)
    return out.getvalue()


if __name__ == "__main__":
    (FILES / "sowing-calendar.pdf").write_bytes(typeset(CALENDAR))
    picture = pypdfium2.PdfDocument(typeset(MINUTES))[0].render(scale=200 / 72, grayscale=True).to_pil()
    picture.rotate(0.4, fillcolor=255).save(FILES / "scan0042.pdf", resolution=200, quality=45, title=None)
