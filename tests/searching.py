"""A small site to search, and ways to use its search box."""

from pdfs import REPORT, text_pdf
from sites import GLAZE, KILN, WHEEL, page

ATTACK = "&lt;img src=x onerror=alert(1)&gt;"
FILLER = "".join(f"<p>Entry {n} of the log says that nothing at all happened on that day." for n in range(500))
FILES = {
    "kilns.html": page(
        "Kilns", f"<p>{KILN}<h2 id=cones>Pyrometric cones</h2><p>A witness cone bends when the work is done."
    ),
    "glaze.html": page("Glaze", f"<p>{GLAZE} Keep it away from the kiln door."),
    "wheel.html": page("Throwing", f"<p>{WHEEL} Visit the café. Ask the constructor."),
    "cpp.html": page("Controller in C++", "<p>The controller is written in C++ and configures the relays."),
    "c.html": page("Logger in C", "<p>The logger is written in C and stores readings."),
    "log.html": page("Log", f"{FILLER}<h2 id=late>December</h2><p>An armadillo slept on the roof."),
    "zh.html": page("窑炉保养", "<p>窑炉的棚板需要涂上氧化铝。", lang="zh"),
    "ja.html": page("電気窯", "<p>棚板にはアルミナを塗ります。", lang="ja"),
    "ko.html": page("관리", "<p>가마의 선반은 알루미나로 칠한다.", lang="ko"),
    "fr.html": page("Fours", "<p>Un kiln est un four, et les émaux y fondent.", lang="fr"),
    "x.html": page(f"Attack {ATTACK}", f"<p>The attack {ATTACK} is only text."),
    "a.pdf": text_pdf(REPORT, ["The lighthouse lamp was replaced."], heading="Wall survey"),
    "box.htm": '<html lang=en><meta name=metagen content=false><meta name=viewport content="width=device-width">'
    '<script type="module" src="metagen/search.js"></script><metagen-search></metagen-search><a href=c.html>After</a>',
}
SCRIPT = '<script type="module" src="metagen/search.js"></script>'
OPENING = (
    "<!DOCTYPE html><html lang=en><meta charset=utf-8><meta name=metagen content=false>"
    f'<meta name=viewport content="width=device-width">{SCRIPT}'
)


def hits(tab, query, **options):
    return tab.evaluate("async ([q, o]) => (await import('./metagen/search.js')).search(q, o)", [query, options])


def results(tab, query, **options):
    return tab.evaluate("async ([q, o]) => (await import('./metagen/search.js')).results(q, o)", [query, options])


def urls(tab, query, **options):
    return [hit["url"].split("/", 3)[3] for hit in hits(tab, query, **options)]


def field(tab):
    return tab.locator("metagen-search input")


def options(tab):
    return tab.get_by_role("listbox").get_by_role("option")


def chosen(tab):
    return tab.locator("[aria-selected=true]")
