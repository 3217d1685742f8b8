"""What the conventions of themes and generators say an element is for."""

import re
from enum import Enum, auto
from functools import lru_cache

MAIN = (
    "[itemprop~=articleBody]",  # Sphinx's Read the Docs theme, and schema.org microdata.
    ".md-content__inner",  # Material for MkDocs.
    "main",
    "[role=main]",  # The stock MkDocs themes, Sphinx.
)
"""Selects the elements that promise to hold the page's own content, the most exact first."""

LIKELY_MAIN = (
    "article",
    "#content",
    "#main",
    "#main-content",
    ".entry-content",  # WordPress, Pelican.
    ".post-content",  # Jekyll, Ghost, Hugo's themes.
)
"""Selects the elements that often hold the content, where a page has none of `MAIN`."""

HIDDEN = ", ".join(
    (
        "template, del, s, strike",
        "[hidden]:not([role=tabpanel], [hidden=until-found]), [aria-hidden=true]:not([role=tabpanel])",
        '[style]:is([style*="display:none" i], [style*="display: none" i]',
        '[style*="visibility:hidden" i], [style*="visibility: hidden" i])',
    )
)
"""What the author has hidden or struck out."""

NOT_FOR_SEARCH = "[data-search-exclude], [data-pagefind-ignore]"
"""The marks of Material for MkDocs and of Pagefind."""

NOT_FOR_QUOTING = "[data-nosnippet], .spoiler, [class^=spoiler], .su-spoiler, .md-spoiler-text"
SIGNS_OF_NO_QUOTING = ("data-nosnippet", "spoiler")
"""One of these is in the source of any page in which `NOT_FOR_QUOTING` matches."""

UNSEEN_ELEMENTS = ", ".join(
    (
        HIDDEN,
        NOT_FOR_SEARCH,
        "script, style, noscript, svg, select, textarea, iframe, noembed, audio, video, canvas",
        "annotation, rt, rp, title, datalist",
        "button:not(:is(h1, h2, h3, h4, h5, h6, dt, summary) > [aria-expanded], .accordion-button, .accordion)",
        '[style*="mso-list:ignore" i]',  # Word's list bullets.
        "[class*=material-icons], [class*=material-symbols], mat-icon, md-icon",  # Icon fonts, whose text is a name.
    )
)
UNSEEN_CLASSES = ", ".join(
    (
        ".sr-only, .visually-hidden, .screen-reader-text",  # Bootstrap, WordPress.
        ".adsbygoogle",  # AdSense.
        ".linenos, .lineno, .linenodiv",  # Pygments, Doxygen.
        ".chroma .lnt, .chroma .ln",  # Hugo.
        ".rouge-gutter, .line-numbers-rows",  # Jekyll, Prism.
        ".headerlink, .viewcode-link, .footnote-reference",  # Sphinx.
        ".footnote-backref, .md-content__button, .doc-labels",  # Python-Markdown, Material for MkDocs, mkdocstrings.
        ".mw-editsection",  # MediaWiki.
        ".dynheader, .dyncontent, .mlabels > .mlabel, .ingroups, .ttc",  # Doxygen's diagrams, labels and tooltips.
    )
)
UNSEEN = f"{UNSEEN_ELEMENTS}, {UNSEEN_CLASSES}"
"""What a reader does not see, or would not search for."""

MEMBERS = ", ".join(
    (
        "dl.py, dl.cpp, dl.c, dl.js",  # Sphinx.
        ".doc-object",  # mkdocstrings.
        ".memitem, .memberdecls",  # Doxygen.
        "dl.def, dl.first-deffn, dl.first-defvr",  # Texinfo.
        ".contentContainer > .summary, .contentContainer > .details, section.summary, section.details",  # Javadoc.
    )
)
"""The entries of an API page. One of several does not speak for the page."""

SUMMARIES = ".description .block, .class-description .block, .package-description .block, [role=region] > .block"
"""Javadoc's description of a class or package, which it may wrap in a list."""

BLOCKS = frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption
        figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr label legend li listing main menu nav noframes ol p
        plaintext pre section summary table tbody td tfoot th thead tr ul xmp""",
    )
)


class BlockRole(Enum):
    """What a block is for."""

    CHROME = auto()
    """Navigation, bylines and the like: not content at all."""
    SUSPECT = auto()
    """Its name may mean either, as `menu` does. It is chrome only if what it holds says so too."""
    BANNER = auto()
    """The top of a page that does not mark out its content. Only its headings may be the page's own."""
    ASIDE = auto()
    """Searchable, but not what the page is about."""
    SUMMARY = auto()
    """Its first paragraph is the summary line, if no prose came before it."""
    CODE = auto()
    TITLE = auto()


def _names(*alternatives: str) -> re.Pattern[str]:
    """Compiles a pattern for class names and ids."""
    return re.compile("|".join(alternatives))


_LABEL_CHARACTERS = 60
"""A class name or id of this length gives no role."""
_CHROME_TAGS = {"nav", "footer", "dialog"}
_ASIDE_TAGS = {"aside", "blockquote", "figcaption", "caption", "details", "address", "label", "legend"}
_CHROME_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "menu", "menubar", "doc-toc", "tablist"}
_ASIDE_ROLES = {"note", "alert", "status", "complementary", "doc-footnote", "doc-endnotes", "doc-notice", "doc-tip"}
_PLACE = "(?:(?:site|page|main|top|bottom|left|right|side|sub|post|entry|article)[-_]?)?"
_PREFIX = r"(?:\w+[-_]+)*"
_CHROME = _names(
    _PLACE + "(?:nav|navbar|navigation|footer|breadcrumbs?|sidebar|pagination|paginator|pager)",
    "(?:post|entry|article)[-_](?:info|meta|date|tags|author)|byline|skip-?links?",
    _PREFIX + "(?:cookies?|consent|gdpr)[-_]*(?:banner|notice|consent|bar|message|popup|modal|dialog|law.*)",
    "cc-window|onetrust-.*|cybotcookiebotdialog",  # Cookie Consent, OneTrust, Cookiebot.
    "share-?(?:buttons|links)|social-?share|sharedaddy",  # Jetpack.
    _PREFIX + "(?:related|recommended|more|recent|popular)[-_]*(?:posts?|stories|articles)|yarpp.*",
    "disqus_thread|comments?-?(?:area|list|section|respond|form)",  # Disqus, WordPress.
    "ad[-_](?:slot|unit|container|wrapper|banner|label)|advert(?:isement)?|carbonads",
    "nav(?:header|footer)",  # DocBook.
    "sphinxsidebar|footnote-back",  # Sphinx, Pandoc.
    "md-(?:source-file|feedback|tags|post--excerpt|post__meta)|tabbed-labels",  # Material for MkDocs.
    "mkdocstrings-source",
)
_SUSPECT = _names(
    "menu|sidebar|navigation|related|comments?|respond|ads?|mermaid",
    "inheritance",  # Javadoc.
    _PREFIX + r"(?:newsletter|subscribe|sign-?up|mailchimp)[\w-]*",
)
_ASIDE = _names(
    "admonition.*|alert(?:-.*)?|callout.*|note|notice.*|tip|hint|warning|caution|important|danger|attention",
    "footnotes?|(?:.*-)?caption(?:-text|-dd)?|banner|epigraph|attribution|copyright|author|date",
    "outofdate",  # The Apache manual.
    "deprecat(?:ed|ion).*|version(?:added|changed)|seealso",  # Sphinx, Javadoc.
    "legalnotice",  # DocBook.
    "doc-class-bases",  # mkdocstrings.
)
_BANNER = _names("(?:(?:site|page)[-_]?)?header|masthead")
_SUMMARY = _names(
    "abstract|standfirst|lead|lede",
    "refnamediv|refpurpose",  # DocBook.
    "shortdesc",  # DITA.
    "p-summary",  # Microformats.
    "docblock",  # rustdoc.
    "textblock",  # Doxygen.
)


def role_of(tag: str, classes: str, identifier: str, aria: str) -> BlockRole | None:
    """Returns the role that an element's tag, classes, id and ARIA role give it, if any."""
    if not identifier or tag[0] == "h":
        return _role_of(tag, classes, None, aria)
    identifier = identifier.lower()
    # Generators name a section after its heading, so `<section id="navigation">` is a topic, not a menu.
    is_section = tag == "section" or "section" in classes.lower().split()
    if is_section and identifier not in ("comments", "respond"):
        return _role_of(tag, classes, None, aria)
    return _role_of(tag, classes, _role_of_label(identifier), aria)


@lru_cache(maxsize=4096)
def _role_of_label(label: str) -> BlockRole | None:
    """Returns the role that one class name or id gives its element, if any."""
    if len(label) >= _LABEL_CHARACTERS:
        return None
    if _SUSPECT.fullmatch(label):
        return BlockRole.SUSPECT
    if _CHROME.fullmatch(label):
        return BlockRole.CHROME
    if _BANNER.fullmatch(label):
        return BlockRole.BANNER
    return None


@lru_cache(maxsize=4096)
def _role_of(tag: str, classes: str, id_role: BlockRole | None, aria: str) -> BlockRole | None:
    """Chooses an element's role. It takes the id's role and not the id, since ids vary and would crowd the cache."""
    names = classes.lower().split()
    label_roles = [id_role, *map(_role_of_label, names)]
    if tag in _CHROME_TAGS or aria in _CHROME_ROLES or BlockRole.CHROME in label_roles:
        return BlockRole.CHROME
    if BlockRole.SUSPECT in label_roles:
        return BlockRole.SUSPECT
    if tag == "header" or BlockRole.BANNER in label_roles:
        return BlockRole.BANNER
    if "admonition" not in names and tag != "details" and any(map(_SUMMARY.fullmatch, names)):
        return BlockRole.SUMMARY
    if tag in _ASIDE_TAGS or aria in _ASIDE_ROLES or any(map(_ASIDE.fullmatch, names)):
        return BlockRole.ASIDE
    if names == ["headertitle"]:  # Doxygen.
        return BlockRole.TITLE
    if names == ["line"]:  # Doxygen's source listings.
        return BlockRole.CODE
    return None
