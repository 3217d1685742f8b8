"""Function words that are written as part of their neighbour: l'eau, Ada's, 서버에서, والمدينة."""

import re
from collections import Counter
from collections.abc import Iterable

from .function_words import function_words
from .words import HAN

_ELISION = re.compile(r"(?i)^(?:[ldjnsctm]|qu|jusqu|lorsqu|puisqu|quelqu|un|(?:d|n)ell|(?:d|s)?[au]ll)['’](?=\w)")
_POSSESSIVE = re.compile(r"(?i)['’]s$")
_TURKISH_SUFFIX = re.compile(r"['’]\w+$")
_ARABIC_PREFIX = re.compile("^(?:(?:[وف][بك]?|[بك])(?=ال..)|و?لل(?=...))")
_ARABIC_AND_VERB = re.compile("و[يت].{3,}")
_JAPANESE_INFLECTED = re.compile(
    f"[\u3041-\u309f\u30fc]+|[{HAN}\u3041-\u309f]*[うくぐすつぬぶむるっいたてでなにのはもらかがさしせんわまれ]"
)
_KOREAN_VERB = re.compile(
    "(?<=..)(?:하[는고여며면기지게려거도세십였]|한다|합니|했|해[서야도주]|되[는고어며면기지었]|된다|됩니|입니|이다|이며|이고|시[키킬켜]).*$|(?<=..)[한할된될함됨해]$"
)
_KOREAN_PARTICLE = re.compile(
    "(?<=.)(?:에서|에게|으로|부터|까지|보다|처럼|마다|에|을|를)(?:는|도|의|만|서|써)?$|(?<=..)(?:은|는|들[은이의과]?)$"
)
_KOREAN_NOUNS = (
    "고양이",
    "어린이",
    "원숭이",
    "호랑이",
    "전문가",
    "작곡가",
    "예술가",
    "도로",
    "경로",
    "마이크로",
    "매크로",
    "효과",
    "결과",
)
_KOREAN_DOUBTFUL = re.compile("(?<=.)(?:이나|[이가의와과도만로나은는])$")
_KOREAN_PREDICATE = re.compile(
    ".*(?:니다|[는한된있없었았였겠않같많크]다|세요|[어아해]요|으[면며]|려[면고]|[하되있없않][는고면며여게기지]|[어아]서|도록|지만|는데|..[면며])"
)


class Affixes:
    def __init__(self, lang: str, forms: Iterable[str]) -> None:
        """`forms`: the site's words in this language."""
        self._function_words = function_words(lang)
        self._suffix = _TURKISH_SUFFIX if lang == "tr" else _POSSESSIVE
        self._prefix = _ELISION if lang in ("fr", "it", "ca") else _ARABIC_PREFIX
        korean = forms if lang == "ko" else ()
        self._korean_bases = Counter(_KOREAN_DOUBTFUL.sub("", _KOREAN_PARTICLE.sub("", form)) for form in korean)

    def strip(self, form: str) -> str:
        """The word without its suffix or prefix. Nothing is left of one that is all grammar, such as a verb form."""
        and_grammar = form[0] == "و" and (form[1:] in self._function_words or _ARABIC_AND_VERB.fullmatch(form))
        if and_grammar or _JAPANESE_INFLECTED.fullmatch(form):
            return ""
        if "\uac00" <= form[-1] <= "\ud7a3":
            return self._korean(form)
        bare = self._suffix.sub("", form)
        return bare if bare != form else self._prefix.sub("", form)

    def _korean(self, form: str) -> str:
        if (noun := _KOREAN_VERB.sub("", form)) != form:
            return noun
        if _KOREAN_PREDICATE.fullmatch(form):
            return ""
        if (noun := _KOREAN_PARTICLE.sub("", form)) != form:
            return noun
        # 국가 and 정도 only look as if they ended in a particle. The site shows which nouns stand without it.
        noun = _KOREAN_DOUBTFUL.sub("", form)
        likely = len(noun) > 1 and form[-1] in "의와과가로이" and _agrees(form) and not form.endswith(_KOREAN_NOUNS)
        return noun if likely or noun[-1].isascii() or self._korean_bases[noun] > 1 else form


def _agrees(form: str) -> bool:
    """Whether the last syllable is the form of the particle that the syllable before it calls for."""
    closed = (ord(form[-2]) - 0xAC00) % 28 != 0
    return form[-1] == "의" or closed == (form[-1] in "과이")
