"""Reviewing in the HTML report, in a real browser: by keys, on a phone and on paper."""

from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from sites import GLAZE, KILN, WHEEL, meta, page, suggest

WEAK = f"<p>However, that was not the end of it for any of them.<h2>Later</h2><p>{GLAZE}<p>{WHEEL}"
LONG_TITLE = "How the studio loads, fires, cools and unloads each of its kilns in every season of the year"
BETTER = "How long the kiln takes to reach its top temperature, and why it must then cool overnight."


@pytest.fixture
def report(site, tmp_path, tab):
    """Audits a site that has three weak pages and any others, and opens the report."""
    site.write({f"{name}.html": page(f"Mould {name}", WEAK.replace("end", f"end {name}")) for name in "abc"})

    def report(files=(), address="", size=(1440, 900)):
        assert site.write(dict(files)).run("audit", "--output", "r.html").status == 0
        tab.set_viewport_size({"width": size[0], "height": size[1]})
        tab.goto("about:blank")
        tab.goto((tmp_path / "r.html").as_uri() + address)
        return tab

    return report


def row_of(tab, path):
    return tab.locator("tbody tr", has=tab.get_by_role("link", name=path, exact=True))


def paths(tab):
    return tab.locator("tbody td:first-child > a").all_inner_texts()


def many(count):
    return {f"notes/{n}.html": page(f"Kiln {n}", f"<p>Kiln {n} is old. {KILN}") for n in range(count)}


def test_reviewing_by_single_keys(site, report):
    site.write({"d.html": page()})
    suggest(site.root, {"Kilns": BETTER})
    tab = report()
    expect(tab.locator("header")).to_contain_text("A weak title or description is one that metagen made and doubts")
    expect(row_of(tab, "a.html")).to_contain_text("The document's own text")
    kept = row_of(tab, "a.html").locator(".result-description").last.inner_text()
    picked = row_of(tab, "b.html").locator("[data-key='1']").inner_text()
    tab.keyboard.type("jjky1e")
    tab.keyboard.type(" Really.")
    tab.keyboard.press("Enter")
    tab.keyboard.type("jy")
    boxes = [row_of(tab, f"{name}.html").get_by_label("Your description").input_value() for name in "abcd"]
    assert (boxes[0], boxes[1], boxes[3]) == (kept, picked, BETTER)
    assert boxes[2].endswith(". Really.")
    expect(tab.get_by_text("Reviewed", exact=True)).to_have_count(4)


def test_the_keys_turn_the_page(report):
    tab = report(many(60))
    tab.locator("tbody tr").last.focus()
    tab.keyboard.press("j")
    expect(tab.get_by_role("status")).to_have_text("51 to 63 of 63")
    expect(tab.locator("tbody tr").first).to_be_focused()


@pytest.mark.parametrize(("typed", "fault"), [("TODO", "is a placeholder"), ("Moulds.", "is too short"), (f"<b>{KILN}</b>", "has HTML")])  # fmt: skip
def test_what_is_typed_is_judged(report, typed, fault):
    tab = report()
    row_of(tab, "a.html").get_by_label("Your description").fill(typed)
    expect(row_of(tab, "a.html").locator("td").first).to_contain_text(f"Your description {fault}")
    expect(tab.locator("#edits")).to_contain_text("3 weak to go")


def test_a_description_that_another_page_has_is_pointed_out(report):
    tab = report()
    row_of(tab, "b.html").get_by_label("Your description").fill(BETTER)
    row_of(tab, "a.html").get_by_label("Your description").fill(BETTER)
    expect(row_of(tab, "a.html").get_by_text("is also that of b.html")).to_be_visible()


def test_a_new_report_marks_the_corrected_rows(report):
    Path("metagen.csv").write_text(f'path,new_description\nb.html,"{BETTER}"\n')
    expect(row_of(report(), "b.html").locator(".done")).to_have_text("Corrected")


def test_the_order_can_be_put_back(report):
    tab = report({"0.html": page(head=meta("description", KILN))})
    tab.get_by_role("button", name="Document", exact=True).click()
    assert paths(tab)[0] == "0.html"
    tab.get_by_label("Order").select_option(label="Weak first")
    assert paths(tab)[-1] == "0.html"


def test_the_title_and_keywords_are_there_to_be_changed(report):
    tab = report({"a.html": page(LONG_TITLE, WEAK, meta("keywords", "kilns, firing, cooling"))})
    row = row_of(tab, "a.html")
    row.get_by_text("Title, keywords and date").click()
    title = row.get_by_label("Your title")
    expect(title).to_have_value(LONG_TITLE)
    assert title.evaluate("box => box.scrollHeight <= box.clientHeight + 2 && box.scrollWidth <= box.clientWidth")
    expect(tab.locator("#edits")).to_contain_text("0 corrected")
    row.get_by_label("Your keywords").press("End")
    for _ in ", cooling":
        tab.keyboard.press("Backspace")
    expect(row.locator(".result").last).to_contain_text("kilns, firing")
    expect(tab.locator("#edits")).to_contain_text("1 corrected")
    tab.keyboard.type(", cooling")
    expect(tab.locator("#edits")).to_contain_text("0 corrected")


def test_a_link_of_the_summary_and_a_sent_address_show_their_rows(report):
    tab = report()
    tab.locator(".scores a").first.click()
    expect(tab.locator("tbody tr").first).to_be_in_viewport(ratio=0.7)
    expect(report(address="#text=mould+b").locator("tbody tr").first).to_be_in_viewport(ratio=0.7)


@pytest.mark.parametrize("text", ["quokka", "example.org/guides/kilns/", "latest/kilns", "https://example.org/latest/kilns/"])  # fmt: skip
def test_the_filter_finds(site, report, text):
    site.write({"guides/kilns/index.html": page(body=WEAK)})
    (site / "latest").symlink_to("guides")
    tab = report()
    row_of(tab, "guides/kilns/index.html").get_by_label("Your description").fill("What a quokka thinks of kilns.")
    tab.get_by_label("Filter").fill(text)
    assert paths(tab) == ["guides/kilns/index.html"]


def test_on_a_phone(report):
    tab = report(
        many(20) | {"firing_and_glazing/temperatures_of_each_kiln/overview.html": page(body=WEAK)}, size=(375, 640)
    )
    for box in reversed(tab.get_by_label("Your description").all()[:4]):
        box.focus()
        toolbar = tab.locator(".toolbar").bounding_box()
        assert box.bounding_box()["y"] >= toolbar["y"] + toolbar["height"]
    tab.locator("tbody tr").last.scroll_into_view_if_needed()
    expect(tab.get_by_role("button", name="Download corrections")).to_be_in_viewport(ratio=1)
    lines_of_each_part = """link => [...link.childNodes].filter(node => node.data).map(node => {
        const range = new Range(); range.selectNode(node); return range.getClientRects().length })"""
    assert set(tab.get_by_role("link", name="overview.html").evaluate(lines_of_each_part)) == {1}


def test_in_print(report):
    pages = [" ".join(one.extract_text().split()) for one in PdfReader(BytesIO(report(many(90)).pdf())).pages]
    assert len(pages) <= 12
    assert all("Document In a search engine now After apply Findings" in text for text in pages[1:-1])
    assert "Would write" not in " ".join(pages)
