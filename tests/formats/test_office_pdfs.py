"""PDFs as offices and journals make them."""

import pytest

from pdfs import REPORT, text_pdf
from sites import page

ABSTRACT = "This paper describes how salt water weakens the lime mortar in harbour walls over many winters."


def record_of(site, pdf, link="", name="a.pdf"):
    home = {"index.html": page("Harbour committee", f'<p><a href="{name}">{link}</a>')} if link else {}
    site.write({name: pdf, **home}).apply()
    return site.index()[name]


@pytest.mark.parametrize("title", ["AGENDA", "test", "Overleaf Example", "Minutes of 4 March 2011", "report_final2"])
def test_a_title_left_by_a_template_gives_way(site, title):
    pdf = text_pdf(heading="Minutes of 9 May 2024", title=title)
    assert record_of(site, pdf, "Minutes, May 2024")["title"] == "Harbour Committee Minutes, 9 May 2024"


@pytest.mark.parametrize("title", ["Agenda", "What the divers saw"])
def test_a_title_that_fits_or_is_the_authors_choice_stays(site, title):
    assert record_of(site, text_pdf(heading="Agenda for 9 May 2024", title=title), "May agenda")["title"] == title


def test_one_title_on_many_files_is_a_templates(site):
    names = ["Moorings", "Dredging", "Fees"]
    site.write({f"{name}.pdf": text_pdf(heading=name, title="Harbour Office letter") for name in names}).apply()
    assert {record["title"] for record in site.index().values()} == set(names)


def test_a_letterhead_is_no_title(site):
    files = {
        f"{year}FinancialReport.pdf": text_pdf([f"We spent little in {year}."], heading="Harbour Office")
        for year in (2023, 2024)
    }
    site.write(files).apply()
    assert [record["title"] for record in site.index().values()] == ["2023 Financial Report", "2024 Financial Report"]


def test_no_title_ends_in_pdf(site):
    assert record_of(site, text_pdf(), "Wall survey.pdf")["title"] == "Wall survey"


def test_minutes_without_items_are_described_by_their_title(site):
    def draw(canvas):
        for row, line in enumerate(["Tel: 01632 960000", "Present: Chair, Clerk, Treasurer", "Apologies: Warden"]):
            canvas.drawString(60, 810 - 35 * row, line)

    record = record_of(site, text_pdf(["The last minutes were approved and signed."], draw=draw), "Minutes, May 2024")
    assert record["description"] == "Harbour Committee Minutes, May 2024."


@pytest.mark.parametrize("label", ["Abstract ", "Abstract. ", "ABSTRACT: ", "Abstract—"])
def test_the_word_abstract_is_not_glued_to_the_text(site, label):
    assert record_of(site, text_pdf([label + ABSTRACT[:60], ABSTRACT[60:]]))["description"].replace(
        " ", ""
    ) == ABSTRACT.replace(" ", "")


def test_a_journals_label_is_no_title(site):
    def draw(canvas):
        canvas.setFont("Helvetica", 26)
        canvas.drawString(60, 790, "RESEARCH ARTICLE")

    assert record_of(site, text_pdf(heading="Title: Salt in mortar*", draw=draw))["title"] == "Salt in mortar"


def test_bullets_and_note_numbers_are_dropped(site):
    def draw(canvas):
        text = canvas.beginText(60, 600)
        for size, words in (12, "• The sluice gates"), (7, "12"), (12, " were greased in spring."):
            text.setFont("Helvetica", size)
            text.textOut(words)
        canvas.drawText(text)

    assert "\nThe sluice gates were greased in spring." in record_of(site, text_pdf(draw=draw))["text"]


def test_loose_accents_are_joined(site):
    assert "Frühling" in record_of(site, text_pdf(["Im Fr¨uhling wird die Mauer neu verfugt."]))["text"]


def test_a_space_after_each_letter_is_closed_up(site):
    def draw(canvas):
        canvas.drawString(60, 600, "Harbour dues rise", charSpace=5)

    assert "Harbour dues rise" in record_of(site, text_pdf(draw=draw))["text"]


def test_text_in_a_font_without_a_character_map_is_passed_over(site):
    record = record_of(site, text_pdf(heading="7iÀi½Ã Ìi ,i> ÌÌiiV -ViÌvV"), name="wall-survey.pdf")
    assert (record["title"], record["description"][:30]) == ("Wall survey", REPORT[0][:30])


def test_every_document_gets_a_keyword(site):
    assert record_of(site, text_pdf([""]), name="2004.pdf")["keywords"] == ["2004"]
