"""axe-core finds no fault in the search box or the report, open or closed, light or dark."""

import pytest
from playwright.sync_api import expect

from searching import FILES, OPENING, field, options
from sites import KILN, NODE_MODULES, page

pytestmark = [pytest.mark.needs("axe-core"), pytest.mark.parametrize("scheme", ["light", "dark"])]
HOST_PAGE = (
    f"{OPENING}<title>Box</title><meta name=color-scheme content='light dark'>"
    "<header><metagen-search></metagen-search></header><main><h1>Box</h1></main>"
)


def faults(tab):
    tab.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text("utf-8"))
    violations = tab.evaluate("async () => (await axe.run()).violations")
    return [(violation["id"], node["html"][:200]) for violation in violations for node in violation["nodes"]]


@pytest.mark.parametrize("address", ["host.htm", "metagen/"])
def test_the_box(site, serve, tab, scheme, address):
    logs = {f"logs/{n}.html": page(f"Day {n}", f"<p>The kiln read {n} degrees.") for n in range(12)}
    site.write(FILES | logs | {"host.htm": HOST_PAGE}).apply("--search-box")
    tab.emulate_media(color_scheme=scheme)
    tab.goto(serve(site.root) + address)
    expect(field(tab)).to_have_css("border-radius", "8px")
    assert faults(tab) == []
    field(tab).fill("kiln lighthouse blaze")
    tab.keyboard.press("ArrowDown")
    expect(options(tab).first).to_have_attribute("aria-selected", "true")
    assert faults(tab) == []
    field(tab).fill("zzzz")
    expect(tab.get_by_role("status")).to_contain_text("Nothing found")
    assert faults(tab) == []
    tab.keyboard.press("Escape")
    assert faults(tab) == []


def test_the_report(site, tmp_path, tab, scheme):
    weak = "<p>However, that was not the end of it.<a href=gone.html>Gone</a>"
    site.write({"a.html": page(body=f"<p>{KILN}"), "b.html": page("Moulds", weak), "c.pdf": FILES["a.pdf"]})
    site.run("audit", "--output", tmp_path / "report.html")
    tab.emulate_media(color_scheme=scheme)
    tab.goto((tmp_path / "report.html").as_uri())
    assert faults(tab) == []
    tab.evaluate("document.querySelectorAll('details').forEach(details => { details.open = true; })")
    tab.locator("tbody textarea").first.fill("TODO")
    assert faults(tab) == []
