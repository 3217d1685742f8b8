"""Tags go only where they are safe, and code is never text."""

from xml.dom import minidom

import pytest

from processes import output_of
from sites import GLAZE, KILN, NODE_MODULES, SECRET, links, meta, page

FRENCH = "Le café ouvre à l’aube et sert des crêpes jusqu’à la tombée de la nuit, été comme hiver."


@pytest.mark.parametrize(
    "code",
    [
        '<?php $db->login("admin", "zanzibar"); ?>',
        '<?PHP\n$db->login("admin", "zanzibar");',
        '<?= $user->name("zanzibar") ?>',
        '<? if ($a > 1) echo "zanzibar"; ?>',
        '<?echo $a->b("zanzibar")?>',
        '<script>const key = "<?php echo $zanzibar ?>"</script>',
        '<!-- <% conn.Open "zanzibar" %> -->',
        '<%@ page import="zanzibar" %>',
        '<a href="<%= zanzibar %>">More</a>',
        '<script language="VBScript" runat="server">zanzibar</script>',
        '<c:if test="${member}">zanzibar</c:if>',
        '<!--#if expr="$REMOTE_USER" -->zanzibar<!--#endif -->',
    ],
)
def test_a_page_with_server_code_is_left_alone(site, code):
    before = site.write({"a.html": page(body=f"<p>{KILN}</p>{code}")}).snapshot()
    assert "left out: 1 server code" in site.apply("--include", "*")
    assert (site.index(), (site / "a.html").read_bytes()) == ({}, before["a.html"])


@pytest.mark.parametrize(
    "markup",
    [
        '<?xml:namespace prefix = o ns = "urn:schemas-microsoft-com:office:office" />',
        '<script type="text/template"><li><%= name %></li></script>',
        '<!--#include virtual="/foot.html" --><!--#echo var="LAST_MODIFIED" -->',
        "<pre>&lt;?php echo 1; ?&gt;</pre><p>Humidity stays <% five.",
        "<?dbhtml stop-chunking?><pre>{% for pot in kiln %}{{ pot }}{% endfor %}</pre>",
    ],
)
def test_what_is_no_server_code(site, markup):
    site.one(page(body=f"<p>{KILN}</p>{markup}"))
    assert site.tags("a.html", "description")[0].startswith(KILN)


@pytest.mark.parametrize(
    "content",
    [
        "---\nlayout: default\n---\n" + page(),
        f'\ufeff+++\r\ntitle = "Kilns"\r\n+++\r\n<p>{KILN}',
        '{% extends "base.html" %}{% block content %}<h1>Kilns</h1>{% endblock %}',
        '<!DOCTYPE html><html><head>{{ partial "head" . }}</head><body><p>Kilns',
        page("{{ page.title }}", "{% block content %}{% endblock %}"),
        "<ul><li>{{ name }}</li></ul>",
        '{"rows": ["<p>Kilns</p>"]}',
        '<html><head><meta charset="utf-8"></head><body>Verification: 6f1a2b3c4d5e6f70</body></html>',
    ],
)
def test_sources_data_and_proofs_are_no_pages(site, content):
    assert "1 not a whole page" in site.write({"a.html": content}).apply()
    assert (site.index(), (site / "a.html").read_bytes()) == ({}, content.encode())


@pytest.mark.parametrize(
    "content",
    [
        f'<div class="modal"><h1>Kilns</h1><p>{KILN}</p></div>',
        f"<p>{KILN}</p><svg><title>Icon</title></svg>",
        f"<script>go()</script><li>{KILN}",
        f'<!--#include file="top.inc" -->\n<title>Kilns</title></head><p>{KILN}',
    ],
)
def test_no_head_is_invented(site, content):
    site.write({"top.inc": "<!DOCTYPE html><html><head>"})
    assert KILN in site.one(content)["text"]
    assert (site / "a.html").read_text() == content


def test_tags_stay_out_of_a_dtd(site):
    dtd = '<!DOCTYPE html [\n<!ENTITY studio "Mudlark">\n<!ATTLIST p kind CDATA #IMPLIED>\n]>'
    html = f'{dtd}\n<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Kilns</title></head><body><p>{KILN}</p></body></html>'
    site.write({"a.xhtml": html}).apply()
    assert minidom.parse(str(site / "a.xhtml")).getElementsByTagName("meta")[0].parentNode.tagName == "head"
    assert site.index()["a.xhtml"]["text"] == KILN


@pytest.mark.parametrize(
    "cut",
    ['<head><meta charset="utf-8', "<head", '<head><meta name="description" content="', "<head <title>Kilns</title>"],
)
def test_tags_stay_out_of_a_truncated_tag(site, cut):
    original = f"<!DOCTYPE html><html>{cut}"
    site.one(original)
    assert cut.removeprefix("<head>") in (site / "a.html").read_text()
    assert site.soup("a.html").select("[data-metagen]")
    assert "0 changed" in site.apply()
    site.run("remove")
    assert (site / "a.html").read_text() == original


def test_a_filled_tag_keeps_its_other_attributes(site):
    html = f"<title id=t lang='fr'></title><meta ID=d itemprop=description name=description data-é='>' content=''><h1>Kilns</h1><p>{KILN}"
    site.one(html)
    soup = site.soup("a.html")
    assert (soup.select_one("#t[lang=fr]").text, soup.select_one("#d[itemprop]")["content"]) == ("Kilns", KILN)
    site.run("remove")
    assert (site / "a.html").read_text() == html


@pytest.mark.parametrize(
    "attributes",
    [
        ':content="summary"',
        'content="" ng-attr-content="{{ a }}"',
        'data-bind="attr: {content: a}"',
        'content="{{ summary }}"',
    ],
)
def test_a_tag_that_a_script_binds_is_left(site, attributes):
    tag = f'<meta name="description" {attributes}>'
    assert site.one(page(head=tag).replace("<html", "<html ng-app"))["description"] == KILN
    assert (site / "a.html").read_text().count('name="description"') == (site / "a.html").read_text().count(tag) == 1


PADDING = f"<!-- {'x' * 800} -->"
DECLARATION = '<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-15">'


@pytest.mark.parametrize(
    "opening",
    [
        f"<html><head>{PADDING}<bgsound src=a.mid>{DECLARATION}</head><body>",
        f"<html><head><title>Café</title></head><body>{PADDING}<p>Menu</p>{DECLARATION}",
        f'<html><head><title></title>\n<meta name=description content="">\n<meta name=keywords>{PADDING}{DECLARATION}</head><body>',
    ],
)
def test_the_charset_declaration_stays_early(site, serve, tab, opening):
    original = f"{opening}<p>{FRENCH}".replace("’", "'").encode("iso-8859-15")
    site.one(original)
    tagged = (site / "a.html").read_bytes()
    assert tagged.index(DECLARATION.encode()) + len(DECLARATION) <= 1024
    tab.goto(serve(site.root) + "a.html")
    assert tab.evaluate("document.characterSet") == "ISO-8859-15"
    assert tab.locator("meta[name=description]").get_attribute("content").startswith("Le café")
    assert "0 changed" in site.apply()
    site.run("remove")
    assert (site / "a.html").read_bytes() == original


def test_a_moved_tag_comes_back_after_an_edit_above_it(site):
    site.one(f'<html><head><meta name=description content="None">{PADDING}{DECLARATION}</head><body><p>{KILN}')
    site.write({"a.html": (site / "a.html").read_text().replace("<html>", "<html lang=en>")}).run("remove")
    assert site.tags("a.html", "description") == ["None"]


def test_tags_follow_a_declaration_in_an_include(site):
    site.write({"m.inc": DECLARATION}).one(
        f'<html><head><!--#include file="m.inc" --><title>Kilns</title></head><p>{KILN}'
    )
    assert (site / "a.html").read_text().startswith('<html><head><!--#include file="m.inc" --><meta name="description"')


@pytest.mark.parametrize(
    "command",
    [
        pytest.param(["tidy", "-m", "-q", "-wrap", "30"], marks=pytest.mark.needs("tidy")),
        pytest.param(["tidy", "-m", "-q", "-upper", "--uppercase-attributes", "yes"], marks=pytest.mark.needs("tidy")),
        pytest.param(
            [NODE_MODULES / ".bin/html-minifier", "--remove-tag-whitespace"],
            marks=pytest.mark.needs("node", "html-minifier"),
        ),
    ],
)
def test_the_marker_survives_a_formatter(site, command):
    site.one(page(body=f"<p>{SECRET}", head=meta("keywords", "")))
    result = output_of(*command, "a.html", cwd=site.root, check=False)
    formatted = (result or (site / "a.html").read_bytes()).decode()
    assert '" data-metagen="' not in formatted
    site.one(formatted[: formatted.lower().index("<p>")] + f"<p>{GLAZE}")
    assert "zanzibar" not in (site / "a.html").read_text()
    site.run("remove")
    assert "metagen" not in (site / "a.html").read_text().lower()


def test_the_first_base_with_an_address_counts(site):
    home = page(body=links("a.html"), head='<base target="_top"><base href="/d/"><base href="/x/">')
    site.write({"index.html": home, "d/a.html": page()}).apply()
    assert "d/a.html" in site.index()


@pytest.mark.parametrize(
    "address", ["", "a.html?fresh=1", "./a.html", "/d/a.html", "?", "https://example.org/d/a.html"]
)
def test_a_page_that_reloads_itself_is_no_redirect(site, address):
    site.write(
        {"d/a.html": page(head=f'<meta http-equiv=refresh content="{30 if "//" in address else 5}; URL={address}">')}
    ).apply()
    assert list(site.index()) == ["d/a.html"]
