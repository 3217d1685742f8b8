"""Weak titles, identical files, and the pictures that help to review a PDF."""

import json
import shutil
from base64 import b64decode
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

from metagen_core.auditing import pictures
from pdfs import rewritten, text_pdf
from sites import GLAZE, KILN, WHEEL, csv_rows, links, meta, page, python

WEAK = f"<p>However, that was not the end of it for any of them.<h2>Later</h2><p>{GLAZE}<p>{WHEEL}"
BLOT = text_pdf([], draw=lambda canvas: canvas.rect(0, 421, 298, 421, fill=1))
"""It has no text, and its top left quarter is black."""
DOUBTFUL = text_pdf(["Fees"])


def with_files(site, files):
    home = page("Studio", f"<p>{KILN}{links(*files)}", meta("description", KILN))
    return site.write({"index.html": home, **files})


def found(report, rule):
    return {finding["url"]: finding["message"] for finding in report["findings"] if finding["rule"] == rule}


def pictures_in(html):
    addresses = json.loads(BeautifulSoup(html, "html.parser").find(id="data").text)["pictures"]
    return {path: Image.open(BytesIO(b64decode(address.partition(",")[2]))) for path, address in addresses.items()}


def test_a_weak_title_is_counted_and_fails_only_a_gate_that_names_it(site):
    with_files(site, {"x17.pdf": BLOT, "wall.pdf": text_pdf(title="The harbour wall")})
    report = site.audit()
    assert (report["weak_titles"], list(found(report, "title-weak"))) == (1, ["x17.pdf"])
    assert [one["path"] for one in report["pages"] if one["title_weak"]] == ["x17.pdf"]
    assert "1 weak title, " in site.run("audit").out
    assert "1 weak title, " in site.run("audit", "--output", "r.csv").err
    assert "  it is weak\n" in site.run("explain", "x17.pdf").out
    assert site.run("apply", "--fail-on", "title-missing,title-placeholder").status == 0
    assert site.run("apply", "--fail-on", "title-weak").status == 1


def test_the_score_stays_and_a_second_figure_leaves_out_the_weak(site, tmp_path):
    (tmp_path / "metagen.csv").write_text(f"path,new_description,new_keywords\nx17.pdf,{GLAZE},glaze\n")
    report = with_files(site, {"x17.pdf": BLOT}).audit()
    assert (report["score_after"], report["score_without_weak"]) == (100, 50)
    assert "the score after apply would be 50.0" in site.run("audit").out
    site.apply("--fail-under", "100")


@pytest.mark.parametrize("by", ["", "model:small"])
def test_a_correction_or_a_suggestion_settles_it(site, tmp_path, by):
    (tmp_path / "metagen.csv").write_text(f"path,new_title,by\nx17.pdf,Plan of the studio,{by}\n")
    report = with_files(site, {"x17.pdf": BLOT}).audit()
    assert (report["weak_titles"], found(report, "title-weak")) == (0, {})
    assert "it is weak" not in site.run("explain", "x17.pdf").out.partition("description:")[0]


def test_its_alternatives_are_in_every_form(site, tmp_path):
    with_files(site, {"x17.pdf": DOUBTFUL}).run("audit", "--output", "r.csv")
    alternatives = site.audit()["pages"][1]["title_alternatives"]
    row = csv_rows(tmp_path / "r.csv")[1]
    assert (row["title_weak"], row["title_alternative_1"]) == ("yes", alternatives[0])
    assert f"  it is weak\n  or: {alternatives[0]}\n" in site.run("explain", "x17.pdf").out
    site.apply()
    assert row["title_suggested"] == site.index()["x17.pdf"]["title"]


def test_reviewing_titles(site, tmp_path, tab):
    with_files(site, {"a.html": page("Moulds", WEAK), "x17.pdf": BLOT, "x18.pdf": DOUBTFUL})
    site.run("audit", "--output", "r.html")
    tab.goto((tmp_path / "r.html").as_uri())
    assert tab.locator("tbody td:first-child > a").all_inner_texts() == ["x17.pdf", "x18.pdf", "a.html", "index.html"]
    tab.locator(".scores div", has_text="Weak titles").get_by_role("link", name="2").click()
    first, second = tab.locator("tbody tr").all()
    kept = first.locator(".result-title").last.inner_text()
    first.get_by_role("group", name="Correct the title").get_by_role("button", name="Keep it as it is").click()
    expect(first.get_by_text("Weak title")).to_be_hidden()
    expect(first.get_by_text("Reviewed")).to_be_hidden()
    first.get_by_label("Your description").fill("A plan of the studio, with the kiln.")
    expect(first.get_by_text("Reviewed")).to_be_visible()
    choice = second.get_by_role("group", name="Correct the title").locator(".choice").nth(1)
    choice.click()
    first.get_by_role("button", name="The first page of x17.pdf").click()
    assert first.locator(".enlarged img").bounding_box()["height"] == 640
    tab.keyboard.press("Escape")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download corrections").click()
    shutil.copy(download.value.path(), tmp_path / "metagen.csv")
    site.apply("--fail-on", "title-weak")
    assert [site.index()[url]["title"] for url in ("x17.pdf", "x18.pdf")] == [kept, choice.inner_text()]


def test_identical_files(site):
    with_files(site, {"wall.pdf": text_pdf(), "old/wall.pdf": text_pdf(), "x17.pdf": BLOT})
    for _ in range(2):  # Before and after the files get their tags.
        assert found(site.audit(), "document-duplicate") == {
            "old/wall.pdf": "The same file as wall.pdf. Link to one, and delete the other."
        }
        assert site.run("apply", "--fail-on", "document-duplicate").status == 1


def test_only_a_weak_pdf_that_anyone_can_open_is_pictured(site):
    locked = rewritten(BLOT, lambda writer: writer.encrypt("", "owner", permissions_flag=0))
    good = text_pdf(title="The harbour wall", subject=KILN)
    files = {"x17.pdf": BLOT, "good.pdf": good, "staff/x18.pdf": BLOT, "x19.pdf": locked, "x20.pdf": b"%PDF-1.4 cut"}
    with_files(site, files).write({"staff/.htaccess": "Require all denied"})
    html = site.run("audit", "--format", "html").out
    [(path, picture)] = pictures_in(html).items()
    assert (path, picture.size) == ("x17.pdf", (453, 640))
    assert [picture.getpixel(place) for place in ((100, 100), (400, 100), (100, 600))] == [0, 255, 255]
    assert "1 of 2 weak PDFs have a picture" in html


def test_the_weakest_are_pictured_within_the_bound(site, tmp_path, monkeypatch):
    with_files(site, {"a.pdf": rewritten(BLOT, lambda writer: writer.add_metadata({"/Title": "Plan of the studio"})), "x17.pdf": BLOT})  # fmt: skip
    whole = site.run("audit", "--format", "html").out
    assert list(pictures_in(whole)) == ["x17.pdf", "a.pdf"]
    monkeypatch.setattr(pictures, "MOST_BYTES", len(whole.partition("data:image/png")[2].partition('"')[0]) + 100)
    assert list(pictures_in(site.run("audit", "--format", "html").out)) == ["x17.pdf"]


def test_other_forms_draw_nothing(site, monkeypatch):
    monkeypatch.delattr(pictures, "draw_first_page")
    with_files(site, {"x17.pdf": BLOT})
    assert [site.run("audit", "--format", form).status for form in ("text", "json", "csv")] == [0, 0, 0]


def test_under_mkdocs(site):
    site.write({"mkdocs.yml": "site_name: Studio\nplugins: [metagen]", "docs/index.md": f"{KILN} See [here](x17.pdf).", "docs/x17.pdf": BLOT})  # fmt: skip
    python("-m", "metagen_core", "audit", "mkdocs.yml", "--output", "r.html", cwd=site.root)
    assert list(pictures_in((site / "r.html").read_text("utf-8"))) == ["x17.pdf"]
    python("-m", "mkdocs", "build", cwd=site.root)
    assert "1 weak title" in python("-m", "metagen_core", "audit", "site", cwd=site.root)
