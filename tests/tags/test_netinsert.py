"""NetInsert's tags."""

import pytest

from sites import KILN, meta, page

SETTINGS = """
[netinsert]
"news/2020/*.html" = "0.3"
"*" = "0.1"
"news/" = "0.2"
[extra_tags]
author = "The studio"
email = "kiln@example.org"
revisit = 90
"""


@pytest.fixture
def options(tmp_path):
    (tmp_path / "m.toml").write_text(SETTINGS)
    return "--config", tmp_path / "m.toml"


def test_the_most_specific_pattern_wins(site, options):
    paths = ["a.html", "news/a.html", "news/2020/a.html"]
    site.write(dict.fromkeys(paths, page())).apply(*options)
    assert [site.tags(path, "netinsert") for path in paths] == [["0.1"], ["0.2"], ["0.3"]]


def test_the_other_tags(site, options):
    record = site.one(page(head=meta("author", "Ada") + meta("hover", "Hot")), *options)
    assert [site.tags("a.html", name) for name in ("author", "email", "revisit")] == [
        ["Ada"],
        ["kiln@example.org"],
        ["31"],
    ]
    assert (record["author"], record["hover"]) == ("Ada", "Hot")
    assert "kiln@" not in str(record)


def test_generated_values_fit(site, options):
    record = site.one(
        f"<h1>{'Kiln ' * 30}</h1><p>{'The kiln is hot ' * 40}today.", *options, "--description-length", "900"
    )
    assert 50 < len(record["title"]) <= 64
    assert 200 < len(record["description"]) <= 255


def test_generated_values_hold_nothing_like_html(site, options):
    assert site.one(page(body="<p>Type fire &lt;kiln&gt; to start any of the kilns in the studio."), *options)[
        "description"
    ].startswith("Type fire ‹kiln›")


def test_an_authored_value_that_does_not_fit_is_kept_and_reported(site, options):
    run = site.write({"a.html": page(head=meta("news", "x" * 129))}).run("apply", *options)
    assert (run.status, site.tags("a.html", "news")) == (0, ["x" * 129])
    assert 'a.html: "news" has 129 characters, and NetInsert allows 128' in run.err


def test_the_title_tag_counts_only_without_a_title(site, options):
    assert site.one(page(head=meta("title", "Ovens")), *options)["title"] == "Kilns"
    assert site.one(meta("title", "Ovens") + "<h1>Kilns</h1>", *options)["title"] == "Ovens"


def test_an_expired_page_leaves_the_index(site, options, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1577880000")  # Noon on 2020-01-01.
    site.write({f"{day}.html": page(head=meta("expire", day)) for day in ("2019-12-31", "2020-01-01")})
    assert "1 expired" in site.apply(*options)
    assert list(site.index()) == ["2020-01-01.html"]


@pytest.mark.parametrize("late", ["", '<meta charset="utf-8">', meta("description", "")])
def test_our_tags_go_before_long_scripts(site, options, late):
    html = f"<html><head><script>{'x();' * 5000}</script>{late}<title>Kilns</title></head><p>{KILN}"
    site.one(html, *options)
    assert all(
        f'name="{name}"' in (site / "a.html").read_text()[:2000] for name in ("description", "keywords", "netinsert")
    )
    assert site.tags("a.html", "description") == [KILN]
    site.run("remove")
    assert (site / "a.html").read_text() == html
