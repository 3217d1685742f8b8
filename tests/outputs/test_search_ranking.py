"""Which page the browser search puts first, and what it makes of the words that are typed."""

import pytest

from metagen_core.language.synonyms import abbreviations_in
from searching import FILLER, hits, results, urls
from sites import KILN, page


@pytest.fixture
def searched(site, serve, tab):
    """Builds a site of pages, each given as its title and body, and opens it."""

    def build(pages, *options):
        site.write({path: page(title, body) for path, (title, body) in pages.items()}).apply("--search-box", *options)
        tab.goto(serve(site.root) + next(iter(pages)))
        return tab

    return build


def test_a_books_index_loses_to_the_page_that_it_points_to(searched):
    names = [f"stat_{word}" for word in ("kilns", "wheels", "glazes", "clays")]
    entries = "".join(f"<dt id=i{name}>{name}, <a href=views.html#all>Viewing the statistics</a>" for name in names)
    cells = "".join(f"<tr><td>{name}<td>One row for each." for name in names)
    tab = searched({"book.html": ("Index", f"<dl>{entries}</dl>"), "views.html": ("Views", f"{FILLER}<table>{cells}")})
    assert [url.partition("#")[0] for url in urls(tab, "stat_wheels")] == ["views.html", "book.html"]
    assert urls(tab, "index")[0] == "book.html"


def test_the_definition_beats_a_mention(searched):
    link = "<p>Set <a href=core.html#docroot>DocumentRoot</a> in the file of settings before you start the server"
    pages = {f"use{number}.html": (f"Use {number}", f"{link} number {number}.") for number in range(6)}
    pages["core.html"] = "Core", f"{FILLER}<h2 id=docroot>DocumentRoot Directive</h2><p>Names the folder."
    pages["samples.html"] = "Samples", "<p>One DocumentRoot, another DocumentRoot and a third DocumentRoot."
    pages["api.html"] = "API", f"{FILLER}<dl><dt id=kiln.FireError>exception kiln.FireError<dd>The flame is out.</dl>"
    pages["tips.html"] = "Tips", "<p>Catch FireError, since FireError is common."
    tab = searched(pages)
    assert urls(tab, "DocumentRoot")[0] == "core.html#docroot"
    assert urls(tab, "FireError")[0] == "api.html#kiln.FireError"


def test_the_exact_name_beats_a_longer_one(searched):
    names = "pg_stat_replication_slots", "pg_stat_replication"
    tab = searched({"a.html": ("Views", "".join(f"<h2 id={name}>{name}</h2><p>{name} has rows." for name in names))})
    assert urls(tab, "pg_stat_replication") == ["a.html#pg_stat_replication"]


def test_a_dotted_name_in_an_example_does_not_hide_its_page(searched):
    pages = {f"{number}.html": (f"Kiln {number}", f"<p>{KILN} {number}") for number in range(5)}
    pages["columns.html"] = "columns", "<p>The view columns lists all columns."
    pages["example.html"] = "Element types", "<p>An example:<pre>select * from information_schema.columns</pre>"
    assert urls(searched(pages), "information_schema.columns") == ["columns.html", "example.html"]


def test_the_form_as_typed_counts_for_more_than_its_stem(searched):
    tab = searched(
        {
            "courses.html": ("Training", "<p>Training is free, and all trainings are listed. Book training early."),
            "travel.html": ("Travel", "<p>Take the train where you can."),
            "style.html": ("Style guide", "<p>This guide is a guide to the other guides."),
            "uuid.html": ("Identifiers", "<p>Some systems call it a GUID."),
        }
    )
    assert urls(tab, "train") == ["travel.html", "courses.html"]
    assert urls(tab, "training") == ["courses.html", "travel.html"]
    assert urls(tab, "GUID") == urls(tab, "a GUID") == ["uuid.html", "style.html"]


TYPOS = {
    "leave.html": ("Parental leave", "<p>Take time off when a child is born. Ask for reimbursement of travel."),
    "bay.html": ("Bay area", "<p>We hired a suit in the bay, with a computer and an email account. Try the okra stew."),
}


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [("baby", "bay"), ("fired", "hired"), ("quit", "suit"), ("commuter", "computer"), ("okta", "okra"), ("gmail", "email")],
)  # fmt: skip
def test_a_good_word_is_never_replaced(searched, typed, nearest):
    found = results(searched(TYPOS), f"time off {typed}")
    assert (found["corrected"], found["missing"], found["suggested"]) == ("", [typed], f"time off {nearest}")
    assert [hit["title"] for hit in found["hits"]] == ["Parental leave"]


def test_a_typo_is_corrected_if_it_is_implausible_or_fits(searched):
    tab = searched(TYPOS)
    corrections = {
        "reimbursment": "reimbursement",
        "trvel": "travel",
        "brno": "",
        "bron": "born",
        "suitt": "suit",
        "okta stew": "okra stew",
    }
    assert {typed: results(tab, typed)["corrected"] for typed in corrections} == corrections


def test_a_correction_counts_for_less_than_a_typed_word(searched):
    tab = searched({"a.html": ("One", "<p>Only celadon here."), "b.html": ("Two", "<p>Only tenmoku here.")})
    assert urls(tab, "celdaon tenmoku ") == ["b.html", "a.html"]
    assert urls(tab, "celadon temnoku ") == ["a.html", "b.html"]


def test_synonyms(searched):
    pages = {
        "leave.html": ("Annual leave", "<p>Ask a week ahead."),
        "off.html": ("Rest", "<p>All need time off now and then."),
        "trips.html": ("Trips", "<p>Vacations are not paid for."),
        "clock.html": ("Clocks", "<p>Turn the clock off to set the time."),
    }
    tab = searched(pages, "--synonyms", "leave, Vacation, time off", "--synonyms", "trips,journeys")
    for query in ("vacation", "vacations", "leave", "time off"):
        assert sorted(urls(tab, query)[:3]) == ["leave.html", "off.html", "trips.html"], query
    assert "clock.html" not in urls(tab, "vacation")
    assert urls(tab, '"time off"') == ["off.html"]
    assert (urls(tab, "journeys"), results(tab, "journeys")["missing"]) == (["trips.html"], [])
    [rest] = [hit for hit in hits(tab, "vacation") if hit["title"] == "Rest"]
    assert [rest["excerpt"][start:end] for start, end in rest["marks"]["excerpt"]] == ["time off"]


@pytest.mark.parametrize("groups", ['["leave", "vacation"]', '[["leave"]]', '"leave"', "[[1, 2]]"])
def test_wrong_synonyms_are_refused(site, tmp_path, groups):
    (tmp_path / "metagen.toml").write_text(f"synonyms = {groups}")
    run = site.write({"a.html": page()}).run("apply")
    assert run.status == 2
    assert 'Option "synonyms" must' in run.err


def test_the_sites_own_abbreviations(searched):
    tab = searched(
        {
            "terms.html": ("Terms", "<p>We offer paid time off (PTO) to all."),
            "short.html": ("Booking", "<p>Book your PTO early."),
            "long.html": ("Limits", "<p>Paid time off is limited."),
            "other.html": ("Wages", "<p>You are paid on time."),
        }
    )
    assert sorted(urls(tab, "pto")) == ["long.html", "short.html", "terms.html"]
    assert urls(tab, "paid time off")[3:] == ["other.html"]


def test_an_abbr_element_defines_one_too_unless_it_is_hidden(searched, site):
    hidden = '<p hidden><abbr title="zanzibar quokka treaty">ZQT</abbr>'
    tab = searched(
        {
            "terms.html": ("Terms", f'<p>We offer <ABBR TITLE="Paid Time Off">PTO</ABBR> to all.{hidden}'),
            "short.html": ("Booking", "<p>Book your PTO early."),
        }
    )
    assert sorted(urls(tab, "paid time off")) == ["short.html", "terms.html"]
    assert "quokka" not in site.ours()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Ask for paid time off (PTO).", ("pto", "paid time off")),
        ("PTO (Paid Time Off) is yours.", ("pto", "paid time off")),
        ("The Family and Medical Leave Act (“FMLA”)", ("fmla", "family and medical leave act")),
        ("Two write-ahead logs (WALs)", ("wal", "write ahead logs")),
        ("The Office of Acquisition (OA)", ("oa", "office of acquisition")),
        ("It ran out of memory (OOM)", ("oom", "out of memory")),
        ("Download the minutes (PDF)", None),
        ("It is paid. Time off (PTO)", None),
        ("information technology (IT)", None),
    ],
)
def test_what_defines_an_abbreviation(text, found):
    assert next(abbreviations_in(text, "en"), None) == found


def test_a_private_page_lends_the_search_no_abbreviation_and_no_name(site):
    secret = "<p>The zanzibar quokka treaty (ZQT). See <a href=a.html#top>quokka</a>."
    site.write({"a.html": page(), "b.html": page("Pay", secret, '<meta name="robots" content="noindex">')})
    site.apply("--search-box")
    assert "quokka" not in site.ours()


def test_a_form_that_the_site_lacks_is_found_with_synonyms_too(searched):
    pages = {"a.html": ("One", "<p>Buy a bike, and some lubricant."), "b.html": ("Two", "<p>Oil your bicycle.")}
    tab = searched(pages, "--synonyms", "bicycle,bike")
    assert sorted(urls(tab, "bikes")) == ["a.html", "b.html"]
    assert [urls(tab, word) for word in ("lubrication", "oiling", "oilcloth")] == [["a.html"], ["b.html"], []]
