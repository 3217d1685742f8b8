"""The one line that sums up a run."""

from collections import Counter
from collections.abc import Iterable

from ..derive.metadata import Derived
from ..model import Source
from ..outputs import sidecar
from ..site.site import Site
from ..system.terminal import plural
from .outcome import Outcome

_NOT_DERIVED = (Source.AUTHOR, Source.CORRECTION, Source.SUGGESTION)
_SOURCE_LABELS = {Source.CORRECTION: "corrected", Source.SUGGESTION: "with a model's values"}


def summary_of(site: Site, derived: Derived, outcomes: list[Outcome]) -> str:
    """Returns a line such as "9 documents: 2 changed, 8 descriptions derived, …; left out: 1 noindex."."""
    config = site.config
    has_index = config.index or config.search_box or config.tipue
    counts = [f"{_count_changed_documents(site, outcomes):,} changed", *_counts_by_source(derived)]
    if has_index:
        counts.append(f"{len(site.documents) - len(site.unindexed):,} indexed")

    parts = [f"{plural(len(site.documents), 'document')}: {', '.join(counts)}"]
    if has_index:
        parts.append(_counts_by_reason("not indexed", site.unindexed.values()))
    parts.append(_count_of_weak_descriptions(site, derived))
    read_only = [document.read_only for document in site.documents.values() if document.read_only]
    parts.append(_counts_by_reason("not changed", read_only))
    dot_folders = ["dot-folder"] * len(site.listing.dot_folders)
    parts.append(_counts_by_reason("left out", [*site.left_out.values(), *dot_folders]))
    return "; ".join(filter(None, parts)) + "."


def weakly_described(site: Site, derived: Derived) -> list[str]:
    """Returns the paths of the documents whose descriptions the audit puts up for review."""
    return [path for path in site.documents if derived.has_weak_description(path) and not site.is_a_listing(path)]


def _count_changed_documents(site: Site, outcomes: list[Outcome]) -> int:
    """Counts the documents that were written. A sidecar counts as its page."""
    documents = site.documents.keys() | site.left_out.keys()
    count = 0
    for outcome in outcomes:
        was_written = outcome.changed and not outcome.deleted
        if was_written and outcome.path.removesuffix(sidecar.SUFFIX) in documents:
            count += 1
    return count


def _counts_by_source(derived: Derived) -> list[str]:
    """Says how many documents have derived, authored, corrected and suggested values."""
    described = 0
    authored = 0
    documents_by_source: Counter[Source] = Counter()
    for metadata in derived.metadata.values():
        if metadata.description.text and metadata.description.source not in _NOT_DERIVED:
            described += 1
        if metadata.description.authored or metadata.keywords.authored:
            authored += 1
        for source in {value.source for value in metadata.fields.values()}:
            documents_by_source[source] += 1
    counts = [f"{plural(described, 'description')} derived", f"{authored:,} with authored values"]
    for source, label in _SOURCE_LABELS.items():
        if documents_by_source[source]:
            counts.append(f"{documents_by_source[source]:,} {label}")
    return counts


def _count_of_weak_descriptions(site: Site, derived: Derived) -> str:
    """Says how many descriptions are weak, or returns "" if none is."""
    count = len(weakly_described(site, derived))
    if not count:
        return ""
    text = plural(count, "weak description")
    if site.config.omit_weak:
        text += ", omitted"
    return text


def _counts_by_reason(label: str, reasons: Iterable[str]) -> str:
    """Says how often each reason occurs, as in "left out: 2 draft, 1 noindex", or returns "" if there is none."""
    counts = sorted(Counter(map(str, reasons)).items())
    if not counts:
        return ""
    return f"{label}: " + ", ".join(f"{count:,} {reason}" for reason, count in counts)
