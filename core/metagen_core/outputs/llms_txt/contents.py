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
"""Limits the name and summary, because the comment that marks the file as ours follows and must be near the start."""
_MARKDOWN = re.compile(r"[\\`*<\[\]]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^#|(?<= )#+$")


def homes_by_file(site: Site) -> dict[str, str]:
    """Maps the path of each `llms.txt` to its home page. A language with a folder of its own gets a file there."""
    homes = {}
    for home in sorted(set(homes_of(site).values())):
        homes[posixpath.join(posixpath.dirname(home), FILE_NAME)] = home
    main = home_of(site)
    return {file: home for file, home in homes.items() if home != main} | {FILE_NAME: main}


def contents_of(context: OutputContext, file: str) -> Iterator[str]:
    """Yields the text of one `llms.txt`: first the site's name and summary, and then each section."""
    site = context.site
    records = context.records
    home = homes_by_file(site)[file]
    paths = _paths_under(site, home)
    yield _opening(context, home, paths)
    originals = {original for original, *_ in copies_among(site, [path for path in paths if path in records])}
    lang = primary(site.documents[home].lang if home else usual_language(site))
    search_labels = setting(lang, "search") or setting("en", "search")
    default_heading = search_labels["pages"]
    sections = sections_of(site)
    by_heading = defaultdict(list)
    for path in paths:
        if path in originals:
            heading = _heading(context, sections[path], home) or default_heading
            by_heading[_plain(heading)].append(path)
    for heading, listed in by_heading.items():
        yield f"## {heading}\n\n" + "".join(_entry(context, path, file) for path in listed)


def _paths_under(site: Site, home: str) -> list[str]:
    """Lists the documents of a home page, in reading order. The main one also gets those of homes without a file."""
    files = homes_by_file(site)
    homes = homes_of(site)
    paths = []
    for path in reading_order(site):
        listed_under = homes[path]
        if listed_under not in files.values():
            listed_under = files[FILE_NAME]
        if listed_under == home:
            paths.append(path)
    return paths


def _heading(context: OutputContext, section: str, home: str) -> str:
    """Returns a section's heading. A section that is a folder takes the title of the folder's index page."""
    site = context.site
    if site.host or not section:
        return section
    index = index_of(site, posixpath.join(posixpath.dirname(home), section))
    if site.may_be_named(index):
        return context.derived.metadata[index].title.text
    return section


def _opening(context: OutputContext, home: str, paths: Sequence[str]) -> str:
    """Returns the start of the file: the site's name and, if it may be shown, the home page's description."""
    site = context.site
    name = site_name(site, context.derived.titles, home, paths) or site.site_url or "Site"
    opening = f"# {_plain(shortened(name, _LONGEST_NAME))}\n"
    if site.may_be_named(home) and (summary := context.derived.metadata[home].description.text):
        opening += f"\n> {_plain(shortened(summary, _LONGEST_SUMMARY))}\n"
    return opening


def _entry(context: OutputContext, path: str, file: str) -> str:
    """Returns the list item that links to one document."""
    record = context.records[path]
    # The format's own parser ends a title at any `]`.
    title = _plain(record["title"]).replace("\\[", "&#91;").replace("\\]", "&#93;")
    relative_address = "../" * file.count("/") + context.site.url(path)
    address = context.site.address(path) or relative_address or "./"
    link = f"[{title}]({address})"
    description = _plain(record["description"])
    if description:
        return f"- {link}: {description}\n"
    return f"- {link}\n"


def _plain(text: str) -> str:
    """Puts a text on one line, and escapes whatever Markdown would read as markup."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
