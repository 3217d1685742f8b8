"""A suggestion holds for as long as its page bears it out, and no longer."""

import shutil

import pytest

from pdfs import scan_pdf
from repository import ROOT
from sites import KILN, WHEEL, csv_rows, links, meta, page, suggest

TEXT = "Ada Manning fired 40 pots in the new kilns. The secret glaze crackd. Ada Smith and the man watched."
SAID = "How Ada Manning filled a kiln with 40 pots, and what became of her secret glaze."


@pytest.fixture
def suggested(site):
    suggest(site.write({"a.html": page(body=f"<p>{TEXT}")}).root, {"Kilns": SAID})
    return site


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("crackd", "cracked"),
        ("Ada Manning fired", "Good news! Today Ada Manning fired"),
        ("pots", "pot"),
        ("watched.", f"watched.<h2>Later</h2><p>{WHEEL}"),
    ],
)
def test_it_outlasts_an_edit(suggested, old, new):
    assert suggested.one(page(body=f"<p>{TEXT.replace(old, new)}"))["description"] == SAID
    assert "Nothing to ask" in suggested.run("suggest", "--questions", "-").err


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Ada Manning", "A member"),
        ("Ada Manning", "Manning"),
        ("40", "400"),
        ("secret ", ""),
        ("secret", "<span hidden>secret</span>"),
        ("The secret glaze crackd.", "<p data-nosnippet>The secret glaze crackd.<p>"),
        ("Kilns", "Ovens"),
    ],
)
def test_a_redaction_holds(suggested, old, new):
    assert suggested.one(page(body=f"<p>{TEXT}").replace(old, new))["description"] != SAID
    assert "suggestion-stale" in [finding["rule"] for finding in suggested.audit()["findings"]]
    assert "1 document, of 1" in suggested.run("suggest", "--questions", "-").err


def test_in_a_script_without_spaces(site):
    said = "山田さんの窯で陶器を焼くときの温度と冷やし方を説明します。"
    text = "山田さんの窯は九時間で最高の温度になります。陶器は一晩かけて冷やします。"
    suggest(site.write({"a.html": page("窯", f"<p>{text}", lang="ja")}).root, {"窯": said})
    assert site.one(page("窯", f"<p>{text.replace('九時間', '十時間')}", lang="ja"))["description"] == said
    assert site.one(page("窯", f"<p>{text.replace('山田', '会員')}", lang="ja"))["description"] != said


def test_it_follows_a_page_that_was_moved(suggested, tmp_path):
    (suggested / "a.html").unlink()
    suggested.write({"b/c.html": page(body=f"<p>{TEXT}"), "other.html": page()}).apply()
    assert [record["description"] for record in suggested.index().values()] == [SAID, KILN]
    suggested.run("suggest", "--questions", "-")
    assert [(row["path"], row["new_description"]) for row in csv_rows(tmp_path / "metagen.csv")] == [("b/c.html", SAID)]


def test_it_does_not_pass_from_a_private_page_to_its_copy(suggested):
    private = page(body=f"<p>{TEXT}", head=meta("robots", "noindex"))
    suggested.write({"a.html": private, "b.html": page(body=f"<p>{TEXT}")}).apply()
    assert suggested.index()["b.html"]["description"] != SAID


@pytest.mark.needs("tesseract")
def test_a_scan_keeps_its_name_in_a_build_that_cannot_read_it(site):
    home = page("Home", "<p><a href=s.pdf>Report by Okafor</a>", meta("description", WHEEL))
    site.write({"index.html": home, "s.pdf": scan_pdf()})
    site.apply()
    title = site.index()["s.pdf"]["title"]
    site.run("remove")
    said = "What Okafor found on inspecting the harbour wall at low tide."
    suggest(site.root, {title: {"title": "Harbour wall report", "description": said}})
    site.apply("--no-ocr")
    assert [site.index()["s.pdf"][name] for name in ("title", "description")] == ["Harbour wall report", said]
    site.write({"index.html": home.replace(" by Okafor", "")}).apply("--no-ocr")
    assert "okafor" not in site.ours()


RELEASED = "path,new_title,new_description,new_keywords,by,digest\na.html,,{},,model:small,{}\n"
BY_LINK = "How long the Numbat kiln takes to heat up."


def test_a_row_of_0_2_0_is_renewed(site, tmp_path):
    released = ROOT / "tests/released/0.2.0"
    shutil.copytree(released / "tagged", site.root, dirs_exist_ok=True)
    shutil.copy(released / "metagen.csv", tmp_path)
    site.run("suggest", "--questions", "-", "--overwrite", "always")
    assert csv_rows(tmp_path / "metagen.csv")[1]["digest"].startswith("t")
    assert "1 with a model's values" in site.apply("--overwrite", "always")


def test_a_row_of_0_2_0_loses_the_name_that_a_private_link_gave_it(site, tmp_path):
    (tmp_path / "metagen.csv").write_text(RELEASED.format(BY_LINK, "pc9bda519-none-e614a76e-none"))
    linking = page("Pay", f"<p>{WHEEL} <a href=a.html>Numbat</a>")
    site.write({"index.html": page("Home", links("a.html", "s.html")), "a.html": page(body=f"<p>{KILN}" * 3), "s.html": linking}).apply()  # fmt: skip
    assert site.index()["a.html"]["description"] == BY_LINK
    site.write({"s.html": linking.replace("</head>", meta("robots", "noindex") + "</head>")}).apply()
    assert "numbat" not in site.ours()


def test_a_row_of_0_2_0_holds_though_that_version_took_another_language(site, tmp_path):
    said = "How long the kiln takes to heat up and to cool."
    (tmp_path / "metagen.csv").write_text(RELEASED.format(said, "pde06a446-none-fb6e7c28-none"))
    record = site.one(f'<title>Kilns</title><meta http-equiv="Content-Language" content="de"><p>{KILN}')
    assert (record["lang"], record["description"]) == ("en", said)
