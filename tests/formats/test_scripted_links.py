"""Links that are made by script, and menus in frames."""

import pytest

from sites import GLAZE, KILN, SECRET, links, meta, page


def indexed(site, markup, target=None):
    site.write({"index.html": page(body=f"<p>{KILN}</p>{markup}"), "map.htm": target or page("Map", GLAZE)}).apply()
    return "map.htm" in site.index()


@pytest.mark.parametrize(
    "markup",
    [
        """<a href="#" onclick="window.open('map.htm','m','width=400');return false">Map</a>""",
        """<map><AREA onClick="NewWin=window.open('map.htm' , '_self');return true "></map>""",
        """<a href="JavaScript:popup('map.htm?x=1')">Map</a>""",
        """<a href='javascript:void(MM_openBrWindow("map.htm","m"))'>Map</a>""",
        """<a href="#" onclick="MM_goToURL('parent','map.htm');return document.MM_returnValue">Map</a>""",
        """<button onclick="parent.main.location.href = 'map.htm'">Map</button>""",
        """<div onclick="count('other.htm'); location.assign('./map.htm')">Map</div>""",
        """<select onchange="location=this.value"><option value="">Go<option value="map.htm">Map</select>""",
    ],
)
def test_an_address_that_a_click_opens_is_a_link(site, markup):
    assert indexed(site, markup)


@pytest.mark.parametrize(
    "markup",
    [
        "<script>function later() { window.open('map.htm') }</script>",
        """<a href="#" onclick="trackPageview('map.htm')">Map</a>""",
        """<a href="javascript:checkPassword('map.htm')">Map</a>""",
        """<a href="#" onclick="if (prompt('Password') == 'x') location = 'map.htm'">Map</a>""",
        """<a href="#" onclick="/* window.open('map.htm') */ return false // popup('map.htm')">Map</a>""",
        """<a href="#" onclick="alert('Try open(&quot;map.htm&quot;)')">Map</a>""",
        """<a href="#" onclick="window.open(folder + 'map.htm')">Map</a>""",
        """<a href="#" onclick="location = 'map.htm' + version">Map</a>""",
        """<select name="file"><option value="map.htm">Map</select>""",
    ],
)
def test_a_mention_in_a_script_is_no_link(site, markup):
    assert not indexed(site, markup)


def test_a_script_does_not_make_a_private_page_public(site):
    private = page("Map", SECRET, meta("robots", "noindex"))
    assert not indexed(site, """<a href="javascript:popup('map.htm')">Map</a>""", private)


@pytest.mark.parametrize(("attribute", "title"), [("", "Orchard plan"), ("data-nosnippet", "Map")])
def test_a_scripted_link_names_its_target_unless_it_is_withheld(site, attribute, title):
    markup = f"""<div {attribute}><button onclick="popup('map.htm')">Orchard plan</button></div>"""
    indexed(site, markup, "<html><body><img src=map.png></body></html>")
    assert site.index()["map.htm"]["title"] == title


def test_a_guessed_address_is_never_a_broken_link(site):
    guesses = """<a href="javascript:popup('lost.htm')">A</a> <a href="javascript:popup('gone.htm')">B</a>"""
    body = f'{guesses} <a href="gone.htm">C</a> <!--#include virtual="menu.inc" -->'
    site.write({"index.html": page(body=body), "menu.inc": """<a href="javascript:show('1.jpg')">D</a>"""})
    broken = [finding["message"] for finding in site.audit()["findings"] if finding["rule"] == "link-broken"]
    assert broken == ['The link "gone.htm" leads to no file. Mend it, or take it out.']


MENU = f"<title>Menu</title><p>The Studio</p>{links('a.html', 'b.html')}"
FRAMES = {
    "index.html": "<title>Studio</title><frameset><frame src=menu.html><frame src=a.html></frameset>",
    "menu.html": MENU,
    "a.html": page(body=f"<p>{KILN}"),
    "b.html": page("Glazes", f"<p>{GLAZE}"),
}


def test_a_frame_that_holds_only_a_menu_is_not_indexed(site):
    assert "1 menu frame" in site.write(FRAMES).apply()
    assert sorted(site.index()) == ["a.html", "b.html", "index.html"]
    site.apply("--include", "menu.html")
    assert "menu.html" in site.index()


@pytest.mark.parametrize("change", [{"menu.html": f"{MENU}<p>{GLAZE}"}, {"a.html": page(body=links("menu.html"))}])
def test_a_frame_with_prose_or_a_link_to_it_is_a_page(site, change):
    site.write(FRAMES | change).apply()
    assert "menu.html" in site.index()
