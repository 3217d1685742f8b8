"""All that a plugin needs beside the package's own entry: the facts of a page, and the recipe for one build."""

from ..model import Host, PageFacts, Reason
from .build import Build
from .facts import front_matter_facts, plain_text

__all__ = ["Build", "Host", "PageFacts", "Reason", "front_matter_facts", "plain_text"]
