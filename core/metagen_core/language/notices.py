"""Lines that stand among the prose but are not about the subject: bylines, legal lines, labelled notes."""

import re

_LABEL = re.compile(
    r"""\W{0,3}(?: note | notice | warning | caution | important | tip | hint | attention | deprecated | n\.?b | update
      | edit | todo | example | usage | authors? | date | tags? | categor(?:y|ies) | source | translations? | version
      | remarque | hinweis | achtung | nota | примечание | внимание | 注意 | 注 | 警告
      | 提示 | 참고 | 주의)\s*[:：!]""",
    re.VERBOSE,
)
_OPENINGS = (
    *("copyright ", "copyright:", "©", "all rights reserved", "table of contents", "you are here", "skip to "),
    *(f"{first} {verb}" for first in ("last", "page") for verb in ("updated", "modified", "revised", "reviewed")),
    *(f"{verb} {word} " for verb in ("posted", "published", "written", "updated") for word in ("on", "by")),
    *(f"{whose} {site} uses cookies" for whose in ("this", "our") for site in ("site", "website")),
    *("we use cookies", "best viewed", "this site is best", "this site requires", "your browser do"),
    *("enable javascript", "please enable javascript", "estimated reading", "posted in ", "click here"),
)
_STARTS = frozenset(opening[:4] for opening in _OPENINGS)
_BYLINE = re.compile(r"By(?: [A-Z][\w.'-]*){1,3}(?:$|, \w+ \d| on |\.$)|\d+ min(?:ute)?s? read|©")
_ABOUT_COPYRIGHT = re.compile(r"copyright (?:law|is|in|protect|infring|holder|own|appl)")


def is_notice(text: str) -> bool:
    start = text[:30].lower()
    if start[:4] in _STARTS and start.startswith(_OPENINGS):
        return not _ABOUT_COPYRIGHT.match(start)
    labelled = (":" in start or "!" in start or "：" in start) and _LABEL.match(start)
    return bool(labelled or (text[:1] in "B©123456789" and _BYLINE.match(text)))
