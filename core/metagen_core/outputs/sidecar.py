"""A page's tags in a file beside it, for someone to paste in."""

from ..formats.html.write import markup
from ..language.markup import writable
from ..model import TITLE
from ..site.own_files import comment_opening
from ..site.site import Site
from .output import Output, OutputContext, Written

SUFFIX = ".meta.text"


def _paths(site: Site) -> list[str]:
    if not site.config.sidecar:
        return []
    return [path + SUFFIX for path, document in site.documents.items() if document.is_page]


def _write(context: OutputContext, path: str) -> Written:
    page = context.site.documents[path.removesuffix(SUFFIX)]
    values = context.derived.metadata[page.path].published.by_tag
    tags = {name: writable(value.text) for name, value in values.items() if value.text}
    if values[TITLE].authored:
        del tags[TITLE]
    lines = "".join(markup(name, text, xhtml=page.head.xhtml) + "\n" for name, text in tags.items())
    return Written(context.publisher.write(path, [comment_opening(path), lines.encode()]), shown=tags)


SIDECARS = Output(paths=_paths, write=_write, is_usual_path=lambda path, config: path.endswith(SUFFIX))
