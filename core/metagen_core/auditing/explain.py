"""Shows where one document's values come from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..derive.description.descriptions import Choice
from ..derive.metadata import Derived
from ..errors import UsageError
from ..model import Source, Value
from ..run import Run
from ..site.names import Names
from ..site.site import Site
from ..write.report import reasons_left_out
from .weak_titles import weak_titles


class InboundLink(NamedTuple):
    """A link to the document, with the path and title of the page that it stands on."""

    text: str
    source: str
    title: str
    in_content: bool

    def in_words(self) -> str:
        """Says what the link's text is, and where the link stands."""
        text = f'"{self.text}"' if self.text else "(says nothing)"
        place = "in" if self.in_content else "in a menu, first seen on"
        return f"{text} {place} {self.source} ({self.title})"


@dataclass(frozen=True)
class Explanation:
    """One document's values. A private document has only its path and reason."""

    path: str
    reason: str = ""
    """Why it is not indexed."""
    source: str = ""
    read_only: str = ""
    lang: str = ""
    values: dict[str, Value] = field(default_factory=dict)
    """By the tag's name: `title`, `description`, `keywords` and any others."""
    reasons: dict[str, list[str]] = field(default_factory=dict)
    """By the tag's name: why a derived value was chosen."""
    links: list[InboundLink] = field(default_factory=list)
    date: str = ""
    """The document's date, as ISO 8601 writes it."""
    is_date_corrected: bool = False

    def lines(self) -> Iterator[str]:
        """Yields the explanation for a terminal, line by line."""
        if self.source:
            yield f"{self.path}, from {self.source}"
        else:
            yield self.path
        if not self.values:
            yield f"  left out: {self.reason}"
            return
        yield f"  {self._status()}"
        for name, value in self.values.items():
            yield f"\n{name}: {value.text}\n  source: {value.source}"
            for reason in self.reasons.get(name, ()):
                yield f"  {reason}"
        yield f"\ndate: {self.date or 'none'}"
        if self.is_date_corrected:
            yield f"  source: {Source.CORRECTION}"
        if not self.links:
            yield "\nlinks to it: none"
            return
        yield "\nlinks to it:"
        for link in self.links:
            yield f"  {link.in_words()}"

    def _status(self) -> str:
        """Says what the document's language is, whether it is indexed, and why it is not changed, if it is not."""
        parts = [f"language {self.lang}"]
        if self.reason:
            parts.append(f"not indexed: {self.reason}")
        else:
            parts.append("indexed")
        if self.read_only:
            parts.append(f"not changed: {self.read_only}")
        return "; ".join(parts)


def explanation_of(path: str, site: Site, derived: Derived) -> Explanation:
    """Gathers what the survey and the derivation found for one document."""
    reason = reasons_left_out(site).get(path, "")
    source = site.facts(path).source
    if path not in site.documents:
        return Explanation(path, reason or "the settings turn its format off", source)
    document = site.documents[path]
    values = derived.metadata[path].by_tag
    return Explanation(
        path=path,
        reason=reason,
        source=source,
        read_only=str(document.read_only or ""),
        lang=document.lang,
        values={name.strip("<>"): value for name, value in values.items()},
        reasons={
            "title": _title_reasons(path, site, derived),
            "description": _description_reasons(values["description"], derived.choices.get(path), site),
            "keywords": _keyword_reasons(values["keywords"], derived),
        },
        links=_links_to(path, site, derived),
        date=derived.dates[path].indexed,
        is_date_corrected=path in derived.corrections.dates,
    )


def _title_reasons(path: str, site: Site, derived: Derived) -> list[str]:
    """Says that a title is weak, and gives its alternatives. Any other title needs no reasons."""
    other_titles = weak_titles(site, derived)
    if path not in other_titles:
        return []
    return ["it is weak", *_alternatives_in_words(other_titles[path])]


def _description_reasons(description: Value, choice: Choice | None, site: Site) -> list[str]:
    """Says why a derived description was chosen, how sure that choice is, and what else there was."""
    if not choice or description.source in (Source.SUGGESTION, Source.PLUGIN):
        return []
    lines = []
    if choice.reasons:
        drawbacks_last = sorted(choice.reasons, key=lambda reason: reason.startswith("although"))
        lines.append(f"chosen because {', '.join(drawbacks_last)}")
    confidence = f"confidence: {choice.confidence:.0%}"
    if choice.weak:
        lines.append(f"{confidence}, so it is weak")
        if site.config.omit_weak:
            lines.append("omit_weak keeps it out of the page")
    else:
        lines.append(confidence)
    return lines + _alternatives_in_words(choice.alternatives)


def _alternatives_in_words(alternatives: Iterable[str]) -> list[str]:
    return [f"or: {text}" for text in alternatives]


def _keyword_reasons(keywords: Value, derived: Derived) -> list[str]:
    """Says why each derived keyword was chosen."""
    if keywords.source not in (Source.RANKED, Source.EXTENDED):
        return []
    return [f"{keyword.text}: {', '.join(keyword.reasons)}" for keyword in derived.explained]


def _links_to(path: str, site: Site, derived: Derived) -> list[InboundLink]:
    links = []
    for link in site.inbound.get(path, ()):
        source_title = derived.metadata[link.source].title.text
        links.append(InboundLink(link.text, link.source, source_title, link.in_content))
    return links


def path_of(page: str, names: Names, run: Run) -> str:
    """Returns the path of the document that a user means, or raises a `UsageError`.

    `page` may be a path in the site, an address, or a path from the working folder.
    """
    folders = [run.root]
    if run.host and run.host.folder:
        folders.append(run.host.folder)
    spellings = [page or "./"]
    file = Path(page).resolve()
    for folder in folders:
        if file.is_relative_to(folder.resolve()):
            spellings.append(file.relative_to(folder.resolve()).as_posix())
    for spelling in spellings:
        if paths := names.documents(spelling):
            return paths[0]
    place = "the build" if run.host else run.root
    raise UsageError(f'"{page}" is not a page or PDF in {place}.{names.hint(page)}')
