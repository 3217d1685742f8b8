"""Word, Excel, PowerPoint and OpenDocument files whose text cannot be read, and which are known by their links and folders."""

import pytest

from sites import KILN, SECRET, links, meta, page

LINKS = {
    "forms/leave.DOC": "Holiday request form (Word, 40 KB)",
    "finance/budget%202024.xlsx": "click here",
    "talks/a.odp": "Raku firing talk",
    "staff/pay.xls": "Pay scales",
}
FILES = {
    "index.html": page("Studio", f"<p>{KILN}</p>" + "".join(f'<p><a href="{href}">{text}</a>' for href, text in LINKS.items()) + links("draft.html")),
    "draft.html": page("Draft", f'<p>{SECRET}<a href="plan.docx">Zanzibar plan</a><a href="talks/a.odp">Quokka</a>', meta("robots", "noindex")),
    "staff/.htaccess": "Require all denied",
    **dict.fromkeys(("forms/leave.DOC", "finance/budget 2024.xlsx", "talks/a.odp", "staff/pay.xls", "plan.docx", "~$plan.docx"), SECRET),
}  # fmt: skip
INDEXED = {
    "finance/budget%202024.xlsx": "Budget 2024",
    "forms/leave.DOC": "Holiday request form",
    "talks/a.odp": "Raku firing talk",
}


def office(site):
    return {url: record["title"] for url, record in site.index().items() if record["type"] == "office"}


@pytest.mark.parametrize("home", ["index.html", "start.html"])
def test_linked_ones_are_indexed_by_their_links_and_named(site, home):
    before = site.write({home if path == "index.html" else path: text for path, text in FILES.items()}).snapshot()
    summary = site.apply("--search-box")
    assert office(site) == INDEXED
    assert sorted(line.partition(":")[0] for line in summary.splitlines() if "by its links alone" in line) == [
        "finance/budget 2024.xlsx",
        "forms/leave.DOC",
        "talks/a.odp",
    ]
    assert site.index()["forms/leave.DOC"]["description"] == "Studio - Holiday request form"
    assert "zanzibar" not in site.ours() and "quokka" not in site.ours()
    site.run("remove")
    assert site.snapshot() == before


def test_corrections_the_audit_and_the_box(site, tmp_path, serve, tab):
    site.write({path: text for path, text in FILES.items() if path in ("index.html", "draft.html")})
    alone = site.audit()
    (tmp_path / "metagen.csv").write_text(
        "path,new_title,new_description\nfinance/budget 2024.xlsx,Spending plan,What the studio means to spend.\n"
    )
    report = site.write(FILES).audit()
    assert [report[name] for name in ("documents", "score", "score_after")] == [1, alone["score"], alone["score_after"]]
    assert (report["types"]["office"]["documents"], report["not_read"][".docx"]) == (4, 2)
    of_the_index = ("title-weak", "description-weak", "document-duplicate")
    findings = [one for one in report["findings"] if one["rule"] not in of_the_index]
    assert {finding["url"] for finding in findings} == {"index.html"}
    assert {one["path"]: one["reason"] for one in report["pages"] if one["path"] == "plan.docx"} == {
        "plan.docx": "unlinked"
    }
    assert "3 Office files indexed" in site.run("audit").out
    assert "source: a correction" in site.run("explain", "finance/budget 2024.xlsx").out
    site.apply("--search-box", "--fail-under", "100", "--fail-on", "page-unlinked")
    tab.goto(serve(site.root) + "metagen/?q=spending")
    assert tab.locator("a.page .title").inner_text() == "Spending plan XLSX"
