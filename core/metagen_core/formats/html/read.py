"""Reads one HTML file into a Document."""

import posixpath
import re
from dataclasses import replace
from pathlib import Path

from ...config.options import Config
from ...errors import DocumentError
from ...model import TITLE, Document, Frozen, Head, Link, Tag
from ...system.reading import PAGE_LIMIT, decode_file, digest_of, read_bytes
from . import dom
from .content import read_content
from .head import head_includes, includes_in, is_xhtml, read_head
from .marker import restore
from .source import bytes_of, require_text, view_of

_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_SCRIPTED_REDIRECT = re.compile(r"""\blocation(?:\.href)?\s*(?:=|\.replace\(|\.assign\()\s*["']([^"']+)["']""")
_LANGUAGE = re.compile(r"\s*([a-zA-Z]{2,3}(?:[-_][a-zA-Z0-9]{1,8})*)(?![a-zA-Z])")
_CIPHER_TEXT = re.compile(r"""<[a-z]+ [^<>]{0,200}(?:id|class)=["']?(?:mkdocs-encrypted-content|staticrypt-html)\b""")
_REPLACEMENT = "\ufffd"


def read_page(root: Path, path: str, config: Config) -> Document | None:
    """None for a file that holds no markup, such as an empty one or a search engine's proof of ownership."""
    data = read_bytes(f"{root}/{path}", PAGE_LIMIT)
    saved, codec = view_of(data)
    require_text(saved)
    if "<" not in saved:
        return None
    view, generated = restore(saved, data)
    xhtml = is_xhtml(path, view)
    tree, encoding = dom.parse(bytes_of(view, codec) if generated else data, xhtml)
    if encoding == "replacement":
        raise DocumentError("it declares an encoding that browsers refuse to read. Save it as UTF-8")
    head = read_head(view, encoding, xhtml)
    title = next(next(tree.iter_elements("head")).iter_elements("title"), None)
    if title is not None and not head.named(TITLE):
        raise DocumentError("its <title> is never closed, so browsers show an empty page. Add </title>")
    if generated:
        head = replace(head, generated=generated)
    base = _attribute(tree, "base", "href")
    canonical, lang = _canonical(tree), _language(tree, head)
    scripted = _scripted_redirect(tree) if len(view) < 4096 and "location" in view else ""
    content = read_content(tree, config.content_selector, config.ignore_selectors)
    refresh = _REFRESH.match(head.value("http-equiv:refresh"))
    # A page that reloads itself is no redirect, nor is a whole page that sends idle readers elsewhere.
    prompt = refresh and (len(content.body.text) < 400 or re.match(r"\s*(\d|10)\D", refresh[0]))
    target = refresh[1].strip() if refresh and prompt else scripted if len(content.body.text) < 200 else ""
    document = Document(
        path=path,
        type="html",
        digest=digest_of(data),
        lang=lang,
        head=head,
        body=content.body,
        links=(*content.links, Link(target, "")) if target else content.links,
        base=base,
        canonical=canonical,
        redirect=target not in ("", posixpath.basename(path)),
        encrypted="crypt" in view and bool(_CIPHER_TEXT.search(view)),
        selected=content.selected,
        warning=_misdeclared(content.body.text, view, encoding),
    )
    return _with_includes(document, root, view) if "#include" in view or "#INCLUDE" in view else document


def _attribute(tree: dom.Tree, tag: str, name: str) -> str:
    element = next(tree.iter_elements(tag), None)
    return (element.attr(name) or "").strip() if element else ""


def _canonical(tree: dom.Tree) -> str:
    links = (
        link
        for link in next(tree.iter_elements("head")).iter_elements("link")
        if (link.attr("rel") or "").lower() == "canonical"
    )
    return next(((link.attr("href") or "").strip() for link in links), "")


def _language(tree: dom.Tree, head: Head) -> str:
    declared = (
        _attribute(tree, "html", "lang")
        or _attribute(tree, "html", "xml:lang")
        or _attribute(tree, "body", "lang")
        or head.value("http-equiv:content-language")
    )
    found = _LANGUAGE.match(declared)
    if not found:
        return ""
    language, *rest = re.split("[-_]", found[1])
    return "-".join([language.lower(), *rest])


def _scripted_redirect(tree: dom.Tree) -> str:
    scripts = (script.text for script in tree.iter_elements("script") if "function" not in script.text)
    return next((found[1] for script in scripts if (found := _SCRIPTED_REDIRECT.search(script))), "")


def _misdeclared(text: str, view: str, encoding: str) -> str:
    if (
        _REPLACEMENT not in text
        or encoding.startswith("UTF-16")
        or "\xef\xbf\xbd" in view
        or ("&#" in view and re.search("(?i)&#(xfffd|65533)", view))
    ):
        return ""
    return f"some of its bytes are not {encoding}, so those words were passed over. Declare the encoding it is saved in"


def _with_includes(document: Document, root: Path, view: str) -> Document:
    """A server-side include may bring the head, or tags that the page must not get a second time."""

    def located(name: str) -> str:
        return posixpath.normpath(posixpath.join("/", posixpath.dirname(document.path), name)).lstrip("/")

    def text_of(name: str) -> str:
        file = (root / located(name)).resolve()
        readable = file.is_relative_to(root.resolve()) and file.is_file()
        return decode_file(read_bytes(file, PAGE_LIMIT)) if readable else ""

    in_head, own_head = head_includes(view)
    tags = [Tag(tag.name, tag.value) for name in in_head for tag in read_head(text_of(name), "UTF-16", False).tags]
    names = includes_in(view)
    # A menu that is included is how visitors reach the pages in it.
    trees = (dom.parse(text_of(name).encode("utf-8-sig"))[0] for name in dict.fromkeys(names))
    menu = (Link(link.href, link.text) for tree in trees for link in read_content(tree, "", ()).links)
    return replace(
        document,
        head=replace(document.head, tags=(*tags, *document.head.tags)),
        links=(*document.links, *menu),
        includes=tuple(map(located, names)),
        frozen=Frozen.INCLUDED_HEAD if in_head and not own_head else None,
    )
