"""The visible part of an OpenDocument file, by ODF 1.3."""

from collections.abc import Iterable, Iterator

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
    """Returns the file without what is hidden. A drawing is turned into a presentation, so that anydoc reads it."""
    if package.tree("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise EncryptedError
    content = package.tree("content.xml")
    common = package.tree("styles.xml")
    styles = _styles_in(common.iterfind("{*}styles/{*}style")) | _styles_in(content.iterfind("*/{*}style"))
    hidden_layers = {attribute(layer, "name") for layer in common.iter(f"{_DRAW}layer") if _hides(layer)}
    for body in content.iterfind("{*}body"):
        _strip(body, hiding_styles(styles), hidden_layers)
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
    """Returns the key of a style. It includes the family, since styles of different families may share a name."""
    return f"{family} {name}"


def _styles_in(elements: Iterable[Element]) -> dict[str, Style]:
    """Returns what each of these styles says about hiding, by its key."""
    styles = {}
    for element in elements:
        family = attribute(element, "family")
        parent = _key(family, attribute(element, "parent-style-name"))
        styles[_key(family, attribute(element, "name"))] = Style(_style_hides(element), parent)
    return styles


def _style_hides(style: Element) -> bool | None:
    """Whether any of a style's sets of properties hides its text, or None if none of them says."""
    answers = [_hides(properties) for properties in style]
    if all(answer is None for answer in answers):
        return None
    return any(answers)


def _style_of(element: Element) -> str:
    """Returns the key of an element's style, or "" if it takes no style that could hide it."""
    family = _FAMILIES.get(local_name(element))
    if not family:
        return ""
    return _key(family, attribute(element, "style-name"))


def _hides(element: Element) -> bool | None:
    """Whether an element's own attributes hide it, or None if they do not say."""
    answer = None
    for key, value in element.items():
        if key in _HIDING:
            if value in _HIDING[str(key)]:
                return True
            answer = False
    return answer


def _strip(body: Element, hiding: set[str], hidden_layers: set[str]) -> None:
    """Takes out all that is hidden, and the comments, speakers' notes and tracked changes."""

    def is_hidden(element: Element) -> bool:
        return bool(_hides(element)) or _style_of(element) in hiding or element.get(f"{_DRAW}layer") in hidden_layers

    for table in list(body.iter(f"{_TABLE}table")):
        _empty_hidden_columns(table)
    remove(_hidden_paragraphs(body))
    remove([element for element in body.iter("{*}*") if element.tag in _NEVER_SEEN or is_hidden(element)])


def _hidden_paragraphs(body: Element) -> list[Element]:
    """Returns the paragraphs and headings that a "hidden paragraph" field hides."""
    paragraphs: list[Element] = []
    for field in body.iter(f"{_TEXT}hidden-paragraph"):
        if attribute(field, "is-hidden") != "false":
            paragraphs.extend(field.iterancestors(f"{_TEXT}p", f"{_TEXT}h"))
    return paragraphs


def _empty_hidden_columns(table: Element) -> None:
    """Empties the cells of a table's hidden columns. A cell that is repeated into a column that shows is kept."""
    columns = _with_places(list(table.iter(f"{_TABLE}table-column")))
    hidden = [places for column, places in columns if _hides(column)]
    if not hidden:
        return
    for row in table.iter(f"{_TABLE}table-row"):
        cells = list(row.iterchildren(*_CELLS))
        for cell, places in _with_places(cells):
            hidden_count = sum(_overlap(places, hidden_places) for hidden_places in hidden)
            if hidden_count == len(places):
                cell.clear()
                cell.set(f"{_TABLE}number-columns-repeated", str(len(places)))


def _with_places(columns_or_cells: list[Element]) -> Iterator[tuple[Element, range]]:
    """Yields each column or cell with the numbers of the columns that it stands for."""
    start = 0
    for element in columns_or_cells:
        end = start + int(element.get(f"{_TABLE}number-columns-repeated", "1"))
        yield element, range(start, end)
        start = end


def _overlap(first: range, second: range) -> int:
    """Counts the numbers that are in both ranges."""
    return max(0, min(first.stop, second.stop) - max(first.start, second.start))


def _promote_titles(body: Element, styles: dict[str, Style]) -> None:
    """Turns each paragraph in the style Title, or in a style directly based on it, into a top heading."""
    title = _key("paragraph", "Title")
    title_styles = {key for key, style in styles.items() if style.parent == title}
    title_styles.add(title)
    titles = [paragraph for paragraph in body.iter(f"{_TEXT}p") if _style_of(paragraph) in title_styles]
    for paragraph in titles:
        paragraph.tag = f"{_TEXT}h"
        paragraph.set(f"{_TEXT}outline-level", "1")
