"""Language codes in one spelling."""

import locale
import re
from functools import lru_cache

_CODE = re.compile(r"\s*([a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{1,8})*)(?![a-zA-Z])")
_NO_LANGUAGE = {"und", "mul", "zxx", "mis", "xx"}
_REGION_LETTERS = 2
_SCRIPT_LETTERS = 4
_OTHER_SPELLINGS: dict[str, str] = dict(
    re.findall(
        r"(\w+):(\w+)",
        """iw:he in:id ji:yi jp:ja cn:zh cz:cs dk:da gr:el ua:uk eng:en deu:de ger:de fra:fr fre:fr spa:es ita:it por:pt
        nld:nl dut:nl rus:ru jpn:ja zho:zh chi:zh kor:ko ara:ar tur:tr pol:pl swe:sv dan:da fin:fi nor:no ces:cs""",
    )
)
"""Withdrawn codes, three-letter codes, and countries' codes that people write for the language's."""


@lru_cache(maxsize=256)
def normalised(declared: str) -> str:
    """Returns the code that opens a declaration as BCP 47 spells it: `zh_hans_cn` gives `zh-Hans-CN`.

    Returns an empty string if the declaration names no language.
    """
    code = _CODE.match(declared)
    if not code:
        return ""
    language, *rest = re.split("[-_]", code[1].lower())
    if language in _NO_LANGUAGE:
        return ""
    subtags = [_OTHER_SPELLINGS.get(language, language)]
    for subtag in rest:
        if len(subtag) == _REGION_LETTERS:
            subtags.append(subtag.upper())
        elif len(subtag) == _SCRIPT_LETTERS:
            subtags.append(subtag.title())
        else:
            subtags.append(subtag)
    return "-".join(subtags)


@lru_cache(maxsize=256)
def primary(lang: str) -> str:
    """Returns a language's code without its region or script. Both forms of Norwegian give `no`."""
    code = lang.replace("_", "-").partition("-")[0].lower()
    return "no" if code in ("nb", "nn") else code


@lru_cache(maxsize=256)
def usual_territory(lang: str) -> str:
    """Returns the territory that a code names, or else its language's usual one: `BR` for `pt-BR`, `DE` for `de`."""
    language, *subtags = lang.split("-")
    for subtag in subtags:
        if len(subtag) == _REGION_LETTERS:
            return subtag
    if "Hant" in subtags:
        return "TW"
    full_name = locale.normalize(language)  # Such as `de_DE.ISO8859-1` or `sr_RS@latin`.
    name = full_name.partition(".")[0].partition("@")[0]
    return name.partition("_")[2]
