"""The docs' recipes for putting the search box into a theme, each in a real build and in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from repository import ROOT
from searching import field, options
from sites import GLAZE, KILN, Folder, python

RECIPES = re.findall(r"`([\w/.]+)`:\n\n```jinja\n(.*?)```", (ROOT / "docs/search.md").read_text("utf-8"), re.DOTALL)
del RECIPES[1]  # Zensical's is tried in its own tests.
MKDOCS = "site_name: Mudlark\nsite_url: https://example.org/\nplugins: [search, {metagen: {search_box: true}}]\ntheme:\n  custom_dir: overrides\n"
PALETTE = "[{scheme: default, toggle: {icon: material/brightness-7, name: Dark}}, {scheme: slate, toggle: {icon: material/brightness-4, name: Light}}]"
PELICAN = 'PATH = "docs"\nTHEME_TEMPLATES_OVERRIDES = ["templates"]\nTIMEZONE = "UTC"\nMETAGEN = {"search_box": True}\n'
SETTINGS = {
    "material": {
        "mkdocs.yml": f"{MKDOCS}  name: material\n  font: false\n  features: [navigation.instant, navigation.tracking]\n  palette: {PALETTE}\n"
    },
    "mkdocs": {"mkdocs.yml": f"{MKDOCS}  name: mkdocs\n  highlightjs: false\n"},
    "notmyidea": {"pelicanconf.py": PELICAN},
    "simple": {"pelicanconf.py": f'{PELICAN}THEME = "simple"\n'},
}


@pytest.mark.parametrize(("theme", "recipe"), list(zip(SETTINGS, RECIPES, strict=True)), ids=list(SETTINGS))
def test_a_recipe(tmp_path, serve, tab, theme, recipe):
    is_pelican = "pelicanconf.py" in SETTINGS[theme]
    pages = {
        f"docs/{name}.md": f"Title: {name}\nDate: 2024-05-01\n\n{text}"
        for name, text in (("kilns", KILN), ("glaze", GLAZE))
    }
    Folder(tmp_path).write(SETTINGS[theme] | pages | dict([recipe]))
    python(
        *(("-m", "pelican", "-o", "site") if is_pelican else ("-m", "mkdocs", "build", "--strict")),
        cwd=tmp_path,
    )
    tab.goto(serve(tmp_path / "site") + ("kilns.html" if is_pelican else "kilns/") + "?q=celadon")
    expect(options(tab)).to_be_in_viewport(ratio=1)
    expect(tab.locator("header metagen-search, .navbar metagen-search, metagen-search + #banner")).to_have_count(1)
    tab.keyboard.press("Escape")
    if theme == "material":
        tab.get_by_title("Dark").click()
        expect(field(tab)).to_have_css("background-color", "rgb(27, 31, 38)")
        tab.set_viewport_size({"width": 360, "height": 640})
        assert tab.locator(".md-header__title").bounding_box()["width"] > 60
    field(tab).blur()
    tab.keyboard.press("/" if is_pelican else "s")
    tab.keyboard.type("green spins")  # Those themes bind n, p and s.
    expect(field(tab)).to_have_value("green spins")
    options(tab).click()
    expect(tab).to_have_url(re.compile("/glaze"))
    tab.go_back()
    expect(options(tab)).to_be_visible()
    if theme == "mkdocs":  # It folds the box into a menu that clips what it holds.
        for width in (375, 900):
            tab.set_viewport_size({"width": width, "height": 700})
            tab.goto(tab.url.partition("#")[0] + "?again")
            tab.get_by_label("Toggle navigation").click()
            field(tab).fill("celadon")
            expect(options(tab)).to_be_in_viewport(ratio=1)
