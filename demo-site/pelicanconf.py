import re
from pathlib import Path

from markdown.extensions import Extension
from markdown.postprocessors import Postprocessor

# Pelican finds the plugin by itself, so this and the box in templates/base.html are all that concerns metagen.
METAGEN = {"search_box": True, "open_graph": True, "canonical": True, "json_ld": True, "llms_txt": True}

THEME = "simple"
THEME_TEMPLATES_OVERRIDES = [str(Path(__file__).parent / "templates")]
CSS_FILE = ""
SITENAME = AUTHOR = "Wrenfield Seed Library"
SITEURL = "https://example.org"
RELATIVE_URLS = True
TIMEZONE = "UTC"
DEFAULT_DATE = (2026, 1, 10)
PATH = "content"
STATIC_PATHS = ["files"]
ARTICLE_PATHS = ["guides", "news"]
PAGE_PATHS = ["index.md", "borrowing.md", "visit.md"]
ARTICLE_URL = ARTICLE_SAVE_AS = PAGE_URL = PAGE_SAVE_AS = "{path_no_ext}.html"
PATH_METADATA = r"(?P<path_no_ext>.*)\.md"
INDEX_SAVE_AS = "latest.html"
FEED_ALL_ATOM = CATEGORY_FEED_ATOM = AUTHOR_FEED_ATOM = AUTHOR_FEED_RSS = TRANSLATION_FEED_ATOM = None


class PageLinks(Extension, Postprocessor):
    """Both hosts build the same Markdown, whose links name `.md` files as MkDocs wants."""

    def extendMarkdown(self, md):
        md.postprocessors.register(self, "page_links", 0)

    def run(self, text):
        return re.sub(r'(href="[^":]+)\.md"', r'\1.html"', text)


MARKDOWN = {"extensions": ["admonition", "meta", "tables", "toc", PageLinks()]}
