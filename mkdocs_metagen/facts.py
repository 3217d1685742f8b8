"""Translates what MkDocs and its plugins know about a page."""

import posixpath

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, InclusionLevel
from mkdocs.structure.pages import Page

from metagen_core.formats.html.dom import plain_text
from metagen_core.hosts.facts import PageFacts, front_matter_facts
from metagen_core.model import Reason


def facts_of(page: Page, config: MkDocsConfig) -> PageFacts:
    site_description = config.site_description or ""
    categories = page.meta.get("categories")
    return front_matter_facts(
        page.meta,
        url="" if page.url in (".", "./") else page.url,
        title=str(page.meta.get("title") or plain_text(str(page.title or ""))),
        # Under static-i18n an untranslated page keeps its own language inside another language's frame.
        lang=str(getattr(page.file, "locale", "") or "").replace("_", "-"),
        description=site_description if _is_home(page) else "",
        fallbacks=(site_description,),
        section=str(categories[0] if isinstance(categories, list) and categories else _section(page)),
        private=_private(page),
        unindexed=_unindexed(page),
    )


def printed_values(page: Page, config: MkDocsConfig) -> list[str]:
    """What themes put in meta tags without escaping it."""
    values = (page.meta.get("description"), page.meta.get("keywords"), config.site_description)
    return [str(value) for value in values if value]


def is_draft(file: File) -> bool:
    """`mkdocs serve` renders drafts, and a build leaves them and excluded files out."""
    return file.inclusion in (InclusionLevel.DRAFT, InclusionLevel.EXCLUDED)


def _is_home(page: Page) -> bool:
    """Each language of a translated site has its own."""
    folder = posixpath.dirname(page.file.dest_uri)
    return page.is_index and folder in ("", getattr(page.file, "locale_alternate_of", ""))


def _section(page: Page) -> str:
    return next((section.title or "" for section in reversed(list(page.ancestors))), "")


def _private(page: Page) -> Reason | None:
    if hasattr(page, "encryptcontent"):
        return Reason.ENCRYPTED
    # Only the blog plugin knows `draft: true`, and only its posts have an excerpt.
    is_draft_post = hasattr(page, "excerpt") and getattr(getattr(page, "config", None), "draft", False)
    return Reason.DRAFT if is_draft_post or is_draft(page.file) else None


def _unindexed(page: Page) -> Reason | None:
    if page.meta.get("template") == "blog.html" or "<!-- material/tags" in page.file.content_string:
        return Reason.LISTING
    return None
