"""The families of tags, in the order in which they are written. A later one's tag replaces an earlier one's."""

from .canonical import Canonical
from .extra import ExtraTags
from .family import Family
from .json_ld import JsonLd
from .netinsert import NetInsert
from .open_graph import OpenGraph

FAMILIES: tuple[type[Family], ...] = (
    Canonical,
    OpenGraph,
    ExtraTags,
    NetInsert,
    JsonLd,
)
