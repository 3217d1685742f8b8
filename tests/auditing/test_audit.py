"""The audit: its score, its findings, its forms and its gate."""

import csv
import io
import shutil

import pytest
from playwright.sync_api import expect

from pdfs import rewritten, text_pdf
from repository import ROOT
from sites import GLAZE, KILN, SECRET, links, meta, metagen, page

GOOD = meta("description", GLAZE) + meta("keywords", "glaze, celadon")
KEYWORDS = meta("keywords", "kiln")


def test_headline(site):
    files = {
        "a.html": page("Same", head=GOOD),
        "b.html": page("Same"),
        "c.html": "<body><p>Text",
        "d.pdf": text_pdf(title="Mine"),
    }
    before = site.write(files | {"e.DOC": "x", "404.html": page()}).snapshot()
    report = site.audit()
    assert (report["version"], report["documents"], report["score"]) == (1, 4, 25.0)
    assert (report["title"]["percent"], report["keywords"]["percent"]) == (75.0, 25.0)
    assert report["title"]["most_frequent"] == [{"value": "Same", "count": 2}, {"value": "Mine", "count": 1}]
    assert (report["types"]["html"]["title"]["percent"], report["types"]["pdf"]["documents"]) == (66.7, 1)
    assert (report["not_read"], report["left_out"]) == ({".doc": 1}, {"error page": 1})
    assert "Not read: 1 .doc." in site.run("audit").out
    assert site.snapshot() == before
    site.apply()
    after = site.audit()
    assert (after["score"], after["description"]["authored"], after["description"]["generated"]) == (
        report["score_after"],
        1,
        3,
    )


@pytest.mark.parametrize(
    ("html", "rules"),
    [
        (page(head=GOOD), ""),
        (page(), "description-missing keywords-missing"),
        (
            page("", head=meta("description", " ") + meta("keywords", "")),
            "title-empty description-empty keywords-empty description-weak",
        ),
        (page(head=GOOD).replace("<title>Kilns", "<title>Untitled"), "title-placeholder"),
        (page("Kilns " * 20, head=GOOD), "title-too-long"),
        (page(head=meta("description", "Hot.") + KEYWORDS), "description-too-short"),
        (page(body="<p>Heat a kiln.", head=meta("description", "Heat a kiln.") + KEYWORDS), ""),
        (
            page(head=meta("description", KILN * 2) + meta("keywords", "kiln, " * 50)),
            "description-too-long keywords-too-long",
        ),
        (page(head=meta("description", "Old.") + GOOD), "description-duplicate"),
        (page(head=meta("description", f'A "hot" kiln. {KILN}') + KEYWORDS), "description-broken"),
        (page(head=meta("description", f"&lt;p&gt;{KILN}") + KEYWORDS), "description-markup"),
        (
            page(body=links("gone.html", "https://example.org/x", "mailto:a@example.org", "#top", "img/"), head=GOOD),
            "link-broken",
        ),
        (page(head=GOOD + meta("expire", "2001-01-01")), "page-expired"),
    ],
)
def test_rules(site, html, rules):
    assert [
        finding["rule"] for finding in site.write({"a.html": html, "img/x.png": "x"}).audit()["findings"]
    ] == rules.split()


def test_rules_across_pages(site):
    site.write(
        {
            "index.html": page("Home", links("a.html"), GOOD),
            "a.html": page(head=GOOD),
            "b.html": page(),
            "c.html": bytes(99),
        }
    )
    found = {(finding["url"], finding["rule"]): finding for finding in site.audit()["findings"]}
    assert {("a.html", "title-repeated"), ("a.html", "keywords-repeated"), ("b.html", "page-unlinked")} < found.keys()
    assert ("a.html", "page-unlinked") not in found
    assert "binary file" in found["c.html", "document-skipped"]["message"]
    assert "--overwrite repeated" in found["a.html", "description-repeated"]["message"]
    assert found["a.html", "description-repeated"]["suggestion"] == KILN
    site.run("apply")
    assert [found["b.html", "keywords-missing"]["suggestion"]] == site.tags("b.html", "keywords")


def test_netinsert_rules(site):
    tags = {"title": "Ovens", "hover": "x" * 65, "news": "&lt;b&gt;", "expire": "soon", "revisit": "2", "author": "A"}
    head = GOOD + "".join(meta(*tag) for tag in tags.items()) + f"<script>{' ' * 17000}</script>" + meta("author", "B")
    site.write({"a.html": page(head=head), "b.html": page(head=meta("netinsert", "one"))})
    rules = {finding["rule"] for finding in site.audit("--netinsert", "1.2")["findings"]}
    wanted = ("missing", "category", "too-long", "markup", "expire", "revisit", "duplicate", "late", "title-ignored")
    assert rules > {f"netinsert-{rule}" for rule in wanted}


def test_the_gate(site):
    assert site.run("audit", "--fail-under", "0").status == metagen("audit", site / "none").status == 2
    site.write({"a.html": page(head=GOOD), "b.html": page("Other")})
    assert [site.run("audit", "--fail-under", least).status for least in ("50", "50.1")] == [0, 1]


def test_the_demos_legacy_folder(site):
    shutil.copytree(ROOT / "demo-site/legacy", site.root, dirs_exist_ok=True)
    assert site.audit()["score"] == 0
    site.apply()
    assert site.audit()["score"] == 100


def test_csv(site, tmp_path):
    site.write({"=a.html": page("=1+1", head=meta("description", "Café;@SUM(1)") + meta("keywords", "-2"))})
    site.run("audit", "--output", tmp_path / "r.csv")
    content = (tmp_path / "r.csv").read_bytes()
    [row] = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert content.startswith(b"\xef\xbb\xbf")
    assert (row["url"], row["title"], row["description"], row["keywords"]) == (
        "%3Da.html",
        "'=1+1",
        "Café;'@SUM(1)",
        "'-2",
    )


def test_a_report_never_takes_a_pages_place(site):
    site.write({"a.html": page()})
    assert site.run("audit", "--output", site / "a.html").status == 2
    assert [site.run("audit", "--output", site / "report.html").status for _ in range(2)] == [0, 0]
    assert "1 opted out" in site.apply()


def test_markup_in_a_title_shows_as_text_in_every_format(site, tmp_path, tab):
    title = "</script><script>document.title='owned'</script><!--"
    site.write(dict.fromkeys(["a.html", "b.html"], f"<title>{title}</title><p>{KILN}"))
    assert site.audit()["title"]["most_frequent"][0]["value"] == title
    assert all(title in site.run("audit", "--format", form).out for form in ("text", "csv"))
    site.run("audit", "--output", tmp_path / "r.html")
    tab.goto((tmp_path / "r.html").as_uri())
    expect(tab.locator(".result-title").first).to_have_text(title)
    assert tab.title() == "Metadata audit of site"


def test_a_failed_gate_names_the_worst_files_and_why(site):
    files = {"a.html": page(head=GOOD), "b.html": page("Untitled Document", "<p>x"), "c.html": page(head=KEYWORDS)}
    first, worst, other = site.write(files).run("audit", "--fail-under", "90").err.splitlines()
    assert "The score is 33.3, below the 90" in first
    assert worst.startswith("  b.html: ")
    assert "(title-placeholder)" in worst
    assert other.startswith("  c.html: No description.")


@pytest.mark.parametrize("command", ["audit", "apply"])
def test_fail_on(site, command):
    site.write({"a.html": page(body=f"<p>{KILN}{links('gone.html')}")})
    assert site.run(command, "--fail-on", "title-missing,page-expired").status == 0
    run = site.run(command, "--fail-on", "link-broken")
    assert (run.status, 'a.html: The link "gone.html" leads to no file' in run.err) == (1, True)
    assert 'the nearest is "link-broken"' in site.run(command, "--fail-on", "broken-link").err


def test_apply_is_judged_after_it_has_written(site):
    assert site.write({"a.html": page()}).run("apply", "--fail-on", "description-missing").status == 0


@pytest.mark.parametrize(
    "text", ["Coming soon!", "TODO", "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do."]
)
def test_a_page_that_is_not_written_yet_is_not_usable(site, text):
    site.write({"a.html": page(head=meta("description", text) + KEYWORDS), "b.html": page("Glaze", f"<p>{text}")})
    assert "description-placeholder" in [finding["rule"] for finding in site.audit()["findings"]]
    assert site.audit()["score_after"] == 50


def test_pages_lists_every_document_and_no_private_text(site):
    weak = page("Moulds", f"<p>However, that was not the end of it for them.<h2>Later</h2><p>{GLAZE}")
    private = page("Zanzibar", f"<p>{SECRET}", meta("robots", "noindex"))
    site.write({"a.html": page(head=GOOD), "b.html": weak, "s.html": private})
    good, poor, left_out = site.audit()["pages"]
    standing = {"path": "a.html", "source": "", "indexed": True, "reason": ""}
    values = {"url": "a.html", "title": "Kilns", "description": GLAZE, "keywords": ["glaze", "celadon"]}
    assert good == {
        **standing,
        **values,
        "weak": False,
        "alternatives": [],
        "title_weak": False,
        "title_alternatives": [],
    }
    assert (poor["weak"], bool(poor["alternatives"])) == (True, True)
    assert (left_out["path"], left_out["indexed"], left_out["reason"]) == ("s.html", False, "noindex")
    for form in "json", "csv", "html":
        report = site.run("audit", "--format", form).out
        assert ("s.html" in report, "zanzibar" in report.lower()) == (True, False)


def test_a_report_keeps_the_mode_of_the_one_before(site, tmp_path):
    (tmp_path / "report.json").touch(0o600)
    site.write({"a.html": page()}).run("audit", "--output", "report.json")
    status = (tmp_path / "report.json").stat()
    assert (status.st_size > 0, status.st_mode & 0o777) == (True, 0o600)


def test_a_folder_of_pdfs_gets_only_advice_that_can_be_followed(site):
    locked = rewritten(text_pdf([GLAZE]), lambda writer: writer.encrypt("", "owner"))
    findings = site.write({"a.pdf": text_pdf([KILN]), "b.pdf": locked}).audit()["findings"]
    messages = {(finding["url"], finding["rule"]): finding["message"] for finding in findings}
    assert "page-unlinked" not in {rule for _, rule in messages}
    assert "set it in the program that made the file" in messages["b.pdf", "keywords-missing"]
