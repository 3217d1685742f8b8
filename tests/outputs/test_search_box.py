"""The search box, as a visitor uses it in Chromium."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from repository import ROOT
from searching import FILES, FILLER, OPENING, chosen, field, options
from sites import Folder, page

MORE = {
    **{f"logs/{n}.html": page(f"Day {n}", f"<p>The pyrometer read {n} degrees.") for n in range(23)},
    "notes/a.html": page("Notes", "<h2 id=a>One</h2><p>A saggar.<h2 id=b>Two</h2><p>A saggar, a pyrometer."),
    "right.htm": f'{OPENING}<metagen-search shortcut style="width: 10em; margin-left: auto"></metagen-search><textarea></textarea>',
    "long.htm": f"{OPENING}<metagen-search></metagen-search><p>Text.<h2 id=end>End</h2>",
    "clipped.htm": f"{OPENING}<link rel=stylesheet href=clipped.css><nav><metagen-search></metagen-search></nav>{FILLER}",
    "clipped.css": "nav { height: 4em; overflow: hidden; transform: scale(1); contain: paint; margin-top: 5em }",
    "de.htm": f"{OPENING}<div lang=de-AT><metagen-search type=html></metagen-search></div>",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site = Folder(tmp_path_factory.mktemp("box") / "sub path").write(FILES | MORE)
    site.apply("--search-box")
    return site


@pytest.fixture
def home(built, serve):
    return serve(built.root.parent, policy="default-src 'self'; require-trusted-types-for 'script'") + "sub%20path/"


def held(tab):
    """Holds the downloads of stems back, until the function that it gives is called."""
    routes = []
    tab.route(re.compile(r"/s\d+\.json"), lambda route: routes.append(route))
    return lambda: [route.continue_() for route in routes]


def test_the_box_by_keyboard(tab, home):
    complaints = []
    tab.on("console", lambda message: "Content Security" in message.text and complaints.append(message.text))
    tab.goto(home + "box.htm")
    tab.keyboard.press("Tab")
    tab.keyboard.type("witness")
    box, option = tab.get_by_role("combobox", name="Search this site"), options(tab)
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
    expect(options(tab)).to_contain_text("Attack <img src=x onerror=alert(1)>")
    assert tab.locator("img").count() == 0
    assert tab.evaluate("document.documentElement.scrollWidth") == 340
    field(tab).fill("<b>zzzz")
    expect(tab.get_by_role("status")).to_have_text("Nothing found for “<b>zzzz”.")
    expect(tab).to_have_url(re.compile("q=%3Cb%3Ezzzz"))
    light = field(tab).evaluate("input => getComputedStyle(input).backgroundColor")
    tab.emulate_media(color_scheme="dark")
    expect(field(tab)).not_to_have_css("background-color", light)


def test_a_failed_download_can_be_tried_again(tab, home):
    tab.route("**/s*.json", lambda route: route.abort())
    tab.goto(home + "metagen/?q=celadon")
    expect(tab.get_by_role("status")).to_contain_text("could not be loaded")
    tab.unroute("**/s*.json")
    field(tab).press("Enter")
    expect(options(tab)).to_contain_text("Glaze")


@pytest.mark.parametrize("address", ["box.htm", "metagen/", "long.htm#end", "long.htm#nowhere"])
def test_more_and_back_keep_the_place(tab, home, address):
    tab.goto(home + address)
    field(tab).fill("pyrometer")
    more = tab.get_by_role("button", name="More results")
    expect(tab.get_by_role("status")).to_have_text("Results: 24")
    tab.keyboard.press("ArrowUp")
    expect(more).to_be_focused()
    tab.route("**/d*.json", lambda route: route.abort())
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("status")).to_contain_text("could not be loaded")
    expect(tab.get_by_role("status")).to_be_in_viewport(ratio=1)
    expect(tab.locator("a.page")).to_have_count(10)
    tab.unroute("**/d*.json")
    tab.keyboard.press("Enter")
    expect(tab.locator("a.page").nth(10)).to_have_attribute("aria-selected", "true")
    expect(chosen(tab)).to_be_in_viewport()
    more.click()
    expect(tab.locator("a.page")).to_have_count(24)
    expect(more).to_be_hidden()
    opened = chosen(tab).get_attribute("href")
    tab.keyboard.press("Enter")
    for _ in range(2):
        expect(tab).to_have_url(opened)
        tab.go_back()
        expect(chosen(tab)).to_have_attribute("href", opened)
        expect(chosen(tab)).to_be_in_viewport()
        expect(tab.locator("a.page")).to_have_count(24)
        tab.go_forward()


def test_sections_filters_and_corrections(tab, home):
    tab.goto(home + "box.htm")
    field(tab).fill("sagagr")
    expect(tab.get_by_role("status")).to_have_text("Showing results for “saggar”. Results: 1")
    expect(options(tab)).to_have_text(["Notes › One A saggar.", "Two A saggar, a pyrometer."])
    field(tab).fill("pyrometer")
    tab.get_by_label("All sections").select_option("logs")
    expect(tab.get_by_role("status")).to_have_text("Results: 23")
    tab.get_by_label("All sections").press("Escape")
    expect(tab.get_by_role("listbox")).to_be_hidden()
    expect(field(tab)).to_be_focused()


def test_an_arrow_straight_after_typing_waits_for_the_answer(tab, home):
    tab.goto(home + "box.htm")
    field(tab).fill("witness")
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(home + "kilns.html#cones")


def test_the_list_does_not_stick_open(tab, home):
    tab.goto(home + "box.htm?q=celadon")
    expect(options(tab)).to_be_visible()
    tab.mouse.click(5, 700)
    expect(options(tab)).to_be_hidden()
    tab.reload()
    release = held(tab)
    field(tab).fill("witness")
    expect(tab.get_by_role("status")).to_have_text("Searching…")
    tab.get_by_role("link", name="After").focus()
    release()
    expect(tab.get_by_role("status")).to_have_text("Results: 1")
    expect(options(tab)).to_be_hidden()


def test_a_hung_server(tab, home):
    tab.goto(home + "box.htm")
    held(tab)
    field(tab).fill("witness")
    expect(tab.get_by_role("status")).to_have_text("Searching…")
    tab.keyboard.press("Escape")
    expect(tab.get_by_role("status")).to_have_text("")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("status")).to_contain_text("could not be loaded", timeout=11_000)


def test_shortcuts_and_a_phone_that_is_turned(tab, built, serve):
    tab.set_viewport_size({"width": 740, "height": 360})
    tab.goto(serve(built.root) + "right.htm")
    tab.keyboard.press("/")
    tab.keyboard.type("pyrometer")
    expect(options(tab).first).to_be_visible()
    for width, height in (740, 360), (360, 740), (740, 360):
        tab.set_viewport_size({"width": width, "height": height})
        expect(tab.locator(".panel")).to_be_in_viewport(ratio=1)
    tab.locator("textarea").press("/")
    expect(tab.locator("textarea")).to_have_value("/")
    tab.keyboard.press("Control+k")
    expect(field(tab)).to_be_focused()


def test_colours_follow_the_page_and_not_the_system(tab, home):
    tab.emulate_media(color_scheme="dark")
    tab.goto(home + "box.htm")
    expect(field(tab)).to_have_css("background-color", "rgb(255, 255, 255)")
    tab.evaluate("document.body.style.background = 'oklch(0.2 0.02 250)'")
    expect(field(tab)).to_have_css("background-color", "rgb(27, 31, 38)")


def test_words_and_labels_are_in_the_pages_language(tab, home):
    tab.goto(home + "de.htm")
    tab.get_by_role("combobox", name="Website durchsuchen").fill("emaux")
    expect(tab.get_by_role("status")).to_have_text("Treffer: 1")
    expect(options(tab).locator(".kind")).to_have_text("Französisch")


def test_every_tested_language_has_all_the_words():
    data = ROOT / "core/metagen_core/language/data"
    tested = ("en", "fr", "de", "es", "ru", "zh", "ja", "ko", "th", "hi", "ar", "it", "no")
    words = {code: tomllib.loads((data / f"{code}.toml").read_text("utf-8"))["search"] for code in tested}
    blanks = {
        code: {key: re.findall("{.*?}", text) for key, text in found.items() if key != "dir"}
        for code, found in words.items()
    }
    assert all(found == blanks["en"] for found in blanks.values())


def test_the_search_page_is_in_the_sites_language(site, serve, tab):
    site.write({"index.html": page("الأفران", "<p>يصل الفرن إلى أعلى درجة حرارة.", lang="ar")}).apply("--search-box")
    tab.goto(serve(site.root) + "metagen/?q=الفرن")
    expect(tab.get_by_role("status")).to_have_text("النتائج: 1")
    assert (tab.title(), tab.evaluate("document.dir")) == ("البحث", "rtl")
    site.run("remove")
    assert list(site.snapshot()) == ["index.html"]


@pytest.mark.parametrize("address", ["box.htm", "metagen/"])
def test_enter_opens_the_first_hit(tab, home, address):
    tab.goto(home + address)
    field(tab).fill("witness")
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(home + "kilns.html#cones")


def test_no_ancestor_clips_the_results_and_they_follow_the_box(tab, home):
    tab.goto(home + "clipped.htm")
    field(tab).fill("pyrometer")
    expect(options(tab).nth(4)).to_be_in_viewport(ratio=1)
    before = options(tab).first.bounding_box()["y"]
    tab.evaluate("async () => { scrollBy(0, 40); await new Promise(requestAnimationFrame); }")
    assert options(tab).first.bounding_box()["y"] == before - 40
    options(tab).nth(4).click()
    expect(tab).to_have_url(re.compile("logs/"))


def test_a_filter_neither_hides_hits_in_silence_nor_outlives_its_query(tab, home):
    tab.goto(home + "metagen/?q=pyrometer")
    sections = tab.get_by_label("All sections")
    sections.select_option("notes")
    expect(tab.get_by_role("status")).to_have_text("Results: 1")
    tab.reload()
    expect(tab.get_by_role("status")).to_have_text("Results: 1")
    field(tab).fill("degrees")
    tab.get_by_role("button", name="Results without the filters: 23").click()
    expect(tab.get_by_role("status")).to_have_text("Results: 23")
    sections.select_option("logs")
    field(tab).fill("")
    field(tab).fill("celadon")
    expect(options(tab)).to_contain_text(["Glaze"])
    expect(tab).to_have_url(home + "metagen/?q=celadon")


def test_a_word_that_the_site_lacks_is_named_and_another_is_offered(tab, home):
    tab.goto(home + "box.htm")
    field(tab).fill("celadon blaze")
    expect(tab.get_by_role("status")).to_have_text("No page has “blaze”. Results: 1")
    tab.get_by_role("button", name="Did you mean “celadon glaze”?").click()
    expect(tab.get_by_role("status")).to_have_text("Results: 1")
    expect(field(tab)).to_have_value("celadon glaze")
    expect(field(tab)).to_be_focused()


def test_on_a_phone_an_excerpt_goes_on_after_the_match(site, serve, tab):
    text = "The long opening of this sentence comes before saggar and then it goes on for some time."
    body = f"<h2 id=a>One</h2><p>A saggar.<h2 id=b>Two</h2><p>{text}"
    site.write({"a.html": page("Notes", body)}).apply("--search-box")
    tab.set_viewport_size({"width": 340, "height": 600})
    tab.goto(serve(site.root) + "metagen/?q=saggar")
    excerpt = tab.locator(".section .excerpt")
    expect(excerpt).to_contain_text("for some time.")
    assert excerpt.evaluate("span => span.scrollWidth <= span.clientWidth && span.scrollHeight <= span.clientHeight")


def test_a_section_is_listed_once(site, serve, tab):
    entries = "".join(f"<dt id=e{number}>Entry {number}<dd>Saggar number {number}." for number in range(3))
    site.write({"a.html": page("Notes", f"<h2 id=a>One</h2><dl>{entries}</dl><h2 id=b>Two</h2><p>A saggar.")})
    site.apply("--search-box")
    tab.goto(serve(site.root) + "metagen/?q=saggar")
    expect(options(tab).locator(".heading").filter(has_text=re.compile(r"\w"))).to_have_text(["Two", "One"])


def test_composing_with_an_input_method(tab, home):
    tab.goto(home + "box.htm")
    field(tab).focus()
    protocol = tab.context.new_cdp_session(tab)
    protocol.send("Input.imeSetComposition", {"text": "アルミナ", "selectionStart": 4, "selectionEnd": 4})
    expect(options(tab)).to_contain_text("電気窯")
    for key in ("ArrowDown", "Escape", "Enter"):  # These choose among the input method's own candidates.
        protocol.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229})
    protocol.send("Input.insertText", {"text": "アルミナ"})
    expect(field(tab)).to_have_value("アルミナ")
    expect(options(tab)).to_have_attribute("aria-selected", "false")
    assert tab.url == home + "box.htm"
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(home + "ja.html")


@pytest.mark.parametrize(
    ("locale", "title", "status"),
    [("fr-CA", "Recherche", "Résultats"), ("ja", "検索", "件"), ("de", "Search", "Results")],
)
def test_the_search_page_speaks_the_visitors_language_if_the_site_does(browser, home, locale, title, status):
    with browser.new_context(locale=locale) as context:
        tab = context.new_page()
        tab.goto(home + "metagen/?q=celadon")
        expect(tab.get_by_role("status")).to_contain_text(status)
        expect(tab.get_by_role("heading")).to_have_text(title)
        expect(tab).to_have_title(title)
