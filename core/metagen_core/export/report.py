"""Tells what an export did, and what is left for the site's owner to do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..system.terminal import plural
from .offers import Exportable, needs_escaping
from .writing import Result


def changes(results: Sequence[Result], with_values: bool) -> Iterator[str]:
    """Yields a line for each changed source, with the keys that it gets or, on further lines, their values too."""
    for result in results:
        if result.added and with_values:
            yield result.source.name
            for key, offer in result.added.items():
                yield f"  + {key}: {offer.value.text}"
        elif result.added:
            yield f"{result.source.name}: {', '.join(result.added)} added."


def omissions(results: Sequence[Result]) -> Iterator[str]:
    """Yields lines about the values that are not exported, and why.

    The derived values of a file without front matter are left out here, and only counted in `notes`.
    """
    for result in results:
        keys = defaultdict(list)
        for omission in result.omitted:
            if omission.has_row or result.source.drafts:
                keys[omission.reason, omission.has_row].append(omission.key)
        for (reason, has_row), names in keys.items():
            line = f"{result.source.name}: {', '.join(names)} not exported: {reason}."
            if has_row:
                line += " Keep its row."
            yield line


def warnings(results: Sequence[Result]) -> Iterator[str]:
    """Yields a warning for each source that had to be left alone, and each value that a theme may print wrongly."""
    for result in results:
        if result.failure:
            yield f"{result.source.name} is left alone: {result.failure}."
        for key, offer in result.added.items():
            if key != "title" and needs_escaping(offer.value.text):
                yield (
                    f"{result.source.name}: the value of {key} has a quotation mark or an entity. "
                    'Without the plugin, the theme must escape it, as with "| e", or the tag will be broken.'
                )


def summary(results: Sequence[Result]) -> str:
    """Returns the counts of values and sources, in one line."""
    added = sum(len(result.added) for result in results)
    changed = sum(1 for result in results if result.added)
    omitted = sum(len(result.omitted) for result in results)
    failed = sum(1 for result in results if result.failure)
    parts = [f"{plural(added, 'value')} added to {plural(changed, 'source')}"]
    if omitted:
        parts.append(f"{plural(omitted, 'value')} not exported")
    if failed:
        parts.append(f"{plural(failed, 'source')} left alone")
    return ", ".join(parts) + "."


def notes(results: Sequence[Result], dates_from_files: bool) -> Iterator[str]:
    """Yields what the site's owner should know after the export."""
    added: list[Exportable] = []
    without_front_matter = 0
    for result in results:
        added += result.added.values()
        if result.omitted and not result.source.drafts:
            without_front_matter += 1
    if without_front_matter:
        files = plural(without_front_matter, "file")
        yield f"No front matter in {files}, such as PDFs. The plugin or `metagen apply` tags those."
    if any(offer.has_row for offer in added):
        yield "A correction still wins over front matter. Delete its row before you edit an exported value."
    if added and dates_from_files:
        yield (
            'The sources keep their times, because DEFAULT_DATE is "fs". '
            "If Pelican caches content, build once with --ignore-cache."
        )
