"""The MkDocs plugin."""

from .plugin import MetagenPlugin

__all__ = ["MetagenPlugin"]
