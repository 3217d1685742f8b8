"""Nothing private leaks."""

import gzip

import pytest

from metagen_core import Config
from metagen_core.pipeline import analyse
from metagen_core.system.checksum import checksum
from pdfs import text_pdf
from sites import GLAZE, KILN, SECRET, WHEEL, links, meta, page

BODY = f'<p>{SECRET} See the <a href="/b.html">zanzibar ledger</a>.'


def secret(head="", title="Zanzibar"):
    return page(title, BODY, head)


@pytest.mark.parametrize(
    ("path", "files", "options", "reason"),
    [
        ("s.html", {"s.html": secret(meta("ROBOTS", "NOINDEX,follow"))}, [], "1 noindex"),
        ("s.html", {"s.html": secret(meta("robots", "none"))}, [], "1 noindex"),
        ("s.html", {"s.html": secret(meta("metagen", "false"))}, [], "1 opted out"),
        ("s.html", {"s.html": secret('<META HTTP-EQUIV=Refresh CONTENT="0;URL=b.html">')}, [], "1 redirect"),
        ("s.html", {"s.html": secret('<script>location.replace("b.html")</script>')}, [], "1 redirect"),
        ("s.html", {"s.html": secret() + '<div id="mkdocs-encrypted-content">x</div>'}, [], "1 encrypted"),
        ("404.html", {}, [], "1 error page"),
        ("fr/404/index.html", {}, [], "1 error page"),
        ("errors/500.htm", {"errors/500.htm": secret(title="Server error")}, [], "1 error page"),
        (".drafts/s.html", {}, [], "1 dot-folder"),
        ("Staff/s.html", {}, ["--exclude", "staff/"], "1 excluded"),
        ("x/y/s.html", {}, ["--exclude", "x\\y\\*.html"], "1 excluded"),
        ("x/s.html", {}, ["--exclude", "*.html", "--exclude", "!/b.html", "--exclude", "!index.html"], "1 excluded"),
        ("x/y/s.html", {"x/.htaccess": "AuthType Basic\r\nrequire valid-user\r\n"}, [], "1 restricted"),
        ("x/s.html", {"x/.htaccess": "Order deny,allow\nDeny from all\nAllow from 10."}, [], "1 restricted"),
        ("s.html", {".htaccess": '<Files "s.html">\nRequire all denied\n</Files>'}, [], "1 restricted"),
        (
            "x/s.html",
            {"x/Web.Config": '<authorization><deny users="?"/></authorization>'.encode("utf-16")},
            [],
            "1 restricted",
        ),
        ("x/s.html", {"web.config": '<location path="X"><deny users="*"/></location>'}, [], "1 restricted"),
        ("x/s.html", {"robots.txt": "\ufeffUser-Agent: *\r\nDisallow: /\r\ndisallow: /x/ # staff\r\n"}, [], "1 barred"),
        (
            "x/s.html",
            {"robots.txt": "User-agent: *\nDisallow: /d/x"},
            ["--site-url", "https://example.org/d"],
            "1 barred",
        ),
    ],
)
def test_private_pages_are_left_alone_and_lend_nothing(site, path, files, options, reason):
    public = {"index.html": page(body=f"<p>{KILN}" + links("b.html", path)), "b.html": "<p><img src=a.png>"}
    before = site.write(public | {path: secret()} | files).snapshot()
    assert reason in site.apply("--search-box", "--tipue", "--index-unlinked", *options)
    assert list(site.index()) == ["b.html", "index.html"]
    assert (site / path).read_bytes() == before[path]
    assert "zanzibar" not in site.ours()


@pytest.mark.parametrize(
    "files",
    [
        {"robots.txt": "User-agent: *\nDisallow: /\n"},
        {"robots.txt": "User-agent: BadBot\nDisallow: /x/\n"},
        {".htaccess": "Require valid-user"},
        {
            "x/.htaccess": "# Require valid-user\nRequire all granted\n<FilesMatch '\\.bak$'>\nDeny from all\n</FilesMatch>"
        },
        {"x/.htaccess": "Order allow,deny\nAllow from all"},
        {"x/500.html": page(head='<meta http-equiv="refresh" content="300">')},
        {name: page(body=links("x/500.html"), head=meta("robots", "noindex")) for name in ("index.html", "x/500.html")},
    ],
)
def test_what_bars_nothing(site, files):
    site.write({"index.html": page(body=links("x/500.html")), "x/500.html": page("Our 5th firing")} | files).apply()
    assert list(site.index()) == ["index.html", "x/500.html"]


def test_unlinked_documents_are_tagged_but_not_indexed(site):
    files = {
        "index.html": page(body=links("b.html", "draft.html")),
        "b.html": "<p><img src=a.png>",
        "orphan.html": secret(),
        "draft.html": page(body=links("plan.pdf"), head=meta("robots", "noindex")),
        "plan.pdf": text_pdf(["The zanzibar plan."]),
    }
    assert "not indexed: 2 unlinked" in site.write(files).apply()
    assert site.tags("orphan.html", "description") == [SECRET]
    assert "zanzibar" not in str(site.index()).lower()
    site.apply("--index-unlinked")
    assert site.index()["b.html"]["title"] == "zanzibar ledger"


@pytest.mark.parametrize("options", [[], ["--site-url", "https://new.example/"]])
@pytest.mark.parametrize("name", ["sitemap.xml", "sitemap.xml.gz"])
def test_a_sitemap_leads_to_pages(site, name, options):
    urls = b"<url><loc>https://example.org/d/</loc></url><url><loc>https://example.org/d/a%20b/</loc></url>"
    site.write({"index.html": page(), "a b/index.html": page(), name: gzip.compress(urls) if "gz" in name else urls})
    site.apply(*options)
    assert list(site.index()) == ["a%20b/index.html", "index.html"]


def test_a_home_page_that_redirects_still_leads_on(site):
    site.write({"index.html": '<meta http-equiv=refresh content="0; url=en/">', "en/index.html": page()}).apply()
    assert list(site.index()) == ["en/index.html"]


def test_a_list_does_not_pass_on_a_private_pages_name(site):
    home = page(body=f'<p>{KILN}<ul><li><a href="s.html">Zanzibar deal</a></ul>')
    site.write({"index.html": home, "s.html": secret(meta("robots", "noindex"))}).apply()
    assert "zanzibar" not in site.ours()


def test_teasers_belong_to_the_pages_they_quote(site):
    posts = {"a.html": page(), "b.html": page("Glaze", f"<p>{GLAZE}"), "s.html": secret(meta("robots", "noindex"))}
    texts = {"a": KILN, "b": GLAZE, "s": SECRET}
    teasers = "".join(f'<h2><a href="/{name}.html">Post {name}</a></h2><p>{text}' for name, text in texts.items())
    lists = {
        "index.html": page("Home", f"<p>{WHEEL}{links('posts/')}{teasers}"),
        "posts/index.html": page("Posts", teasers),
    }
    site.write(posts | lists).apply()
    assert {url: record["description"] for url, record in site.index().items()} == {
        "a.html": KILN,
        "b.html": GLAZE,
        "index.html": f"{WHEEL}",
    }
    assert "zanzibar" not in site.ours()


def test_a_page_that_turns_private_leaves_every_file_of_ours(site):
    site.write({"s.html": secret(), "b.html": page()}).apply("--search-box", "--tipue", "--sidecar")
    site.write({"s.html": secret(meta("robots", "noindex"))}).apply("--sidecar")
    assert "zanzibar" not in site.ours()


def test_a_generators_listing_is_tagged_but_not_indexed(site):
    listing = page("Glaze", '<h2><a href="/b.html">Celadon</a></h2><p>An excerpt.', meta("generator", "Hugo"))
    site.write({"tags/glaze/index.html": listing, "b.html": page("Celadon", f"<p>{GLAZE}")}).apply()
    assert list(site.index()) == ["b.html"]
    assert site.tags("tags/glaze/index.html", "description") == ["Glaze: Celadon."]


@pytest.mark.parametrize(
    "change",
    [
        {"x/.htaccess": "Require valid-user"},
        {"robots.txt": "User-agent: *\nDisallow: /x/"},
    ],
)
def test_our_values_come_off_a_document_that_turns_private(site, change):
    before = site.write({"c.html": page(), "x/s.html": secret(), "x/s.pdf": text_pdf([SECRET])}).snapshot()
    site.apply()
    tagged = site.snapshot()
    site.write(change).apply("--exclude", "x/")
    assert site.snapshot().items() > {(path, tagged[path]) for path in ("x/s.html", "x/s.pdf")}
    assert "2 changed" in site.apply("--exclude", "")
    assert site.snapshot().items() > {(path, before[path]) for path in ("x/s.html", "x/s.pdf")}


def test_a_password_that_an_earlier_version_copied_goes(site):
    tag = f'<meta name="description" content="zanzibar" data-metagen="{checksum("zanzibar")}">'
    code = '<html <?php echo $page->TAGattrs("zanzibar"); ?>><title>Kilns</title>'
    site.write({"a.html": code.replace("TAG", tag)}).apply()
    assert (site / "a.html").read_text() == code.replace("TAG", "")


def test_noindex_in_a_nested_include(site):
    files = {
        "inc/head.inc": '<!--#include file="robots.inc" -->',
        "inc/robots.inc": meta("robots", "noindex") + '<!--#include file="head.inc" -->',
    }
    site.write(files | {"s.shtml": secret('<!--#include virtual="/inc/head.inc" -->'), "b.html": page()}).apply()
    assert list(site.index()) == ["b.html"]


@pytest.mark.parametrize("home", ["index.php", "Default.aspx", "index.html"])
def test_a_home_page_that_is_a_script_leads_on_but_gives_no_text(site, home):
    script = f'<?php include "menu.inc"; $pw = "zanzibar"; ?><p>{SECRET} <a href="b.html">Zanzibar</a>'
    site.write(
        {home: script, "menu.inc": links("c.html"), "b.html": page(), "c.html": page(), "draft.html": page()}
    ).apply()
    assert list(site.index()) == ["b.html", "c.html"]
    assert "zanzibar" not in site.ours()


@pytest.mark.parametrize(
    ("home", "indexed"), [("<title>Home" + links("b.html"), ["b.html"]), (bytes(999), ["b.html", "c.html"])]
)
def test_an_unreadable_home_page_does_not_empty_the_index(site, home, indexed):
    assert site.write({"index.html": home, "b.html": page(), "c.html": page()}).run("apply").status == 0
    assert list(site.index()) == indexed


def test_the_site_keeps_no_word_or_link_of_a_private_page(site):
    site.write({"s.html": secret(meta("robots", "noindex")), "b.html": page()})
    surveyed, derived = analyse(site.root, Config())
    assert list(surveyed.targets) == ["b.html"]
    assert "zanzibar" not in repr([surveyed.table.forms, derived.table.forms, surveyed]).lower()


def test_an_unlinked_copy_lends_no_name(site):
    files = {
        "index.html": page("Home", links("a.html", "b.html", "a.pdf")),
        "a.html": page(),
        "b.html": page(body=f"<p>{KILN}<pre>b</pre>"),
        "a-zanzibar/a.html": page(),
        "a.pdf": text_pdf([""]),
        "a-quokka.pdf": text_pdf([""]),
    }
    site.write(files).apply()
    assert len(site.index()) == 4
    assert not any(word in str(site.index()).lower() for word in ("zanzibar", "quokka"))


def test_noindex_on_every_page_holds_where_there_is_no_home_page(site):
    site.write({name: secret(meta("robots", "noindex")) for name in ("a.html", "b.html")}).run("apply")
    assert "zanzibar" not in site.ours()


@pytest.mark.parametrize("attribute", ["title", "aria-label"])
def test_a_page_of_few_words_takes_no_keyword_from_a_private_links_attribute(site, attribute):
    home = page(body=f'<p>See <a href="s.html" {attribute}="Zanzibar">this</a>.')
    site.write({"index.html": home, "s.html": secret(meta("robots", "noindex"))}).apply()
    assert "zanzibar" not in site.ours()
