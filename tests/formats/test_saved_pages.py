"""Pages as people really saved them, and the bytes that metagen leaves."""

import os
import re
import tempfile
from pathlib import Path
from xml.dom import minidom

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sites import KILN, Folder, meta, page

TEXTS = {
    "utf-8": "Le café d’Ångström ouvre à l’aube — même à Łódź, où le thé coûte 4 €.",
    "utf-8-sig": "Le café ouvre à l’aube et sert des crêpes jusqu’à la tombée de la nuit.",
    "utf-16-le": "Le café 😀 ouvre à l’aube et sert des crêpes jusqu’à la tombée de la nuit.",
    "utf-16-be": "Le café ouvre à l’aube et sert des crêpes jusqu’à la tombée de la nuit.",
    "windows-1252": "Le café ouvre à l’aube — il sert des crêpes pour 4 € jusqu’à la nuit.",
    "shift_jis": "この表は東京の窯で焼いた器の温度と時間を記録したものです。",
    "iso-2022-jp": "この表は七尾の窯で焼いた漆器の温度と時間を記録したものです。",
    "euc-kr": "이 문서는 가마에서 도자기를 굽는 온도와 시간을 자세히 설명한다.",
    "koi8-r": "Печь остывает всю ночь, и только утром из неё достают готовую посуду.",
}
OURS = re.compile(
    r"<script [^>]*data-metagen[^<]*</script>|<link [^>]*data-metagen[^>]*>|(?:<meta [^>]*data-metagen[^>]*>|<title data-metagen[^>]*>[^<]*</title>)(?:\r\n|\n|\r)?"
)


def saved(template, encoding):
    label = "utf-16" if "16" in encoding else encoding.removesuffix("-sig")
    return (("\ufeff" if "16" in encoding else "") + template.replace("CHARSET", label)).encode(encoding)


@pytest.mark.parametrize("encoding", TEXTS)
def test_every_encoding_is_read_and_kept(site, encoding):
    text = TEXTS[encoding]
    original = saved(f'<html><head>\r\n<meta charset="CHARSET">\r\n<title>{text}</title></head><p>{text}', encoding)
    record = site.one(original)
    assert record["title"] == record["description"] == text
    tagged = (site / "a.html").read_bytes().decode(encoding)
    assert OURS.sub("", tagged).encode(encoding) == original
    assert all(tag.isascii() and tag.endswith(">\r\n") for tag in OURS.findall(tagged))
    assert tagged.index("charset") < tagged.index("data-metagen")


HEAD_PARTS = [
    "<title>Kilns</title>",
    "<TITLE>Untitled Document</TITLE>",
    "<title></title>",
    "<META NAME=Description CONTENT='TEXT'>",
    '<meta content="" name="description"/>',
    "<meta name=keywords content=clay,fire>",
    '<meta name="description" content="Say "hi" & <b>go</b>">\n',
    '<meta property="og:description" content="None">',
    "<!-- <meta name=description content=old> -->",
    "<script>document.write('<title>x</title></head>')</script>",
    "<?php echo '<meta name=keywords>'; ?>",
    "<link rel=x title='a > b'>",
    " ",
]
OPTIONS = [
    [],
    ["--overwrite", "always"],
    ["--extend-keywords"],
    [
        "--open-graph",
        "--json-ld",
        "--canonical",
        "--site-url",
        "http://a.example/",
        "--netinsert",
        "1.2",
        "--search-box",
    ],
]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    encoding=st.sampled_from(list(TEXTS)),
    opening=st.sampled_from(["", "<!DOCTYPE html>", "<HTML><HEAD>", '<?xml version="1.0"?><html><head profile="x">']),
    parts=st.lists(st.sampled_from(HEAD_PARTS), max_size=5),
    closing=st.sampled_from(["", "</head><body>", "<BODY BGCOLOR=white>"]),
    line_end=st.sampled_from(["", "\n", "\r\n", "\r", " \n\t"]),
    options=st.sampled_from(OPTIONS),
)
def test_only_our_tags_change_and_remove_undoes_them(encoding, opening, parts, closing, line_end, options):
    lines = [opening, "<meta charset=CHARSET>", *parts, closing, "<h1>Kilns</h1><p>TEXT"]
    original = saved(line_end.join(lines).replace("TEXT", TEXTS[encoding]), encoding)
    with tempfile.TemporaryDirectory() as folder:
        site = Folder(Path(folder)).write({"a.html": original})
        assert site.run("apply", *options).status == 0
        once = site.snapshot()
        before, after = original.decode(encoding), OURS.sub("", once["a.html"].decode(encoding))
        for part in [part for part in HEAD_PARTS if part.lower().startswith(("<title", "<meta"))]:
            before, after = (
                text.replace(part.strip().replace("TEXT", TEXTS[encoding]), "") for text in (before, after)
            )
        assert "".join(after.split()) == "".join(before.split())
        site.run("apply", *options)
        assert site.snapshot() == once
        assert site.run("remove").status == 0
        assert site.snapshot() == {"a.html": original}


@pytest.mark.parametrize("name", ["a.htm", "A.HTML", "a.Shtml", "a.xhtml", "é ü#%.html"])
def test_names(site, name):
    site.write({name: page()}).apply()
    assert site.tags(name, "description") == [KILN]
    assert re.fullmatch(r"[\w.%]+", *site.index(), re.ASCII)


def test_a_minified_page_gets_no_line_ends(site):
    site.one(f"<!DOCTYPE html><html lang=en><meta charset=utf-8><title>Kilns</title><body><p>{KILN}")
    assert re.match(
        r"<!DOCTYPE html><html lang=en><meta charset=utf-8>(<meta [^>\n]+>){2}<title>", (site / "a.html").read_text()
    )


def test_xhtml_stays_well_formed(site):

    text = TEXTS["koi8-r"]
    html = f'<?xml version="1.0" encoding="koi8-r"?>\n<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a.js"/></head><body><h1>A &amp; B</h1><p>{text}</p></body></html>'
    site.write({"a.xhtml": html.encode("koi8-r")}).apply()
    tree = minidom.parse(str(site / "a.xhtml"))
    assert tree.getElementsByTagName("meta")[0].getAttribute("content") == text
    assert [title.firstChild.data for title in tree.getElementsByTagName("title")] == ["A & B"]


@pytest.mark.parametrize(
    "html",
    [
        "<html><head><title>Kilns</title><META content='Mine.' NAME=DESCRIPTION><meta name=keywords content=a,b></head><p>x",
        "<title>Kilns</title></head><center>x</center><meta name='description' content='Mine.'><meta name=keywords content=a>",
        page(head=meta("description", "First.") + meta("description", "Mine.") + meta("keywords", "a")),
        page(head=meta("description", "Mine.") + meta("description", "") + meta("keywords", "a")),
    ],
)
def test_authored_tags_are_found_however_they_are_written(site, html):
    assert site.one(html)["description"] == "Mine."
    assert (site / "a.html").read_text() == html


def test_text_is_escaped_once(site):
    site.one(page(body='<p>Press "Fire" under Heat &amp; Time to start a kiln that is &lt; 40 degrees warm.'))
    assert site.tags("a.html", "description") == [
        'Press "Fire" under Heat & Time to start a kiln that is < 40 degrees warm.'
    ]


def test_server_side_includes(site):
    files = {
        "index.shtml": f'<html><head><title>Kilns</title><!--#include file="tags.inc" --></head><body><!--#include virtual="/menu.html" --><p>{KILN}',
        "tags.inc": meta("keywords", "pottery"),
        "menu.html": '<a href="b.shtml">Firing log</a>',
        "b.shtml": f'<!--#include file="top.inc" -->\n<h1>Log</h1><p>{KILN}',
        "top.inc": "<!DOCTYPE html><html><head><title>Studio</title></head><body>",
    }
    site.write(files).apply()
    assert list(site.index()) == ["b.shtml", "index.shtml"]
    assert (site.tags("index.shtml", "keywords"), site.index()["index.shtml"]["keywords"]) == ([], ["pottery"])
    assert [name for name in files if (site / name).read_text() != files[name]] == ["index.shtml"]


def test_a_file_without_markup_is_left_alone(site):
    files = {"google123.html": b"google-site-verification: google123.html", "empty.html": b""}
    assert "2 not a whole page" in site.write(files).apply()
    assert site.snapshot().items() > files.items()


def test_an_unclosed_title_is_named(site):
    before = site.write({"a.html": f"<title>Kilns<title><p>{KILN}"}).snapshot()
    assert "a.html: skipped: its <title> is never closed" in site.run("apply", "--no-index").err
    assert site.snapshot() == before


def test_a_file_name_in_a_legacy_encoding(site):
    name = os.fsdecode(b"caf\xe9.html")
    site.write({"index.html": page(body='<p>See the <a href="caf%E9.html">tea room</a>.'), name: "<img>"})
    assert all(site.run("audit", "--format", form).status == 0 for form in ("text", "json", "csv", "html"))
    site.apply("--search-box", "--tipue", "--open-graph")
    assert site.index()["caf%E9.html"]["title"] == "tea room"


def test_a_wrong_declaration_is_named(site):
    run = site.write({"a.html": page(body=f"<p>{TEXTS['windows-1252']}<p>{KILN}").encode("cp1252")}).run("apply")
    assert "a.html: some of its bytes are not UTF-8" in run.err
    assert site.tags("a.html", "description") == [KILN]


def test_a_replaced_tag_survives_a_change_of_encoding(site):
    html = f'<meta charset="CHARSET"><title>Kilns</title><meta name="description" content="Café"><p>{KILN}'
    site.one(saved(html, "windows-1252"), "--overwrite", "always")
    site.write({"a.html": (site / "a.html").read_text("cp1252").replace("windows-1252", "utf-8", 1)}).run("remove")
    assert site.tags("a.html", "description") == ["Café"]
