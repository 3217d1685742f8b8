"""The search box's main paths in Firefox. Playwright cannot drive Debian's build, so these use Selenium."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from searching import FILES, OPENING
from sites import Folder, page

pytestmark = pytest.mark.needs("firefox-esr", "geckodriver")
MORE = {
    **{f"logs/{n}.html": page(f"Day {n}", f"<p>The pyrometer read {n} degrees.") for n in range(23)},
    "menu.htm": f"{OPENING}<nav style='height: 4em; overflow: hidden'><metagen-search></metagen-search></nav><p id=end>",
}


class Box:
    """The first search box of the page that a browser shows."""

    def __init__(self, firefox, address):
        self.firefox = firefox
        firefox.get(address)

    def all(self, selector):
        script = (
            "return [...document.querySelector('metagen-search')?.shadowRoot?.querySelectorAll(arguments[0]) ?? []]"
        )
        return self.firefox.execute_script(script, selector)

    def wait_for(self, condition):
        return WebDriverWait(self.firefox, 15, poll_frequency=0.05).until(lambda _: condition())

    def type(self, *keys):
        self.wait_for(lambda: self.all("input"))[0].send_keys(*keys)

    def wait_for_status(self, text):
        self.wait_for(lambda: [status.get_property("textContent") for status in self.all("[role=status]")] == [text])

    def is_on_top(self, element):
        script = """const { x, y, width, height } = arguments[0].getBoundingClientRect();
            return arguments[0].contains(arguments[0].getRootNode().elementFromPoint(x + width / 2, y + height / 2));"""
        return self.firefox.execute_script(script, element)


@pytest.fixture(scope="module")
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"))) as driver:
        yield driver


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site = Folder(tmp_path_factory.mktemp("firefox")).write(FILES | MORE)
    site.apply("--search-box")
    return site


@pytest.mark.parametrize(
    ("typed", "opened"),
    [
        ("witness", "kilns.html#cones"),
        ("celdaon", "glaze.html"),
        ("アルミナ", "ja.html"),
        ('"kiln door"', "glaze.html"),
    ],
)
def test_typing_and_enter(firefox, built, serve, typed, opened):
    home = serve(built.root, policy="default-src 'self'")
    box = Box(firefox, home + "box.htm")
    box.type(typed, Keys.ENTER)
    assert box.wait_for(lambda: firefox.current_url == home + opened)


@pytest.mark.parametrize("address", ["menu.htm#end", "metagen/"])
def test_more_and_back_keep_the_place(firefox, built, serve, address):
    box = Box(firefox, serve(built.root) + address)
    box.type("pyrometer")
    box.wait_for_status("Results: 23")
    assert box.is_on_top(box.all("a")[3])
    box.all("button:not(.advice)")[0].click()
    [chosen] = box.wait_for(lambda: box.all("[aria-selected=true]"))
    opened = chosen.get_property("href")
    webdriver.ActionChains(firefox).send_keys(Keys.ENTER).perform()  # Typing into the input would scroll to it.
    for _ in range(2):
        box.wait_for(lambda: firefox.current_url == opened)
        firefox.back()
        box.wait_for(lambda: [one for one in box.all("[aria-selected=true]") if box.is_on_top(one)])
        assert [one.get_property("href") for one in box.all("[aria-selected=true]")] == [opened]
        assert len(box.all("a")) == 20
        firefox.forward()


def test_escape_closes_and_then_empties(firefox, built, serve):
    box = Box(firefox, serve(built.root) + "box.htm")
    box.type("celadon")
    box.wait_for_status("Results: 1")
    box.type(Keys.ESCAPE)
    assert not box.all("a")[0].is_displayed()
    box.type(Keys.ESCAPE)
    assert box.all("input")[0].get_property("value") == ""
