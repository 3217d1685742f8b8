"""A file's title says what kind of thing it is and which one, and its date is its own."""

from urllib.parse import quote

import pytest

from metagen_core import Config
from metagen_core.language.dates import Order, dates_in, in_words
from metagen_core.pipeline import analyse
from pdfs import text_pdf
from sites import KILN, page


def pdf_of(*lines, heading="", **properties):
    def draw(canvas):
        for row, line in enumerate(lines):
            canvas.drawString(60, 720 - 40 * row, line)

    return text_pdf([""], heading=heading, draw=draw, **properties)


def records(site, files, links=(), place="Papers", lang="en"):
    items = "".join(f'<p><a href="{name}">{text}</a>' for name, text in dict(links).items())
    home = f"<html lang={lang}><title>Wrenfield</title><body><h1>Wrenfield Parish</h1><h2>{place}</h2>{items}"
    site.write({"index.html": home, **files}).apply("--index-unlinked", "--no-ocr")
    return site.index()


def one(site, pdf, link="", name="x17.pdf", **options):
    return records(site, {name: pdf}, {name: link} if link else {}, **options)[quote(name)]


@pytest.mark.parametrize(
    ("lang", "text", "readings"),
    [
        ("en", "on Wednesday 9th April 2014 at 7.30", ["2014-04-09"]),
        ("en", "March 11, 2015", ["2015-03-11"]),
        ("en", "Sept 2013", ["2013-09"]),
        ("en", "09-Apr-14", ["2014-04-09"]),
        ("en", "Rev. 9/2011", ["2011-09"]),
        ("en", "13/04/2014", ["2014-04-13"]),
        ("en", "03/04/2014", ["2014-04-03", "2014-03-04"]),
        ("en", "section 1.2.10, the year 2013/14, 31 April, plot R8 of 2014", []),
        ("de", "am 9. März 2014", ["2014-03-09"]),
        ("fr", "le 1er février 2020", ["2020-02-01"]),
        ("fr", "PV DU 15 DECEMBRE 2024", ["2024-12-15"]),
        ("de", "10./11. Februar 2017", ["2017-02-10"]),
        ("en", "25-27 October 2013", ["2013-10-25"]),
        ("en", "October 26-28, 2007", ["2007-10-26"]),
        ("en", "September/October 2016", ["2016-09"]),
        ("es", "9 de marzo de 2014", ["2014-03-09"]),
        ("ru", "9 марта 2014 г.", ["2014-03-09"]),
        ("zh", "于2014年3月9日", ["2014-03-09"]),
    ],
)
def test_dates_as_people_write_them(lang, text, readings):
    assert [iso for date in dates_in(text, lang) for iso in date.readings.values()] == readings


def test_dates_are_written_in_the_readers_way():
    assert [in_words("2014-04-09", lang) for lang in ("en", "en-US", "de")] == [
        "9 April 2014",
        "April 9, 2014",
        "9. April 2014",
    ]
    assert (in_words("2014-04-09", "en", Order.MONTH_FIRST), in_words("2014-04", "fr")) == (
        "April 9, 2014",
        "avril 2014",
    )


@pytest.mark.parametrize(
    ("lang", "lines", "title"),
    [
        (
            "en",
            ["MINUTES OF THE MEETING OF THE TOWN COUNCIL", "HELD ON 9TH APRIL 2014"],
            "Town Council Minutes, 9 April 2014",
        ),
        ("en", ["Minutes of the Town Council meeting, 9 April 2014"], "Town Council Minutes, 9 April 2014"),
        (
            "en",
            ["Minutes of a special meeting of the Board of Trustees, April 9, 2014"],
            "Board of Trustees Special Meeting Minutes, April 9, 2014",
        ),
        (
            "en",
            ["Finance Committee", "9 April 2014", "AGENDA", "1. Minutes of the last meeting, 12 March 2014"],
            "Finance Committee Agenda, 9 April 2014",
        ),
        (
            "de",
            ["Protokoll der Mitgliederversammlung vom 09.04.2014"],
            "Protokoll: Mitgliederversammlung, 9. April 2014",
        ),
        ("fr", ["CR du conseil municipal du 9 avril 2014"], "Compte rendu – Conseil municipal, 9 avril 2014"),
    ],
)
def test_a_meetings_papers_are_named_by_body_kind_and_date(site, lang, lines, title):
    record = one(site, pdf_of(*lines), "9.4.2014" if lang != "en" else "here", lang=lang)
    assert (record["title"], record["date"]) == (title, "2014-04-09")


@pytest.mark.parametrize(
    "line", ["8:00-9:00 Registration", "Application deadline: March 29, 2013", "Name: Date: This form is for: Members"]
)
def test_a_timetables_entry_a_deadline_or_a_forms_labels_are_no_title(site, line):
    assert one(site, pdf_of(line), name="spring-fair.pdf")["title"] == "Spring fair"


def test_a_bare_date_takes_its_kind_from_the_heading_above_the_link(site):
    record = one(site, pdf_of(), "9th April 2014", place="Planning Committee minutes")
    assert (record["title"], record["date"]) == ("Planning Committee Minutes, 9 April 2014", "2014-04-09")


@pytest.mark.parametrize(
    ("link", "place", "title"),
    [
        ("Download the booking form", "Papers", "Booking form"),
        ("Word-Dokument", "Hall hire", "Hall hire"),
        ("PDF, 2 MB", "Hall hire", "Hall hire"),
        ("Mrs Ada Quill", "Members' interests", "Members' interests: Mrs Ada Quill"),
    ],
)
def test_a_link_gives_only_what_names_the_file(site, link, place, title):
    assert one(site, pdf_of(), link, place=place)["title"] == title


@pytest.mark.parametrize(
    "left",
    ["C:\\Shared\\Hall plan Layout1 (1)", "plan.qxd (Page 1)", "3", "Layout 1", "poster.ppp", "KM_C250i_S23032410220"],
)
def test_what_a_producer_left_is_not_authored(site, left):
    record = one(site, text_pdf([KILN], title=left, subject="Image"), "Plan of the kiln shed")
    assert (record["title"], record["description"]) == ("Plan of the kiln shed", KILN)


def test_a_series_is_named_alike_and_told_apart(site):
    files = {
        f"sale{year}.pdf": pdf_of(f"We have {year - 2000} kinds of fern.", heading="Plant Sale")
        for year in (2013, 2014)
    }
    files["copy.pdf"] = files["sale2014.pdf"]
    files |= {f"n{day}.pdf": pdf_of(f"{day} May 2014", heading="Newsletter") for day in (2, 16)}
    titles = {path: record["title"] for path, record in records(site, files).items()}
    assert [titles[f"{name}.pdf"] for name in ("sale2013", "sale2014", "n2", "n16")] == [
        "Plant Sale 2013",
        "Plant Sale 2014",
        "Newsletter, 2 May 2014",
        "Newsletter, 16 May 2014",
    ]
    assert titles["copy.pdf"] == "Plant Sale 2014"


def test_a_title_from_a_name_alone_is_doubtful(site):
    site.write({"x17.pdf": pdf_of(), "fees.pdf": text_pdf(heading="Mooring fees")})
    assert list(analyse(site.root, Config())[1].doubtful_titles) == ["x17.pdf"]


@pytest.mark.parametrize(
    ("lines", "link", "name", "date"),
    [
        ([KILN], "", "x.pdf", None),
        (["Order deadline: 9 April 2014"], "", "x.pdf", None),
        (["The kiln that we bought on 9 April 2014 has been fired twice a week ever since then."], "", "x.pdf", None),
        (["03/04/2014"], "", "x.pdf", None),
        (["03/04/2014"], "", "x_2014_03.pdf", "2014-03-04"),
        (["03/04/2014"], "Fees from 23/01/2014", "x.pdf", "2014-04-03"),
        (["12 March 2014"], "8 May 2013", "x_2013_05.pdf", "2014-03-12"),
        ([KILN], "", "20140409-fees.pdf", "2014-04-09"),
        ([KILN], "", "fees_2010-11.pdf", None),
        (["Newsletter 4/2024"], "", "x.pdf", None),
        (
            ["We hope to see all our members and their friends on 9 April 2014 at the studio."],
            "",
            "fair14.pdf",
            "2014-04-09",
        ),
        ([KILN], "", "fees 24 sept 21.pdf", "2021-09-24"),
        ([KILN], "", "talk 04_10_02_21.pdf", None),
        ([KILN, "Form 12 (Rev. 9/2011)"], "", "x.pdf", "2011-09-01"),
    ],
)
def test_the_date_is_the_files_own(site, lines, link, name, date):
    assert one(site, pdf_of(*lines), link, name).get("date") == date


def test_a_month_alone_is_marked(site):
    record = one(site, pdf_of(KILN), "Fees, April 2014")
    assert (record["date"], record["date_precision"]) == ("2014-04-01", "month")


def test_minutes_are_described_by_their_business_and_name_no_member(site):
    lines = [
        "Minutes of the Town Council meeting, 11TH APRIL 2014",
        "1. Apologies: Mr Quill is in hospital and could not come to this meeting of the council.",
        "2. Salt bins: Proposed by Mr Marsh and seconded Mr Quill. Ring 01632 960000.",
        "3. Bus shelter roof: Mrs Ida Marsh will ask for a price, and Mr Marsh will see to it.",
        "4. Any other business: None.",
    ]
    record = one(site, pdf_of(*lines), "here")
    assert record["description"] == "Town Council Minutes, 11 April 2014: Salt bins, Bus shelter roof."
    assert not {"Mr", "Quill", "Marsh", "11TH", "01632"} & set(" ".join(record["keywords"]).split())


def test_a_part_of_a_title_that_tells_pages_apart_is_no_sites_name(site):
    titles = ["Accounts 2009 - Balance Sheet", "Accounts 2009 - Payments"]
    files = {f"{n}.html": page(title, f"<h1>Accounts 2009</h1><p>{KILN} {n}") for n, title in enumerate(titles)}
    site.write(files).apply()
    assert [record["title"] for record in site.index().values()] == titles


def test_a_name_as_a_mac_saves_it(site):
    record = one(site, pdf_of(), "ici", name="PV du 16 de\u0301cembre 2022 (1).pdf", lang="fr")
    assert (record["title"], record["date"]) == ("Procès-verbal, 16 décembre 2022", "2022-12-16")


def test_a_scanners_garbled_heading_is_no_title(site):
    assert one(site, text_pdf(heading="PNT\\rOOD GREEI{S"), name="Club bylaws.pdf")["title"] == "Club bylaws"


def test_a_link_that_names_only_a_format_is_named_by_its_line_or_row(site):
    home = """<html lang=de><title>Verein</title><body><h1>Downloads</h1><p>Hier stehen die Unterlagen des Vereins.
        <ul><li>Beitragsordnung (<a href=a.pdf>PDF, 2 MB</a>) <li>Aufnahmeantrag: <a href=b.pdf>Word-Dokument</a></ul>
        <h2>Protokolle</h2><h3>2018</h3><table>
        <tr><td>17.10.2018<td>Mitgliederversammlung<td><a href=c.pdf>PDF</a>
        <tr><td>18.07.2018<td>Protokoll der Vorstandssitzung<td><a href=d.pdf>PDF</a></table>"""
    site.write({"index.html": home} | {f"{name}.pdf": pdf_of(author=name) for name in "abcd"}).apply("--no-ocr")
    assert [(record["title"], record.get("date")) for record in site.index().values() if record["type"] == "pdf"] == [
        ("Beitragsordnung", None),
        ("Aufnahmeantrag", None),
        ("Mitgliederversammlung", "2018-10-17"),
        ("Protokoll: Vorstandssitzung, 18. Juli 2018", "2018-07-18"),
    ]


def test_a_file_that_opens_with_its_first_item_gets_a_title(site):
    assert one(site, pdf_of("Item 1. Agenda", KILN))["title"]


def test_keywords_do_not_shout_as_a_letterhead_does(site):
    letterhead = ["WRENFIELD PARISH COUNCIL", "MINUTES OF A MEETING HELD IN THE VILLAGE HALL ON 9 APRIL 2014"]
    business = ["The parish council asked the GRCC about grants, and the GRCC replied.", KILN]
    keywords = one(site, pdf_of(*letterhead, *business))["keywords"]
    assert "Village Hall" in keywords
    assert [keyword for keyword in keywords if keyword.isupper()] == ["GRCC"]
