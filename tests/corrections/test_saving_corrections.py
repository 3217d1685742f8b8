"""Whatever writes the corrections keeps all that people have typed."""

import csv
import io
import os
import random
import shutil
from contextlib import suppress
from datetime import date, timedelta

import pytest

from metagen_core.errors import MetagenError
from metagen_core.system.lock import locked
from sites import GLAZE, KILN, SECRET, WHEEL, csv_rows, links, meta, metagen, page, questions_in, suggest

GOOD = "How long a kiln takes to heat up and to cool down again."


@pytest.fixture
def corrections(tmp_path):
    return tmp_path / "metagen.csv"


def cells_in(file):
    return {cell for row in csv.reader(io.StringIO(file.read_text("utf-8-sig"), newline="")) for cell in row}


def test_corrections_that_the_run_did_not_read_are_merged(site, corrections, tmp_path):
    fixes = tmp_path / "fixes.csv"
    fixes.write_text("path,new_title\na.html,Ovens\ngone.html,Later\n")
    corrections.write_text("path,new_title,new_keywords\nb.html,Celadon,\na.html,Older,raku\n")
    site.write({"a.html": page(), "b.html": page("Glaze")})
    for _ in range(2):
        assert site.run("audit", "--output", fixes).status == 0
        rows = [(row["path"], row["new_title"], row["new_keywords"] or "") for row in csv_rows(fixes)]
        assert sorted(rows) == [("a.html", "", "raku"), ("a.html", "Ovens", ""), ("b.html", "Celadon", ""), ("gone.html", "Later", "")]  # fmt: skip


def test_a_reports_copies_follow_the_corrections_until_it_takes_their_place(site, corrections, tmp_path):
    site.write({"a.html": page()})
    for title in "Ovens", "Furnaces":
        corrections.write_text(f"path,new_title\na.html,{title}\n")
        site.run("audit", "--output", "pages.csv")
        assert [row["new_title"] for row in csv_rows(tmp_path / "pages.csv")] == [title]
    corrections.unlink()
    site.run("audit", "--output", "pages.csv")
    assert [row["new_title"] for row in csv_rows(tmp_path / "pages.csv")] == ["Furnaces"]


@pytest.mark.parametrize(
    ("content", "form"),
    [
        ("path,new_title\na.html,Ovens\n", "json"),
        ("path,new_title\na.html,Ovens\n", "html"),
        ("name,fee\nAda,3\n", "csv"),
    ],
)
def test_a_file_that_cannot_be_merged_with_is_refused(site, tmp_path, content, form):
    (tmp_path / "fixes.csv").write_text(content)
    run = site.write({"a.html": page()}).run("audit", "--output", "fixes.csv", "--format", form)
    assert (run.status, (tmp_path / "fixes.csv").read_text()) == (2, content)


def test_cells_in_the_audits_own_columns_stay_and_its_own_are_renewed(site, corrections):
    corrections.write_text("Checked in May\npath,reason,source,,new_title,note,note\na.html,Too long,Ada,x,Ovens,1,2\n")
    site.write({"a.html": page(), "b.html": page("Glaze")}).run("audit", "--output", corrections)
    corrections.write_text(corrections.read_text("utf-8-sig").replace('"Glaze"', '"Typed here"'))
    site.write({"a.html": page("Firing", head=meta("robots", "noindex"))}).run("audit", "--output", corrections)
    cells = cells_in(corrections)
    assert cells >= {"Checked in May", "Too long", "Ada", "x", "Ovens", "1", "2", "Typed here"}
    assert "Kilns" not in cells


def test_an_audit_that_0_2_0_saved_over_them_is_renewed(site, corrections):
    by = "title_by,description_by,keywords_by,title_suggested,description_suggested,keywords_suggested"
    header = f"url,type,usable,title,description,keywords,{by},findings,path,source,weak,indexed,reason,new_title"
    corrections.write_text(f"{header}\na.html,html,no,Old,,,author,,,,,,,a.html,Ada,no,yes,Too long,Ovens\n")
    site.write({"a.html": page()}).run("audit", "--output", corrections)
    [row] = csv_rows(corrections)
    assert [row[name] for name in ("title", "source", "reason", "new_title")] == ["Kilns", "Ada", "Too long", "Ovens"]


@pytest.mark.parametrize("edited_first", [True, False])
def test_of_two_suggestions_for_one_page_the_edited_one_wins(site, corrections, edited_first):
    suggest(site.write({"a.html": page()}).root, {"Kilns": GOOD})
    header, row = corrections.read_text("utf-8-sig").splitlines()
    rows = [row, row.replace("How long", "Why so long")]
    corrections.write_text("\n".join([header, *(rows[::-1] if edited_first else rows)]))
    site.run("audit", "--output", corrections)
    assert site.one(page())["description"].startswith("Why so long")


def test_a_file_that_is_not_unicode_keeps_its_bytes(site, corrections):
    old = "path,new_title\r\nb.html,Clay at £10\r\n".encode("cp1252")
    corrections.write_bytes(old)
    site.write({"a.html": page(), "b.html": page("Clay", f"<p>{GLAZE}"), "c.html": page("Łódź", lang="pl")})
    run = suggest(site.root, {"Kilns": "How long the café’s kiln takes to heat up and to cool down."})
    assert ("1 suggestion added" in run.out, 'windows-1252, which gives "£10"' in run.err) == (True, True)
    saved = corrections.read_bytes()
    assert b"b.html,Clay at \xa310," in saved and b"caf\xe9\x92s" in saved
    run = site.run("audit", "--output", corrections)
    assert (run.status, 'Save it as "CSV UTF-8"' in run.err, corrections.read_bytes()) == (1, True, saved)


@pytest.mark.parametrize("name", ["metagen.csv", "data/Metagen.CSV"])
@pytest.mark.parametrize("command", [["apply"], ["apply", "--out", "copy"], ["audit"]])
def test_corrections_inside_the_site_are_refused(site, tmp_path, name, command):
    before = site.write({"a.html": page(), name: "path,new_title\na.html,Ovens\n"}).snapshot()
    run = site.run(*command)
    assert (run.status, "would be published" in run.err, site.snapshot()) == (2, True, before)
    assert not (tmp_path / "copy").exists()


def test_what_a_killed_run_left_is_cleared(site, tmp_path):
    leftover = tmp_path / ".metagen-tmp-0123456789ab"
    leftover.write_text("path,new_desc")
    site.write({"a.html": page()}).run("suggest", "--questions", "-")
    assert not leftover.exists()


def test_a_suggestion_that_no_longer_holds_is_in_no_report(site, corrections, tmp_path):
    files = {
        "index.html": page("Home", f"<p>{WHEEL}" + links("s.html", "a.html"), meta("description", WHEEL)),
        "s.html": page("Pay", f'<p>{SECRET} <a href="a.html">Numbat oven</a>'),
        "a.html": page(),
    }
    answers = {"Pay": "What the quokka supplier is really paid each year.", "Kilns": "How long the Numbat oven takes to heat up."}  # fmt: skip
    suggest(site.write(files).root, answers)
    site.run("audit", "--output", "r.csv")
    assert "quokka" in (tmp_path / "r.csv").read_text()
    site.write({"s.html": files["s.html"].replace("</head>", meta("robots", "noindex") + "</head>")}).apply()
    for name in "r.csv", "r.html", "r.json":
        site.run("audit", "--output", name)
        assert not any(word in (tmp_path / name).read_text().lower() + site.ours() for word in ("quokka", "numbat"))
    assert len(csv_rows(corrections)) == 2


class Team:
    """Edits a site's corrections in every way there is, and remembers what its people have typed."""

    TITLES = ("Kilns", "Glazes", "Wheels", "Moulds")

    def __init__(self, site, tab, file, seed):
        self.site, self.tab, self.file, self.chance = site, tab, file, random.Random(seed)
        self.typed, self.count = set(), 0
        for title in self.TITLES:
            self.write_page(title)
        file.write_text("Our corrections\npath;reason;;new_description;new_date\n")
        self.typed.add("Our corrections")

    def write_page(self, title, head=""):
        self.site.write({f"{title}.html": page(title, f"<p>{self.chance.choice((KILN, GLAZE, WHEEL))}", head)})

    def text(self):
        self.count += 1
        return f"Typed {self.count}" + self.chance.choice(("", ', "so"', "; é", " £"))

    def date(self):
        self.count += 1
        day = date(2014, 1, 1) + timedelta(self.count)
        return day.strftime(self.chance.choice(("%Y-%m-%d", "%d %B %Y", "%d.%m.%Y", "%Y-%m-%d 00:00:00")))

    def table(self):
        return list(csv.reader(io.StringIO(self.file.read_text("utf-8-sig"), newline=""), delimiter=";"))

    def type_in_a_spreadsheet(self):
        title, header, *rows = self.table()
        rows = [row + [""] * (len(header) - len(row)) for row in rows]
        name = self.chance.choice(["reason", "", "source", "title", "date", "new_description", "new_keywords", "new_date", "new_date"])  # fmt: skip
        paths = [row[header.index("path")] for row in rows]
        if not rows or self.chance.random() < 0.3:
            rows.append([self.chance.choice((*self.TITLES, "Gone")) + ".html", *[""] * (len(header) - 1)])
            paths.append(rows[-1][0])
        if name in header:
            column, number = header.index(name), self.chance.randrange(len(rows))
            twins = [row for row, path in zip(rows, paths, strict=True) if path == paths[number]]
            if not (name.startswith("new_") and any(row[column] in self.typed for row in twins)):
                self.typed.discard(rows[number][column])
                rows[number][column] = self.date() if name.endswith("date") else self.text()
                self.typed.add(rows[number][column])
        with self.file.open("w", newline="", encoding=self.chance.choice(("utf-8", "utf-8-sig"))) as out:
            csv.writer(out, delimiter=";").writerows([title, header, *rows])

    def merge_a_branch(self):
        lines = self.file.read_text("utf-8-sig").splitlines(keepends=True)
        self.file.write_text("".join(lines + [line for line in lines if "model:" in line][:1]), "utf-8")

    def change_a_page(self):
        self.write_page(self.chance.choice(self.TITLES), self.chance.choice(("", "", meta("robots", "noindex"))))

    def audit(self):
        assert self.site.run("audit", "--output", self.file).status == 0

    def audit_from_elsewhere(self):
        self.file.with_name("none.csv").write_text("")
        assert self.site.run("audit", "--overrides", "none.csv", "--output", self.file).status == 0

    def suggest(self):
        asked = questions_in(metagen("suggest", self.site.root, "--questions", "-").out).values()
        if answers := {one["Title"]: f"About {one['Title'].lower()}: {one['Text'].lower()}" for one in asked}:
            assert suggest(self.site.root, answers).status == 0

    def download(self):
        assert self.site.run("audit", "--output", "r.html").status == 0
        self.tab.goto("about:blank")
        self.tab.goto(self.file.with_name("r.html").as_uri())
        with suppress(IndexError):
            editor = self.chance.choice(self.tab.locator("details.editor").all())
            editor.evaluate("details => details.open = true")
            editor.get_by_text("Title, keywords and date").click()
            label, text = self.chance.choice((("Your description", self.text()), ("Your date", self.date())))
            box = editor.get_by_label(label)
            self.typed.discard(box.input_value())
            box.fill(text)
            self.typed.add(text)
        with self.tab.expect_download() as download:
            self.tab.get_by_role("button", name="Download corrections").click()
        shutil.copy(download.value.path(), self.file)


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_steps_loses_a_persons_cell(site, tab, corrections, seed):
    team = Team(site, tab, corrections, seed)
    steps = [team.type_in_a_spreadsheet] * 3 + [team.merge_a_branch, team.change_a_page, team.suggest]
    steps += [team.audit, team.audit_from_elsewhere, team.download]
    for number in range(40):
        step = team.chance.choice(steps)
        step()
        assert team.typed <= {cell for row in team.table() for cell in row}, (number, step.__name__)
    assert len(team.typed) > 5


def test_an_excluded_file_of_that_name_may_be_inside_the_site(site):
    site.write({"a.html": page(), "examples/metagen.csv": "path,new_title\na.html,Ovens\n"})
    assert site.run("apply", "--exclude", "examples/").status == 0


def test_no_other_run_can_save_meanwhile(site, corrections, tmp_path, monkeypatch):
    refused = []

    def replace(source, target, real=os.replace):
        if os.path.basename(target) == corrections.name:
            with pytest.raises(MetagenError) as refusal, locked(tmp_path):
                pass
            refused.append(refusal)
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    site.write({"a.html": page()}).run("audit", "--output", corrections)
    assert refused


def test_a_link_to_them_stays_a_link(site, corrections, tmp_path):
    (tmp_path / "shared.csv").write_text("path,new_title\n")
    corrections.symlink_to("shared.csv")
    assert suggest(site.write({"a.html": page()}).root, {"Kilns": GOOD}).status == 0
    assert (corrections.is_symlink(), GOOD in cells_in(tmp_path / "shared.csv")) == (True, True)


def test_with_nothing_new_they_are_not_touched(site, corrections):
    site.write({"a.html": page()}).run("audit", "--output", corrections)
    os.utime(corrections, (0, 0))
    assert site.run("audit", "--output", corrections).status == 0
    assert corrections.stat().st_mtime == 0
