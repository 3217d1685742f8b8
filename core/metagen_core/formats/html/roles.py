"""What the conventions of themes and generators say an element is for."""

import re
from enum import Enum, auto
from functools import lru_cache

MAIN = ("[itemprop~=articleBody]", "article.md-content__inner", "main", "[role=main]")
"""Elements that promise to hold the page's own content, the most exact first."""

LIKELY_MAIN = ("article", "#content", "#main", "#main-content", ".entry-content", ".post-content")

UNSEEN = """script, style, template, noscript, svg, button, select, textarea, iframe, noembed, audio, video, canvas,
    annotation, rt, rp, del, s, strike, title, datalist, [hidden]:not([role=tabpanel], [hidden=until-found]),
    [aria-hidden=true]:not([role=tabpanel]), [style*="display:none" i], [style*="display: none" i],
    [style*="visibility:hidden" i], [style*="visibility: hidden" i], [style*="mso-list:ignore" i],
    [data-search-exclude], [data-pagefind-ignore], .headerlink, .sr-only, .visually-hidden, .screen-reader-text,
    .linenos, .lineno, .linenodiv, .lnt, .ln, .rouge-gutter, .line-numbers-rows, .viewcode-link, .doc-labels,
    .footnote-reference, .footnote-backref, .md-content__button, .mw-editsection"""
"""What a reader does not see, or would not search for."""

FORMULAS = ".arithmatex, .math"
"""TeX, which a script turns into something else."""

BLOCKS = frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption
        figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr label legend li listing main menu nav noframes ol p
        plaintext pre section summary table tbody td tfoot th thead tr ul xmp""",
    )
)


class Role(Enum):
    CHROME = auto()
    """Navigation, bylines and the like: not content at all."""
    BANNER = auto()
    """The top of a page that does not mark out its content. Only its headings may be the page's own."""
    ASIDE = auto()
    """Searchable, but not what the page is about."""
    SUMMARY = auto()
    """Its first paragraph is the summary line, if no prose came before it."""


_CHROME_TAGS = {"nav", "footer", "dialog"}
_ASIDE_TAGS = {"aside", "blockquote", "figcaption", "caption", "details", "address", "label", "legend"}
_CHROME_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "menu", "menubar", "doc-toc", "tablist"}
_ASIDE_ROLES = {"note", "alert", "status", "complementary", "doc-footnote", "doc-endnotes", "doc-notice", "doc-tip"}
_CHROME = re.compile(
    r"""(?:(?:site|page|main|top|bottom|left|right|side|sub|post|entry|article)[-_]?)?
        (?:nav|navbar|navigation|footer|breadcrumbs?|sidebar|pagination|paginator|pager)
      | nav(?:header|footer) | (?:post|entry|article)[-_](?:info|meta|date|tags|author)
      | byline | skip-?links? | cookie-?(?:banner|notice|consent|bar) | share-?(?:buttons|links) | social-?share
      | related-?posts | disqus_thread | comments?-(?:area|list|section) | sphinxsidebar | tabbed-labels | mermaid
      | md-(?:source-file|feedback|tags|post--excerpt|post__meta) | mkdocstrings-source | footnote-back""",
    re.VERBOSE,
)
_ASIDE = re.compile(
    r"""admonition.* | alert(?:-.*)? | callout.* | note | notice.* | tip | hint | warning | caution | important | danger
      | attention | outofdate | deprecated.* | version(?:added|changed) | seealso | footnotes? | caption
      | wp-caption-text | banner | epigraph | attribution | copyright | legalnotice | author | date
      | doc-class-bases | highlights""",
    re.VERBOSE,
)
_BANNER = re.compile("(?:(?:site|page)[-_]?)?header|masthead")
_SUMMARY = re.compile("refnamediv|refpurpose|abstract|standfirst|shortdesc|lead|lede|p-summary")


@lru_cache(maxsize=4096)
def role_of(tag: str, classes: str, identifier: str, aria: str) -> Role | None:
    names = classes.lower().split()
    # Generators name a section after its heading, so `<section id="navigation">` is a topic, not a menu.
    labels = names if tag == "section" or "section" in names or tag[0] == "h" else [*names, identifier.lower()]
    if "menu" in labels or tag in _CHROME_TAGS or aria in _CHROME_ROLES or any(map(_CHROME.fullmatch, labels)):
        return Role.CHROME
    if tag == "header" or any(map(_BANNER.fullmatch, labels)):
        return Role.BANNER
    if "admonition" not in names and tag != "details" and any(map(_SUMMARY.fullmatch, names)):
        return Role.SUMMARY
    if tag in _ASIDE_TAGS or aria in _ASIDE_ROLES or any(map(_ASIDE.fullmatch, names)):
        return Role.ASIDE
    if "doc-contents" in names or (tag == "dl" and "py" in names) or "docblock" in names:
        return Role.SUMMARY
    return None
