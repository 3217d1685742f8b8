"""What a page's front matter means under MkDocs, ProperDocs and Zensical alike."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from metagen_core.hosts import PageFacts, Reason, front_matter_facts, label_text, plain_text

TAG_LISTING = '<span class="md-tag'
"""The HTML that opens a heading in a list by Material's tags plugin."""
_LINK_TARGET = re.compile(r"(?<=\])\([^()]*\)|^\[[^\]]+\]: .*", re.MULTILINE)
_HEADING = re.compile(r"^# +(.+?)(?: +\{[^{}]*\})?$|^(.+)\n=+ *$", re.MULTILINE)


def page_facts(meta: Mapping[str, Any], known: PageFacts, site_description: str, is_home: bool) -> PageFacts:
    """A page's facts. `known` has its address and source, and the title and section that the navigation gives it."""
    categories = meta.get("categories")
    if isinstance(categories, list) and categories:
        known = replace(known, section=label_text(str(categories[0])))
    if meta.get("template") == "blog.html":
        known = replace(known, unindexed=Reason.LISTING)
    known = replace(
        known,
        title=label_text(str(meta.get("title") or "")) or known.title,
        description=site_description if is_home else "",
        fallbacks=(site_description,),
    )
    return front_matter_facts(meta, known)


def without_link_targets(markdown: str) -> str:
    """The Markdown without the addresses that its links lead to."""
    return _LINK_TARGET.sub("", markdown)


def heading_in(markdown: str) -> str:
    """The first main heading, with its Markdown marks, or nothing."""
    heading = _HEADING.search(markdown)
    return plain_text(heading[1] or heading[2]) if heading else ""
