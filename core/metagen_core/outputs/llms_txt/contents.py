"""What metagen itself lists in `llms.txt`."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...derive.site_name import site_name
from ...language.codes import primary
from ...language.languages import setting
from ...language.sentences import shortened
from ...site.copies import copies_among, usual_language
from ...site.navigation import home_of, homes_of, index_of, reading_order, sections_of
from ...site.site import Site
from ..output import OutputContext

FILE_NAME = "llms.txt"
_LONGEST_NAME = 100
_LONGEST_SUMMARY = 320
"""The comment by which the file is known as ours comes after these, and must be near the start."""
_MARKDOWN = re.compile(r"[\\`*<\[\]]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^#|(?<= )#+$")


def homes_by_file(site: Site) -> dict[str, str]:
    """The home page that each `llms.txt` speaks for. A language that has a folder of its own gets a file there."""
    homes = {posixpath.join(posixpath.dirname(home), FILE_NAME): home for home in sorted(set(homes_of(site).values()))}
    main = home_of(site)
    return {file: home for file, home in homes.items() if home != main} | {FILE_NAME: main}


def contents_of(context: OutputContext, file: str) -> Iterator[str]:
    """The site's name and summary, and then each section."""
    site = context.site
    records = context.records
    files = homes_by_file(site)
    home = files[file]
    homes = {path: one if one in files.values() else files[FILE_NAME] for path, one in homes_of(site).items()}
    paths = [path for path in reading_order(site) if homes[path] == home]
    yield _opening(context, home, paths)
    originals = {original for original, *_ in copies_among(site, [path for path in paths if path in records])}
    lang = primary(site.documents[home].lang if home else usual_language(site))
    unsectioned = (setting(lang, "search") or setting("en", "search"))["pages"]
    sections = sections_of(site)
    by_heading = defaultdict(list)
    for path in paths:
        if path in originals:
            by_heading[_plain(_heading(context, sections[path], home) or unsectioned)].append(path)
    for heading, listed in by_heading.items():
        yield f"## {heading}\n\n" + "".join(_entry(context, path, file) for path in listed)


def _heading(context: OutputContext, section: str, home: str) -> str:
    """A folder goes by the title of its index page."""
    site = context.site
    if site.host or not section:
        return section
    index = index_of(site, posixpath.join(posixpath.dirname(home), section))
    return context.derived.metadata[index].title.text if site.may_be_named(index) else section


def _opening(context: OutputContext, home: str, paths: Sequence[str]) -> str:
    site = context.site
    name = site_name(site, context.derived.titles, home, paths) or site.site_url or "Site"
    opening = f"# {_plain(shortened(name, _LONGEST_NAME))}\n"
    if site.may_be_named(home) and (summary := context.derived.metadata[home].description.text):
        opening += f"\n> {_plain(shortened(summary, _LONGEST_SUMMARY))}\n"
    return opening


def _entry(context: OutputContext, path: str, file: str) -> str:
    record = context.records[path]
    # The format's own parser ends a title at any `]`.
    title = _plain(record["title"]).replace("\\[", "&#91;").replace("\\]", "&#93;")
    address = context.site.address(path) or "../" * file.count("/") + context.site.url(path) or "./"
    link = f"[{title}]({address})"
    description = _plain(record["description"])
    return f"- {link}: {description}\n" if description else f"- {link}\n"


def _plain(text: str) -> str:
    """One line that Markdown shows as it is."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
