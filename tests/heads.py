"""What share cards and structured data need, and ways to read them from a page's head."""

import io

import extruct
from PIL import Image

URL = "https://example.org/studio/"


def png(width, height):
    Image.new("1", (width, height)).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def card(site, path):
    found = site.soup(path).select("meta[property], meta[name^=twitter]")
    assert len({tag.get("property") or tag["name"] for tag in found}) == len(found)
    return {tag.get("property") or tag["name"]: tag["content"] for tag in found}


def things(site, path):
    found = extruct.extract((site / path).read_bytes(), syntaxes=["json-ld"])["json-ld"]
    return {thing.pop("@type"): {name: value for name, value in thing.items() if name != "@context"} for thing in found}


def dates(site, path):
    found = things(site, path)
    thing = found.get("Article") or found["WebPage"]
    return thing.get("datePublished"), thing.get("dateModified")
