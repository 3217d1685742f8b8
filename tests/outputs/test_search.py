"""What the browser search finds, in Chromium."""

import json
import re
from pathlib import Path

import pytest

from metagen_core.outputs import search_box
from metagen_core.outputs.search_box.neighbours import hash_of_two
from metagen_core.outputs.search_box.terms import TermRole, fold, form_class, hashes_of, list_keys, terms_in
from multilingual import LANGUAGES
from pdfs import text_pdf
from processes import output_of
from repository import ROOT
from searching import FILES, FILLER, hits, urls
from sites import GLAZE, KILN, WHEEL, Folder, page


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site = Folder(tmp_path_factory.mktemp("search") / "sub path").write(FILES)
    site.apply("--search-box")
    return site


@pytest.fixture
def home(built, serve):
    return serve(built.root.parent, policy="default-src 'self'; require-trusted-types-for 'script'") + "sub%20path/"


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
    assert [hits(tab, "kiln", lang=lang)[0]["title"] for lang in ("en", "fr-CA")] == ["Kilns", "Kilns"]


def test_python_and_the_browser_agree_on_words(tab, serve):
    texts = [text for _, text, _, _ in LANGUAGES.values()]
    texts += [
        "C++ C# a+b c++x .NET mod_dav v1.20 İstanbul STRASSE Straße ΟΔΟΣ ﬁn Ｗｉｄｅ ｶﾀｶﾅ x² 𠮷野家 😀 é e\u0301 API를 مُحَمَّد "
        + "x" * 64,
        "os.path.getCwd(a_b__c, __init__) XMLParser APIs größeÄnderung a->>'b' || e.g. 1.5 " + "long_name." * 9 + "end",
    ]
    tab.goto(serve(Path(search_box.__file__).parent / "assets") + "box.css")
    script = """async texts => {
        const { termsIn, flattened, formBit, listKeys, hashOf, hashOfTwo } = await import('./terms.js');
        const about = ({ term, role }) => [term, role.replace('operator', 'name'), listKeys(term), hashOf(term), hashOfTwo(term, 'x'), formBit(term)];
        return texts.map(text => flattened(termsIn(text)).map(about));
    }"""

    def about(term, role):
        both = hash_of_two(hashes_of([term]), hashes_of(["x"]))
        return [
            term,
            TermRole(role).name.lower(),
            list(list_keys(term)),
            hashes_of([term])[0],
            both[0],
            1 << form_class(term),
        ]

    assert tab.evaluate(script, texts) == [[about(fold(term), role) for term, role in terms_in(text)] for text in texts]


MANUAL = {
    "strings.html": page(
        "String functions",
        f"<table><tr id=trim><td>trim(text)<td>Takes spaces off.<tr id=split><td>split_part(text, n)<td>Gives field n.</table>{FILLER}",
    ),
    "parts.html": page("Split a part", "<p>To split a part, score the part and split it. A part may split again."),
    "gauge.html": page("Classes", "<p>Make a HarbourTideGauge, then call os.path.join on pg_catalog.pg_class."),
    "boat.html": page("Schiffe", "<p>Das Donau&shy;dampf&shy;schiff legt um acht Uhr ab.", lang="de"),
    "sql.html": page(
        "Queries", "<pre>select a from b where c having d</pre><p>Use <code>-&gt;&gt;</code> or || on text."
    ),
    "said.html": page("Principles", "<p>The SAID principle says where a body adapts."),
    "quotes.html": page("Where he said it", "<p>He said that it was over, having said so where all could hear."),
    "error.html": page("Errors", "<p>It says: could not open the file, and stops.<p>窑炉的棚板需要涂上氧化铝。"),
    "almost.html": page(
        "Files", "<p>We could not. Open doors: not open the box, open the file. Could not open.<p>the file"
    ),
    "stats.html": page(
        "Statistics",
        f'<ul><li><a href="stats.html#activity">pg_stat_activity</a></ul>{FILLER}<h2 id=activity>pg_stat_activity</h2><p>A row a process.'
        f"<dl><dt id=wait>wait_event<dd>What a numbat waits for.</dl>{FILLER}<div id=wrapper><p>A numbat again.</div>"
        "<p>Then <a name=late></a>more.<p>The last numbat but one, and a wombat.<h2 id=end>End</h2><p>The last numbat.",
    ),
}


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    site = Folder(tmp_path_factory.mktemp("manual")).write(MANUAL | {"box.htm": FILES["box.htm"]})
    site.apply("--search-box")
    return site


def test_names_phrases_and_function_words(tab, manual, serve):
    tab.goto(serve(manual.root) + "box.htm")
    only = {
        "split_part": ["strings.html#split"],
        "split_prat": ["strings.html#split"],
        "tide": ["gauge.html"],
        "TideGauge": ["gauge.html"],
        "path.join": ["gauge.html"],
        "pg_class": ["gauge.html"],
        "dampf": ["boat.html"],
        "Donaudampfschiff": ["boat.html"],
        "->>": ["sql.html"],
        "||": ["sql.html"],
        '"could not open the file"': ["error.html"],
        "“Could not open the file” stops": ["error.html"],
        '"涂上氧化铝"': ["error.html"],
        '"氧化铝涂上"': [],
        '"open the file the box"': [],
        '"the box open the door"': [],
        '"celdaon"': [],
        '"that it was"': ["quotes.html"],
        '"hear"': ["quotes.html"],
    }
    assert {query: urls(tab, query) for query in only} == only
    firsts = {
        "HAVING": "sql.html",
        "having": "sql.html",
        "SAID": "said.html",
        "not open the file and stops": "error.html",
    }
    assert {query: urls(tab, query)[0] for query in firsts} == firsts
    assert "sql.html" in urls(tab, "WHERE")
    [hit] = hits(tab, '"open the file and"')
    assert [hit["excerpt"][start:end] for start, end in hit["marks"]["excerpt"]] == ["open the file, and"]


def test_words_that_stand_together_rank_higher(site, serve, tab):
    texts = {"a.html": "The cone is red and the witness is blue.", "b.html": "The witness cone is red and the blue is."}
    site.write({path: page("Notes", f"<pre>{text}</pre>") for path, text in texts.items()}).apply("--search-box")
    tab.goto(serve(site.root) + "a.html")
    assert urls(tab, "witness cone") == ["b.html", "a.html"]


def test_a_hit_opens_at_the_nearest_anchor(tab, manual, serve):
    tab.goto(serve(manual.root) + "box.htm")
    anchors = {"pg_stat_activity": "activity", "wait_event": "wait", "again numbat": "wrapper", "wombat": "late"}
    assert {query: urls(tab, query)[0] for query in anchors} == {q: f"stats.html#{a}" for q, a in anchors.items()}
    [hit] = hits(tab, "numbat")
    assert sorted(section["heading"] for section in hit["sections"]) == ["End", "pg_stat_activity"]
    assert all("numbat" in section["excerpt"] for section in hit["sections"])


def test_one_hit_for_copies(site, serve, tab):
    alias, canonical = "<p>mod_alias maps a URL to a folder on the disk.", '<link rel=canonical href="{}">'.format
    alternate = '<link rel=alternate hreflang={} href="{}">'.format
    files = {
        **{f"{code}/alias.html": page("mod_alias", f"{alias} ({code})", lang=code) for code in ("de", "ja", "nb", "pt-BR", "pt-PT")},
        "en/alias.html": page("mod_alias", alias),
        "da/alias.html": page("mod_alias", alias),
        **{f"{code}/ssl.html": page("mod_ssl", "<p>Not translated yet.") for code in ("de", "en")},
        "en/rewrite.html": page("mod_rewrite", f"<p>{WHEEL}"),
        **{f"ja/{n}.html": page(f"設定{n}", "<p>詳しくは mod_rewrite を参照。", lang="ja") for n in range(12)},
        "go/index.html": page("Go", "<p>The quoll client for one language."),
        "js/index.html": page("JavaScript", "<p>The quoll client for another."),
        "v1/glaze.html": page("Glaze", f"<p>{GLAZE} Old tenmoku too.", canonical("https://example.org/v2/glaze.html")),
        "v2/glaze.html": page("Glaze", f"<p>{GLAZE}"),
        "kilns.html": page("Kilns", f"<p>{KILN}", alternate("fr", "fours.html") + alternate("de", "de/alias.html")),
        "fours.html": page("Fours", "<p>Le kiln est un four.", alternate("en", "kilns.html"), lang="fr"),
        "print.html": page("All", f"<p>{KILN}<p>{GLAZE}<p>{WHEEL}"),
        "how-to-print.html": page("Printing", "<p>Elbows off the printer, please, while it is at work."),
        **{f"wrong{n}.html": page(f"Bilby {n}", f"<p>Bilby number {n}.", canonical("kilns.html")) for n in range(5)},
    }  # fmt: skip
    site.write(files).apply("--search-box")
    tab.goto(serve(site.root) + "kilns.html")
    tab.evaluate("document.documentElement.lang = 'en'")
    wanted = {"it": "en", "ja": "ja", "nn": "nb", "no": "nb", "pt-PT": "pt-PT", "de-AT": "de"}
    assert {lang: urls(tab, "mod_alias", lang=lang) for lang in wanted} == {
        a: [f"{b}/alias.html"] for a, b in wanted.items()
    }
    assert [urls(tab, "mod_ssl", lang=lang) for lang in ("en", "it", "de")] == [
        ["en/ssl.html"],
        ["en/ssl.html"],
        ["de/ssl.html"],
    ]
    assert urls(tab, "mod_rewrite", lang="ja")[0] == "en/rewrite.html"
    assert (urls(tab, "celadon"), urls(tab, "tenmoku")) == (["v2/glaze.html"], ["v1/glaze.html"])
    assert (urls(tab, "kiln"), urls(tab, "kiln", lang="fr")) == (["kilns.html"], ["fours.html"])
    assert [len(urls(tab, query)) for query in ("quoll", "elbows", "bilby")] == [2, 2, 5]


def test_one_hit_for_identical_files(site, serve, tab):
    minutes, other = text_pdf([KILN]), text_pdf([KILN, GLAZE])
    files = {"minutes.pdf": minutes, "archive/minutes (1).pdf": minutes, "other.pdf": other}
    home = "<a href=minutes.pdf>Spring meeting</a><p><a href='archive/minutes (1).pdf'>Old papers</a><p><a href=other.pdf>More</a>"
    site.write(files | {"index.html": page("Home", home)})
    for _ in range(2):  # The first run gives each file its own tags.
        site.apply("--search-box")
        tab.goto(serve(site.root))
        assert sorted(url.partition("#")[0] for url in urls(tab, "kiln")) == ["minutes.pdf", "other.pdf"]
        assert urls(tab, "kiln", section="archive")[0].startswith("archive/minutes")


def test_filters_and_totals(site, serve, tab):
    files = {f"guides/{n}.html": page(f"Guide {n}", f"<p>{KILN} Guide {n}.") for n in range(12)}
    files["news/a.html"] = page("News", "<p>A new kiln came.", '<meta property="article:tag" content="raku">')
    files["news/a.pdf"] = text_pdf([KILN])
    site.write(files).apply("--search-box")
    tab.goto(serve(site.root) + "news/a.html")
    tab.evaluate("history.replaceState(null, '', '/')")
    assert urls(tab, "kiln", section="News", type="html") == urls(tab, "kiln", tag=["raku", "x"]) == ["news/a.html"]
    assert (urls(tab, "kiln", type="pdf"), urls(tab, "kiln", section="__proto__")) == (["news/a.pdf"], [])
    ask = "async query => (await import('./metagen/search.js')).results(query, { limit: 3, choices: true })"
    found = tab.evaluate(ask, "New kinl ")
    assert (len(found["hits"]), found["total"], found["corrected"]) == (3, 14, "New kiln")
    choices = [found["choices"][name] for name in ("section", "tag", "type")]
    assert choices == [["guides", "news"], ["raku"], ["html", "pdf"]]
    assert tab.evaluate(ask, '"must then cool"')["total"] == 13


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
    examples = re.findall(r"```js\n(.*?)```", (ROOT / "docs/search.md").read_text("utf-8"), re.DOTALL)
    [example] = [code for code in examples if f'from "{library}"' in code]
    script = example.replace('"/search-index.json"', json.dumps(serve(built.root) + "search-index.json"))
    script = script.replace("tomato", "celadon") + "console.log(urls[0]);"
    assert output_of("node", "--input-type=module", "-e", script, cwd=ROOT / "tests/js") == b"glaze.html\n"
