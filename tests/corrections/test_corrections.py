"""The file of corrections."""

import csv
import io

import pytest

from pdfs import properties, rewritten, text_pdf
from sites import AWKWARD, GLAZE, KILN, SECRET, links, meta, metagen, page

BETTER = "How long a firing takes, from the first spark to the cold café."
HEADER = "path,new_title,new_description,new_keywords\n"


@pytest.fixture
def corrections(tmp_path):
    return tmp_path / "metagen.csv"


def test_a_correction_wins_and_remove_undoes_it(site, corrections):
    head = meta("description", GLAZE) + meta("keywords", "old") + f'<meta property="og:description" content="{GLAZE}">'
    before = site.write({"a.html": page(head=head), "a.pdf": text_pdf(title="Mine", subject="Mine too")}).snapshot()
    corrections.write_text(f'{HEADER}a.html,Ovens,"{BETTER}","raku, heat"\na.pdf,Survey,"{BETTER}",wall\n', "utf-8")
    assert "2 corrected" in site.apply("--overwrite", "always")
    assert site.soup("a.html").title.text == "Ovens"
    assert site.tags("a.html", "description") == site.tags("a.html", "og:description") == [BETTER]
    assert site.index()["a.html"]["keywords"] == ["raku", "heat"]
    assert properties(site / "a.pdf") == ("Survey", BETTER, "wall")
    assert " 0 changed" in site.apply("--overwrite", "always")
    assert "source: a correction" in site.run("explain", "a.pdf").out
    site.run("remove")
    assert site.snapshot() == before


def test_without_its_row_the_authors_value_is_back(site, corrections):
    site.write({"a.html": page(head=meta("description", GLAZE))})
    for row, wanted in (f'a.html,,"{BETTER}",\n', BETTER), ("a.html,,,\n", GLAZE):
        corrections.write_text(HEADER + row, "utf-8")
        site.apply()
        assert site.tags("a.html", "description") == [wanted]


def test_the_index_gets_what_a_file_cannot(site, corrections):
    locked = rewritten(text_pdf(), lambda writer: writer.encrypt("secret", algorithm="RC4-128"))
    corrections.write_text(f"{HEADER}a.pdf,Survey,About the wall.,\n")
    site.write({"a.pdf": locked}).apply()
    assert (site.index()["a.pdf"]["title"], site.index()["a.pdf"]["description"]) == ("Survey", "About the wall.")
    assert (site / "a.pdf").read_bytes() == locked


@pytest.mark.parametrize(
    "name",
    [
        "guide/old kiln/index.html",
        "guide/old%20kiln/",
        "/guide/old kiln",
        "./Guide\\Old Kiln\\INDEX.HTML",
        "https://example.org/studio/guide/old%20kiln/#top",
        "/studio/guide/old%20kiln/",
    ],
)
def test_every_way_to_name_a_document(site, corrections, name):
    corrections.write_text(f"{HEADER}{name},Ovens,,\n")
    site.write({"guide/old kiln/index.html": page()}).apply("--site-url", "https://example.org/studio/")
    assert [record["title"] for record in site.index().values()] == ["Ovens"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f'path,new_description\r\na.html,"{BETTER}"\r\n', "utf-8-sig"),
        (f"path;new_description\r\na.html;{BETTER}\r\n;\r\n", "cp1252"),
        (f"path\tnew_description\r\na.html\t{BETTER}\r\n", "utf-16"),
        (f"sep=;\nNotes;New Description; PATH \nchecked;{BETTER};a.html", "utf-8"),
        (f'Corrections, May\r\rpath,new_description\ra.html, "{BETTER.replace(" from", chr(10) + "from")}"\r', "utf-8"),
    ],
)
def test_as_spreadsheets_save_it(site, corrections, text, encoding):
    corrections.write_bytes(text.encode(encoding))
    assert site.one(page())["description"] == BETTER


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("path,description\na.html,x\n", 'needs a first row with the columns "path" and one of new_title'),
        ("path,new_description\na.html,Hot, and heavy\n", "line 2: more cells than columns"),
        ('path,new_description\na.html,"Hot\nb.html,Cold\n', "line 2: a quotation mark is not closed"),
        ("path,new_title,New title\n", 'two "new_title" columns'),
        ("path,new_title,new_descripton\n", 'must be named "new_description"'),
        ("PK\x03\x04", "is a workbook"),
        ("path,new_title\na.html,Hot\n\n/a.html,Cold\n", 'title of a.html: line 2 says "Hot", and line 4 says "Cold"'),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(site, corrections, content, message):
    corrections.write_text(content)
    before = site.write({"a.html": page()}).snapshot()
    run = site.run("apply")
    assert (run.status, message in run.err, site.snapshot()) == (2, True, before), run


def test_rows_that_agree_or_add_to_each_other_are_merged(site, corrections):
    corrections.write_text(f"{HEADER}a.html,Hot,,\na.html,Hot,,raku\n")
    record = site.one(page())
    assert (record["title"], record["description"], record["keywords"]) == ("Hot", KILN, ["raku"])


def test_a_row_for_no_document_is_a_warning(site, corrections):
    corrections.write_text(f"{HEADER}guide/kiln.html,Hot,,\ngone.html,,,\n")
    run = site.write({"guide/kilns.html": page(), "glaze.html": page()}).run("apply")
    warning = (
        'metagen.csv, line 2: "guide/kiln.html" is not a page or PDF of the site. The nearest is "guide/kilns.html".'
    )
    assert (run.status, run.err) == (0, f"metagen: {warning}\n")


def test_a_private_documents_row_goes_nowhere(site, corrections):
    corrections.write_text(f"{HEADER}s.html,Zanzibar,{SECRET},\n")
    site.write({"index.html": page(body=links("s.html")), "s.html": page(head=meta("robots", "noindex"))}).apply()
    assert "zanzibar" not in site.ours()


def test_they_are_never_inside_the_site(site):
    site.write({"a.html": page(), "c.csv": HEADER})
    assert "would be published" in site.run("apply", "--overrides", site / "c.csv").err


def test_the_audits_csv_can_be_filled_in_and_saved_over_them(site, corrections):
    rows = [
        {
            "path": "/a.html",
            "new_title": "=1+1",
            "new_description": AWKWARD,
            "new_keywords": "'-2;@a",
            "note": "Ask again",
        },
        {"path": "a.html", "new_description": "A guess.", "by": "model:small", "digest": "abc"},
        {"path": "s.html", "new_title": "Private"},
        {"path": "later.html", "new_title": "Not there yet"},
    ]
    with corrections.open("w", newline="") as out:
        writer = csv.DictWriter(out, [*rows[0], "by", "digest"])
        writer.writeheader()
        writer.writerows(rows)
    site.write({"a.html": page(), "b.html": page("Glaze"), "s.html": page(head=meta("robots", "noindex"))}).run("apply")
    index = site.index()
    assert (index["a.html"]["title"], index["a.html"]["description"]) == ("=1+1", AWKWARD)
    for _ in range(2):
        site.run("audit", "--output", corrections)
        saved = list(csv.DictReader(io.StringIO(corrections.read_text("utf-8-sig"))))
        assert [(row["path"], row["new_title"], row["by"], row["note"]) for row in saved] == [
            ("/a.html", "=1+1", "", "Ask again"),
            ("a.html", "", "model:small", ""),
            ("s.html", "Private", "", ""),
            ("later.html", "Not there yet", "", ""),
            ("b.html", "", "", ""),
        ]
        site.run("apply")
        assert site.index() == index


def test_the_settings_in_the_working_folder_are_read(site, tmp_path):
    (tmp_path / "metagen.toml").write_text('search_box = true\noverrides = "fixes.csv"\n')
    (tmp_path / "fixes.csv").write_text(f"{HEADER}a.html,Ovens,,\n")
    assert site.one(page())["title"] == "Ovens"
    assert (site / "metagen/search.js").is_file()
    (tmp_path / "fixes.csv").unlink()
    assert "fixes.csv cannot be read" in metagen("apply", "site").err


@pytest.mark.parametrize(("lang", "text", "encoding"), [("en", "Clay at £3", "cp1252"), ("pl", "Łódź", "cp1250")])
def test_a_legacy_encoding_is_read_as_the_sites_language_suggests(site, corrections, lang, text, encoding):
    corrections.write_bytes(f"{HEADER}a.html,{text},,\n".encode(encoding))
    other = "pl" if lang == "en" else "en"
    said = site.write({"a.html": page(lang=lang), "b.html": page(lang=lang), "c.html": page(lang=other)}).apply()
    assert site.index()["a.html"]["title"] == text
    assert f'read as windows-{encoding[2:]}, which gives "{text.split()[-1]}"' in said


def test_a_run_that_has_lost_them_says_so(site, corrections, monkeypatch):
    corrections.write_text(f"{HEADER}a.html,Ovens,,\n")
    site.one(page())
    monkeypatch.chdir(site.root)
    assert "found no metagen.csv" in site.apply("--dry-run")
