"""The browser search, in Chromium."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from metagen_core.outputs.search_box.terms import list_keys, shard_of, terms_of
from pdfs import REPORT, text_pdf
from sites import GLAZE, KILN, WHEEL, Folder, page

ATTACK = "&lt;img src=x onerror=alert(1)&gt;"
FILLER = "".join(f"<p>Entry {n} of the log says that nothing at all happened on that day." for n in range(500))
FILES = {
    "kilns.html": page(
        "Kilns", f"<p>{KILN}<h2 id=cones>Pyrometric cones</h2><p>A witness cone bends when the work is done."
    ),
    "glaze.html": page("Glaze", f"<p>{GLAZE} Keep it away from the kiln door."),
    "wheel.html": page("Throwing", f"<p>{WHEEL} Visit the café. Ask the constructor."),
    "cpp.html": page("Controller in C++", "<p>The controller is written in C++ and configures the relays."),
    "c.html": page("Logger in C", "<p>The logger is written in C and stores readings."),
    "log.html": page("Log", f"{FILLER}<h2 id=late>December</h2><p>An armadillo slept on the roof."),
    "zh.html": page("窑炉保养", "<p>窑炉的棚板需要涂上氧化铝。", lang="zh"),
    "ja.html": page("電気窯", "<p>棚板にはアルミナを塗ります。", lang="ja"),
    "ko.html": page("관리", "<p>가마의 선반은 알루미나로 칠한다.", lang="ko"),
    "fr.html": page("Fours", "<p>Un kiln est un four, et les émaux y fondent.", lang="fr"),
    "x.html": page(f"Attack {ATTACK}", f"<p>The attack {ATTACK} is only text."),
    "a.pdf": text_pdf(REPORT, ["The lighthouse lamp was replaced."], heading="Wall survey"),
    "box.htm": '<html lang=en><meta name=metagen content=false><meta name=viewport content="width=device-width">'
    '<script type="module" src="metagen/search.js"></script><metagen-search></metagen-search><a href=c.html>After</a>',
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site = Folder(tmp_path_factory.mktemp("search") / "sub path").write(FILES)
    site.apply("--search-box")
    return site


@pytest.fixture
def home(built, serve):
    return serve(built.root.parent, policy="default-src 'self'; require-trusted-types-for 'script'") + "sub%20path/"


def hits(tab, query, **options):
    return tab.evaluate("async ([q, o]) => (await import('./metagen/search.js')).search(q, o)", [query, options])


def test_ranking(tab, home):
    tab.goto(home + "box.htm")
    firsts = {
        "kilns": "kilns.html",
        "CELADON": "glaze.html",
        "cafe": "wheel.html",
        "configuring ": "cpp.html",
        "celad": "glaze.html",
        "celdaon": "glaze.html",
        "eceladon": "glaze.html",
        "xeladon glaze": "glaze.html",
        "C++": "cpp.html",
        "C": "c.html",
        "constructor": "wheel.html",
        "how much water should a beginner use": "wheel.html",
        "氧化铝": "zh.html",
        "铝": "zh.html",
        "アルミナ": "ja.html",
        "선반": "ko.html",
        "emaux": "fr.html",
        "witness cone": "kilns.html#cones",
        "armadillo": "log.html#late",
        "lighthouse": "a.pdf#page=2",
    }
    found = {query: hits(tab, query)[:1] for query in firsts}
    assert {query: hit and hit[0]["url"].removeprefix(home) for query, hit in found.items()} == firsts
    assert found["armadillo"][0]["excerpt"] == "An armadillo slept on the roof."
    assert found["lighthouse"][0]["type"] == "pdf"
    assert hits(tab, "zzzzzz") == hits(tab, " ") == hits(tab, "__proto__") == []
    assert len(hits(tab, "kiln", limit=2)) == 2
    assert [hits(tab, "kiln", lang=lang)[0]["title"] for lang in ("en", "fr-CA")] == ["Kilns", "Fours"]


def test_python_and_the_browser_agree_on_words(tab, home):
    from test_keywords import LANGUAGES

    texts = [text for _, text, _, _ in LANGUAGES.values()]
    texts += [
        "C++ C# a+b c++x .NET mod_dav v1.20 İstanbul STRASSE Straße ΟΔΟΣ ﬁn Ｗｉｄｅ ｶﾀｶﾅ x² 𠮷野家 😀 é e\u0301 API를 مُحَمَّد "
        + "x" * 41
    ]
    tab.goto(home + "box.htm")
    script = """async texts => {
        const { termsOf, listKeys, shardOf } = await import('./metagen/terms.js');
        return texts.map(text => termsOf(text).map(term => [term, listKeys(term), shardOf(term, 977)]));
    }"""
    assert tab.evaluate(script, texts) == [
        [[t, list(list_keys(t)), shard_of(t, 977)] for t in terms_of(text)] for text in texts
    ]


def test_the_box_by_keyboard(tab, home):
    complaints = []
    tab.on("console", lambda message: "Content Security" in message.text and complaints.append(message.text))
    tab.goto(home + "box.htm")
    tab.keyboard.press("Tab")
    tab.keyboard.type("witness")
    box, option = tab.get_by_role("combobox", name="Search this site"), tab.get_by_role("option")
    expect(option.locator("mark")).to_have_text("witness")
    expect(box).to_have_attribute("aria-expanded", "true")
    tab.keyboard.press("Escape")
    expect(option).to_be_hidden()
    tab.keyboard.press("ArrowDown")
    expect(box).to_have_attribute("aria-activedescendant", option.get_attribute("id"))
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(home + "kilns.html#cones")
    assert not complaints


def test_the_search_page(tab, home):
    tab.set_viewport_size({"width": 340, "height": 600})
    tab.goto(home + "metagen/?q=attack")
    expect(tab.get_by_role("option")).to_contain_text("Attack <img src=x onerror=alert(1)>")
    assert tab.locator("img").count() == 0
    assert tab.evaluate("document.documentElement.scrollWidth") == 340
    tab.get_by_role("combobox").fill("<b>zzzz")
    expect(tab.get_by_role("status")).to_have_text("Nothing found for “<b>zzzz”.")
    expect(tab).to_have_url(re.compile("q=%3Cb%3Ezzzz"))
    light = tab.get_by_role("combobox").evaluate("input => getComputedStyle(input).backgroundColor")
    tab.emulate_media(color_scheme="dark")
    expect(tab.get_by_role("combobox")).not_to_have_css("background-color", light)


def test_a_failed_download_can_be_tried_again(tab, home):
    tab.route("**/s*.json", lambda route: route.abort())
    tab.goto(home + "metagen/?q=celadon")
    expect(tab.get_by_role("status")).to_contain_text("could not be loaded")
    tab.unroute("**/s*.json")
    tab.get_by_role("combobox").press("Enter")
    expect(tab.get_by_role("option")).to_contain_text("Glaze")


def test_a_visitor_never_mixes_two_builds(site, serve, tab):
    site.write({"b.html": FILES["glaze.html"], "c.html": FILES["log.html"]}).apply("--search-box")
    tab.goto(serve(site.root) + "b.html")
    assert hits(tab, "celadon")[0]["title"] == "Glaze"
    site.write({"a.html": FILES["wheel.html"], "metagen/mine.txt": "mine"}).apply("--search-box")
    assert hits(tab, "armadillo")[0]["title"] == "Log"
    assert hits(tab, "elbows")[0]["title"] == "Throwing"
    assert sum(entry.is_dir() for entry in (site / "metagen").iterdir()) == 1
    site.run("remove")
    assert list(site.snapshot()) == ["a.html", "b.html", "c.html", "metagen/mine.txt"]


@pytest.mark.parametrize(
    "library", [pytest.param(name, marks=pytest.mark.needs("node", name)) for name in ("lunr", "minisearch")]
)
def test_the_docs_show_how_to_load_the_index_into(library, built, serve):
    tests = Path(__file__).parent
    examples = re.findall(r"```js\n(.*?)```", (tests.parent / "docs/search.md").read_text("utf-8"), re.DOTALL)
    [example] = [code for code in examples if f'from "{library}"' in code]
    script = example.replace('"/search-index.json"', json.dumps(serve(built.root) + "search-index.json"))
    script = script.replace("tomato", "celadon") + "console.log(urls[0]);"
    assert subprocess.check_output(["node", "--input-type=module", "-e", script], cwd=tests / "js") == b"glaze.html\n"
