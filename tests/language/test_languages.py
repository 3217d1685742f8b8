"""Which language a document gets."""

import pytest
from pypdf.generic import NameObject, TextStringObject

from pdfs import rewritten, text_pdf
from sites import GLAZE, KILN, WHEEL

ENGLISH = {f"{n}.html": f"<title>Note {n}</title><p>{text}" for n, text in enumerate([KILN, GLAZE, WHEEL])}
FRENCH = "Cette balade de 42 kms permet de découvrir la forêt et les étangs qui bordent le canal."
ACCOUNTS = (
    "<p>Financial Accounts 2001<p>Balance Sheet as at 31st March 2001"
    "<p>Signed .......... Chairperson Cllr Mrs J. Gardiner, Responsible Financial Officer"
)


def noting(lang, body):
    return f'<meta charset=utf-8><meta http-equiv="Content-Language" content="{lang}"><title>A</title>{body}'


def languages(site, files):
    site.write(files).apply()
    return {path: record["lang"] for path, record in site.index().items()}


@pytest.mark.parametrize(
    ("body", "lang"),
    [
        (ACCOUNTS, "en"),
        ("<p>21 Cromwell Road | Cincinnati, OH 45218 | (513) 825-5300", "en"),
        ("<p>The catalog pg_largeobject_metadata holds metadata associated with large objects.", "en"),
        (f"<p>{FRENCH}", "fr"),
        (f"<table><tr><th>Balade<th>Km<tr><td>{FRENCH}<td>42</table>", "fr"),
        ("<p>Uuni saavuttaa korkeimman lämpötilansa yhdeksässä tunnissa ja jäähtyy sitten hitaasti koko yön.", "fi"),
        ("<p>Печь достигает максимальной температуры через девять часов, затем остывает всю ночь.", "ru"),
    ],
)
def test_the_sites_language_is_left_only_on_evidence(site, body, lang):
    assert languages(site, ENGLISH | {"a.html": f"<meta charset=utf-8><title>A</title>{body}"})["a.html"] == lang


@pytest.mark.parametrize(
    ("path", "body", "lang"),
    [
        ("a.html", f"<p>{KILN}", "en"),
        ("a.html", f"{ACCOUNTS}<p>Total of the funds", "en"),
        ("a.html", f"<p>{FRENCH}", "fr-CA"),
        ("a.html", "<p>Bienvenue", "fr-CA"),
        ("fr/a.html", f"<p>{KILN}", "fr-CA"),
    ],
)
def test_an_editors_language_tag_gives_way_to_the_text(site, path, body, lang):
    assert languages(site, ENGLISH | {path: noting("fr-ca", body)})[path] == lang


def test_a_tag_that_is_wrong_wherever_it_can_be_checked_is_wrong_elsewhere(site):
    files = {"a.html": noting("fr", f"<p>{KILN}"), "b.html": noting("fr", "<p>Precept 2001")}
    assert set(languages(site, ENGLISH | files).values()) == {"en"}


def test_the_lang_attribute_is_believed(site):
    assert languages(site, ENGLISH | {"a.html": f"<html lang=fr><title>A</title><p>{KILN}"})["a.html"] == "fr"


def test_documents_without_text_have_no_say_in_the_sites_language(site):
    french = {f"{n}.html": noting("en-us", f"<p>{FRENCH} {n}") for n in range(2)}
    blank = rewritten(
        text_pdf([]), lambda pdf: pdf.root_object.update({NameObject("/Lang"): TextStringObject("en-US")})
    )
    files = french | {"a.pdf": blank, "b.pdf": text_pdf([]), "c.pdf": text_pdf(["2014"])}
    assert set(languages(site, files).values()) == {"fr"}


def test_one_foreign_page_does_not_speak_for_the_site(site):
    files = {f"{n}.html": f"<title>Plot {n}</title><p>Plot {n}" for n in range(4)}
    found = languages(site, files | {"a.html": f"<meta charset=utf-8><title>A</title><p>{FRENCH}"})
    assert found == dict.fromkeys(files, "en") | {"a.html": "fr"}
