"""Nothing public is dropped in silence."""

import os

import pytest

from sites import GLAZE, KILN, SECRET, WHEEL, links, meta, page, python

POSTS = {"a": KILN, "b": GLAZE, "c": WHEEL, "d": "The studio is closed on Monday."}


def teasers(names):
    return "".join(f'<h3><a href="/{name}.html">Post {name}</a></h3><p>1 May</p><p>{POSTS[name]}</p>' for name in names)


def test_a_post_beside_teasers_is_no_listing(site):
    def post(name):
        return page(f"Post {name}", f"<p>2 May</p><p>{POSTS[name]}</p><h2>Latest news</h2>{teasers(POSTS)}")

    site.write({f"{name}.html": post(name) for name in POSTS}).apply()
    for name, text in POSTS.items():
        assert [own for own in POSTS.values() if own in site.index()[f"{name}.html"]["text"]] == [text]


def test_a_chapter_with_prose_above_its_cards_is_no_listing(site):
    chapter = page(
        "Firing", f"<p>Part two.</p><p>This chapter takes a pot from dry clay to finished ware.</p>{teasers('ab')}"
    )
    site.write(
        {
            "part.html": chapter,
            "list.html": page("All", teasers("ab")),
            "a.html": page(),
            "b.html": page("Glaze", f"<p>{GLAZE}"),
        }
    )
    assert "list.html: left out: listing" in site.apply("-v")
    assert list(site.index()) == ["a.html", "b.html", "part.html"]
    site.apply("--include", "list.html")
    assert "list.html" in site.index()


def test_a_guide_whose_headings_link_into_an_excluded_folder(site):
    steps = f'<h2><a href="x/1.html">Load</a></h2><p>{KILN}<h2><a href="x/2.html">Glaze</a></h2><p>{GLAZE}<p>{SECRET}'
    files = {
        "guide.html": page("Guide", steps),
        "x/1.html": page("One", "<p>Code"),
        "x/2.html": page("Two", f"<p>{SECRET}"),
    }
    site.write(files).apply("--exclude", "x/")
    assert site.index()["guide.html"]["text"] == f"Guide\n{KILN}\n{GLAZE}"


def test_verbose_names_each_document_with_its_reason(site):
    files = {
        "index.html": page(body=links("x/a.html", "b.html", "piece.html")),
        "x/a.html": page(),
        "x/.htaccess": "\nRequire valid-user",
        "b.html": page(head=meta("robots", "noindex")),
        "c.html": page(),
        "piece.html": f"<p>{GLAZE}",
        ".old/a.html": page(),
    }
    assert "b.html" not in site.write(files).apply()
    assert site.apply("-v").splitlines()[:5] == [
        ".old/: left out: dot-folder",
        "b.html: left out: noindex",
        "c.html: left out: unlinked",
        "x/a.html: left out: restricted (x/.htaccess, line 2)",
        "piece.html: not changed: no head",
    ]
    site.apply("--include", "*.html")
    assert list(site.index()) == ["c.html", "index.html", "piece.html"]


AS_A_USER = ["setpriv", "--bounding-set", "-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
"""Root reads anything, unless it gives that power up."""


@pytest.mark.needs(*AS_A_USER[:1])
@pytest.mark.parametrize("mode", [0o000, 0o444])
@pytest.mark.parametrize("copy", [False, True])
def test_an_unreadable_folder_stops_nothing(site, tmp_path, mode, copy):
    site.write({"a.html": page(), "shut/b.html": page(), "metagen/c.html": page()})
    for folder in "shut", "metagen":
        (site / folder).chmod(mode)
    options = ["--out", tmp_path / "out"] if copy else []
    said = python("-m", "metagen_core", "apply", site.root, *options, wrapper=AS_A_USER)
    for folder in "shut", "metagen":
        (site / folder).chmod(0o755)
    assert "shut/: " in said
    assert "1 document: 1 changed" in said
