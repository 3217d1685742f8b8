"""The tags from which link previews are drawn: https://ogp.me/, and Twitter's cards."""

from ..language.codes import usual_territory
from ..language.dates import has_day
from ..model import LARGE_CARD, Head, Picture, Source, Value
from .family import Family, Page


class OpenGraph(Family):
    """A whole share card."""

    option = "open_graph"
    front_matter = ("og_title", "og_description")
    wants_pictures = True

    def tags(self, page: Page) -> dict[str, Value]:
        kind = _type_of(page)
        texts = {
            "og:title": _title_of(page),
            "og:description": page.facts.extra.get("og_description") or page.metadata.description.text,
            "og:url": page.address,
            "og:type": kind,
            "og:site_name": page.site_name,
            "og:locale": _locale(page.document.lang),
        }
        if kind == "article":
            # Open Graph has no way to give only a month.
            if has_day(page.dates.published):
                texts["article:published_time"] = page.dates.published
            if has_day(page.dates.modified):
                texts["article:modified_time"] = page.dates.modified
        texts |= _picture_tags(page)
        return {name: Value(text, Source.SETTINGS) for name, text in texts.items()}


def _type_of(page: Page) -> str:
    """Returns the page's own `og:type`, or else the one that suits it."""
    if stated := page.document.head.value("og:type").strip():
        return stated
    return "article" if page.is_article else "website"


def _title_of(page: Page) -> str:
    """Returns the card's title: `og_title` from the front matter, else a home page's site name, else the title."""
    if stated := page.facts.extra.get("og_title"):
        return stated
    if page.is_home and page.site_name:
        return page.site_name
    return page.metadata.title.text


def _picture_for(page: Page) -> Picture | None:
    """Returns the page's picture. The site's serves if it has none, or if only the site's is large enough.

    A picture that the front matter names is kept, however small.
    """
    if not page.picture:
        return page.site_picture
    is_small_and_from_content = page.picture.is_small and not page.facts.image
    if is_small_and_from_content and page.site_picture and not page.site_picture.is_small:
        return page.site_picture
    return page.picture


def _picture_tags(page: Page) -> dict[str, str]:
    """Returns the tags for the card's picture and size.

    Tags that describe an image belong to the `og:image` before them, so an image that the page names itself gets none.
    """
    head = page.document.head
    picture = _picture_for(page)
    if head.value("og:image") or not picture:
        return {"twitter:card": _card(is_large=_names_a_large_image(head))}
    tags = {"og:image": picture.address}
    if not head.named("og:image"):
        tags["og:image:alt"] = picture.alt
        if picture.width and picture.height:
            tags["og:image:width"] = str(picture.width)
            tags["og:image:height"] = str(picture.height)
    tags["twitter:card"] = _card(is_large=not picture.is_small)
    if not head.value("twitter:image"):
        tags["twitter:image:alt"] = picture.alt
    return tags


def _names_a_large_image(head: Head) -> bool:
    """Whether a page's own tags name an image, and do not say that it is too narrow for a large card."""
    if not head.value("og:image") and not head.value("twitter:image"):
        return False
    width = head.value("og:image:width").strip()
    least_width, _ = LARGE_CARD
    return not width.isdecimal() or int(width) >= least_width


def _card(is_large: bool) -> str:
    return "summary_large_image" if is_large else "summary"


def _locale(lang: str) -> str:
    """Returns a language with its territory, as in `pt_BR`, or an empty string if no territory is known."""
    territory = usual_territory(lang).replace("AA", "AR")  # No country stands for Arabic; Facebook writes ar_AR.
    if not territory:
        return ""
    language = lang.partition("-")[0]
    return f"{language}_{territory}"
