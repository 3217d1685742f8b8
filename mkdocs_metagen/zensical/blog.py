"""Finds the page of each blog post, whose address comes from its date and title and not from its file."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from icu4py.messageformat import MessageFormat

from ..pages import heading_in, without_link_targets
from .settings import Settings
from .sources import DocsFile, yaml_file


class Blog:
    """One entry of the blog plugin, with the paths of all the pages that were built."""

    def __init__(self, options: Mapping[str, Any], settings: Settings, pages: Iterable[str]) -> None:
        self._options = options
        self._language = settings.language
        self._blog_dir = posixpath.normpath(options.get("blog_dir", "blog"))
        self.folder = _as_prefix(self._blog_dir)
        self._posts_folder = _as_prefix(self._path("post_dir", "{blog}/posts"))
        authors_file = settings.sources / self._path("authors_file", "{blog}/.authors.yml")
        self._authors = yaml_file(authors_file).get("authors")
        self._pages_by_letters: dict[str, list[str]] = defaultdict(list)
        for page in pages:
            address = page.removesuffix(".html").removesuffix("/index")
            self._pages_by_letters[_letters(address)].append(page)

    def holds(self, source: DocsFile) -> bool:
        """Whether a source is one of its posts."""
        return source.is_markdown and source.path.startswith(self._posts_folder)

    def page_of(self, post: DocsFile) -> str:
        """The path of a post's page, or nothing unless exactly one fits.

        Only letters and digits are compared, so it does not matter how slugs are made.
        """
        for address in self._addresses_of(post):
            pages = self._pages_by_letters.get(_letters(address), [])
            if len(pages) == 1:
                return pages[0]
        return ""

    def is_draft(self, post: DocsFile) -> bool:
        """Whether a post is a draft, by its front matter or else by a date in the future."""
        created = _created(post)
        is_early = self._options.get("draft_if_future_date") and created and created > datetime.now(UTC)
        return bool(post.meta.get("draft", is_early))

    def authors_of(self, post: DocsFile) -> tuple[str, ...]:
        """The names of a post's authors, as `.authors.yml` gives them."""
        known = self._authors or {}
        keys = post.meta.get("authors") or ()
        return tuple(str(known[key]["name"]) for key in keys if key in known)

    def _addresses_of(self, post: DocsFile) -> Iterator[str]:
        """The addresses that a post may have, the likeliest first."""
        created = _created(post)
        if not created:
            return
        style = self._options.get("post_url_date_format", "yyyy/MM/dd")
        noon = created.replace(hour=12, tzinfo=None)
        date = MessageFormat(f"{{day,date,{style}}}", self._language).format({"day": noon})
        categories = post.meta.get("categories") or []
        most_categories = self._options.get("post_url_max_categories", 1)
        category_path = "/".join(map(str, categories[:most_categories]))
        file_name = posixpath.splitext(posixpath.basename(post.path))[0]
        url_format = self._options.get("post_url_format", "{date}/{slug}")
        for slug in _slugs_of(post, file_name):
            yield self.folder + url_format.format(date=date, slug=slug, file=file_name, categories=category_path)

    def _path(self, option: str, default: str) -> str:
        """The path that an option gives, with `{blog}` filled in."""
        return posixpath.normpath(str(self._options.get(option, default)).format(blog=self._blog_dir))


def _slugs_of(post: DocsFile, file_name: str) -> list[Any]:
    """What a post's slug may be made from: its stated slug or title, or else its heading or its file's name."""
    if stated := post.meta.get("slug") or post.meta.get("title"):
        return [stated]
    headings = (heading_in(post.markdown), heading_in(without_link_targets(post.markdown)))
    return [*filter(None, headings), file_name]


def _as_prefix(folder: str) -> str:
    return "" if folder == "." else f"{folder}/"


def _created(post: DocsFile) -> datetime | None:
    date = post.meta.get("date")
    if isinstance(date, dict):
        date = date.get("created")
    with suppress(ValueError):
        moment = datetime.fromisoformat(str(date))
        return moment.replace(tzinfo=moment.tzinfo or UTC)
    return None


def _letters(text: str) -> str:
    """The letters and digits of a text, in lower case and without accents."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text)).lower()
