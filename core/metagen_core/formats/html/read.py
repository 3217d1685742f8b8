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


def read_page(root: Path, path: str, config: Config) -> Document:
    """Reads a page as its author wrote it: without metagen's earlier tags, and without any server code."""
    data = read_bytes(f"{root}/{path}", PAGE_LIMIT)
    saved, codec = view_of(data)
    require_text(saved)
    original, generated = restore(saved, data)
    code = code_spans(original)
    view = blanked(original, code) if code else original
    xhtml = is_xhtml(path, view)
    markup = DTD.sub("<!DOCTYPE html>", view, count=1) if DTD.search(view, 0, 60_000) else view
    tree, encoding = dom.parse(data if markup is saved else bytes_of(markup, codec), xhtml)
    if encoding == "replacement":
        raise DocumentError("it declares an encoding that browsers refuse to read. Save it as UTF-8")
    found = list(elements(view))
    head = read_head(view, found, code, encoding, xhtml, generated)
    page = Document(path, "html", digest_of(data), head=head)
    if not code and is_source_or_data(view, found, head):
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
    if not has_head(view, found):
        page = replace(page, read_only=ReadOnlyReason.NO_HEAD)
    names = includes_in(view) + files_included_by(original, code)
    return with_includes(page, root, view, found, names, config.ignore_selectors) if names else page


def _with_content(page: Document, tree: dom.Tree, view: str, config: Config) -> Document:
    # Reading the content takes the tree apart, so all else is read first.
    base = _attribute(tree, "base", "href")
    canonical, lang = _canonical(tree), _language(tree)
    translations = [link.attr("href") or "" for link in tree.select("[hreflang][href]")] if "hreflang" in view else []
    scripted = _scripted_redirect(tree) if len(view) < 4096 and "location" in view else ""
    frames = frozenset(frame.attr("src") or "" for frame in tree.iter_elements(("frame", "iframe")))
    things = structured_data(tree, view)
    dates = dates_of(tree, view, page.head, things)
    content = read_content(tree, view, config.content_selector, config.ignore_selectors, config.wants_pictures)
    redirect = _refresh(page, content.body.text) or (scripted if len(content.body.text) < 200 else "")
    return replace(
        page,
        lang=lang,
        body=content.body,
        links=(*content.links, Link(redirect, "")) if redirect else content.links,
        guessed=content.guessed,
        frames=frames,
        base=base,
        canonical=canonical,
        translations=tuple(translations),
        hyphenated=content.hyphenated,
        dates=dates,
        pictures=content.pictures,
        schema_types=types_of(things),
        redirect=redirect,
        selected=content.selected,
        warning=_misdeclared(content.body.text, view, page.head.encoding),
    )


def _refresh(page: Document, text: str) -> str:
    """Where a `refresh` tag leads, unless it only sends idle readers of a whole page elsewhere, or reloads it."""
    refresh = _REFRESH.match(page.head.value("http-equiv:refresh"))
    if not refresh:
        return ""
    is_prompt, target = len(refresh[1]) < 3 and int(refresh[1] or 0) <= 10, refresh[2].strip()
    reloads = re.split("[?#]", target)[0].endswith(f"/{page.path}")
    return target if is_prompt or (len(text) < 400 and not reloads) else ""


def _attribute(tree: dom.Tree, tag: str, name: str) -> str:
    """An attribute of the first element that has it."""
    values = (element.attr(name) for element in tree.iter_elements(tag))
    return next((value.strip() for value in values if value is not None), "")


def _canonical(tree: dom.Tree) -> str:
    links = (link for link in tree.iter_elements("link") if "canonical" in (link.attr("rel") or "").lower().split())
    return next(((link.attr("href") or "").strip() for link in links), "")


def _language(tree: dom.Tree) -> str:
    html = next(tree.iter_elements("html"))
    body = next(tree.iter_elements("body"), None)
    declared = html.attr("lang") or html.attr("xml:lang") or (body.attr("lang") if body is not None else "")
    return normalised(declared or "")


def _scripted_redirect(tree: dom.Tree) -> str:
    scripts = (script.text for script in tree.iter_elements("script") if "function" not in script.text)
    return next((found[1] for script in scripts if (found := _SCRIPTED_REDIRECT.search(script))), "")


def _misdeclared(text: str, view: str, encoding: str) -> str:
    """A warning, if the text has replacement characters that the page does not spell out itself."""
    if (
        _REPLACEMENT not in text
        or encoding.startswith("UTF-16")
        or "\xef\xbf\xbd" in view
        or ("&#" in view and re.search("(?i)&#(xfffd|65533)", view))
    ):
        return ""
    return f"some of its bytes are not {encoding}, so those words were passed over. Declare the encoding it is saved in"
