"""Reads one HTML file into a Document."""

import re
from dataclasses import replace
from pathlib import Path

from ...config.options import Config
from ...errors import DocumentError
from ...language.codes import normalised
from ...model import TITLE, Document, Link, ReadOnlyReason, Reason
from ...system.reading import PAGE_LIMIT, digest_of, read_bytes
from . import dom
from .content import read_content
from .head import is_xhtml, read_head
from .includes import includes_in, with_includes
from .marker import restore
from .server_code import blanked, code_spans, files_included_by
from .shape import has_head, is_source_or_data, proves_ownership
from .source import bytes_of, require_text, view_of
from .statements import dates_of, structured_data, types_of
from .tokens import DTD, elements

_REFRESH = re.compile(r"""\s*(\d*)[\d.]*\s*[;,]\s*(?:url\s*=\s*|(?=\S))["']?([^"']*)""", re.IGNORECASE)
_SCRIPTED_REDIRECT = re.compile(r"""\blocation(?:\.href)?\s*(?:=|\.replace\(|\.assign\()\s*["']([^"']+)["']""")
_CIPHER_TEXT = re.compile(r"""<[a-z]+ [^<>]{0,200}(?:id|class)=["']?(?:mkdocs-encrypted-content|staticrypt-html)\b""")
_REPLACEMENT = "\ufffd"
_REPLACEMENT_IN_UTF8 = "\xef\xbf\xbd"
_DTD_SEARCH_BYTES = 60_000
_SCRIPTED_REDIRECT_BYTES = 4096
_SCRIPTED_REDIRECT_TEXT_CHARACTERS = 200
"""A script counts as a redirect only in a page that has less markup, and less text, than these two."""
_PROMPT_REFRESH_SECONDS = 10
_MOST_DELAY_DIGITS = 2
_WHOLE_PAGE_CHARACTERS = 400
"""A page with this much text is worth reading, even if it sends its readers elsewhere after a while."""


def read_page(root: Path, path: str, config: Config) -> Document:
    """Reads a page as its author wrote it: without metagen's earlier tags, and without any server code."""
    data = read_bytes(f"{root}/{path}", PAGE_LIMIT)
    saved, codec = view_of(data)
    require_text(saved)
    original, generated = restore(saved, data)
    code = code_spans(original)
    view = blanked(original, code) if code else original

    xhtml = is_xhtml(path, view)
    markup = _without_dtd(view)
    markup_bytes = data if markup is saved else bytes_of(markup, codec)
    tree, encoding = dom.parse(markup_bytes, xhtml)
    if encoding == "replacement":
        raise DocumentError("it declares an encoding that browsers refuse to read. Save it as UTF-8")

    page_elements = list(elements(view))
    head = read_head(view, page_elements, code, encoding, xhtml, generated)
    page = Document(path, "html", digest_of(data), head=head)
    if not code and is_source_or_data(view, page_elements, head):
        return replace(page, private=Reason.FRAGMENT)
    if not head.named(TITLE) and tree.select_one("head > title"):
        raise DocumentError("its <title> is never closed, so browsers show an empty page. Add </title>")

    page = _with_content(page, tree, view, config)
    if code:
        page = replace(page, private=Reason.SERVER_CODE)
    elif "crypt" in view and _CIPHER_TEXT.search(view):
        page = replace(page, private=Reason.ENCRYPTED)
    elif proves_ownership(path, page.body.text):
        page = replace(page, private=Reason.FRAGMENT)
    if not has_head(view, page_elements):
        page = replace(page, read_only=ReadOnlyReason.NO_HEAD)

    included_names = includes_in(view) + files_included_by(original, code)
    if included_names:
        page = with_includes(page, root, view, page_elements, included_names, config.ignore_selectors)
    return page


def _without_dtd(view: str) -> str:
    """Replaces a doctype that has declarations of its own, which an HTML parser would take for text."""
    if DTD.search(view, 0, _DTD_SEARCH_BYTES):
        return DTD.sub("<!DOCTYPE html>", view, count=1)
    return view


def _with_content(page: Document, tree: dom.Tree, view: str, config: Config) -> Document:
    """Returns the page with all that its tree gives: its text, links, language, dates and so on."""
    # Reading the content takes the tree apart, so all else is read first.
    base = _base(tree)
    canonical = _canonical(tree)
    lang = _language(tree)
    translations = _translations(tree, view)
    scripted_redirect = _scripted_redirect(tree, view)
    frames = frozenset(frame.attr("src") or "" for frame in tree.iter_elements(("frame", "iframe")))
    things = structured_data(tree, view)
    dates = dates_of(tree, view, page.head, things)
    content = read_content(tree, view, config.content_selector, config.ignore_selectors, config.wants_pictures)

    redirect = _refresh_redirect(page, content.body.text)
    if not redirect and len(content.body.text) < _SCRIPTED_REDIRECT_TEXT_CHARACTERS:
        redirect = scripted_redirect
    links = content.links
    if redirect:
        links = (*links, Link(redirect, ""))
    return replace(
        page,
        lang=lang,
        body=content.body,
        links=links,
        guessed=content.guessed,
        frames=frames,
        base=base,
        canonical=canonical,
        translations=translations,
        hyphenated=content.hyphenated,
        abbreviations=content.abbreviations,
        dates=dates,
        pictures=content.pictures,
        schema_types=types_of(things),
        redirect=redirect,
        selected=content.selected,
        warning=_encoding_warning(content.body.text, view, page.head.encoding),
    )


def _refresh_redirect(page: Document, text: str) -> str:
    """Returns where a `refresh` tag leads, unless it only reloads the page, or sends a whole page's idle readers on."""
    refresh = _REFRESH.match(page.head.value("http-equiv:refresh"))
    if not refresh:
        return ""
    delay = refresh[1] or "0"
    target = refresh[2].strip()
    if len(delay) <= _MOST_DELAY_DIGITS and int(delay) <= _PROMPT_REFRESH_SECONDS:
        return target
    reloads = re.split("[?#]", target)[0].endswith(f"/{page.path}")
    if reloads or len(text) >= _WHOLE_PAGE_CHARACTERS:
        return ""
    return target


def _base(tree: dom.Tree) -> str:
    """Returns the address of the first `base` element that has one."""
    for base in tree.iter_elements("base"):
        href = base.attr("href")
        if href is not None:
            return href.strip()
    return ""


def _canonical(tree: dom.Tree) -> str:
    """Returns the address of the first canonical link."""
    for link in tree.iter_elements("link"):
        relations = (link.attr("rel") or "").lower().split()
        if "canonical" in relations:
            return (link.attr("href") or "").strip()
    return ""


def _language(tree: dom.Tree) -> str:
    """Returns the language that the `html` element declares, or else the `body`."""
    html = next(tree.iter_elements("html"))
    body = next(tree.iter_elements("body"), None)
    declared = html.attr("lang") or html.attr("xml:lang")
    if not declared and body is not None:
        declared = body.attr("lang")
    return normalised(declared or "")


def _translations(tree: dom.Tree, view: str) -> tuple[str, ...]:
    """Returns the addresses of the `hreflang` links."""
    if "hreflang" not in view:
        return ()
    return tuple(link.attr("href") or "" for link in tree.select("[hreflang][href]"))


def _scripted_redirect(tree: dom.Tree, view: str) -> str:
    """Returns where a small page's script sends its visitors. A script with a function does not count."""
    if len(view) >= _SCRIPTED_REDIRECT_BYTES or "location" not in view:
        return ""
    for script in tree.iter_elements("script"):
        if "function" in script.text:
            continue
        if redirect := _SCRIPTED_REDIRECT.search(script.text):
            return redirect[1]
    return ""


def _encoding_warning(text: str, view: str, encoding: str) -> str:
    """Returns a warning if the text has replacement characters that the page does not spell out itself."""
    if _REPLACEMENT not in text or encoding.startswith("UTF-16"):
        return ""
    if _REPLACEMENT_IN_UTF8 in view:
        return ""
    if "&#" in view and re.search("(?i)&#(xfffd|65533)", view):
        return ""
    return f"some of its bytes are not {encoding}, so those words were passed over. Declare the encoding it is saved in"
