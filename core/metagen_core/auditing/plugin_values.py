"""The values of a folder that a plugin has built: those that stand in it, since only the host could tell why."""

from dataclasses import replace

from ..derive.metadata import Derived
from ..model import Metadata, Source, Value
from ..site.site import Site
from .weak_titles import weak_titles


def with_the_plugins_values(site: Site, derived: Derived) -> Derived:
    """A derived title or description keeps its doubts and alternatives only where the plugin wrote the same."""
    metadata = {}
    choices = {}
    for path, document in site.documents.items():
        own = derived.metadata[path]
        values = own.by_tag | {name: Value(text, Source.PLUGIN) for name, text in document.head.generated.items()}
        title, description, keywords = (values.pop(name) for name in own.fields)
        if own.description == Value(description.text, Source.SUGGESTION):
            description = own.description
        metadata[path] = Metadata(title, description, keywords, values)
        choice = derived.choices.get(path)
        if choice and choice.value.text == document.head.current("description").strip():
            choices[path] = choice._replace(reasons=())
    doubtful = {
        path: alternatives
        for path, alternatives in weak_titles(site, derived).items()
        if metadata[path].title.text == derived.metadata[path].title.text
    }
    return replace(derived, metadata=metadata, choices=choices, doubtful_titles=doubtful)
