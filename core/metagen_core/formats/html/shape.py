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
_HEADLINE = re.compile(r"\s*(?:<(?:center|font|hr|br|!--)[^>]*>\s*){0,9}<h1[\s>]", FLAGS)
_PROOF_NAME = re.compile(r"(?:google|yandex_|naver|wmail_|pinterest-)[0-9a-f]{5,}\.html?", FLAGS)
_PROOF_TEXT = re.compile(r"[\w-]*verif\w+ ?: ?\S+", FLAGS)
_PROOF_TEXT_CHARACTERS = 200
_PROOF_TOKEN_CHARACTERS = 100
"""A proof of ownership is shorter than these: as a line such as "google-site-verification: …", and as a bare token."""


def is_source_or_data(view: str, elements: Sequence[Element], head: Head) -> bool:
    """Whether the file is front matter and text, a template's source, JSON, or text without any markup."""
    if "<" not in view or _DATA.match(view, start_of(view)):
        return True
    if not _TEMPLATE_SIGN.search(view):
        return False
    head_end = max((element.end for element in elements if element.in_head), default=start_of(view))
    if _TEMPLATE_OPENING.match(view, head_end):
        return True
    if not has_head(view, elements):
        return bool(_TEMPLATE_SYNTAX.search(_LITERAL.sub("", view)))
    # A built page may have a stray piece of template, but not in its title and its body at once.
    if not _TEMPLATE_SYNTAX.search(head.value(TITLE)):
        return False
    return bool(_TEMPLATE_END.search(_LITERAL.sub("", view)))


def has_head(view: str, elements: Sequence[Element]) -> bool:
    """Whether the file is a whole page, and not a piece that a script loads. An old page may open with its headline."""
    for element in elements:
        if element.name in ("html", "head", "body", "frameset"):
            return True
        if element.in_head and element.name in ("<!do", "title", "meta"):
            return True
    return bool(_HEADLINE.match(view, start_of(view)))


def proves_ownership(path: str, text: str) -> bool:
    """Whether it is a file by which a search engine checks who owns the site. Some of those compare every byte."""
    name = path.rpartition("/")[2]
    if _PROOF_NAME.fullmatch(name):
        return True
    if len(text) < _PROOF_TEXT_CHARACTERS and _PROOF_TEXT.fullmatch(text):
        return True
    is_one_token = len(text) < _PROOF_TOKEN_CHARACTERS and " " not in text and "\n" not in text
    return is_one_token and "verify" in name.lower()
