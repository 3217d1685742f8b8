"""A document's description: its summary line, else its best sentences, else what links and lists say of it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice

from ...language.function_words import function_words
from ...language.link_text import without_numbering
from ...language.sentences import finished, sentences_of, shortened, width
from ...model import HEADINGS, Body, Kind, Reason, Source, Value
from ...site.site import Site
from ...system.workers import Mapper
from ..title import name_and_folders
from .passages import NOT_PROSE, Chooser, Passage, best_passages

_LABEL = re.compile(
    r"(?i)(?:description|purpose|summary|abstract|beschreibung|descripción|descrição|açıklama|beskrivelse|описание|説明|설명|描述|说明)\s?[:：]"
)
_NAME_LINE = re.compile(r"[\w.+-]+(?:, [\w.+-]+)* [-–—−] \S.*")
_PARAGRAPHS = frozenset((Kind.PROSE, Kind.SUMMARY, Kind.ITEM, Kind.CELL, Kind.ASIDE))
_BATCH = 100
_WORTH_USING, _WORTH_USING_IF_SHORT = -4.2, -2.2
_NEARLY_AS_GOOD = 1.0


class Describer:
    def __init__(
        self, site: Site, titles: Mapping[str, Value], langs: Mapping[str, str], paths: Sequence[str], mapper: Mapper
    ) -> None:
        """Helpers start choosing sentences at once."""
        self._site, self._titles, self._langs = site, titles, langs
        self._columns = site.config.longest("description", site.config.description_length)
        bodies = {
            document.body.text: document.body for path, document in site.documents.items() if site.is_evidence(path)
        }
        counts = Counter(text for body in bodies.values() for text in _opening_paragraphs(body))
        self._shared = {text: count for text, count in counts.items() if count > 1}
        self._paths = paths
        batches = (paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH))
        self._best = mapper(best_passages, [([*map(self._chooser, batch)], self._columns) for batch in batches])

    def descriptions(self, taken: Collection[str]) -> dict[str, Value]:
        """Descriptions that differ from those taken, and from each other wherever the documents differ."""
        chosen = {
            path: self._first_choice(path, best)
            for path, best in zip(self._paths, chain.from_iterable(self._best), strict=True)
        }
        claims: dict[str, dict[tuple[str, str], list[str]]] = defaultdict(lambda: defaultdict(list))
        for path, value in chosen.items():
            body = self._site.documents[path].body.text
            claims[value.text][self._titles[path].text, body or path].append(path)
        used = {*taken, *claims}
        for text, rivals in claims.items():
            if len(rivals) > 1 or text in taken:
                for copies, value in self._settle(list(rivals.values()), chosen, used, text not in taken):
                    chosen |= dict.fromkeys(copies, value)
        return chosen

    def _first_choice(self, path: str, best: Passage | None) -> Value:
        if summary := self._summary(path):
            return Value(summary, Source.SUMMARY)
        if best and best.score > (_WORTH_USING if len(best.text) > 35 else _WORTH_USING_IF_SHORT):
            return Value(best.text, Source.SENTENCES)
        return next(self._without_prose(path, best))

    def _settle(
        self, rivals: list[list[str]], chosen: Mapping[str, Value], used: set[str], one_may_keep: bool
    ) -> Iterator[tuple[list[str], Value]]:
        """Each rival takes its first alternative that no other rival could claim as well."""
        offers = [list(self._alternatives(copies[0], chosen[copies[0]])) for copies in rivals]
        wanted = Counter(text for offer in offers for text in {value.text for value in offer})
        for copies, offer in zip(rivals, offers, strict=True):
            free = [value for value in offer if value.text not in used]
            value = next((value for value in free if wanted[value.text] == 1), None)
            if value is None and one_may_keep:
                one_may_keep = False
            elif value := value or next(iter(free), None):
                used.add(value.text)
                yield copies, value

    def _alternatives(self, path: str, first: Value) -> Iterator[Value]:
        """Best first. The last few are enough to tell any two documents apart."""
        chooser, title = self._chooser(path), self._titles[path].text
        passages = sorted(chooser.passages(self._columns), key=lambda passage: -passage.score)
        good = [
            p for p in passages if first.source is Source.SENTENCES and p.score >= passages[0].score - _NEARLY_AS_GOOD
        ]
        yield from (Value(passage.text, Source.SENTENCES) for passage in good)
        if first.source is Source.LINK:
            yield from self._without_prose(path, None)
        if not first.text.startswith(title) or first.source is Source.SENTENCES:
            yield from self._labelled(path, without_numbering(title), first)
        yield from (Value(p.text, Source.SENTENCES) for p in passages[len(good) :] if p.score > _WORTH_USING)
        name, folders = name_and_folders(path)
        for label in [*folders[-1:], name, " / ".join([*folders, name]), path]:
            yield from self._labelled(path, label, first)

    def _labelled(self, path: str, label: str, first: Value) -> Iterator[Value]:
        room = self._columns - width(label) - 2
        if label and room >= self._columns // 4 and not NOT_PROSE.search(label) and label.isprintable():
            best = self._chooser(path).best(room) if first.source is Source.SENTENCES else None
            yield Value(f"{label}: {best.text if best else shortened(first.text, room)}", first.source)

    def _summary(self, path: str) -> str:
        """The line that the page's markup, a "Description:" label or a manual page's NAME section sets apart."""
        body, lang, columns = self._site.documents[path].body, self._langs[path], self._columns
        kinds, lines = body.kinds, body.text.split("\n", 24)[:24]
        line = body.first(Kind.SUMMARY)
        if line and any(text[:6].lower() == "usage:" for text in lines):
            return ""  # A line of help text is terse, and is better with the sentence after it.
        for number in range(len(lines) - 1) if not line else ():
            text, after = lines[number], lines[number + 1]
            if kinds[number] == Kind.PROSE and len(text) > 80:
                break
            labelled = len(text) < 16 and _LABEL.fullmatch(text) and kinds[number + 1] in (Kind.PROSE, Kind.CELL)
            if labelled or (kinds[number] in HEADINGS and text.lower() == "name" and _NAME_LINE.fullmatch(after)):
                line = after
                break
        if len(line) < 4 or NOT_PROSE.search(line) or self._shared.get(line, 1) > 3:
            return ""
        if width(line[: columns + 1]) <= columns:
            return line
        best = Chooser(Body(next(sentences_of(line[:2000], lang)), bytes([Kind.PROSE])), "", lang, {}).best(columns)
        return best.text if best else ""

    def _without_prose(self, path: str, weak: Passage | None) -> Iterator[Value]:
        site, title = self._site, self._titles[path]
        links = [] if site.unindexed.get(path) is Reason.LISTING or path == site.home else site.inbound.get(path, [])
        in_menu = not any(link.in_content for link in links)
        outline = self._outline(path)
        if outline and (in_menu or Kind.MENU in site.documents[path].body.kinds):
            yield Value(outline, Source.OUTLINE)
        for link in islice(links, 10):
            parts = map(without_numbering, (self._titles[link.source].text, link.text or title.text))
            yield self._fit(path, " - ".join(dict.fromkeys(parts)), Source.LINK)
        if weak:
            yield Value(weak.text, Source.SENTENCES)
        if outline:
            yield Value(outline, Source.OUTLINE)
        home = self._titles.get(site.home) if site.unindexed.get(path) is Reason.LISTING else None
        named = f"{home.text} - {title.text}" if home and home.text not in title.text else title.text
        yield self._fit(path, named, Source.TITLE)

    def _outline(self, path: str) -> str:
        """The title, then the page's headings or entries, or the titles of the pages that a listing lists."""
        site, title = self._site, without_numbering(self._titles[path].text)
        document = site.documents[path]
        if site.unindexed.get(path) is Reason.LISTING:
            linked = zip(document.links, site.targets[path], strict=True)
            public = [(link, t.path) for link, t in linked if t and t.path != path and t.path in site.documents]
            posts = [target for _, target in public if site.facts(target).date]
            listed = posts or [target for link, target in public if link.block >= 0]
            entries = [self._titles[p].text for p in listed if site.unindexed.get(p) in (None, Reason.LISTING)]
        else:
            groups = (
                [text for _, text in document.body.select(kinds)] for kinds in ((Kind.HEADING,), (Kind.MENU, Kind.ITEM))
            )
            entries = next((group for group in groups if len(group) > 2), [])
        text, separator = "", "、" if self._langs[path] in ("zh", "ja") else ", "
        for entry in dict.fromkeys(without_numbering(entry).rstrip(".:") for entry in entries[:40]):
            if len(entry) < 2 or entry == title or NOT_PROSE.search(entry):
                continue
            longer = f"{text}{separator}{entry}" if text else f"{title}: {entry}"
            if width(longer) > self._columns - 2:
                break
            text = longer
        return finished(text, self._langs[path]) if text and not NOT_PROSE.search(title) else ""

    def _fit(self, path: str, text: str, source: Source) -> Value:
        return Value(shortened(text, self._columns, function_words(self._langs[path])), source)

    def _chooser(self, path: str) -> Chooser:
        body = self._site.documents[path].body
        shared = {text: self._shared[text] for text in _opening_paragraphs(body) if text in self._shared}
        return Chooser(body, self._titles[path].text, self._langs[path], shared)


def _opening_paragraphs(body: Body) -> set[str]:
    return {text for kind, text in islice(body.blocks(), 12) if kind in _PARAGRAPHS}
