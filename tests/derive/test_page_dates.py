"""Pages' dates, with their times and zones, from their markup."""

import pytest

from heads import URL, card, dates
from sites import KILN, Folder, meta, page

WRITTEN = [
    ("en", "Tue, 01/23/2024 - 16:05", "2024-01-23T16:05:00"),
    ("en", "9th April 2014", "2014-04-09"),
    ("en", "April 9, 2014 at 7:30 p.m.", "2014-04-09T19:30:00"),
    ("en", "9 April 2014 12:10 AM CST", "2014-04-09T00:10:00"),
    ("en", "Wed, 09 Apr 2014 19:30:00 GMT", "2014-04-09T19:30:00+00:00"),
    ("en", "Wed Apr 09 2014 19:30:00 GMT+0200 (CEST)", "2014-04-09T19:30:00+02:00"),
    ("en", "2014-04-09T23:30:15.250-08:00", "2014-04-09T23:30:15-08:00"),
    ("en", "2014-04-09T19:30Z", "2014-04-09T19:30:00+00:00"),
    ("en", "2014-04-09T00:00:00+01:00", "2014-04-09"),
    ("en", "2014-04-09+02:00", "2014-04-09"),
    ("en", "2014-04-09T25:61", "2014-04-09"),
    ("en", "2014-04-09T19:30+99:00", "2014-04-09"),
    ("en", "2014-04", "2014-04"),
    ("en", "April 2014", "2014-04"),
    ("de_AT", "9. Jänner 2014, 19:30 Uhr", "2014-01-09T19:30:00"),
    ("fr", "1er août 2014", "2014-08-01"),
    ("ja", "2014年4月9日 午後7:30", "2014-04-09"),
    ("{{ lang }}", "9 April 2014", "2014-04-09"),
    ("qqq-Zzzz-12345678", "9 April 2014", "2014-04-09"),
    ("en", "03/04/2014", None),
    ("en", "03/04/2014 10:00", None),
    ("en", "1 January 1970", None),
    ("en", "1970-01-01T01:00:00+01:00", None),
    ("en", "2014", None),
    ("en", "2014-13", None),
]
OLD, NEW = '<time datetime="2021-01-12">x</time>', '<time datetime="2024-11-03">y</time>'
BYLINES = [
    (f"<p class=byline>Updated {NEW}. First published {OLD}.", "2021-01-12", "2024-11-03"),
    (f"<p class=byline>Bijgewerkt <span>{NEW}</span>, geplaatst <span>{OLD}</span>", "2021-01-12", "2024-11-03"),
    (f"<p class=meta><b>Last updated</b> on {NEW}<p class=meta>Published {OLD}", "2021-01-12", "2024-11-03"),
    (f"<p class=byline>Mis à jour le {NEW}", None, "2024-11-03"),
    (f"<p class=byline>Updated weekly. Published {OLD}", "2021-01-12", None),
    (f"<header><h2>Updated rules</h2>{OLD}</header>", "2021-01-12", None),
    ('<p class=byline><time datetime="2021-01-12 09:15+01:00">x</time>', "2021-01-12T09:15:00+01:00", None),
    ("<span itemprop=datePublished>12 January 2021</span>", "2021-01-12", None),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    files = {f"w{n}.html": page(head=meta("date", text), lang=lang) for n, (lang, text, _) in enumerate(WRITTEN)}
    files |= {f"b{n}.html": page(body=f"<p>{KILN}</p>{byline}") for n, (byline, *_) in enumerate(BYLINES)}
    files["both.html"] = page(body=f"<p>{KILN}</p>{BYLINES[-2][0]}", head=meta("date", "2021-01-12"))
    site = Folder(tmp_path_factory.mktemp("dates") / "site").write(files)
    site.apply("--open-graph", "--json-ld", "--site-url", URL)
    return site


@pytest.mark.parametrize("number", range(len(WRITTEN)), ids=[text for _, text, _ in WRITTEN])
def test_a_meta_tags_date_is_as_exact_as_it_is_written(built, number):
    path, date = f"w{number}.html", WRITTEN[number][2]
    record, tag = built.index()[path], card(built, path).get("article:published_time")
    assert dates(built, path) == (date, None)
    if date == "2014-04":
        assert (record["date"], record["date_precision"], tag) == ("2014-04-01", "month", None)
    else:
        assert (record.get("date"), record.get("date_precision"), tag) == (date and date[:10], None, date)


@pytest.mark.parametrize("number", range(len(BYLINES)))
def test_a_byline_tells_publication_from_change(built, number):
    assert dates(built, f"b{number}.html") == BYLINES[number][1:]


def test_a_byline_adds_the_time_to_a_meta_tags_day(built):
    assert dates(built, "both.html") == ("2021-01-12T09:15:00+01:00", None)
