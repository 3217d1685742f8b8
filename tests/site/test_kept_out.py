"""What someone has kept out is in no tag, index or report that is published."""

import shutil

import pytest

from metagen_core import UsageError, apply
from repository import ROOT
from sites import GLAZE, KILN, SECRET, WHEEL, Folder, links, meta, page

URL = "https://example.org/"
LINK = '<a href="b.xlsx">Zanzibar budget</a> <a href="a.html">Zanzibar takeover</a>'
STAFF = {"index.html": page("Home", f"<p>{WHEEL}" + links("staff/s.html")), "staff/s.html": page("Pay", f"<p>{SECRET}")}


@pytest.mark.parametrize(
    "markup",
    [
        f"<p hidden>{LINK}</p>",
        f"<template>{LINK}</template>",
        f'<div style="DISPLAY: none"><p>{LINK}</p></div>',
        f"<p data-search-exclude>{LINK}</p>",
        f"<p data-pagefind-ignore>{LINK}</p>",
        f"<h2 data-search-exclude>Files</h2><p>{LINK}</p>",
        f"<p><del>{LINK}</del></p>",
        f"<p class=internal>{LINK}</p>",
        LINK.replace("<a ", "<a hidden "),
        LINK.replace(">Zanzibar", "><span hidden>Zanzibar</span>"),
        f"<p data-nosnippet>{LINK}</p>",
        f"<p class=spoiler>{LINK}</p>",
        LINK.replace(">Zanzibar", "><span data-nosnippet>Zanzibar</span>"),
    ],
)
@pytest.mark.parametrize("place", ["</main>", "</body>"])
def test_a_withheld_link_leads_to_its_target_and_says_nothing_of_it(site, markup, place):
    home = page("Home", f"<p>{WHEEL}</p>").replace(place, markup + place)
    site.write({"index.html": home, "a.html": "<!DOCTYPE html><title></title><img src=a.png>", "b.xlsx": "x"})
    site.apply("--ignore-selectors", ".internal")
    index = site.index()
    assert "zanzibar" not in str([index["a.html"], index["b.xlsx"], index["index.html"]["keywords"]]).lower()
    asked = site.run("suggest", "--dry-run", "--ignore-selectors", ".internal").out
    assert "b.xlsx" in asked and "zanzibar" not in asked.lower()


def test_a_page_that_a_script_unveils_still_names_its_files(site):
    home = page("Home", f"<p>{WHEEL}<p><a href=b.xlsx>Cleaning rota</a>").replace("<body>", "<body hidden>")
    site.write({"index.html": home, "b.xlsx": "x"}).apply()
    assert site.index()["b.xlsx"]["title"] == "Cleaning rota"


def test_old_tags_come_off_a_piece_without_a_head(site):
    tag = (
        '<meta name="keywords" content="frag, fragment, trenches, zebrafinch leeks, blanched" data-metagen="6102f317">'
    )
    site.write({"a.html": f"{tag}<p>{KILN}</p>"}).apply()
    assert (site / "a.html").read_text() == f"<p>{KILN}</p>"


@pytest.mark.parametrize("more", ["", "index = false"])
@pytest.mark.parametrize("setting", ['exclude = ["staff/"]', 'ignore_selectors = ["p"]', "index_text = false"])
def test_a_run_that_has_lost_its_exclusions_stops(site, tmp_path, monkeypatch, setting, more):
    (tmp_path / "metagen.toml").write_text(f"{setting}\n{more}")
    site.write(STAFF).apply()
    before = site.snapshot()
    monkeypatch.chdir(site.root)
    for command in ["apply"], ["apply", "--search-box"], ["apply", "--out", "../copy"], ["suggest", "--questions", "-"]:
        run = site.run(*command)
        assert (run.status, run.out, "--config" in run.err, site.snapshot()) == (2, "", True, before)
    with pytest.raises(UsageError, match="found no settings"):
        apply(site.root)
    site.apply("--exclude", "")
    site.apply()
    assert "staff/s.html" in site.index()


def test_no_excluded_path_is_recorded(site):
    site.write(STAFF).apply("--exclude", "staff/")
    assert "staff" not in site.ours()


def test_settings_inside_the_site_are_not_passed_over(site):
    run = site.write(STAFF | {"metagen.toml": 'exclude = ["staff/"]'}).run("apply")
    assert (run.status, "was not read" in run.err) == (2, True)


@pytest.mark.parametrize("name", ["report.html", "report.csv", "report.json", "sub/report.txt"])
def test_a_report_inside_the_site_names_no_private_page(site, name):
    site.write(STAFF)
    for _ in range(2):
        assert site.run("audit", "--output", site / name).status == 0
    (site / name).unlink()
    run = site.write({"staff/.htaccess": "Require all denied"}).run("audit", "--output", site / name)
    assert (run.status, "would be published" in run.err, (site / name).exists()) == (2, True, False)


@pytest.mark.parametrize("url", ["https://ada:quokka@example.org/", "https://quokka@example.org", "https://ada:quo/kka@example.org/"])  # fmt: skip
def test_a_password_in_the_address_is_refused_and_not_shown(site, url):
    run = site.write({"a.html": page()}).run("apply", "--canonical", "--site-url", url)
    assert (run.status, "password" in run.err, "kka" in run.err) == (2, True, False)


def test_a_password_in_a_sitemap_is_not_taken_for_the_address(site):
    sitemap = "<urlset><url><loc>https://ada:quokka@example.org/a.html</loc></url></urlset>"
    site.write({"a.html": page(), "sitemap.xml": sitemap}).apply("--open-graph")
    assert "quokka" not in site.ours()


@pytest.mark.parametrize(
    ("given", "folder"),
    [("my site/index.html", "my%20site/"), ("my%20site", "my%20site/"), ("INDEX.HTM", ""), ("@ada/", "@ada/")],
)
def test_the_address_is_made_valid(site, given, folder):
    site.write({"a.html": page()}).apply("--canonical", "--site-url", URL + given)
    assert site.soup("a.html").link["href"] == f"{URL}{folder}a.html"


@pytest.mark.parametrize("method", ["ranked", "all"])
def test_no_keyword_holds_what_is_ignored_or_the_rest_of_its_name(site, method):
    text = (
        "Acme Corp builds kilns for Project Kestrel. The Project Kestrel launch is run by Acme Corp and its potters. "
        "Every kiln from Acme Corp gets an Acme-approved burner, and Project Kestrels get two."
    )
    tags = meta("tags", "project kestrel launch") + meta("tags", "acme-kilns") + meta("tags", "burners")
    options = "--ignore-words", "project kestrel, acme", "--keyword-method", method
    keywords = site.one(page("Kilns from Acme Corp", f"<p>{text}", tags), *options)["keywords"]
    unwanted = ("acme", "kestrel", "project", *["corp"] * (method == "ranked"))
    assert [keyword for keyword in keywords if any(word in keyword.lower() for word in unwanted)] == []
    assert keywords[0] == "burners" and any(keyword.lower().startswith("kiln") for keyword in keywords)


ADDED = "## Optional\n\n- [Our shop](https://shop.example/): Clay and tools.\n"
LISTED = {"index.html": page("Home", f"<p>{WHEEL}" + links("s.html", "a.html")), "a.html": page(), "s.html": page("Pay", f"<p>{SECRET}")}  # fmt: skip
TURNED = {"s.html": page("Pay", f"<p>{SECRET}", meta("robots", "noindex")), "a.html": page(body=f"<p>{GLAZE}")}


def test_a_section_added_to_llms_txt_stays_and_ours_stay_fresh(site):
    site.write(LISTED).apply("--llms-txt")
    file = site / "llms.txt"
    file.write_bytes((file.read_text() + f"\n{ADDED}").replace("\n", "\r\n").encode())
    site.write(TURNED).apply("--llms-txt")
    listed = file.read_text()
    assert (listed.endswith(ADDED), GLAZE in listed, "quokka" in listed) == (True, True, False)
    site.apply("--llms-txt")
    assert file.read_text() == listed
    site.run("remove")
    assert file.read_text() == f"# Site\n\n{ADDED}"


def test_an_edited_section_of_llms_txt_stays_but_for_its_private_pages(site):
    site.write(LISTED).apply("--llms-txt")
    file = site / "llms.txt"
    file.write_text(file.read_text().replace("[Kilns]", "[Ovens]").replace("<!-- W", "Read this first.\n\n<!-- W"))
    for _ in range(2):
        assert "not brought up to date: its opening, Pages" in site.write(TURNED).apply("--llms-txt")
        listed = file.read_text()
        assert ("[Ovens]" in listed, "Read this first." in listed, "quokka" in listed) == (True, True, False)


def test_a_section_added_to_the_llms_txt_of_0_2_0_stays(site):
    shutil.copytree(ROOT / "tests/released/0.2.0/tagged", site.root, dirs_exist_ok=True)
    file = site / "llms.txt"
    file.write_text(f"{file.read_text()}\n{ADDED}")
    site.apply("--llms-txt", "--site-url", URL, "--exclude", "*.pdf")
    assert (file.read_text().endswith(ADDED), "Wall survey" in file.read_text()) == (True, False)


def test_a_copy_shows_that_a_run_has_lost_its_exclusions(site, tmp_path):
    copy = Folder(tmp_path / "copy")
    site.write(STAFF).apply("--out", copy.root, "--exclude", "staff/")
    before = copy.snapshot()
    run = site.run("apply", "--out", copy.root)
    assert (run.status, "found no settings" in run.err, copy.snapshot()) == (2, True, before)
