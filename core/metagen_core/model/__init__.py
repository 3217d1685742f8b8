"""The plain data that passes between stages. No class has slots, which would make it slow to pickle."""

from .body import (
    HEADINGS,
    IN_BODY,
    IN_NO_BLOCK,
    IN_THE_THEME,
    MAIN_TEXT,
    PARAGRAPHS,
    RUNNING_TEXT,
    Block,
    Body,
    GrowingBody,
    Kind,
    Link,
)
from .document import LARGE_CARD, Dates, Document, Picture, ReadOnlyReason, Reason
from .head import CANONICAL, FIELDS, TITLE, Change, Head, Tag, json_ld_name
from .host import NO_FACTS, Host, PageFacts
from .values import Finding, Limits, Metadata, Source, Value

__all__ = [
    "CANONICAL",
    "FIELDS",
    "HEADINGS",
    "IN_BODY",
    "IN_NO_BLOCK",
    "IN_THE_THEME",
    "LARGE_CARD",
    "MAIN_TEXT",
    "NO_FACTS",
    "PARAGRAPHS",
    "RUNNING_TEXT",
    "TITLE",
    "Block",
    "Body",
    "Change",
    "Dates",
    "Document",
    "Finding",
    "GrowingBody",
    "Head",
    "Host",
    "Kind",
    "Limits",
    "Link",
    "Metadata",
    "PageFacts",
    "Picture",
    "ReadOnlyReason",
    "Reason",
    "Source",
    "Tag",
    "Value",
    "json_ld_name",
]
