"""Shows where one document's values come from."""

from collections.abc import Iterator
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
    """By the same names: why a derived value was chosen."""
    links: list[InboundLink] = field(default_factory=list)
    date: str = ""
    """As ISO 8601 writes it."""
    is_date_corrected: bool = False

    def lines(self) -> Iterator[str]:
        """The explanation for a terminal."""
        yield f"{self.path}, from {self.source}" if self.source else self.path
        if not self.values:
            yield f"  left out: {self.reason}"
            return
        standing = f"not indexed: {self.reason}" if self.reason else "indexed"
        yield f"  language {self.lang}; {standing}" + (f"; not changed: {self.read_only}" if self.read_only else "")
        for name, value in self.values.items():
            yield f"\n{name}: {value.text}\n  source: {value.source}"
            yield from (f"  {reason}" for reason in self.reasons.get(name, ()))
        yield f"\ndate: {self.date or 'none'}"
        if self.is_date_corrected:
            yield f"  source: {Source.CORRECTION}"
        yield "\nlinks to it:" + ("" if self.links else " none")
        for link in self.links:
            text = f'"{link.text}"' if link.text else "(says nothing)"
            yield f"  {text} {'in' if link.in_content else 'in a menu, first seen on'} {link.source} ({link.title})"


def explanation_of(path: str, site: Site, derived: Derived) -> Explanation:
    """What the survey and the derivation found for one document."""
    reason = reasons_left_out(site).get(path, "")
    if path not in site.documents:
        return Explanation(path, reason or "the settings turn its format off", site.facts(path).source)
    document, values, choice = site.documents[path], derived.metadata[path].by_tag, derived.choices.get(path)
    if values["description"].source in (Source.SUGGESTION, Source.PLUGIN):
        choice = None
    ranked = derived.explained if values["keywords"].source in (Source.RANKED, Source.EXTENDED) else []
    weak = weak_titles(site, derived)
    return Explanation(
        path=path,
        reason=reason,
        source=site.facts(path).source,
        read_only=str(document.read_only or ""),
        lang=document.lang,
        values={name.strip("<>"): value for name, value in values.items()},
        reasons={
            "title": ["it is weak", *(f"or: {text}" for text in weak[path])] if path in weak else [],
            "description": list(_description_reasons(choice, site.config.omit_weak)) if choice else [],
            "keywords": [f"{keyword.text}: {', '.join(keyword.reasons)}" for keyword in ranked],
        },
        links=[
            InboundLink(link.text, link.source, derived.metadata[link.source].title.text, link.in_content)
            for link in site.inbound.get(path, ())
        ],
        date=next(filter(None, derived.dates[path]), ""),
        is_date_corrected=path in derived.corrections.dates,
    )


def _description_reasons(choice: Choice, omits_weak: bool) -> Iterator[str]:
    if choice.reasons:
        yield f"chosen because {', '.join(sorted(choice.reasons, key=lambda reason: reason.startswith('although')))}"
    yield f"confidence: {choice.confidence:.0%}" + (", so it is weak" if choice.weak else "")
    if choice.weak and omits_weak:
        yield "omit_weak keeps it out of the page"
    yield from (f"or: {text}" for text in choice.alternatives)


def path_of(page: str, names: Names, run: Run) -> str:
    """The document that a user means: by its path in the site, its address, or a path from the working folder."""
    root = run.root
    host = run.host
    spellings = [page or "./"]
    for folder in filter(None, (root, host.folder if host else None)):
        if Path(page).resolve().is_relative_to(folder.resolve()):
            spellings.append(Path(page).resolve().relative_to(folder.resolve()).as_posix())
    for spelling in spellings:
        for path in names.documents(spelling):
            return path
    raise UsageError(f'"{page}" is not a page or PDF in {"the build" if host else root}.{names.hint(page)}')
