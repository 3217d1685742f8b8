"""All that a plugin needs beside the package's own entry: the facts of a page, and the recipe for one build."""

from ..model import Host, PageFacts, Reason
from .build import Build
from .facts import front_matter_facts, plain_text
from .preview import Preview

__all__ = ["Build", "Host", "PageFacts", "Preview", "Reason", "front_matter_facts", "plain_text"]
