"""What metagen itself lists in `llms.txt`."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...derive.site_name import site_name
from ...language.codes import primary
from ...language.languages import setting
from ...language.sentences import shortened
from ...site.copies import usual_language
from ...site.navigation import home_of, index_of, reading_order, sections_of
from ..output import Material

_LONGEST_NAME = 100
_LONGEST_SUMMARY = 320
"""The comment by which the file is known as ours comes after these, and must be near the start."""
_MARKDOWN = re.compile(r"[\\`*<\[\]]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^#|(?<= )#+$")


def contents_of(material: Material) -> Iterator[str]:
    """The site's name and summary, and then each section."""
    site = material.site
    records = material.records
    yield _opening(material)
    sections = sections_of(site)
    by_section = defaultdict(list)
    for path in reading_order(site):
        if path in records:
            by_section[sections[path]].append(path)
    unsectioned = (setting(primary(usual_language(site)), "search") or setting("en", "search"))["pages"]
    for section, paths in by_section.items():
        index = "" if site.host or not section else index_of(site, section)
        heading = records[index]["title"] if index in records else section or unsectioned
        yield f"## {_plain(heading)}\n\n" + "".join(_entry(material, path) for path in paths)


def _opening(material: Material) -> str:
    site = material.site
    name = site_name(site, material.derived.titles) or site.site_url or "Site"
    opening = f"# {_plain(shortened(name, _LONGEST_NAME))}\n"
    home = home_of(site)
    if site.may_be_named(home) and (summary := material.derived.metadata[home].description.text):
        opening += f"\n> {_plain(shortened(summary, _LONGEST_SUMMARY))}\n"
    return opening


def _entry(material: Material, path: str) -> str:
    record = material.records[path]
    # The format's own parser ends a title at any `]`.
    title = _plain(record["title"]).replace("\\[", "&#91;").replace("\\]", "&#93;")
    link = f"[{title}]({material.site.address(path) or material.site.url(path) or './'})"
    description = _plain(record["description"])
    return f"- {link}: {description}\n" if description else f"- {link}\n"


def _plain(text: str) -> str:
    """One line that Markdown shows as it is."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
