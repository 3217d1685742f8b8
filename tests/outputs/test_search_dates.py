"""Dates in the search box and its script: showing, sorting and filtering, in Chromium."""

import pytest
from playwright.sync_api import expect

from searching import OPENING, field, hits, options, urls
from sites import KILN, Folder, meta, page

DATES = {"old": "2009-12-31", "april": "April 2014", "ninth": "2014-04-09T23:30-08:00", "new": "2021-01-01"}
FILES = {
    **{f"{name}.html": page(f"Log {name}", f"<p>{KILN} {name}", meta("date", date)) for name, date in DATES.items()},
    "kiln.html": page("Kiln", f"<p>{KILN} It has no saggar."),
    "box.htm": f"{OPENING}<metagen-search></metagen-search>",
    "de.htm": f"{OPENING}<div lang=de><metagen-search year=2014 sort=date></metagen-search></div>",
    "gb.htm": f"{OPENING}<div lang=en-GB><metagen-search></metagen-search></div>",
    "odd.htm": f"{OPENING}<div lang='no such_code'><metagen-search></metagen-search></div>",
}
NEWEST_FIRST = ["Log new", "Log ninth", "Log april", "Log old", "Kiln"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site = Folder(tmp_path_factory.mktemp("dates") / "site").write(FILES)
    site.apply("--search-box")
    return site


@pytest.fixture
def home(built, serve):
    return serve(built.root, policy="default-src 'self'; require-trusted-types-for 'script'")


def test_a_script_sorts_and_filters(tab, home):
    tab.goto(home + "box.htm")
    assert urls(tab, "kiln")[0] == "kiln.html"
    assert [(hit.get("date"), hit.get("date_precision")) for hit in hits(tab, "kiln", sort="date")] == [
        ("2021-01-01", None),
        ("2014-04-09", None),
        ("2014-04-01", "month"),
        ("2009-12-31", None),
        (None, None),
    ]
    assert urls(tab, '"top temperature"', sort="date", limit=1) == ["new.html"]
    assert urls(tab, "kiln", year=2014, sort="date") == ["ninth.html", "april.html"]
    assert urls(tab, "kiln", year=["2009", 2021], sort="date") == ["new.html", "old.html"]
    assert urls(tab, "kiln", year=1999) == []


def test_the_controls_the_address_and_back(tab, home):
    fetched = []
    tab.on("request", lambda request: fetched.append(request.url))
    tab.goto(home + "metagen/?q=kiln")
    year, order, titles = tab.get_by_label("All years"), tab.get_by_label("Order"), tab.locator(".title")
    expect(year.locator("option")).to_have_text(["All years", "2021", "2014", "2009"])
    assert not any(url.endswith("dates.json") for url in fetched)
    order.select_option(label="Newest first")
    expect(titles).to_have_text(NEWEST_FIRST)
    year.select_option("2014")
    expect(tab).to_have_url(home + "metagen/?q=kiln&sort=date&year=2014")
    tab.reload()
    expect(titles).to_have_text(["Log ninth", "Log april"])
    options(tab).first.click()
    expect(tab).to_have_url(home + "ninth.html")
    tab.go_back()
    expect(titles).to_have_text(["Log ninth", "Log april"])
    expect(year).to_have_value("2014")
    expect(order).to_have_value("date")
    field(tab).press("Escape")
    expect(tab).to_have_url(home + "metagen/")


def test_an_address_with_unknown_values(tab, home):
    tab.goto(home + "metagen/?q=kiln&sort=size&year=<img src=x>")
    expect(tab.get_by_role("status")).to_contain_text("Nothing found")
    assert tab.locator("img").count() == 0
    tab.get_by_label("All years").select_option("")
    expect(options(tab)).to_have_count(5)
    expect(tab).to_have_url(home + "metagen/?q=kiln")


@pytest.mark.parametrize(
    ("address", "dates"),
    [
        ("de.htm?q=kiln&year=2009", ["9. April 2014", "April 2014"]),
        ("gb.htm?q=kiln&sort=date", ["1 January 2021", "9 April 2014", "April 2014", "31 December 2009"]),
        ("odd.htm?q=kiln&year=2009", ["December 31, 2009"]),
    ],
)
def test_a_hits_date_is_in_the_pages_language(browser, home, address, dates):
    with browser.new_context(locale="en-US", timezone_id="America/Los_Angeles") as context:
        tab = context.new_page()
        tab.goto(home + address)
        expect(tab.locator("time")).to_have_text(dates)


def test_without_dates_there_are_no_controls(tab, home):
    tab.goto(home + "box.htm?q=saggar")
    expect(options(tab)).to_have_count(1)
    expect(tab.locator("select:visible, time")).to_have_count(0)
