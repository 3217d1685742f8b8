"""The HTML report, in a real browser."""

import shutil
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from metagen_core.auditing.judge import FieldState
from metagen_core.auditing.page import as_html
from metagen_core.auditing.results import Audit, Entry, State
from metagen_core.model import Finding
from sites import GLAZE, KILN, WHEEL, meta, page

WEAK = f"<p>However, that was not the end of it for any of them.<h2>Later</h2><p>{GLAZE}<p>{WHEEL}"


def entry(path, title="Kilns", is_usable=True, findings=(), **more):
    values = {"title": FieldState(title), "description": FieldState(KILN), "keywords": FieldState()}
    state = State(values, dict.fromkeys(values, is_usable))
    return Entry(path, path, "html", state, state, list(findings), rules_after={one.rule for one in findings}, **more)


@pytest.fixture
def show(tmp_path, tab):
    def show(entries, address=""):
        (tmp_path / "r.html").write_text(as_html(Audit(tmp_path, entries), tmp_path), "utf-8")
        tab.goto((tmp_path / "r.html").as_uri() + address)

    return show


def paths(tab):
    return tab.locator("tbody td:first-child > a").all_inner_texts()


def test_reviewing(site, tmp_path, tab):
    files = {
        "a.html": page(head=meta("description", KILN)),
        "b.html": page("Moulds", WEAK),
        "c.html": page("Slips", WEAK.replace("end", "start")),
        "s.html": page(head=meta("robots", "noindex")),
    }
    (tmp_path / "metagen.csv").write_text("path,new_title,note\na.html,Ovens,Keep this\n")
    site.write(files).run("audit", "--output", tmp_path / "r.html")
    tab.goto((tmp_path / "r.html").as_uri())
    assert paths(tab) == ["b.html", "c.html", "a.html"]
    expect(tab.locator(".scores a").first).to_have_text("2")
    expect(tab.locator("tbody tr").last).to_contain_text("Left out: noindex")
    first, second = tab.locator("tbody tr").nth(0), tab.locator("tbody tr").nth(1)
    picked, typed = first.locator(".choice").nth(1).inner_text(), '=Slips, "thick" & 3 < 4, and thin'
    first.locator(".choice").nth(1).click()
    second.get_by_label("Your description").fill(typed)
    for _ in range(2):
        expect(first.locator(".result-description")).to_have_text(picked)
        expect(second.locator(".result-description")).to_have_text(typed)
        expect(tab.locator("#edits")).to_have_text("2 corrected here, 0 weak to go.")
        tab.reload()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download corrections").click()
    shutil.copy(download.value.path(), tmp_path / download.value.suggested_filename)
    assert "Keep this" in (tmp_path / "metagen.csv").read_text()
    site.apply()
    index = site.index()
    assert [index["a.html"]["title"], index["b.html"]["description"], index["c.html"]["description"]] == [
        "Ovens",
        picked,
        typed,
    ]
    site.run("audit", "--output", tmp_path / "r.html")
    tab.reload()
    expect(tab.locator("#edits")).to_have_text("0 corrected here, 0 weak to go.")


def test_a_page_can_be_opened_and_back_keeps_the_view(site, tmp_path, tab):
    site.write({"es/a #1.html": page("Hornos", lang="es"), "b.html": page()}).run("audit", "--output", "out/r.html")
    tab.goto((tmp_path / "out/r.html").as_uri())
    tab.get_by_label("Filter").fill("hornos")
    expect(tab.locator(".result-title").first).to_have_attribute("lang", "es")
    tab.get_by_role("link", name="es/a #1.html").click()
    expect(tab).to_have_title("Hornos")
    tab.go_back()
    expect(tab.get_by_label("Filter")).to_have_value("hornos")
    assert paths(tab) == ["es/a #1.html"]
    tab.go_back()
    expect(tab.get_by_label("Filter")).to_have_value("")
    assert len(paths(tab)) == 2


def test_the_chart_filters_and_the_address_keeps_the_view(show, tab):
    entries = [entry(f"f{n % 30}/{n}.html") for n in range(2499)]
    entries += [entry("es/bad.html", is_usable=False), entry("f1/modules/a.html")]
    show(entries)
    expect(tab.locator(".scores dd").first).to_have_text("99.9")
    expect(tab.locator(".folders a").first).to_contain_text("es/")
    colours = [
        bar.evaluate("bar => getComputedStyle(bar).backgroundColor")
        for bar in tab.locator(".folders .track span").all()[:3]
    ]
    assert colours[0] != colours[2]
    tab.locator(".folders a").first.click()
    assert paths(tab) == ["es/bad.html"]
    tab.get_by_label("Folder").select_option("f1/")
    tab.get_by_role("button", name="Document", exact=True).click()
    tab.get_by_role("button", name="Next").first.click()
    address, shown = tab.url, paths(tab)
    tab.goto("about:blank")
    tab.goto(address)
    expect(tab.get_by_role("status")).to_have_text("51 to 85 of 85")
    assert paths(tab) == shown


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("securite", "fr/a.html"),
        ("https://example.org/docs/old%20kiln/?x=1#top", "old kiln/index.html"),
        ("https://example.org/fr/a.html", "fr/a.html"),
        ("https://example.org/", "index.html"),
    ],
)
def test_the_filter(show, tab, text, found):
    show([entry("fr/a.html", "Sécurité"), entry("a.html"), entry("old kiln/index.html"), entry("index.html")])
    tab.get_by_label("Filter").fill(text)
    assert paths(tab) == [found]


def test_previews_are_cut_where_the_rule_says(show, tab):
    show([entry("a.html", "FAQ " + "窯の手入れについて" * 8), entry("b.html", "Kilns " * 11 + "fire")])
    japanese, english = tab.locator("td:nth-child(2) .result-title").all_inner_texts()
    assert (30 < len(japanese) < 40, japanese[-1]) == (True, "…")
    assert english.endswith("fire")
    assert "Most frequent" not in tab.locator(".card").first.inner_text()


def test_every_finding_can_be_read_and_printed(show, tab):
    findings = [Finding("link-broken", f"Link {n} leads nowhere.") for n in range(30)]
    show([entry("a.html", findings=findings), *(entry(f"p{n}.html") for n in range(120))])
    expect(tab.locator(".rules")).to_contain_text("1 now, 1 after")
    printed = " ".join(" ".join(one.extract_text() for one in PdfReader(BytesIO(tab.pdf())).pages).split())
    assert all(text in printed for text in ("p119.html", "Link 29 leads"))
    expect(tab.get_by_role("status")).to_have_text("1 to 50 of 121")
    tab.get_by_text("26 more").click()
    expect(tab.get_by_text("Link 29 leads nowhere.")).to_be_visible()


def test_ten_thousand_documents_by_keyboard_on_a_phone(show, tab):
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    tab.set_viewport_size({"width": 360, "height": 640})
    show(
        [
            entry(f"f{n % 40}/{n}.html", f"Title {n}", findings=[Finding("rule", "Mend it.")] * (n == 7777), weak=n < 9)
            for n in range(10_000)
        ]
    )
    expect(tab.get_by_role("status")).to_have_text("1 to 50 of 10,000")
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    tab.get_by_role("button", name="Findings").press("Enter")
    assert paths(tab)[0] == "f17/7777.html"
    tab.get_by_label("Type").focus()
    for key in "Tab", "Tab", "Enter":
        tab.keyboard.press(key)
    expect(tab.get_by_role("status")).to_have_text("51 to 100 of 10,000")
    tab.keyboard.press("Tab")
    tab.keyboard.type("title 4321")
    expect(tab.locator("tbody tr")).to_have_count(1)
    assert len(requests) == 1
