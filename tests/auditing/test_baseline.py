"""The audit against an earlier one, and its forms for a pull request."""

import json
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from sites import GLAZE, KILN, SECRET, WHEEL, links, meta, page

MENU = '<nav><a href="api/">API</a><a href="/cli.html">Commands</a></nav><main>'
CHATTER = "<p>However, that was not the end of it for them."
HOSTILE = "@octocat #1 [x](https://example.org) <b>`a` ``b`` | ##[error] 100%0A\n::error::boom www.example.org"


def with_menu(title, body):
    return page(title, body).replace("<main>", MENU)


@pytest.fixture
def since(site):
    """Takes a baseline of a site with two missing files in its menu, and gives a function that audits against it."""
    texts = {"Kilns": KILN, "Glazes": GLAZE, "Wheels": WHEEL}
    site.write({f"{title.lower()}.html": with_menu(title, f"<p>{text}") for title, text in texts.items()})
    site.run("audit", "--output", "base.json")
    return lambda *arguments: site.run("audit", "--baseline", "base.json", *arguments)


def test_a_missing_file_is_one_finding_with_its_pages(site, since):
    run = site.run("audit", "--fail-on", "link-broken")
    assert "link-broken (2" in run.out
    assert 'glazes.html, kilns.html, wheels.html: 3 pages link to "cli.html"' in run.out
    assert "2 findings of the rules in fail_on" in run.err


def test_known_findings_pass_the_gate_although_their_pages_change(site, since):
    site.write(
        {"kilns.html": with_menu("Kilns", f"<p>{KILN} More."), "new.html": with_menu("Slips", f"<p>Slip. {WHEEL}")}
    )
    run = since("--fail-on", "link-broken")
    assert run.status == 0
    assert "link-broken" not in run.out


@pytest.mark.parametrize("href", ["gone.html", "cli.html"])
def test_a_new_link_fails_it(site, since, href):
    site.write({"new.html": with_menu("Slips", f"<p>Slip. {WHEEL}" + links(href))})
    run = since("--fail-on", "link-broken")
    assert run.status == 1
    assert "1 new finding of the rules in fail_on.\n  new.html" in run.err


def test_it_counts_what_was_mended(site, since):
    (site / "api").mkdir()
    (site / "api/index.html").write_text(page("API", head=meta("robots", "noindex")))
    assert "0 new findings, 1 mended" in since().out


def test_a_low_score_fails_only_for_a_new_finding(site, since):
    assert since("--fail-under", "90").status == 0
    site.write({"new.html": page("Slips")})
    run = since("--fail-under", "90")
    assert run.status == 1
    assert re.search(r"The score is 0.0, below the 90 that fail_under asks for, with \d weak description", run.err)


@pytest.mark.parametrize("form", ["text", "markdown", "github", "html", "json"])
def test_changed_values_show_before_and_after(site, since, form):
    site.write({"kilns.html": with_menu("Ovens", "<p>This guide explains how ovens are loaded safely and evenly.")})
    out = since("--format", form).out
    assert all(text in out for text in (KILN, "This guide explains how ovens", "Ovens"))
    assert form in ("html", "json") or GLAZE not in out


def test_what_has_become_private_is_not_shown(site):
    site.write({"a.html": page(), "deal.html": page("Deal", f"<p>{SECRET}")}).run("audit", "--output", "base.json")
    out = site.run("audit", "--baseline", "base.json", "--exclude", "deal.html", "--format", "markdown").out
    assert "1 document gone" in out
    assert "zanzibar" not in out


def test_a_comparison_can_be_the_next_baseline(site, since):
    since("--output", "next.json")
    assert json.loads(Path("next.json").read_bytes())["findings"] == []
    assert site.run("audit", "--baseline", "next.json", "--fail-on", "link-broken").status == 0


def test_the_json_of_version_0_2_0_is_a_baseline(site, since):
    report = json.loads(Path("base.json").read_bytes())
    report["findings"] = [{key: one[key] for key in ("url", "rule", "message")} for one in report["findings"]]
    report["pages"] = [{key: one[key] for key in ("path", "source", "weak")} for one in report["pages"]]
    Path("base.json").write_text(json.dumps(report), "utf-16")  # As PowerShell saves what it is given.
    run = since("--fail-on", "link-broken")
    assert (run.status, "0 new findings, 0 mended" in run.out, "values changed in 0" in run.out) == (0, True, True)


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), ("", "not an audit's JSON"), ('{"version": 1, "documents": []}', "not an audit's JSON")])  # fmt: skip
def test_a_file_that_is_no_baseline(site, content, cause):
    if content is not None:
        Path("base.json").write_text(content)
    run = site.write({"a.html": page()}).run("audit", "--baseline", "base.json")
    assert (run.status, cause.lower() in run.err.lower()) == (2, True)


def test_a_weak_description_is_a_rule_and_stands_beside_the_score(site):
    run = site.write({"a.html": page("Moulds", CHATTER)}).run("audit", "--fail-on", "description-weak")
    assert (run.status, "Score 0.0, 1 weak description" in run.out) == (1, True)


def test_annotations_stand_on_their_file_and_line(site, since):
    site.write({"a,b.html": page("Slips", f"<p>{WHEEL}\n" + links("gone.html"))})
    first = since("--format", "github", "--fail-on", "link-broken").out.splitlines()[0]
    assert first.startswith('::error file=site/a%2Cb.html,line=11,title=link-broken::The link "gone.html"')


def test_page_text_stays_text(site, since):
    hostile = HOSTILE.replace("<", "&lt;")
    site.write({"::stop-commands::x.html": page(hostile, links(hostile[:40]), meta("description", hostile))})
    run = since("--format", "github", "--fail-on", "description-markup")
    *annotations, _ = run.out.splitlines()
    assert all(
        re.fullmatch(r"::(error|warning|notice) file=[^:,]+,line=\d+,title=[\w -]+::.*", line) for line in annotations
    )
    assert "100%250A" in run.out
    assert not re.search(r"(?m)^\s*::|##\[", run.err + since().out)
    rendered = MarkdownIt().render(since("--format", "markdown").out)
    assert "@octocat" in rendered
    assert not re.search("@|example.org|boom|<[ab]\\b", re.sub(r"(?s)<code>.*?</code>", "", rendered))


def test_markdown_fits_a_comment(site, since):
    site.write({f"{'窯' * 60}{n}.html": page(f"Kiln {n}", f"<p>{n} {KILN}") for n in range(400)})
    out = since("--format", "markdown").out
    assert len(out.encode()) < 65_536
    assert len(re.findall(r"And [\d,]+ more", out)) == 2
