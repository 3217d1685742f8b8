"""Which words and phrases become keywords, in each language."""

import pytest

from multilingual import LANGUAGES
from sites import GLAZE, KILN, meta, page


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_function_word_starts_or_ends_a_keyword(site, lang):
    title, text, wanted, function_words = LANGUAGES[lang]
    record = site.one(page(title, f"<p>{text}", lang=lang))
    assert any(wanted in keyword for keyword in record["keywords"])
    assert text.startswith(record["description"])
    for keyword in record["keywords"]:
        assert keyword in f"{title} {text}"
        edges = keyword.lower().replace("’", " ").split()
        for word in function_words.split():
            assert word not in (edges[0], edges[-1])
            assert lang not in ("zh", "ja", "th", "ko") or not keyword.endswith(word)
            assert lang not in ("zh", "ja", "th") or not keyword.startswith(word)


def test_an_unknown_language_works(site):
    record = site.one(page("Odyn", "<p>Mae'r odyn yn oeri dros nos cyn i'r crochenydd agor drws yr odyn.", lang="cy"))
    assert record["keywords"][0].lower() == "odyn"


def test_an_undeclared_language_is_detected(site):
    title, text, _, function_words = LANGUAGES["de"]
    record = site.one(f"<title>{title}</title><p>{text}")
    assert record["lang"] == "de"
    assert not {keyword.lower().split()[at] for keyword in record["keywords"] for at in (0, -1)} & set(
        function_words.split()
    )


def test_spelling_is_the_pages(site):
    text = "C++ is called from C# on .NET with docker-compose and Node.js, over TCP/IP. See https://example.org/x or --help."
    words = set(" ".join(site.one(page("C++ and C# with docker-compose", f"<p>{text}"))["keywords"]).split())
    assert words >= {"C++", "C#", ".NET", "docker-compose", "Node.js", "TCP/IP"}
    assert not words & {"C", "NET", "docker", "https", "help", "example.org"}


def test_no_near_duplicates(site):
    text = (
        "A glaze recipe lists oxides. Glaze recipes vary. Each glaze-recipe has an Oxide. The recipe of glazes matters."
    )
    keywords = site.one(page("Glaze recipes", f"<p>{text}"))["keywords"]
    assert sum("glaze" in keyword.lower() and "recipe" in keyword for keyword in keywords) == 1
    assert sum(keyword.lower() in ("oxide", "oxides") for keyword in keywords) == 1


def test_folders_are_evidence_but_filing_is_not(site):
    site.write({"uploads/en/stoneware/scan0042.html": page()}).apply()
    [record] = site.index().values()
    assert "stoneware" in record["keywords"]
    assert not {"uploads", "en", "scan0042"} & set(record["keywords"])


def test_the_sites_vocabulary_is_learned(site):
    def write(taught):
        for n, topic in enumerate(["Kilns", "Glazes", "Wheels", "Slips", "Moulds", "Tools", "Handles", "Lids"]):
            body = f"<p>{topic} matter. {KILN} {GLAZE} Ask about spare aprons."
            site.write(
                {f"{n}.html": page(topic, body, meta("keywords", f"{topic}, spare aprons") if taught and n else "")}
            )
        site.apply("--max-keywords", "2")
        return site.index()["0.html"]["keywords"]

    assert "spare aprons" not in write(taught=False)
    assert "spare aprons" in write(taught=True)


def test_limits(site):
    names = [f"{'Long' * 6}{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    body = "".join(f"<h2>{name}</h2><p>The {name} is fired with the {name}." for name in names)
    assert len(site.one(page(body=body), "--max-keywords", "3")["keywords"]) == 3
    assert 200 < len(", ".join(site.one(page(body=body), "--max-keywords", "50")["keywords"])) <= 255
    site.apply("--max-keywords", "0")
    assert site.tags("a.html", "keywords") == []


def test_ignored_words(site, tmp_path):
    (tmp_path / "ignore.txt").write_text("# ours\r\nCELADON oxygen\r\n", encoding="utf-16")
    options = ["--ignore-words", "glazes,iron oxide", "--ignore-file", tmp_path / "ignore.txt"]
    keywords = ", ".join(site.one(page("Glaze", f"<p>{GLAZE}"), *options)["keywords"]).lower()
    assert "firing" in keywords
    assert not any(word in keywords for word in ("glaze", "iron oxide", "celadon", "oxygen"))


def test_every_distinct_word(site):
    html = page(
        "Kilns", "<p>The Kiln, the kiln and 3 big KILNS fire C++ pots. " + " ".join(f"word{n}" for n in range(90))
    )
    keywords = site.one(html, "--keyword-method", "all", "--ignore-words", "big")["keywords"]
    assert keywords == ["kilns", "kiln", "fire", "c++", "pots", *(f"word{n}" for n in range(90))]
    assert len(", ".join(site.one(html, "--keyword-method", "all", "--netinsert", "1")["keywords"])) <= 255


def test_explain(site):
    before = site.write({"kilns/a.html": page(), "draft.html": page(head=meta("robots", "noindex"))}).snapshot()
    out = site.run("explain", "kilns/a.html").out
    assert f"description: {KILN}\n  source: the page's sentences" in out
    assert "Kilns: in the title, in a folder's name, 1 time in the text\n" in out
    assert "left out: noindex" in site.run("explain", site / "draft.html").out
    assert site.run("explain", "kiln/a.html")[::2] == (
        2,
        f'metagen: "kiln/a.html" is not a page or PDF in {site.root}. The nearest is "kilns/a.html".\n',
    )
    assert site.snapshot() == before


def keywords_of(site, title, text, lang="en"):
    return [keyword.lower() for keyword in site.one(page(title, f"<p>{text}", lang=lang))["keywords"]]


def test_no_piece_of_a_name(site):
    text = "Event Hubs takes in readings. Send them to Event Hubs, and read them from Event Hubs in order."
    keywords = keywords_of(site, "Using Event Hubs", text)
    assert "event hubs" in keywords
    assert not {"hubs", "event"} & set(keywords)


def test_no_bare_verb_general_word_or_clause(site):
    text = "Saving seed is a good idea. The flowers pollinate themselves, and the idea of saving works. Saving helps."
    assert not {"saving", "idea", "good", "works", "flowers pollinate"} & set(
        keywords_of(site, "Saving bean seed", text)
    )


def test_no_word_is_in_four_entries(site):
    kinds = ["glaze recipe", "glaze test", "glaze bucket", "glaze fault", "glaze chemistry"]
    text = " ".join(f"Ask about the {kind}, and then about the {kind} again." for kind in kinds)
    assert sum("glaze" in keyword for keyword in keywords_of(site, "Glaze", text)) == 3


def test_a_name_with_a_slash_stays_whole(site):
    text = "The server speaks HTTP/1.1 to programs in C/C++. With HTTP/1.1, a client in C/C++ needs no library."
    assert {"http/1.1", "c/c++"} <= set(keywords_of(site, "HTTP/1.1 from C/C++", text))


def test_a_document_without_text_has_its_folders(site):
    site.write({"stoneware/glaze-tests/0042.html": "<title></title><img src=a.png>"}).apply()
    assert {"stoneware", "glaze tests"} <= set(site.index()["stoneware/glaze-tests/0042.html"]["keywords"])


def test_an_ignored_word_removes_a_tag(site):
    html = page(head='<meta property="article:tag" content="raku"><meta property="article:tag" content="misc">')
    assert site.one(html)["keywords"][:2] == ["raku", "misc"]
    assert "misc" not in site.one(html, "--ignore-words", "misc")["keywords"]
