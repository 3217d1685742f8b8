"""No text, however odd, trips a stage."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from metagen_core.formats.pdf.layout import body_of
from metagen_core.formats.pdf.paragraphs import Line
from metagen_core.language.sentences import width
from sites import KILN, Folder

SCRAPS = [
    *" .!?:;,()[]\"'-—…•/\\|#@_=。，；（）\n\t\xa0\xad\u200b\u200d\u2029\u0301\uf0b7\ufffd\x02\x1b\x85",
    *(
        "a",
        "I",
        "The ",
        "kiln",
        " of ",
        "Dr. ",
        "1",
        "C++",
        ".NET",
        "l’",
        "'s",
        ", which ",
        " such as ",
        "Usage:",
        "Note:",
    ),
    *(
        "窑炉",
        "の",
        "ー",
        "가",
        "가마는",
        "하는",
        "و",
        "لل",
        "ال",
        "เตา",
        "ๆ",
        "्",
        "भट्ठी",
        "😀",
        "İ",
        "ﬁ",
        KILN,
        KILN * 3,
    ),
]
MARKUP = [
    "<p>",
    "<h1>",
    "</h1>",
    "<h2>",
    "</h2>",
    "<li>",
    "<td>",
    "<table>",
    "<pre>",
    "</pre>",
    "<br>",
    "<b>",
    "<aside>",
]
MARKUP += ["<p class=lead>", "<a href=0.html>", "<a href=1.html>", "<a href=#x>", "</a>", "&lt;", "<header>", "<main>"]
LANGUAGES = ["", "en", "fr", "de", "tr", "zh", "ja", "ko", "th", "hi", "ar", "xx"]


def texts(scraps, most):
    return st.lists(st.sampled_from(scraps), max_size=most).map("".join)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(LANGUAGES), st.lists(st.tuples(texts(SCRAPS, 4), texts(SCRAPS + MARKUP * 2, 40)), max_size=3))
def test_pages(lang, pages):
    with tempfile.TemporaryDirectory() as folder:
        site = Folder(Path(folder))
        for number, (title, body) in enumerate(pages):
            start = f'<html lang="{lang}"><meta charset=utf-8>{" " * 1024}'
            site.write({f"{number}.html": f"{start}<title>{title}</title><body>{body}"})
        site.apply("--search-box")
        once = site.snapshot()
        assert len(site.index()) == len(pages)
        assert all(0 < width(record["description"]) <= 160 for record in site.index().values())
        assert site.run("audit").status == (0 if pages else 2)
        site.apply("--search-box")
        assert site.snapshot() == once


LINES = st.builds(Line, texts(SCRAPS, 5).map(str.strip).filter(bool), *[st.sampled_from([0, 9, 12, 24, 300])] * 3)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(LINES, min_size=1, max_size=6), max_size=3))
def test_lines_of_a_pdf(pages):
    body = body_of(dict(enumerate(pages, 1)))
    assert len(body.lines) == len(body.kinds)
    assert all(body.lines)
