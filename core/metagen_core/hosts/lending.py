"""Lends a page its corrections and suggestions before the host renders it, for templates, cards and feeds to show.

The site has not been read yet, so a suggestion is lent only if the page's own text bears it out.
"""

import re
from collections.abc import Collection, Sequence

import turbohtml

from ..config.options import Config
from ..corrections.digest import Digest, is_borne_out, known_by_name
from ..corrections.grounds import Grounds
from ..corrections.sheet import Row
from ..corrections.values import people_values, suggested_values
from ..derive.authored import description_in
from ..derive.placeholders import is_placeholder
from ..derive.suggestions import allowed_values
from ..formats.html.rendering import excluded_sections
from ..formats.html.roles import BLOCKS, NOT_FOR_QUOTING, UNSEEN
from ..language.codes import normalised, primary
from ..model import Host, PageFacts
from ..site.addresses import Addresses
from ..site.inputs import read_inputs
from ..site.names import Names

_TAG = re.compile(r"<[a-zA-Z/!?]")
_BLOCK_TAG = re.compile(rf"<(?=/?(?:br|{'|'.join(sorted(BLOCKS))})\b)", re.IGNORECASE)


class Lender:
    """Picks the corrections for each page of one build. Of `host`, it needs only each page's path and source."""

    def __init__(self, config: Config, host: Host) -> None:
        self._config = config
        self._inputs = read_inputs(config, config.language)
        names = Names(Addresses(host.files, {}, config.site_url), host)
        self._rows: dict[str, list[Row]] = {}
        for row in self._inputs.sheet.rows:
            if not row.values:
                continue
            for path in names.documents(row.path):
                self._rows.setdefault(path, []).append(row)

    def has_rows_for(self, path: str) -> bool:
        """Whether there may be anything to lend to a page."""
        return path in self._rows and not self._config.excludes(path)

    def values_for(
        self, path: str, facts: PageFacts, markup: str, other_titles: Collection[str] = ()
    ) -> dict[str, str]:
        """The values to lend to a page, by field.

        `facts` are the author's, and `other_titles` are what the page's title may yet turn out to be.
        """
        if not self._config.overrides or not self.has_rows_for(path) or facts.private:
            return {}
        rows = self._rows[path]
        values = self._suggested(rows, facts, markup, other_titles) | people_values(rows, path, self._config.overrides)
        return {field: text for field, text in values.items() if not _TAG.search(text)}  # Templates do not escape.

    def _suggested(
        self, rows: Sequence[Row], facts: PageFacts, markup: str, other_titles: Collection[str]
    ) -> dict[str, str]:
        """A model's suggestions that were made for this page, that its text bears out, and that fill a gap."""
        known_by = {"", *map(known_by_name, (facts.title, *other_titles))}
        rows = [row for row in rows if row.is_suggestion and Digest.of(row).document in known_by]
        if not rows:
            return {}
        lang = primary(normalised(facts.lang) or self._config.language)
        grounds = Grounds(f"{facts.title}\n{self._quotable_text(markup)}", lang)
        values = suggested_values([row for row in rows if is_borne_out(row, grounds)])
        authored = {"title": facts.title}
        if self._config.overwrite != "always":
            authored["description"] = description_in(facts, self._config)
            authored["keywords"] = facts.keywords
        wanted = {field: text for field, text in values.items() if is_placeholder(authored.get(field, ""))}
        return allowed_values(wanted, facts.tags, lang, self._config, self._inputs.ignored_words)

    def _quotable_text(self, markup: str) -> str:
        """The text of some HTML, without the parts that are hidden, excluded or ignored."""
        tree = turbohtml.parse(_BLOCK_TAG.sub(" <", markup), positions=False)
        for node in excluded_sections(tree, markup):
            node.extract()
        return tree.remove(", ".join([UNSEEN, NOT_FOR_QUOTING, *self._config.ignore_selectors])).text
