"""The tags from which link previews are drawn: https://ogp.me/, and Twitter's cards."""

from ..language.codes import usual_territory
from ..language.dates import has_day
from ..model import LARGE_CARD, Picture, Source, Value
from .family import Family, Page


class OpenGraph(Family):
    """A whole share card."""

    option = "open_graph"
    front_matter = ("og_title", "og_description")
    wants_pictures = True

    def tags(self, page: Page) -> dict[str, Value]:
        head, extra = page.document.head, page.facts.extra
        kind = head.value("og:type").strip() or ("article" if page.is_article else "website")
        values = {
            "og:title": extra.get("og_title") or (page.is_home and page.site_name) or page.metadata.title.text,
            "og:description": extra.get("og_description") or page.metadata.description.text,
            "og:url": page.address,
            "og:type": kind,
            "og:site_name": page.site_name,
            "og:locale": _locale(page.document.lang),
        }
        if kind == "article":
            dates = {"article:published_time": page.dates.published, "article:modified_time": page.dates.modified}
            values |= {name: date for name, date in dates.items() if has_day(date)}  # Open Graph has no bare month.
        return {name: Value(text, Source.SETTINGS) for name, text in (values | _picture_tags(page)).items()}


def _picture_for(page: Page) -> Picture | None:
    """Its own, unless that is a small one from its content, and the site's is not."""
    own = page.picture
    if own and own.is_small and not page.facts.image and page.site_picture and not page.site_picture.is_small:
        return page.site_picture
    return own or page.site_picture


def _picture_tags(page: Page) -> dict[str, str]:
    """The tags that describe an image belong to the one before them, so a page's own image gets none."""
    head = page.document.head
    picture = _picture_for(page)
    if head.value("og:image") or not picture:
        has_own = head.value("og:image") or head.value("twitter:image")
        width = head.value("og:image:width").strip()
        is_large = has_own and not (width.isdecimal() and int(width) < LARGE_CARD[0])
        return {"twitter:card": "summary_large_image" if is_large else "summary"}
    tags = {"og:image": picture.address}
    if not head.named("og:image"):
        tags["og:image:alt"] = picture.alt
        if picture.width and picture.height:
            tags |= {"og:image:width": str(picture.width), "og:image:height": str(picture.height)}
    tags["twitter:card"] = "summary" if picture.is_small else "summary_large_image"
    return tags if head.value("twitter:image") else tags | {"twitter:image:alt": picture.alt}


def _locale(lang: str) -> str:
    """A language and a territory, as in `pt_BR`."""
    territory = usual_territory(lang).replace("AA", "AR")  # No country stands for Arabic; Facebook writes ar_AR.
    return f"{lang.partition('-')[0]}_{territory}" if territory else ""
