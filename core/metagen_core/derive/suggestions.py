"""Which of a model's suggestions still hold, and how they take the place of derived values."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import chain

from ..config.options import Config
from ..corrections.digest import SCAN_LETTER, Digest, checksums_of, is_borne_out, known_by_content, known_by_name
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
"""A suggestion follows a moved document only if it took this many words from it. Fewer might fit another page of the
same title."""


class Suggestions:
    """Makes digests for a site's documents, and checks them. `titles` are those before any correction."""

    def __init__(self, site: Site, titles: Mapping[str, Value]) -> None:
        self._site = site
        self._titles = titles

    def grounds(self, path: str) -> Grounds:
        """Returns all the text that a suggestion may take its words from."""
        document = self._site.documents[path]
        return Grounds(f"{self._from_outside(path)}\n{_own_text(document)}", primary(document.lang))

    def text_of(self, path: str) -> str:
        """Returns a text that is the same only for copies of a document: its body, or else its path."""
        return self._site.documents[path].body.text or path

    def digest(self, path: str, values: Mapping[str, str]) -> Digest:
        """Returns the digest of a suggestion that is made now."""
        grounds = self.grounds(path)
        uses = {name: grounds.uses_by(text) for name, text in values.items()}
        document = self._site.documents[path]
        if _is_scan(document):  # A build may lack Tesseract, so the file's checksum stands for its own words.
            scanned = Grounds(_own_text(document), grounds.lang)
            for name, text in values.items():
                pairs = zip(uses[name], scanned.uses_by(text), strict=True)
                uses[name] = [Use.NOT_TAKEN if use_of_scan else use for use, use_of_scan in pairs]
        return Digest(self._known_by_name(path), checksums_of(values), uses)

    def refusal(self, path: str, count: int, fault: str) -> Digest:
        """Returns the digest of a row that only notes a refused answer. It holds until the document changes at all."""
        return Digest(self._known_by_text(path), refusals=count, fault=fault)

    def holds(self, row: Row, path: str) -> bool:
        """Whether a suggestion is still true to its document."""
        digest = Digest.of(row)
        if not digest.document:
            return True
        if _is_released(digest):
            return self._released_holds(row, digest, path)
        if digest.refusals:
            return digest.document == self._known_by_text(path)
        return digest.document == self._known_by_name(path) and is_borne_out(row, self.grounds(path))

    @cached_property
    def _released_languages(self) -> set[str]:
        return released_digests.possible_languages(self._site)

    def _released_holds(self, row: Row, digest: Digest, path: str) -> bool:
        """Whether a suggestion that version 0.2.0 saved is still true to its document."""
        site = self._site
        for title in released_digests.possible_titles(site, path, self._titles[path].text):
            if digest.document in released_digests.known_by_question(site, path, title, self._released_languages):
                is_unread = bool(site.documents[path].unread_pages)
                return is_unread or released_digests.has_its_names(row, self.grounds(path))
        return False

    def moved(self, orphans: Sequence[Row], described: Collection[str]) -> dict[int, Sequence[str]]:
        """Finds the documents of suggestions whose path is gone. Returns a list of one path for each, by its line.

        A suggestion follows only if it holds for exactly one of the documents that are not `described` already.
        """
        orphans = [row for row in orphans if self._is_gone(row.path) and _is_telling(Digest.of(row))]
        ways_to_identify = set()
        for row in orphans:
            if _is_released(Digest.of(row)):
                ways_to_identify.add(self._known_by_question)
            else:
                ways_to_identify.add(self._known_by_name)
        paths_by_identity = defaultdict(list)
        for identify in ways_to_identify:
            for path in self._site.documents:
                if path not in described and self._site.is_evidence(path):
                    paths_by_identity[identify(path)].append(path)
        new_paths: dict[int, Sequence[str]] = {}
        for row in orphans:
            paths = [path for path in paths_by_identity[Digest.of(row).document] if self.holds(row, path)]
            if len(paths) == 1:
                new_paths[row.line] = paths
        return new_paths

    def _is_gone(self, name: str) -> bool:
        """Whether a path that fits no document is really gone, and is not a draft's or in another build's folder."""
        host = self._site.host
        if host is None:
            return True
        return name.startswith(host.base) and not name.startswith(host.subsites) and not host.has_source(name)

    def _from_outside(self, path: str) -> str:
        """Returns what is said of a document outside its text: its title, a file's name, and the links to it."""
        file_name = "" if self._site.documents[path].is_page else path.rpartition("/")[2]
        lines = [self._titles[path].text, file_name]
        lines += [link.text for link in self._site.inbound.get(path, ())]
        for mention in mentions_of(self._site, path, self._titles):
            lines += mention.surroundings
        return "\n".join(lines)

    def _known_by_name(self, path: str) -> str:
        """Identifies a document for a digest: a scan by its content, and any other by its title or its file name.

        A file's derived title is not used, since it is only a guess, which a new link may change.
        """
        document = self._site.documents[path]
        if _is_scan(document):
            return known_by_content(document.content_id)
        if document.is_page or self._titles[path].authored:
            return known_by_name(self._titles[path].text)
        return known_by_name(path.rpartition("/")[2])

    def _known_by_text(self, path: str) -> str:
        """Identifies a document by all that it says and that is said of it, so that any change shows."""
        document = self._site.documents[path]
        content = document.content_id or document.body.text
        return "r" + checksum(f"{self._from_outside(path)} {content}")

    def _known_by_question(self, path: str) -> str:
        """Identifies a document as version 0.2.0 did."""
        return next(released_digests.known_by_question(self._site, path, self._titles[path].text))


def with_suggestion(
    metadata: Metadata,
    values: Mapping[str, str],
    tags: Sequence[str],
    lang: str,
    config: Config,
    ignored: Sequence[str],
) -> Metadata:
    """Returns the metadata with the model's values in place of derived ones."""
    texts = allowed_values(values, tags, lang, config, ignored)
    chosen = []
    for name, value in zip(FIELDS, metadata.fields.values(), strict=True):
        if name in texts and value.source not in BY_PEOPLE:
            chosen.append(Value(texts[name], Source.SUGGESTION))
        else:
            chosen.append(value)
    title, description, keywords = chosen
    return Metadata(title, description, keywords)


def allowed_values(
    values: Mapping[str, str], tags: Sequence[str], lang: str, config: Config, ignored: Sequence[str]
) -> dict[str, str]:
    """Returns a model's values as far as the settings allow them. The page's tags lead its keywords."""
    texts = dict(values)
    if width(texts.get("description", "")) > config.limits.description:
        del texts["description"]
    keywords = split_keywords(texts.pop("keywords", ""))
    if keywords and config.keyword_method == "ranked":
        texts["keywords"] = allowed_list([*tags, *keywords], lang, config.max_keywords, ignored)
    return {name: text for name, text in texts.items() if text}


def _own_text(document: Document) -> str:
    """Returns a document's text, without what its author has marked `data-nosnippet`."""
    if Kind.UNQUOTED not in document.body.kinds:
        return document.body.text
    return "\n".join(text for _, text in document.body.select(_QUOTABLE))


def _is_scan(document: Document) -> bool:
    return document.recognised or bool(document.unread_pages)


def _is_released(digest: Digest) -> bool:
    """Whether version 0.2.0 saved a digest."""
    return digest.document.startswith(released_digests.LETTER)


def _is_telling(digest: Digest) -> bool:
    """Whether a digest says enough of its document to know it under another path."""
    if _is_released(digest) or digest.document.startswith(SCAN_LETTER):
        return True
    words_taken = [use for use in chain.from_iterable(digest.uses.values()) if use != Use.NOT_TAKEN]
    return len(words_taken) >= _FEWEST_WORDS_TO_FOLLOW
