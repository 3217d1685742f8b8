"""Tells a whole page from the other things that are saved under a page's name."""

import re
from collections.abc import Sequence

from ...model import TITLE, Head
from .tokens import FLAGS, Element, start_of

_DATA = re.compile(r"""\s*(?:(?:---|\+\+\+)[ \t]*[\r\n]|\{\s*"|\[\s*[{\["])""")
"""Front matter, which marks a generator's source, or JSON."""
_TEMPLATE_SIGN = re.compile(r"\{[{%]")
_TEMPLATE_OPENING = re.compile(r"\s*(?:</\w+>\s*)*\{[{%#]")
_TEMPLATE_SYNTAX = re.compile(r"\{%.{0,200}?%\}|\{\{.{0,200}?\}\}", FLAGS)
_TEMPLATE_END = re.compile(r"\{%-?\s*end(?:block|for|if|macro)\b|\{\{-?\s*(?:end\s*-?\}\}|/(?:each|if)\})", FLAGS)
_LITERAL = re.compile(r"<(script|pre|code|textarea|template)[\s>].*?(?:</\1|\Z)|<!--.*?(?:-->|\Z)", FLAGS)
_PAGE_PARTS = {"<!do", "html", "head", "title", "meta", "body", "frameset"}
_HEADLINE = re.compile(r"\s*(?:<(?:center|font|hr|br|!--)[^>]*>\s*){0,9}<h1[\s>]", FLAGS)
_PROOF_NAME = re.compile(r"(?:google|yandex_|naver|wmail_|pinterest-)[0-9a-f]{5,}\.html?", FLAGS)
_PROOF_TEXT = re.compile(r"[\w-]*verif\w+ ?: ?\S+", FLAGS)


def is_source_or_data(view: str, found: Sequence[Element], head: Head) -> bool:
    """Whether the file is front matter and text, a template's source, JSON, or text without any markup."""
    if "<" not in view or _DATA.match(view, start_of(view)):
        return True
    if not _TEMPLATE_SIGN.search(view):
        return False
    head_end = max((element.end for element in found if element.in_head), default=start_of(view))
    if _TEMPLATE_OPENING.match(view, head_end):
        return True
    if not has_head(view, found):
        return bool(_TEMPLATE_SYNTAX.search(_LITERAL.sub("", view)))
    # A built page may have a stray piece of template, but not in its title and its body at once.
    return bool(_TEMPLATE_SYNTAX.search(head.value(TITLE)) and _TEMPLATE_END.search(_LITERAL.sub("", view)))


def has_head(view: str, found: Sequence[Element]) -> bool:
    """Whether the file is a whole page, and not a piece that a script loads. An old page may open with its headline."""
    opening = [element for element in found if element.in_head or element.name in ("html", "head", "body", "frameset")]
    return any(element.name in _PAGE_PARTS for element in opening) or bool(_HEADLINE.match(view, start_of(view)))


def proves_ownership(path: str, text: str) -> bool:
    """Whether it is a file by which a search engine checks who owns the site. Some of those compare every byte."""
    name = path.rpartition("/")[2]
    if _PROOF_NAME.fullmatch(name) or (len(text) < 200 and _PROOF_TEXT.fullmatch(text)):
        return True
    return "verify" in name.lower() and len(text) < 100 and " " not in text and "\n" not in text
