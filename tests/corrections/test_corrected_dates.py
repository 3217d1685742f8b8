"""`new_date` in the corrections: what people type, and what spreadsheets make of it."""

import csv
import shutil

import pytest
from playwright.sync_api import expect

from pdfs import text_pdf
from sites import KILN, csv_rows, links, meta, page, suggest

DATED = meta("article:published_time", "2020-05-06") + meta("article:modified_time", "2021-01-02")


@pytest.fixture
def corrections(tmp_path):
    return tmp_path / "metagen.csv"


@pytest.fixture
def dated(site, corrections):
    """Writes a page for each cell, and corrects its date."""

    def dated(*cells, lang="en"):
        rows = "".join(f'{number}.html,"{cell}"\n' for number, cell in enumerate(cells))
        corrections.write_text(f"path,new_date\n{rows}", "utf-8")
        return site.write({f"{number}.html": page(head=DATED, lang=lang) for number in range(len(cells))})

    return dated


def dates(site):
    return [record.get("date", "")[: 7 if "date_precision" in record else 10] for record in site.index().values()]


def save(file, rows):
    with file.open("w", newline="", encoding="utf-8") as out:
        writer = csv.DictWriter(out, rows[0])
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize(
    ("lang", "date", "cells"),
    [
        ("en", "2014-04-09", ["2014-04-09", "2014-04-09 00:00:00", "2014/4/9", "2014-04-09T19:30:00+01:00"]),
        ("en", "2014-04-09", ["9 April 2014", "April 9th, 2014", "09-Apr-14", "Wednesday, April 9, 2014"]),
        ("en", "2014-04-09", ["09.04.2014", "9.4.14", "09.04.2014 00:00"]),
        ("en", "2014-04", ["2014-04", "April 2014", "04/2014", "Apr-14"]),
        ("en", "1648-10-24", ["1648-10-24"]),
        ("en", "2014-04-04", ["4/4/2014"]),
        ("en", "", ["none", "None"]),
        ("en-US", "2014-04-09", ["4/9/2014", "4/9/14", "4/9/2014 12:00:00 AM"]),
        ("fr", "2014-04-09", ["09/04/2014", "mercredi 9 avril 2014"]),
    ],
)
def test_the_forms_of_a_date(dated, lang, date, cells):
    site = dated(*cells, lang=lang)
    site.apply()
    assert dates(site) == [date] * len(cells)


def test_the_files_other_dates_settle_the_order_and_the_run_says_how(dated):
    site = dated("4/9/2014", "12/25/2014", "9 May 2014", lang="en-GB")
    assert 'line 2: "4/9/2014" was read as 9 April 2014.' in site.apply()
    assert dates(site) == ["2014-04-09", "2014-12-25", "2014-05-09"]


@pytest.mark.parametrize(("others", "lang"), [([], "en"), (["12/25/2014", "25/12/2014"], "en-US")])
def test_an_ambiguous_date_is_refused(dated, others, lang):
    site = dated("4/9/2014", *others, lang=lang)
    before, run = site.snapshot(), site.run("apply")
    assert (run.status, site.snapshot()) == (2, before)
    assert 'line 2: the new_date "4/9/2014" can be read in two ways. Write "4 September 2014" or "9 April 2014".' in run.err  # fmt: skip


@pytest.mark.parametrize(
    "cell",
    ["2014-02-30", "31 April 2014", "April 31, 2014", "2014-13", "2014", "41738", "9 April", "9-10 April 2014", "before April 2014"],
)  # fmt: skip
def test_an_impossible_date_is_refused(dated, cell):
    run = dated("2014-04", cell).run("apply")
    assert run.status == 2
    assert f'line 3: the new_date "{cell}" is not a day or month of the calendar. Write a day as 2014-04-09' in run.err


def test_the_tags_and_explain_follow(dated):
    site = dated("2014-04-09T19:30:00+01:00", "2022-01-01", "none")
    site.apply("--json-ld", "--site-url", "https://example.org/")
    earlier, later, undated = (site.soup(f"{number}.html").script.text for number in range(3))
    assert "2014-04-09T19:30:00+01:00" in earlier and "2021-01-02" in earlier
    assert "2022-01-01" in later and "2021-01-02" not in later
    assert "date" not in undated
    assert "date: 2022-01-01\n  source: a correction" in site.run("explain", "1.html").out


def test_a_date_in_a_models_row_is_a_persons(site, corrections):
    suggest(site.write({"a.html": page()}).root, {"Kilns": "How long a kiln takes to heat up and to cool down again."})
    save(corrections, [row | {"new_date": "2014-04-09"} for row in csv_rows(corrections)])
    site.write({"a.html": page("Ovens")})
    suggest(site.root, {"Ovens": "How long an oven takes to heat up and to cool down again."})
    site.apply()
    assert dates(site) == ["2014-04-09"]


@pytest.mark.parametrize(
    ("date", "resaved"), [("2014-04-09", "4/9/2014"), ("2014-04", "Apr-14"), ("2014-04", "01.04.2014")]
)
def test_the_present_date_is_renewed_after_a_spreadsheet_has_changed_its_form(dated, corrections, date, resaved):
    site = dated(date)
    site.run("audit", "--output", corrections)
    [row] = csv_rows(corrections)
    assert row["date"] == date
    save(corrections, [row | {"date": resaved, "new_date": ""}])
    site.run("audit", "--output", corrections)
    assert csv_rows(corrections)[0]["date"] == "2020-05-06"


def test_the_present_date_stands_beside_the_new_one(site, corrections):
    site.write({"a.html": page(head=DATED)}).run("audit", "--output", corrections)
    assert '"date","new_date"' in corrections.read_text("utf-8-sig")


def test_a_column_with_a_similar_name_is_still_a_persons(site, corrections):
    corrections.write_text("path,new_title,new_data\na.html,Ovens,yes\n")
    assert site.one(page())["title"] == "Ovens"


def test_correcting_dates_in_the_report(site, corrections, tmp_path, tab):
    site.write({"index.html": page("Home", f"<p>{KILN}{links('a.pdf')}", DATED), "a.pdf": text_pdf(title="Wall")})
    site.run("audit", "--output", "r.html")
    tab.goto((tmp_path / "r.html").as_uri())
    home, pdf = (tab.locator("tbody tr", has=tab.get_by_role("link", name=name)) for name in ("index.html", "a.pdf"))
    for row in home, pdf:
        row.locator("details.editor").evaluate("details => details.open = true")
        row.get_by_text("Title, keywords and date").click()
    expect(home).to_contain_text("2020-05-06")
    home.get_by_role("button", name="It has no date").click()
    expect(home).not_to_contain_text("2020-05-06")
    pdf.get_by_label("Your date").fill("2014-02-30")
    expect(pdf).to_contain_text("may be refused")
    pdf.get_by_label("Your date").fill("2014-02")
    expect(pdf).not_to_contain_text("may be refused")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download corrections").click()
    shutil.copy(download.value.path(), corrections)
    site.apply()
    assert (site.index()["a.pdf"]["date"], "date" in site.index()["index.html"]) == ("2014-02-01", False)
