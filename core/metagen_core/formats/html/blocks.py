"""Collects the blocks of a page's body, and corrects a block's kind where its text or links show another."""

import re

from ...language.languages import ANY, pattern
from ...language.notices import is_notice
from ...language.text import SOFT_HYPHEN, clean, hyphenated_words
from ...model import IN_NO_BLOCK, MAIN_TEXT, RUNNING_TEXT, GrowingBody, Kind
from .dom import Element
from .layout import PARAGRAPH_BREAK
from .links import is_language_switcher, is_menu

# Looking a member up on its enum is slow, and these are used for every block of the site.
_ASIDE = Kind.ASIDE
_CODE = Kind.CODE
_MEMBER = Kind.MEMBER
_MENU = Kind.MENU
_PROSE = Kind.PROSE
_SUMMARY = Kind.SUMMARY

_MOST_LINKS_TO_SHARE_OUT = 200
_ADVERTISEMENT_LABEL_CHARACTERS = 20
"""A label such as "Advertisement" is shorter than this."""
_NOTICE_LENGTHS = range(8, 300)
"""The lengths in characters that a byline, a legal line or a labelled note may have."""

_UNRENDERED = re.compile(r":::|!!! |\{%|--8<--|import .* from '|#include [<\"]")
"""Code, and source markup that a generator did not know and passed through."""
_PLAIN_PARAGRAPH = re.compile(r"[A-Z][^=;{}<>$|_#\\]{50,}[a-z]\.")
_COMMAND_PURPOSE = re.compile(r"\s?[A-Z][a-z]+ [^\n:]{5,200}(\n[^\s:][^\n:]*)?\s*")
_USAGE = "usage:"


class BlockCollector:
    """The blocks that have been read so far, and the state that passes from each to the next."""

    def __init__(self) -> None:
        self.body = GrowingBody()
        self.block_of: dict[Element, int] = {}
        """The number of the block that holds each link."""
        self.hyphenated: dict[str, None] = {}
        """The words that have soft hyphens, as an ordered set."""
        self.next_anchor = ""
        """The last anchor that the walk has passed. The next block takes it."""
        self.summary_due = False
        """Whether the next paragraph of prose is the page's summary line."""

    def add(self, kind: Kind, raw: str, links: list[Element] | None, dom_path: str, level: int = 0) -> None:
        """Cleans a text and adds it as a block, unless it says nothing. `links` are the links in it."""
        if raw.isspace():
            return
        if PARAGRAPH_BREAK in raw:
            candidates = (links or [])[:_MOST_LINKS_TO_SHARE_OUT]
            for paragraph in raw.split(PARAGRAPH_BREAK):
                paragraph_links = [link for link in candidates if link.text in paragraph]
                self.add(kind, paragraph, paragraph_links, dom_path)
            return

        text = clean(raw)
        if links:
            if kind in RUNNING_TEXT and is_language_switcher(text, links):
                text = ""
            elif kind in MAIN_TEXT and is_menu(text, links):
                if kind is not _MEMBER and _stay_on_the_page(links):  # A table of contents only repeats the headings.
                    text = ""
                kind = _MENU
            block_number = len(self.body.kinds) if text else IN_NO_BLOCK
            for link in links:
                self.block_of[link] = block_number
        if not text:
            return
        may_be_a_label = kind is _PROSE and len(text) < _ADVERTISEMENT_LABEL_CHARACTERS
        if may_be_a_label and pattern(ANY, "advertisement").fullmatch(text):
            return

        if _UNRENDERED.match(text):
            kind = _CODE
        elif kind in MAIN_TEXT and len(text) in _NOTICE_LENGTHS and is_notice(text):
            kind = _ASIDE
        elif self.summary_due and kind is _PROSE:
            kind = _SUMMARY
            self.summary_due = False

        if SOFT_HYPHEN in raw:
            self.hyphenated |= dict.fromkeys(hyphenated_words(raw))
        self.body.add(kind, text, self.next_anchor, dom_path, level)
        self.next_anchor = ""

    def add_preformatted(self, raw: str, dom_path: str, may_be_prose: bool) -> None:
        """Adds the text of a `pre` or the like as code, apart from any paragraphs in it that are plainly prose."""
        raw = raw.replace(PARAGRAPH_BREAK, " ")
        if not may_be_prose:
            self.add(_CODE, raw, None, dom_path)
            return

        # A command's help text has its purpose as the paragraph after the usage line.
        if raw.lstrip()[: len(_USAGE)].lower() == _USAGE:
            usage, _, rest = raw.partition("\n\n")
            purpose, _, options = rest.partition("\n\n")
            if _COMMAND_PURPOSE.fullmatch(purpose):
                self.add(_CODE, usage, None, dom_path)
                self.add(_SUMMARY, purpose, None, dom_path)
                self.add(_CODE, options, None, dom_path)
                return

        # An old page may be one `pre`. Only a page that does not mark out its content has DOM paths.
        if dom_path and ". " in raw.replace("\n", " ") + " ":
            for paragraph in raw.split("\n\n"):
                kind = _ASIDE if _PLAIN_PARAGRAPH.fullmatch(paragraph.strip()) else _CODE
                self.add(kind, paragraph, None, dom_path)
        else:
            self.add(_CODE, raw, None, dom_path)


def _stay_on_the_page(links: list[Element]) -> bool:
    """Whether all the links lead to places in the page itself."""
    return all((link.attr("href") or "")[:1] == "#" for link in links)
