"""The visible part of an OpenDocument file, by ODF 1.3."""

from collections.abc import Iterator

from .package import Element, Package, attribute, local_name, remove
from .visible import EncryptedError, OfficeProperties, Style, Visible, hiding_styles

_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_DRAW = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_PRESENTATION = "{urn:oasis:names:tc:opendocument:xmlns:presentation:1.0}"

_NEVER_SEEN = (f"{_OFFICE}annotation", f"{_PRESENTATION}notes", f"{_TEXT}tracked-changes", f"{_TEXT}hidden-text")
_HIDING = {
    f"{_TEXT}display": ("none", "condition"),
    f"{_TABLE}display": ("false",),
    f"{_TABLE}visibility": ("collapse", "filter"),
    f"{_DRAW}display": ("none", "printer"),
    f"{_PRESENTATION}visibility": ("hidden",),
}
"""The attributes that hide, on an element or in its style, with the values that do."""
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text", "table": "table", "page": "drawing-page"}
"""The family of style that each element takes."""
_CELLS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")


def visible_part(package: Package) -> Visible:
    """A drawing is made into a presentation, as which anydoc reads it."""
    if package.tree("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise EncryptedError
    content, common = package.tree("content.xml"), package.tree("styles.xml")
    styles = {
        _key(attribute(style, "family"), attribute(style, "name")): _style(style)
        for style in (*common.iterfind("{*}styles/{*}style"), *content.iterfind("*/{*}style"))
    }
    layers = {attribute(layer, "name") for layer in common.iter(f"{_DRAW}layer") if _hides(layer)}
    for body in content.iterfind("{*}body"):
        _strip(body, hiding_styles(styles), layers)
        _promote_titles(body, styles)
        for drawing in body.iterfind(f"{_OFFICE}drawing"):
            drawing.tag = f"{_OFFICE}presentation"
            package.parts["mimetype"] = b"application/vnd.oasis.opendocument.presentation"
    return Visible(package.copy(), _properties(package.tree("meta.xml")))


def _properties(meta: Element) -> OfficeProperties:
    return OfficeProperties(
        title=meta.findtext("*/{*}title", ""),
        subject=meta.findtext("*/{*}subject", ""),
        keywords=", ".join(keyword.text for keyword in meta.iterfind("*/{*}keyword") if keyword.text),
        language=meta.findtext("*/{*}language", ""),
    )


def _key(family: str, name: str) -> str:
    """Styles of different families may share a name."""
    return f"{family} {name}"


def _style(style: Element) -> Style:
    said = [hides for properties in style if (hides := _hides(properties)) is not None]
    return Style(any(said) if said else None, _key(attribute(style, "family"), attribute(style, "parent-style-name")))


def _style_of(element: Element) -> str:
    family = _FAMILIES.get(local_name(element))
    return _key(family, attribute(element, "style-name")) if family else ""


def _hides(element: Element) -> bool | None:
    """None where the element does not say."""
    said = [value in _HIDING[str(key)] for key, value in element.items() if key in _HIDING]
    return any(said) if said else None


def _strip(body: Element, hiding: set[str], hidden_layers: set[str]) -> None:
    def is_hidden(element: Element) -> bool:
        return bool(_hides(element)) or _style_of(element) in hiding or element.get(f"{_DRAW}layer") in hidden_layers

    for table in list(body.iter(f"{_TABLE}table")):
        _empty_hidden_columns(table)
    fields = [field for field in body.iter(f"{_TEXT}hidden-paragraph") if attribute(field, "is-hidden") != "false"]
    remove([paragraph for field in fields for paragraph in field.iterancestors(f"{_TEXT}p", f"{_TEXT}h")])
    remove([element for element in body.iter("{*}*") if element.tag in _NEVER_SEEN or is_hidden(element)])


def _empty_hidden_columns(table: Element) -> None:
    """A cell that is repeated into a column that shows is kept."""
    columns = _with_places(list(table.iter(f"{_TABLE}table-column")))
    hidden = [places for column, places in columns if _hides(column)]
    for row in table.iter(f"{_TABLE}table-row") if hidden else ():
        for cell, places in _with_places(list(row.iterchildren(*_CELLS))):
            if sum(_overlap(places, other) for other in hidden) == len(places):
                cell.clear()
                cell.set(f"{_TABLE}number-columns-repeated", str(len(places)))


def _with_places(columns_or_cells: list[Element]) -> Iterator[tuple[Element, range]]:
    """Each with the numbers of the columns that it stands for."""
    start = 0
    for element in columns_or_cells:
        end = start + int(element.get(f"{_TABLE}number-columns-repeated", "1"))
        yield element, range(start, end)
        start = end


def _overlap(one: range, other: range) -> int:
    return max(0, min(one.stop, other.stop) - max(one.start, other.start))


def _promote_titles(body: Element, styles: dict[str, Style]) -> None:
    title = _key("paragraph", "Title")
    titles = {title, *(key for key, style in styles.items() if style.parent == title)}
    for paragraph in [one for one in body.iter(f"{_TEXT}p") if _style_of(one) in titles]:
        paragraph.tag = f"{_TEXT}h"
        paragraph.set(f"{_TEXT}outline-level", "1")
