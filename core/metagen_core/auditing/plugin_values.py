"""Takes the values of a folder that a plugin has built as they stand, since only the host could derive them again."""

from dataclasses import replace

from ..derive.metadata import Derived
from ..model import TITLE, Document, Metadata, Source, Value
from ..site.site import Site
from .weak_titles import weak_titles


def with_the_plugins_values(site: Site, derived: Derived) -> Derived:
    """Returns `derived` with the values that the plugin wrote in place of those derived now.

    A derived title or description keeps its doubts and alternatives only where the plugin wrote the same.
    """
    metadata = {}
    choices = {}
    for path, document in site.documents.items():
        metadata[path] = _as_written(document, derived.metadata[path])
        choice = derived.choices.get(path)
        if choice and choice.value.text == document.head.current("description").strip():
            choices[path] = choice._replace(reasons=())
    doubtful_titles = {}
    for path, alternatives in weak_titles(site, derived).items():
        if metadata[path].title.text == derived.metadata[path].title.text:
            doubtful_titles[path] = alternatives
    return replace(derived, metadata=metadata, choices=choices, doubtful_titles=doubtful_titles)


def _as_written(document: Document, derived: Metadata) -> Metadata:
    """Returns a document's metadata with each value that the plugin generated."""
    values = dict(derived.by_tag)
    for name, text in document.head.generated.items():
        values[name] = Value(text, Source.PLUGIN)
    title = values.pop(TITLE)
    description = values.pop("description")
    keywords = values.pop("keywords")
    if derived.description == Value(description.text, Source.SUGGESTION):
        description = derived.description  # It is still known to be a model's.
    return Metadata(title, description, keywords, tags=values)
