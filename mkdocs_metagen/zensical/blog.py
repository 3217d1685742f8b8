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
        self._name = posixpath.normpath(options.get("blog_dir", "blog"))
        self.folder = _as_prefix(self._name)
        self._posts = _as_prefix(self._path("post_dir", "{blog}/posts"))
        self._authors = yaml_file(settings.sources / self._path("authors_file", "{blog}/.authors.yml")).get("authors")
        self._pages: dict[str, list[str]] = defaultdict(list)
        for page in pages:
            self._pages[_letters(page.removesuffix(".html").removesuffix("/index"))].append(page)

    def holds(self, source: DocsFile) -> bool:
        """Whether a source is one of its posts."""
        return source.is_markdown and source.path.startswith(self._posts)

    def page_of(self, post: DocsFile) -> str:
        """The one page whose path has the letters of the post's address, however slugs are made. Else nothing."""
        for address in self._addresses_of(post):
            pages = self._pages.get(_letters(address), [])
            if len(pages) == 1:
                return pages[0]
        return ""

    def is_draft(self, post: DocsFile) -> bool:
        """Whether a post is one, by its own word or by its date."""
        created = _created(post)
        is_early = self._options.get("draft_if_future_date") and created and created > datetime.now(UTC)
        return bool(post.meta.get("draft", is_early))

    def authors_of(self, post: DocsFile) -> tuple[str, ...]:
        """Their names, as `.authors.yml` gives them."""
        known = self._authors or {}
        return tuple(str(known[key]["name"]) for key in post.meta.get("authors") or () if key in known)

    def _addresses_of(self, post: DocsFile) -> Iterator[str]:
        created = _created(post)
        if not created:
            return
        style = self._options.get("post_url_date_format", "yyyy/MM/dd")
        noon = created.replace(hour=12, tzinfo=None)
        date = MessageFormat(f"{{day,date,{style}}}", self._language).format({"day": noon})
        categories = (post.meta.get("categories") or [])[: self._options.get("post_url_max_categories", 1)]
        name = posixpath.splitext(posixpath.basename(post.path))[0]
        stated = post.meta.get("slug") or post.meta.get("title")
        headings = heading_in(post.markdown), heading_in(without_link_targets(post.markdown))
        form = self._options.get("post_url_format", "{date}/{slug}")
        for slug in [stated] if stated else [*filter(None, headings), name]:
            yield self.folder + form.format(date=date, slug=slug, file=name, categories="/".join(map(str, categories)))

    def _path(self, option: str, default: str) -> str:
        return posixpath.normpath(str(self._options.get(option, default)).format(blog=self._name))


def _as_prefix(folder: str) -> str:
    return "" if folder == "." else f"{folder}/"


def _created(post: DocsFile) -> datetime | None:
    date = post.meta.get("date")
    with suppress(ValueError):
        moment = datetime.fromisoformat(str(date.get("created") if isinstance(date, dict) else date))
        return moment.replace(tzinfo=moment.tzinfo or UTC)
    return None


def _letters(text: str) -> str:
    """In lower case and without accents."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text)).lower()
