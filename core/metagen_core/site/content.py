"""Leaves each public document with only its own content, in a known language."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from ..language.codes import normalised
from ..language.detection import language_of
from ..model import PARAGRAPHS, Body, Document, Reason
from .links import resolve_links
from .site import Site
from .teasers import Teasers
from .template import template_blocks, without_blocks


def with_languages(site: Site) -> Site:
    """Gives each document the language that it or its host declares, else that of its text, else the site's.

    The site's is the one that most of its documents have, or else the `language` option.
    A PDF whose text does not tell takes the language of the first page that links to it.
    """
    declared = {path: normalised(site.facts(path).lang) or document.lang for path, document in site.documents.items()}
    files = {path for path, document in site.documents.items() if not document.is_page}
    linking: dict[str, str] = {}
    for path, lang in declared.items():
        if lang and files:
            for target in site.targets[path]:
                if target and target.path in files:
                    linking.setdefault(target.path, lang)

    def language(path: str, usual: str) -> str:
        document = site.documents[path]
        if declared[path] and document.is_page:  # A PDF often declares the language of its template.
            return declared[path]
        paragraphs = [text for _, text in islice(document.body.select(PARAGRAPHS), 8)]
        return language_of(paragraphs, declared[path] or linking.get(path) or usual)

    default = site.config.language
    languages = {path: language(path, default) for path in site.documents}
    for usual, count in Counter(languages.values()).most_common(1):
        if usual != default and 2 * count > len(languages):
            languages |= {path: language(path, usual) for path, lang in languages.items() if lang == default}
    changed = {
        path: replace(one, lang=languages[path]) for path, one in site.documents.items() if one.lang != languages[path]
    }
    return replace(site, documents={**site.documents, **changed})


def with_own_content(site: Site, private_sources: Mapping[str, Document]) -> Site:
    """Takes out the template and what a page quotes from others, marks the listings, and forgets all other words."""
    unseen = {path for path, reason in site.left_out.items() if reason is not Reason.REDIRECT}
    their_targets = resolve_links(private_sources, site.addresses)
    teasers = Teasers({**site.documents, **private_sources}, {**site.targets, **their_targets}, unseen)
    template, documents, unindexed = template_blocks(site.documents), dict(site.documents), dict(site.unindexed)
    for path, document in site.documents.items():
        quoted, repeated = teasers.quoted_by(document), template.get(path, set())
        may_be_listing = path not in unindexed and path != site.home and not site.config.includes(path)
        if may_be_listing and teasers.is_listing(document, site.facts(path), quoted, repeated):
            unindexed[path] = Reason.LISTING
        if unindexed.get(path) is Reason.LISTING:
            documents[path] = replace(document, body=Body(), words=document.words[:0])
        elif quoted.blocks or repeated:
            documents[path] = without_blocks(document, quoted.blocks | repeated)
    table = site.table.restricted_to(document.words for document in documents.values())
    return replace(site, documents=documents, unindexed=unindexed, table=table)
