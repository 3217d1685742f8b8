"""The text and properties of Office files. All that the files in `office/` hide begins with SECRET."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from metagen_core.formats import reading
from metagen_core.formats.office.read import read_office
from metagen_core.model import Kind
from office_files import edited, replaced, row, saved, sheet, xlsx
from sites import KILN, links, page

MINUTES = [
    (Kind.MAIN_HEADING, 1, "Studio minutes"),
    (Kind.PROSE, 0, "Held on 9 April 2014 in the café"),
    (Kind.HEADING, 1, "Kilns"),
    (Kind.PROSE, 0, "The kiln needs new shelves."),
    (Kind.HEADING, 2, "Orders"),
    (Kind.ITEM, 0, "Cobalt oxide"),
    (Kind.CELL, 0, "Feldspar"),
    (Kind.CELL, 0, "Two sacks"),
    (Kind.PROSE, 0, "The meeting closed."),
    (Kind.ASIDE, 0, "At nine."),
]
BUDGET = ["Feldspar", "Two sacks", "Cobalt", "One jar"]
TALK = ["Raku firing", "Lift the pot while it glows.", "Cooling", "Bury it in sawdust."]
TEXTS = ("minutes.docx", "minutes.doc", "minutes.odt", "minutes.rtf")
LINES = {
    **{key: [text for _, _, text in MINUTES] for key in TEXTS},
    **dict.fromkeys(("budget.xlsx", "budget.xls", "budget.ods"), BUDGET),
    **dict.fromkeys(("talk.pptx", "talk.ppt", "talk.odp"), TALK),
}
HIDDEN = {
    "minutes": ("deleted", "direct", "character", "paragraph", "inherited", "comment", "footnote", "cited"),
    "budget": ("column", "next", "row", "sheet", "name", "comment"),
    "talk": ("notes", "title", "slide"),
}


@pytest.fixture
def read(tmp_path):
    def document_of(data):
        (tmp_path / "a.doc").write_bytes(data)
        return read_office(tmp_path, "a.doc")

    return document_of


def with_home(site, files):
    return site.write({"index.html": page("Studio", f"<p>{KILN}</p>{links(*files)}"), **files})


@pytest.mark.parametrize("name", LINES)
def test_the_file_holds_what_it_is_meant_to_hide(name):
    data = saved(name)
    if data.startswith(b"PK"):
        with ZipFile(BytesIO(data)) as archive:
            data = b"".join(map(archive.read, archive.namelist()))
    text = data.replace(b"\0", b"").decode("latin-1")
    assert [word for word in HIDDEN[name.partition(".")[0]] if f"SECRET{word}" not in text] == []


@pytest.mark.parametrize("name", LINES)
def test_what_a_reader_sees_is_read_in_order(read, name):
    document = read(saved(name))
    assert document.body.lines == LINES[name]
    assert document.head.value("<title>") == "Café papers"
    assert document.head.value("description") == "What the studio agreed about its kilns and its café."
    assert document.head.value("keywords").replace(",", "") == "kilns glazes"
    assert not any(document.dates)
    assert document.body.first(Kind.MAIN_HEADING) == ("" if name.startswith("budget") else LINES[name][0])


@pytest.mark.parametrize("name", TEXTS)
def test_kinds_and_levels(read, name):
    body = read(saved(name)).body
    assert list(zip(body.kinds, body.levels, body.lines, strict=True)) == MINUTES


def test_the_declared_language(read):
    assert read(replaced("minutes.docx", "docProps/core.xml", "en-US", "de-AT")).lang == "de-AT"


def test_a_late_heading_is_not_the_main_one(read):
    body = read(rb"{\rtf1 One\par Two\par Three\par\pard\outlinelevel0 Apologies\par}").body
    assert list(body.blocks())[-1] == (Kind.HEADING, "Apologies")


def test_a_long_paragraph_in_a_table_is_prose(read):
    text = f"{KILN} {KILN}"
    assert (Kind.PROSE, text) in read(replaced("minutes.docx", "word/document.xml", "Two sacks", text)).body.blocks()


def test_more_ways_to_hide(read):
    moved = "<w:p><w:moveFrom><w:r><w:t>SECRET</w:t></w:r></w:moveFrom></w:p>"
    shown = '<w:p><w:pPr><w:pStyle w:val="Aside"/></w:pPr><w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>Shown</w:t></w:r></w:p>'
    word = replaced("minutes.docx", "word/document.xml", "<w:body>", f"<w:body>{moved}{shown}")
    assert read(word).body.lines[:2] == ["Shown", "Studio minutes"]
    section = '<text:section text:name="a" text:display="none"><text:p>SECRET</text:p></text:section>'
    field = '<text:p>SECRET<text:hidden-paragraph text:condition="ooow:1" text:is-hidden="true"/></text:p>'
    writer = replaced("minutes.odt", "content.xml", "</office:text>", f"{section}{field}</office:text>")
    assert read(writer).body.lines == LINES["minutes.odt"]
    slides = edited("talk.pptx", "ppt/slides/slide3.xml", lambda xml: xml.replace("<p:cNvPr ", '<p:cNvPr hidden="1" '))
    assert read(slides).body.lines == TALK[:2]
    flat = row(["SECRET"], 'ht="0"')
    cells = sheet(
        f'<cols><col min="2" max="2" width="0"/></cols><sheetData>{row(["Shown", "SECRET"])}{flat}</sheetData>'
    )
    assert read(cells).body.lines == ["Shown"]
    assert read(rb"{\rtf1 One \v SECRET\u233?\v0 two{\v{\footnote\plain SECRET}}\par}").body.lines == ["One two"]


def test_the_text_boxes_of_an_old_word_file(read):
    assert read(saved("flyer.doc")).body.lines == ["Open day", "Watch a raku firing at the café.", "See the programme."]


def test_a_drawing(read):
    drawing = edited("talk.odp", "content.xml", lambda xml: xml.replace("office:presentation>", "office:drawing>"))
    assert read(drawing).body.lines == TALK


def test_only_the_start_of_a_huge_sheet_is_read(read):
    lines = read(xlsx([[f"row{number}", *"abcd"] for number in range(120_000)])).body.lines
    assert (len(lines), lines[0], lines[-5]) == (50_000, "row0", "row9999")


def test_the_text_reaches_the_index_and_a_model_and_nothing_hidden_does(site):
    with_home(site, {name: saved(name) for name in LINES}).write({"unlinked.xlsx": xlsx([["Quokka"]])})
    before = site.snapshot()
    assert "links alone" not in site.apply("--search-box", "--llms-txt")
    index = site.index()
    assert index.keys() == {"index.html", *LINES}
    for name, lines in LINES.items():
        assert lines[1] in index[name]["text"]
        assert (site / name).read_bytes() == saved(name)
    assert "secret" not in site.ours() and "quokka" not in site.ours()
    assert "SECRET" not in site.run("audit", "--format", "json").out
    site.apply("--search-box", "--llms-txt")
    assert site.index() == index
    site.run("remove")
    assert site.snapshot() == before


def test_a_model_is_given_the_text(site):
    untitled = edited("minutes.docx", "docProps/core.xml", lambda xml: "<none/>")
    questions = with_home(site, {"a.docx": untitled}).run("suggest", "--questions", "-").out
    assert "The kiln needs new shelves." in questions and "SECRET" not in questions


def test_the_box_finds_a_file_by_its_text(site, serve, tab):
    with_home(site, {"talk.ppt": saved("talk.ppt")}).apply("--search-box")
    tab.goto(serve(site.root) + "metagen/?q=sawdust")
    assert tab.locator("a.page").get_attribute("href").endswith("talk.ppt")


def test_a_file_that_cannot_be_read_is_named_once_and_stops_nothing(site):
    old = bytearray(saved("minutes.doc"))
    old[old.index(b"\xec\xa5") + 11] |= 1  # The flag in its header that says it is encrypted.
    manifest = "<manifest:encryption-data/></manifest:manifest>"
    files = {
        "locked.docx": (saved("locked.docx"), "it is encrypted"),
        "locked.doc": (bytes(old), "it is encrypted"),
        "locked.odt": (replaced("minutes.odt", "META-INF/manifest.xml", "</manifest:manifest>", manifest), "it is encrypted"),
        "cut.docx": (saved("minutes.docx")[:3000], "it is damaged"),
        "cut.doc": (saved("minutes.doc")[:3000], "it is damaged"),
        "empty.xls": (b"", "it is damaged"),
        "huge.docx": (edited("minutes.docx", "word/document.xml", lambda xml: xml + " " * 101_000_000), "it is over a limit"),
    }  # fmt: skip
    with_home(site, {"good.doc": saved("minutes.doc"), **{name: data for name, (data, _) in files.items()}})
    for _ in ("afresh", "cached"):
        lines = site.apply().splitlines()
        index = site.index()
        for name, (_, why) in files.items():
            [line] = [line for line in lines if line.startswith(f"{name}:")]
            assert line.startswith(f"{name}: indexed by its links alone, since {why}")
            assert index[name]["text"] == ""
        assert "new shelves" in index["good.doc"]["text"]


def test_a_file_that_takes_too_long_stays_in_the_index(site, monkeypatch):
    monkeypatch.setattr(reading, "PATIENCE", 0.001)
    summary = with_home(site, {"minutes.doc": saved("minutes.doc")}).apply("--search-box")
    assert "minutes.doc: indexed by its links alone, since it is over a limit" in summary
    assert site.index()["minutes.doc"]["text"] == ""
