"""All that a plugin needs beside the package's own entry: the facts of a page, and the recipe for one build."""

from ..language.markup import is_false
from ..model import Host, PageFacts, Reason
from ..site.host_settings import Preview
from ..site.zensical_output import ZENSICALS_INDEX, is_zensicals_output
from ..system.patterns import matches_any
from .build import Build
from .facts import front_matter_facts, label_text, plain_text

__all__ = [
    "ZENSICALS_INDEX",
    "Build",
    "Host",
    "PageFacts",
    "Preview",
    "Reason",
    "front_matter_facts",
    "is_false",
    "is_zensicals_output",
    "label_text",
    "matches_any",
    "plain_text",
]
