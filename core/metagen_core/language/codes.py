"""Language codes in one spelling."""

import locale
import re
from functools import lru_cache

_CODE = re.compile(r"\s*([a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{1,8})*)(?![a-zA-Z])")
_NO_LANGUAGE = {"und", "mul", "zxx", "mis", "xx"}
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
    """The code with which a declaration opens, as BCP 47 spells it: `zh_hans_cn` gives `zh-Hans-CN`. Else nothing."""
    found = _CODE.match(declared)
    if not found:
        return ""
    language, *rest = re.split("[-_]", found[1].lower())
    if language in _NO_LANGUAGE:
        return ""
    subtags = [_OTHER_SPELLINGS.get(language, language)]
    for subtag in rest:
        is_region, is_script = len(subtag) == 2, len(subtag) == 4
        subtags.append(subtag.upper() if is_region else subtag.title() if is_script else subtag)
    return "-".join(subtags)


@lru_cache(maxsize=256)
def primary(lang: str) -> str:
    """The language without its region or script. Both forms of Norwegian are `no`."""
    code = lang.replace("_", "-").partition("-")[0].lower()
    return "no" if code in ("nb", "nn") else code


@lru_cache(maxsize=256)
def usual_territory(lang: str) -> str:
    """The territory that a code names, or else its language's usual one: `pt-BR` gives `BR`, and `de` gives `DE`."""
    language, *subtags = lang.split("-")
    named = next((subtag for subtag in subtags if len(subtag) == 2), "TW" if "Hant" in subtags else "")
    return named or locale.normalize(language).partition(".")[0].partition("@")[0].partition("_")[2]
