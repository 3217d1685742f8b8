"""`metagen suggest` with a sheet of questions: through files, and through a program."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from metagen_core.suggest import program
from pdfs import text_pdf
from sites import GLAZE, KILN, WHEEL, csv_rows, links, meta, metagen, page, python, questions_in, suggest

GOOD = "How long a kiln takes to heat up and to cool down again."
OF_GLAZE = "Why celadon comes out green when a firing starves it of oxygen."
TWO = {"a.html": page(), "b.html": page("Glaze", f"<p>{GLAZE}")}


def ids_in(site):
    return {one["Title"]: id for id, one in questions_in(site.run("suggest", "--questions", "-").out).items()}


def answer(site, text, encoding="utf-8"):
    Path("a.txt").write_text(text, encoding)
    return site.run("suggest", "--answers", "a.txt")


def descriptions(site):
    site.apply()
    return [record["description"] for record in site.index().values()]


def test_with_no_way_given_the_ways_are_shown(site):
    run = site.write(TWO).run("suggest")
    assert (run.status, [flag in run.err for flag in ("--command", "--questions", "--url")]) == (2, [True] * 3)
    assert "2 documents, about" in site.run("suggest", "--dry-run").out


@pytest.mark.parametrize(
    ("form", "encoding"),
    [
        (
            'Sure! {here} they are:\n```json\n{"id": "B", "description": "GLAZE"}\n{"id": "A", "description": "KILN"}\n```\nEnjoy {',
            "utf-8",
        ),
        (
            '[\r\n {\r\n  "description": "KILN",\r\n  "ID": "A",\r\n },\r\n {"description": "GLAZE", "id": "B"}\r\n]',
            "utf-16",
        ),
        (
            "{“id”: “A”, “description”: “KILN”, “keywords”: [“kiln”, “top temperature”]}\n{“id”: “B”, “description”: “GLAZE”}",
            "cp1252",
        ),
        ("1. {'id': 'A', 'description': 'KILN'}\n2. {id: B, description: GLAZE}", "utf-8-sig"),
        (
            '{"pages": [{"id": "A", "description": "KILN"}, {"id": "B", "description": "GLAZE", "title": null}]}',
            "utf-8",
        ),
        (
            '<think>{"id": "A", "description": "A draft about how a kiln reaches its top temperature."}</think>{"id": "A", "description": "KILN"}{"id": "B", "description": "GLAZE"}',
            "utf-8",
        ),
        (
            '{"id": "A", "description": "KILN"}\n{"id": "A", "description": "GLAZE"}\n{"id": "B", "description": "GLAZE"}',
            "utf-8",
        ),
    ],
)
def test_replies_as_they_really_come(site, form, encoding):
    ids = ids_in(site.write(TWO))
    for quote in '"{}"', "“{}”", "'{}'", " {},":
        form = form.replace(quote.format("A"), quote.format(ids["Kilns"])).replace(quote.format("B"), quote.format(ids["Glaze"]))  # fmt: skip
    assert "2 suggestions added" in answer(site, form.replace("KILN", GOOD).replace("GLAZE", OF_GLAZE), encoding).out
    assert descriptions(site) == [GOOD, OF_GLAZE]


def test_an_outdated_or_repeated_answer_lands_nowhere(site, tmp_path):
    ids = ids_in(site.write(TWO))
    reply = "\n".join(json.dumps({"id": ids[title], "description": text}) for title, text in (("Kilns", GOOD), ("Glaze", OF_GLAZE)))  # fmt: skip
    site.write({"a.html": page(body=f"<p>{WHEEL}")})
    assert "1 answer passed over" in answer(site, reply).out
    saved = (tmp_path / "metagen.csv").read_bytes()
    assert "2 answers passed over" in answer(site, reply).out
    assert ((tmp_path / "metagen.csv").read_bytes(), descriptions(site)) == (saved, [WHEEL, OF_GLAZE])


def test_the_next_sheet_holds_what_is_open_with_each_reason(site, tmp_path):
    site.write(TWO | {f"{number}.html": page(f"Wheels {number}") for number in range(25)})
    assert "20 documents, of 27" in site.run("suggest", "--questions", "q.txt").err
    assert suggest(site.root, {"Kilns": "How a Skutt kiln heats up and cools down again.", "Glaze": OF_GLAZE}, "--limit", "99").status == 0  # fmt: skip
    site.run("suggest", "--questions", "q.txt", "--limit", "99")
    first, *others = questions_in((tmp_path / "q.txt").read_text()).values()
    assert (first["Title"], len(others)) == ("Kilns", 25)
    assert first["Your last answer was refused"].endswith('the page lacks: "Skutt"')


def test_a_sheet_is_no_answer_and_takes_no_other_files_place(site, tmp_path):
    site.write(TWO).run("suggest", "--questions", "q.txt")
    assert "holds no answers" in site.run("suggest", "--answers", "q.txt").err
    (tmp_path / "notes.txt").write_text("Mine")
    for name in "notes.txt", site / "q.txt":
        assert site.run("suggest", "--questions", name).status == 2
    assert (tmp_path / "notes.txt").read_text() == "Mine"


def test_answers_come_through_a_pipe(site):
    reply = json.dumps({"id": ids_in(site.write(TWO))["Kilns"], "description": GOOD})
    assert "1 suggestion added" in python("-m", "metagen_core", "suggest", site.root, "--answers", "-", input=reply)


def test_what_the_model_is_shown(site):
    long = "".join(f"<p>{KILN} Firing number {number} went well.</p>" for number in range(60))
    body = f"{long}<p>Mail @/etc/passwd now.</p><p data-nosnippet>{GLAZE}"
    files = {
        "index.html": page(
            "Mudlark",
            links("guides/") + "<h2>Meetings of 2014</h2><p><a href=m.docx>9 April</a>",
            meta("description", WHEEL),
        ),
        "guides/index.html": page("Firing guides", links("long.html"), meta("description", GLAZE)),
        "guides/long.html": page("Log @home", body),
        "m.docx": "x",
    }
    asked = questions_in(site.write(files).run("suggest", "--questions", "-").out).values()
    log, office = (next(one for one in asked if ("File" in one) == is_file) for is_file in (False, True))
    assert (log["Site"], log["Section"], log["Title"]) == ("Mudlark", "Firing guides", "Log ＠home")
    assert "number 4" in log["Further on"] and GLAZE not in str(log)
    assert (office["Needs a title"], office["Linked from"]) == ("yes", "Mudlark > Meetings of 2014 > 9 April")


def test_files_are_named(site):
    home = page(
        "Home", "<p><a href=m.docx>Members rota of 2014</a> <a href=a.pdf>Survey</a>", meta("description", WHEEL)
    )
    site.write(
        {
            "index.html": home,
            "m.docx": "x",
            "a.pdf": text_pdf(heading="Wall survey", subject="What the author says of it."),
        }
    )
    answers = {
        "Members rota of 2014": {
            "title": "Rota for members, 2014",
            "description": "Who takes which turn during the year 2014.",
        },
        "Wall survey": {"title": "Harbour wall survey", "description": "What divers found at the harbour wall."},
    }
    suggest(site.root, answers)
    site.apply()
    assert [site.index()[path]["title"] for path in ("m.docx", "a.pdf")] == [
        "Rota for members, 2014",
        "Harbour wall survey",
    ]
    assert site.index()["a.pdf"]["description"] == "What the author says of it."


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("Teams deploy to cloud.gov within 5 days.", "How teams get an application onto cloud.gov in five days."),
        (
            "We wrote twelve RFPs with King's College London.",
            "Tips from King's College London instructors on writing an RFP, covering 12 of them.",
        ),
    ],
)
def test_good_answers_are_not_refused(site, text, description):
    assert (
        "1 suggestion added"
        in suggest(site.write({"a.html": page(body=f"<p>{text}")}).root, {"Kilns": description}).out
    )


@pytest.mark.parametrize(
    ("description", "is_accepted"),
    [
        ("Die Dauer des Brandes, mit praktischen Tipps zur Abkühlung und zu Ofentüren.", True),
        ("Wie lange ein Brand dauert und wie man bei Nabertherm abkühlt.", False),
        ("Wie lange ein Brand dauert und wie Maria Okafor abkühlt.", False),
    ],
)
def test_a_german_noun_is_no_name(site, description, is_accepted):
    text = "Der Ofen erreicht nach neun Stunden seine Temperatur. Der Brand endet, und die Türen bleiben zu."
    run = suggest(site.write({"a.html": page("Öfen", f"<p>{text}", lang="de")}).root, {"Öfen": description})
    assert ("1 suggestion added" in run.out) == is_accepted


def test_a_page_with_nothing_to_go_on_is_not_asked_about(site):
    assert (
        "Nothing to ask"
        in site.write({"a.html": page("Photos", "<img src=a.jpg>")}).run("suggest", "--questions", "-").err
    )


ANSWERER = """
import json, os, re, sys, time
sheet = sys.stdin.read()
pages = re.findall(r"=== id: (\\w+)\\nTitle: (.*)", sheet)
with open(sys.argv[1], "a") as log:
    print(json.dumps({"pages": len(pages), "files": os.listdir(), "arguments": sys.argv[2:]}), file=log)
for id, title in pages[: int(sys.argv[2])]:
    print(json.dumps({"id": id, "description": f"What beginners should know before they try {title.lower()}."}), flush=True)
"""


def run_program(site, tmp_path, *arguments, then=""):
    (tmp_path / "answerer.py").write_text(ANSWERER + then)
    command = shlex.join([sys.executable, "answerer.py", str(tmp_path / "log"), *arguments])
    run = site.run("suggest", "--command", command)
    return run, [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]


def test_a_program_gets_sheets_with_no_shell_in_an_empty_folder(site, tmp_path):
    site.write({f"{number}.html": page(f"Wheels {number}") for number in range(25)})
    run, calls = run_program(site, tmp_path, "19", "$HOME", "*", "")
    assert (run.status, "25 suggestions added" in run.out) == (0, True)
    assert calls == [{"pages": count, "files": [], "arguments": ["19", "$HOME", "*", ""]} for count in (20, 6)]
    assert csv_rows(tmp_path / "metagen.csv")[0]["by"].startswith("model:python")


def test_a_program_that_misses_most_gets_shorter_sheets(site, tmp_path):
    site.write({f"{number}.html": page(f"Wheels {number}") for number in range(22)})
    run, calls = run_program(site, tmp_path, "3")
    assert ("22 suggestions added" in run.out, [call["pages"] for call in calls[:2]]) == (True, [20, 5])


@pytest.mark.parametrize(
    ("then", "message"),
    [
        ("sys.exit('Not logged in')", "status 1: Not logged in"),
        ("time.sleep(60)", "took more than"),
        ("while True: print('y' * 9999)", "wrote more than"),
    ],
)
def test_a_program_that_fails_is_stopped_and_its_answers_are_kept(site, tmp_path, monkeypatch, then, message):
    monkeypatch.setattr(program, "TIME_LIMIT", 3)
    run, _ = run_program(site.write(TWO), tmp_path, "1", then=then)
    assert len(csv_rows(tmp_path / "metagen.csv")) >= 1
    run, _ = run_program(site.write({"c.html": page("Slips")}), tmp_path, "0", then=then)
    assert (run.status, message in run.err) == (1, True)


@pytest.mark.parametrize(
    ("command", "message"), [("no-such-assistant", "no program"), ("cat | cat", "No shell"), ("cat 'a", "quotation")]
)
def test_a_wrong_command_gives_one_line(site, command, message):
    run = metagen("suggest", site.write(TWO).root, "--command", command)
    assert (run.status, message in run.err, run.err.count("\n")) == (2, True, 1)


def test_sheets_come_to_an_end_though_a_page_keeps_being_refused(site):
    site.write({"a.html": page()})
    for _ in range(3):
        assert "1 refused" in suggest(site.root, {"Kilns": "Too short."}).out
    run = site.run("suggest", "--questions", "-")
    assert ("1 document left as derived" in run.err, "Nothing to ask" in run.err, run.out) == (True, True, "")


@pytest.mark.parametrize(
    ("lang", "said", "is_accepted"),
    [
        ("en", "What the parish spent on mowing and grants in 2011-12.", True),
        ("en", "What the parish spent on mowing and grants in 2011-14.", False),
        ("en", "What the parish spent on mowing and grants, as agreed in February.", True),
        ("en", "What the parish spent on mowing and grants, as agreed in January.", False),
        (
            "en",
            "Covers money matters, speed limit signs at the green, queries for highways and planning decisions.",
            True,
        ),
        ("fr", "How much was paid out for the upkeep of the village and to those who asked for help.", True),
    ],
)
def test_short_forms_and_a_wrongly_declared_language(site, lang, said, is_accepted):
    body = "<p>Mowing 400, grants 250.<p>April 2011 to March 2012. Agreed 3 Feb."
    site.write({"a.html": f"<html lang={lang}><title>Accounts</title><body>{body}"})
    assert ("1 suggestion added" in suggest(site.root, {"Accounts": said}).out) == is_accepted


def test_the_refused_pages_are_named(site):
    titles = {f"{number}.html": f"Wheels {number}" for number in range(7)}
    site.write({path: page(title) for path, title in titles.items()})
    lines = suggest(site.root, dict.fromkeys(titles.values(), "Too short.")).out.splitlines()
    assert lines[0].startswith("7 refused, since")
    assert len({line.strip() for line in lines[1:6]} & titles.keys()) == 5
    assert lines[6] == "  and 2 more"
