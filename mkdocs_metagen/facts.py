"""Translates what MkDocs and its plugins know about a page."""

import os
import posixpath
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

from metagen_core.hosts import PageFacts, Reason, label_text, plain_text

from .pages import TAG_LISTING, page_facts


def facts_of(page: Page, config: MkDocsConfig) -> PageFacts:
    """What MkDocs and its plugins know about a page whose Markdown has been converted."""
    url = "" if page.url in (".", "./") else page.url
    known = PageFacts(
        url=url,
        source=source_of(page.file, config),
        title=plain_text(str(page.title or "")),
        # Under static-i18n an untranslated page keeps its own language inside another language's frame.
        lang=str(getattr(page.file, "locale", "") or ""),
        lang_is_default=not hasattr(page.file, "locale"),
        authors=_authors(page),
        site_name=config.site_name,
        section=_section(page),
        private=_private(page),
        lists_pages=TAG_LISTING in (page.content or ""),
    )
    meta = {**page.meta, **_dates_as_written(page)}
    return page_facts(meta, known, config.site_description or "", _is_home(page))


def source_of(file: File, config: MkDocsConfig) -> str:
    """The path of a file's source from the folder of `mkdocs.yml`. One that a plugin generates has none."""
    if not file.abs_src_path or file.generated_by:
        return ""
    return Path(os.path.relpath(file.abs_src_path, folder_of(config))).as_posix()


def folder_of(config: MkDocsConfig) -> Path:
    """The folder of `mkdocs.yml`."""
    return Path(config.config_file_path or "mkdocs.yml").absolute().parent


def printed_values(page: Page, config: MkDocsConfig) -> list[str]:
    """The values that themes put in meta tags without escaping them."""
    values = (page.meta.get("description"), page.meta.get("keywords"), config.site_description)
    return [str(value) for value in values if value]


def is_draft(file: File) -> bool:
    """Whether a build leaves the file out. `mkdocs serve` renders drafts all the same."""
    return file.inclusion in (InclusionLevel.DRAFT, InclusionLevel.EXCLUDED)


def _dates_as_written(page: Page) -> dict[str, Any]:
    """A blog post's `date` as its source has it, to go over the page's metadata.

    Material's blog changes a post's `date: {created: …}` in place, and puts each time that has no zone in UTC.
    """
    if not (_is_post(page) and isinstance(page.meta.get("date"), dict)):
        return {}
    _, written = get_data(page.file.content_string)
    return {"date": written["date"]} if "date" in written else {}


def _authors(page: Page) -> tuple[str, ...]:
    if not _is_post(page):
        return ()
    return tuple(author.name for author in getattr(page, "authors", ()))


def _is_post(page: Page) -> bool:
    """Whether a page is a post of Material's blog. Only those have an excerpt."""
    return hasattr(page, "excerpt")


def _is_home(page: Page) -> bool:
    """Whether a page is a home page. Each language of a translated site has its own."""
    folder = posixpath.dirname(page.file.dest_uri)
    return page.is_index and folder in ("", getattr(page.file, "locale_alternate_of", ""))


def _section(page: Page) -> str:
    """The title of the top section of the navigation that holds the page."""
    sections = list(page.ancestors)
    if not sections:
        return ""
    return label_text(sections[-1].title or "")


def _private(page: Page) -> Reason | None:
    if hasattr(page, "encryptcontent"):
        return Reason.ENCRYPTED
    # Only the blog plugin knows `draft: true`.
    is_draft_post = _is_post(page) and getattr(getattr(page, "config", None), "draft", False)
    if is_draft_post or is_draft(page.file):
        return Reason.DRAFT
    return None
