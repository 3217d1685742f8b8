"""The author wins; ours stay fresh."""

import pytest

from metagen_core import Config
from metagen_core.hosts import Host, PageFacts
from metagen_core.pipeline import analyse
from sites import GLAZE, KILN, WHEEL, links, meta, page


@pytest.mark.parametrize(
    "placeholder", ["", "  ", "None", "(unspecified)", "{{ page.description }}", "Your description here"]
)
def test_a_placeholder_is_replaced_not_doubled(site, placeholder):
    site.one(page(head=meta("description", placeholder)))
    assert site.tags("a.html", "description") == [KILN]


@pytest.mark.parametrize(
    "title", ["", "<title></title>", "<title>Untitled Document</title>", "<TITLE>New Page 1</TITLE>"]
)
def test_a_missing_title_is_filled(site, title):
    site.one(f"<html><head>{title}</head><body><h1>Kilns &amp; ovens</h1><p>{KILN}")
    assert [title.text for title in site.soup("a.html")("title")] == ["Kilns & ovens"]


def test_a_page_about_none_keeps_its_title(site):
    site.one(page("None"))
    assert not site.soup("a.html").title.attrs


def test_a_long_authored_value_is_kept_whole(site):
    long = "Word " * 200 + "end."
    assert site.one(page(head=meta("description", long)))["description"] == long


def test_generated_values_follow_the_page(site):
    site.one(page())
    site.one((site / "a.html").read_text().replace(f"<p>{KILN}", f"<p>{GLAZE}"))
    assert site.tags("a.html", "description") == [GLAZE]
    assert "temperature" not in (site / "a.html").read_text()


def test_an_edited_value_becomes_the_authors(site):
    site.one(page())
    edited = (site / "a.html").read_text().replace(f'content="{KILN}"', 'content="My own words."')
    assert site.one(edited)["description"] == "My own words."
    site.run("remove")
    assert (site / "a.html").read_text() == page().replace("<title>", meta("description", "My own words.") + "<title>")


def test_a_formatter_does_not_make_our_tags_authored(site):
    site.one(page(body="<p>The café kiln reaches its top temperature after nine hours of firing."))
    site.one(site.soup("a.html").prettify().replace("nine hours of firing.\n", "ten hours of firing.\n"))
    assert "ten hours" in site.tags("a.html", "description")[0]


@pytest.mark.parametrize(("generator", "expected"), [(meta("generator", "Hugo"), GLAZE), ("", "A studio.")])
def test_the_home_pages_description_is_a_fallback_on_generated_pages(site, generator, expected):
    head = generator + meta("description", "A studio.") + '<meta property="og:description" content="A studio.">'
    site.write(
        {"index.html": page(body=links("b.html"), head=head), "b.html": page("Glaze", f"<p>{GLAZE}", head)}
    ).apply()
    assert site.tags("index.html", "description") == ["A studio."]
    assert site.tags("b.html", "description") == site.tags("b.html", "og:description") == [expected]


@pytest.mark.parametrize(("content", "expected"), [("Mine.", "Mine."), ("None", KILN)])
def test_a_tag_of_two_names(site, content, expected):
    html = page(head=f'<meta name="twitter:description" property="og:description" content="{content}">')
    site.one(html, "--open-graph")
    for attribute in {"name": "twitter:description"}, {"property": "og:description"}:
        assert [tag["content"] for tag in site.soup("a.html")("meta", attribute)] == [expected]
    site.run("remove")
    assert (site / "a.html").read_text() == html


def test_overwrite(site):
    shared = meta("description", "A studio.") + meta("keywords", "studio, art")
    site.write(
        {f"{n}.html": page(n, f"<p>{text}", shared) for n, text in zip("abc", (KILN, GLAZE, WHEEL), strict=True)}
    )
    before = site.write({"own.html": page("Own", "<p>Slip is clay in water.", meta("description", "Mine."))}).snapshot()

    def descriptions(*options):
        site.apply(*options)
        return [record["description"] for record in site.index().values()]

    assert '3 documents share the description "A studio.". --overwrite repeated' in site.apply()
    assert descriptions("--overwrite", "repeated") == [KILN, GLAZE, WHEEL, "Mine."]
    assert "studio" not in site.tags("a.html", "keywords")[0]
    assert descriptions("--overwrite", "always")[3] == "Slip is clay in water."
    assert descriptions() == ["A studio."] * 3 + ["Mine."]
    descriptions("--overwrite", "always")
    site.run("remove")
    assert site.snapshot() == before


def test_extend_keywords(site):
    keywords = site.one(page(head=meta("keywords", "Raku,  kilns")), "--extend-keywords")["keywords"]
    assert site.tags("a.html", "keywords")[0].startswith("Raku,  kilns, ")
    assert len(keywords) > 2
    assert "kiln" not in keywords


def test_tags_lead_the_keywords(site):
    keywords = site.one(page(head=meta("tags", "raku") + meta("tags", "craft") + meta("keywords", "raku,craft")))[
        "keywords"
    ]
    assert keywords[:3] == ["raku", "craft", "Kilns"]


def test_a_social_description_is_the_authors_words(site):
    assert site.one(page(head='<meta property="og:description" content="Hot ovens.">'))["description"] == "Hot ovens."


def test_keywords_that_repeat_the_tags_and_category_are_a_themes(site):
    site.write({"a.html": page(head=meta("keywords", "heat, raku, Guides, "))})
    host = Host({"a.html": PageFacts(url="a.html", tags=("raku", "heat"), section="Guides")})
    _, derived = analyse(site.root, Config(), host)
    assert derived.metadata["a.html"].keywords.text.startswith("raku, heat, Kilns")
