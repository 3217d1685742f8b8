"""Which of a model's suggestions still hold, and how they take the place of derived values."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from ..config.options import Config
from ..corrections.digest import Digest, checksums_of, is_borne_out, known_by_content, known_by_name
from ..corrections.grounds import Grounds, Use
from ..corrections.sheet import Row
from ..language.codes import primary
from ..language.markup import split_keywords
from ..language.sentences import width
from ..model import FIELDS, IN_BODY, Document, Kind, Metadata, Source, Value
from ..site.site import Site
from ..system.checksum import checksum
from . import released_digests
from .keywords.lists import allowed_list
from .mentions import mentions_of

BY_PEOPLE = (Source.CORRECTION, Source.AUTHOR, Source.EXTENDED, Source.SOCIAL, Source.TITLE_TAG)
_QUOTABLE = IN_BODY - {Kind.UNQUOTED}
_FEWEST_WORDS_TO_FOLLOW = 3
"""A suggestion that took fewer might fit another page of the same title."""


class Suggestions:
    """Makes digests for a site's documents, and checks them. `titles` are those before any correction."""

    def __init__(self, site: Site, titles: Mapping[str, Value]) -> None:
        self._site = site
        self._titles = titles

    def grounds(self, path: str) -> Grounds:
        """All that a suggestion may take its words from."""
        document = self._site.documents[path]
        return Grounds(f"{self._from_outside(path)}\n{_own_text(document)}", primary(document.lang))

    def text_of(self, path: str) -> str:
        """What copies of a document have in common."""
        return self._site.documents[path].body.text or path

    def digest(self, path: str, values: Mapping[str, str]) -> Digest:
        """The digest of a suggestion that is made now."""
        grounds = self.grounds(path)
        uses = {name: grounds.uses_by(text) for name, text in values.items()}
        document = self._site.documents[path]
        if _is_scan(document):  # A build may lack Tesseract, so the file's checksum stands for its own words.
            scanned = Grounds(_own_text(document), grounds.lang)
            for name, text in values.items():
                pairs = zip(uses[name], scanned.uses_by(text), strict=True)
                uses[name] = [Use.NOT_TAKEN if own else use for use, own in pairs]
        return Digest(self._known_by_name(path), checksums_of(values), uses)

    def refusal(self, path: str, count: int, fault: str) -> Digest:
        """The digest of a row that only notes a refused answer. It holds until the document changes at all."""
        return Digest(self._known_by_text(path), refusals=count, fault=fault)

    def holds(self, row: Row, path: str) -> bool:
        """Whether a document still bears a suggestion out."""
        digest = Digest.of(row)
        if not digest.document:
            return True
        if _is_released(digest):
            titles = released_digests.possible_titles(self._site, path, self._titles[path].text)
            is_same = any(
                digest.document == released_digests.known_by_question(self._site, path, one) for one in titles
            )
            is_unread = bool(self._site.documents[path].unread_pages)
            return is_same and (is_unread or released_digests.has_its_names(row, self.grounds(path)))
        if digest.refusals:
            return digest.document == self._known_by_text(path)
        return digest.document == self._known_by_name(path) and is_borne_out(row, self.grounds(path))

    def moved(self, orphans: Sequence[Row], described: Collection[str]) -> dict[int, Sequence[str]]:
        """By line: the one document without a suggestion that bears out a row whose own document is gone."""
        orphans = [row for row in orphans if self._is_gone(row.path) and _is_telling(Digest.of(row))]
        ways = {self._known_by_question if _is_released(Digest.of(row)) else self._known_by_name for row in orphans}
        candidates = defaultdict(list)
        for known_by in ways:
            for path in self._site.documents:
                if path not in described and self._site.is_evidence(path):
                    candidates[known_by(path)].append(path)
        found: dict[int, Sequence[str]] = {}
        for row in orphans:
            paths = [path for path in candidates[Digest.of(row).document] if self.holds(row, path)]
            if len(paths) == 1:
                found[row.line] = paths
        return found

    def _is_gone(self, name: str) -> bool:
        """Whether a name that fits no document is not a draft's either, nor one of another build's."""
        host = self._site.host
        if host is None:
            return True
        return name.startswith(host.base) and not name.startswith(host.subsites) and not host.has_source(name)

    def _from_outside(self, path: str) -> str:
        links = [link.text for link in self._site.inbound.get(path, ())]
        mentions = [text for mention in mentions_of(self._site, path, self._titles) for text in mention.surroundings]
        file_name = "" if self._site.documents[path].is_page else path.rpartition("/")[2]
        return "\n".join([self._titles[path].text, file_name, *links, *mentions])

    def _known_by_name(self, path: str) -> str:
        """A file's derived title is only a guess, which a new link may change."""
        document = self._site.documents[path]
        if _is_scan(document):
            return known_by_content(document.content_id)
        if document.is_page or self._titles[path].authored:
            return known_by_name(self._titles[path].text)
        return known_by_name(path.rpartition("/")[2])

    def _known_by_text(self, path: str) -> str:
        document = self._site.documents[path]
        return f"r{checksum(f'{self._from_outside(path)} {document.content_id or document.body.text}')}"

    def _known_by_question(self, path: str) -> str:
        return released_digests.known_by_question(self._site, path, self._titles[path].text)


def with_suggestion(
    metadata: Metadata,
    values: Mapping[str, str],
    tags: Sequence[str],
    lang: str,
    config: Config,
    ignored: Sequence[str],
) -> Metadata:
    """The metadata with the model's values in place of derived ones."""
    texts = allowed_values(values, tags, lang, config, ignored)
    chosen = []
    for name, value in zip(FIELDS, metadata.fields.values(), strict=True):
        is_replaced = name in texts and value.source not in BY_PEOPLE
        chosen.append(Value(texts[name], Source.SUGGESTION) if is_replaced else value)
    title, description, keywords = chosen
    return Metadata(title, description, keywords)


def allowed_values(
    values: Mapping[str, str], tags: Sequence[str], lang: str, config: Config, ignored: Sequence[str]
) -> dict[str, str]:
    """A model's values as far as the settings allow them. The page's tags lead its keywords."""
    texts = dict(values)
    if width(texts.get("description", "")) > config.limits.description:
        del texts["description"]
    keywords = split_keywords(texts.pop("keywords", ""))
    if keywords and config.keyword_method == "ranked":
        texts["keywords"] = allowed_list([*tags, *keywords], lang, config.max_keywords, ignored)
    return {name: text for name, text in texts.items() if text}


def _own_text(document: Document) -> str:
    if Kind.UNQUOTED not in document.body.kinds:
        return document.body.text
    return "\n".join(text for _, text in document.body.select(_QUOTABLE))


def _is_scan(document: Document) -> bool:
    return document.recognised or bool(document.unread_pages)


def _is_released(digest: Digest) -> bool:
    return digest.document.startswith(released_digests.LETTER)


def _is_telling(digest: Digest) -> bool:
    """Whether a digest says enough of its document to know it under another path."""
    taken = sum(bool(use) for uses in digest.uses.values() for use in uses)
    return _is_released(digest) or digest.document.startswith("s") or taken >= _FEWEST_WORDS_TO_FOLLOW
