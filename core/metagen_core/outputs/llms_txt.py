"""`llms.txt`: the site's contents for a language model, as https://llmstxt.org/ describes it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator

from ..derive.site_name import site_name
from ..language.codes import primary
from ..language.languages import setting
from ..language.sentences import shortened
from ..site.copies import usual_language
from ..site.navigation import home_of, index_of, reading_order, sections_of
from ..site.own_files import comment_opening, recorded_path
from .output import Material, Output, Written

_PATH = "llms.txt"
_LONGEST_NAME, _LONGEST_SUMMARY = 100, 320
"""The comment by which the file is known as ours comes after these, and must be near the start."""
_MARKDOWN = re.compile(r"[\\`*<\[\]]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^#|(?<= )#+$")


def _write(material: Material, path: str) -> Written:
    file = material.site.root / path
    if os.path.lexists(file) and recorded_path(file) is None:
        return Written(False, f"{path} was left as it is, since metagen did not write it.")
    return Written(material.publisher.write(path, [part.encode(errors="replace") for part in _parts(material)]))


def _parts(material: Material) -> Iterator[str]:
    site, metadata, records = material.site, material.derived.metadata, material.records
    name = site_name(site, material.derived.titles) or site.site_url or "Site"
    yield f"# {_plain(shortened(name, _LONGEST_NAME))}\n\n"
    if site.may_be_named(home := home_of(site)) and (summary := metadata[home].description.text):
        yield f"> {_plain(shortened(summary, _LONGEST_SUMMARY))}\n\n"
    yield comment_opening(_PATH).decode()
    sections, by_section = sections_of(site), defaultdict(list)
    for path in reading_order(site):
        if path in records:
            by_section[sections[path]].append(path)
    unsectioned = (setting(primary(usual_language(site)), "search") or setting("en", "search"))["pages"]
    for section, paths in by_section.items():
        index = "" if site.host or not section else index_of(site, section)
        yield f"\n## {_plain(records[index]['title'] if index in records else section or unsectioned)}\n\n"
        for path in paths:
            # The format's own parser ends a title at any `]`.
            title = _plain(records[path]["title"]).replace("\\[", "&#91;").replace("\\]", "&#93;")
            link = f"[{title}]({site.address(path) or site.url(path) or './'})"
            description = _plain(records[path]["description"])
            yield f"- {link}: {description}\n" if description else f"- {link}\n"


def _plain(text: str) -> str:
    """One line that Markdown shows as it is."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))


LLMS_TXT = Output(paths=lambda site: [_PATH] if site.config.llms_txt else [], write=_write)
