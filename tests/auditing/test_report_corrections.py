"""Correcting in the HTML report, in a real browser: no step loses what someone has typed."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sites import GLAZE, WHEEL, csv_rows, page

WEAK = f"<p>However, that was not the end of it for any of them.<h2>Later</h2><p>{GLAZE}<p>{WHEEL}"
MINE = "What I would say of moulds."


@pytest.fixture
def report(site, tmp_path, tab):
    """Audits the site, and opens the report in a tab."""
    site.write({"a.html": page("Moulds", WEAK), "b.html": page("Slips", WEAK.replace("end", "start"))})

    def report(name="r.html", tab=tab):
        assert site.run("audit", "--output", name).status == 0
        tab.goto("about:blank")
        tab.goto((tmp_path / name).as_uri())
        return tab

    return report


def editor_of(tab, path):
    editor = tab.locator("tbody tr", has=tab.get_by_role("link", name=path)).locator("details.editor")
    editor.evaluate("details => details.open = true")
    return editor


def box_of(tab, path):
    return editor_of(tab, path).get_by_label("Your description")


def download(tab, to="download.csv"):
    with tab.expect_download() as started:
        tab.get_by_role("button", name="Download corrections").click()
    shutil.copy(started.value.path(), to)
    return {row["path"]: row["new_description"] for row in csv_rows(Path(to))}


def test_keeping_a_correction_keeps_it_and_its_path(report, tmp_path):
    (tmp_path / "metagen.csv").write_text(f"path,new_description\n/A.html,{MINE}\n")
    tab = report()
    editor_of(tab, "a.html").get_by_role("button", name="Keep it as it is").click()
    assert download(tab) == {"/A.html": MINE}
    box_of(tab, "a.html").fill("Other words.")
    assert download(tab) == {"/A.html": "Other words."}


def test_a_double_click_chooses_and_a_choice_can_be_undone(report):
    tab = report()
    box_of(tab, "a.html").fill(MINE)
    choice = editor_of(tab, "a.html").locator(".choice").nth(1)
    choice.dblclick()
    expect(box_of(tab, "a.html")).to_have_value(choice.inner_text())
    tab.reload()
    editor_of(tab, "a.html").get_by_role("button", name="Undo").click()
    expect(box_of(tab, "a.html")).to_have_value(MINE)
    assert download(tab) == {"a.html": MINE}


def test_two_tabs_keep_each_others_edits(report, tab):
    first, second = report(), report("other.html", tab.context.new_page())
    box_of(first, "a.html").fill(MINE)
    expect(box_of(second, "a.html")).to_have_value(MINE)
    box_of(second, "b.html").fill("Of slips.")
    assert download(first) == download(second) == {"a.html": MINE, "b.html": "Of slips."}


def test_an_old_report_offers_no_download_and_its_edits_reach_the_new_one(report, tab):
    old = report()
    box_of(old, "a.html").fill(MINE)
    download(old, "metagen.csv")
    new = report("new.html", tab.context.new_page())
    expect(old.get_by_role("button", name="Download corrections")).to_be_disabled()
    box_of(old, "b.html").fill("Of slips.")
    old.reload()
    expect(old.get_by_role("alert")).to_contain_text(new.locator("time").inner_text()[:8])
    expect(old.get_by_role("alert").get_by_role("link")).to_have_attribute("href", new.url)
    assert download(new) == {"a.html": MINE, "b.html": "Of slips."}


def test_the_storage_is_not_used_before_the_browser_has_answered(report):
    """Chromium now and then gives an empty storage to a file that uses it any sooner."""
    tab = report()
    box_of(tab, "a.html").fill(MINE)
    tab.add_init_script("""
        const getItem = Storage.prototype.getItem;
        Storage.prototype.getItem = function (key) {
          window.wasUsed = true;
          return getItem.call(this, key);
        };
        const listen = addEventListener;
        window.addEventListener = (type, ...rest) => {
          window.wasUsed ||= type === "storage";
          listen(type, ...rest);
        };
        navigator.storage.persisted = () => new Promise((resolve) => { window.answer = resolve; });
    """)
    tab.reload()
    assert not tab.evaluate("window.wasUsed")
    tab.evaluate("answer(false)")
    expect(box_of(tab, "a.html")).to_have_value(MINE)


def test_an_edit_after_a_download_is_still_pending_in_the_next_report(report):
    tab = report()
    box_of(tab, "a.html").fill(MINE)
    download(tab, "metagen.csv")
    box_of(tab, "a.html").fill("Second thoughts.")
    assert download(report()) == {"a.html": "Second thoughts."}


def test_a_download_that_was_never_saved_loses_nothing(report, tmp_path):
    (tmp_path / "metagen.csv").write_text("path,new_description\nb.html,Of slips.\n")
    tab = report()
    box_of(tab, "a.html").fill(MINE)
    download(tab)
    assert download(report()) == {"b.html": "Of slips.", "a.html": MINE}


def test_a_row_deleted_from_the_file_stays_deleted_until_it_is_put_back(report, tmp_path):
    tab = report()
    box_of(tab, "a.html").fill(MINE)
    download(tab, "metagen.csv")
    (tmp_path / "metagen.csv").write_text("path,new_description\n")
    assert download(report()) == {}
    tab.get_by_role("button", name="Put it back").click()
    assert download(tab) == {"a.html": MINE}


def test_edits_that_a_report_of_0_2_0_kept_are_taken_over(report):
    tab = report()
    edits = json.dumps([{"path": "a.html", "field": "description", "text": MINE, "before": ""}])
    tab.evaluate(
        "edits => localStorage.setItem(`metagen-corrections-${JSON.parse(data.textContent).site}`, edits)", edits
    )
    tab.reload()
    assert download(tab) == {"a.html": MINE}


def test_a_guessed_encoding_is_confirmed_before_the_download(report, tmp_path):
    (tmp_path / "fixes.csv").write_bytes("path,new_description\na.html,Clay at £10\n".encode("cp1252"))
    (tmp_path / "metagen.toml").write_text('overrides = "fixes.csv"')
    tab = report()
    expect(tab.locator("#save-as")).to_have_text(str(tmp_path / "fixes.csv"))
    expect(tab.get_by_role("button", name="Download corrections")).to_be_disabled()
    tab.get_by_label("“£10” is right").check()
    assert download(tab) == {"a.html": "Clay at £10"}
