"""Settles each document's standing in a site that has been read. Nothing private gets past this stage."""

from dataclasses import replace

from ..formats.reading import Reading
from ..model import Reason
from ..run import Run
from .content import with_own_content
from .copies import main_language
from .inputs import read_inputs
from .languages import with_languages
from .layout import Layout
from .links import inbound_links
from .pictures import with_pictures
from .plugin_build import as_its_plugin_left_it
from .preferred_urls import with_preferred_urls
from .site import Site
from .standing import public_part, quoted_private_pages, with_old_tags_to_clear, with_pins, with_unindexed


def survey(run: Run, layout: Layout, reading: Reading) -> Site:
    """Makes a `Site` of the documents that were read. Each step takes the site as the one before has left it."""
    site = public_part(run, layout, reading)
    site = with_preferred_urls(site, layout.sitemap)
    site = with_unindexed(site)
    site = with_pins(site)
    site = with_old_tags_to_clear(site, reading)
    site = with_languages(site)
    site = _with_inputs(site)
    site = as_its_plugin_left_it(site)
    site = with_own_content(site, quoted_private_pages(run, site, reading))
    site = _with_inbound_links(site)
    return with_pictures(site)


def _with_inputs(site: Site) -> Site:
    return replace(site, inputs=read_inputs(site.config, main_language(site)))


def _with_inbound_links(site: Site) -> Site:
    """Notes the links to each document. The home page's go first, so that a menu's link counts as the home page's."""
    sources = [path for path in site.documents if site.unindexed.get(path) in (None, Reason.MENU_FRAME)]
    sources.sort(key=lambda path: path != site.home)
    return replace(site, inbound=inbound_links(site.documents, site.targets, sources))
