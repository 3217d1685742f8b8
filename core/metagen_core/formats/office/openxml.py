"""The visible part of a `.docx`, `.xlsx` or `.pptx` file and their like, by ECMA-376.

anydoc itself leaves out comments, and a workbook's hidden sheets, rows and columns.
"""

import anydoc

from ...errors import DocumentError
from . import workbook
from .package import Element, Package, attribute, local_name, remove
from .visible import OfficeProperties, Style, Visible, hiding_styles

_OFF = ("0", "false", "off")
_ON = ("1", "true", "on")


def visible_part(package: Package) -> Visible:
    """Returns the file without what is hidden. An archive that is no Office file raises `DocumentError`."""
    match anydoc.format_from_bytes(package.copy()):
        case "docx":
            _strip_text(package.trees())
        case "pptx":
            _strip_slides(package.trees())
        case "xlsx":
            workbook.prepare(package)
        case _:
            raise DocumentError("it is no Office file")
    properties = _properties(package.tree("docProps/core.xml"))
    return Visible(package.copy(), properties)


def _properties(core: Element) -> OfficeProperties:
    return OfficeProperties(
        title=core.findtext("{*}title", ""),
        subject=core.findtext("{*}subject", ""),
        keywords=core.findtext("{*}keywords", ""),
        language=core.findtext("{*}language", ""),
    )


def _strip_text(parts: list[Element]) -> None:
    """Takes the deleted text, the hidden text and the hidden drawings out of a Word file."""
    hiding = hiding_styles(_styles_in(parts))
    for part in parts:
        remove(list(part.iter("{*}del", "{*}moveFrom")))
        remove([run for run in part.iter("{*}r") if _is_hidden(run, hiding)])
        remove([drawing for drawing in part.iter("{*}drawing") if _is_hidden_shape(drawing, "*/{*}docPr")])


def _styles_in(parts: list[Element]) -> dict[str, Style]:
    """Returns what each style says about hiding, by its id."""
    styles = {}
    for part in parts:
        if local_name(part) == "styles":
            for style in part.iterfind("{*}style"):
                styles[attribute(style, "styleId")] = Style(_vanishes(style), _value(style, "{*}basedOn"))
    return styles


def _is_hidden(run: Element, hiding: set[str]) -> bool:
    """Whether a run of text is hidden. Its own formatting goes before its style, its paragraph's and its table's."""
    vanishes = _vanishes(run)
    if vanishes is not None:
        return vanishes
    if not hiding:
        return False
    style_ids = [_value(run, "{*}rPr/{*}rStyle")]
    for paragraph in run.iterancestors("{*}p"):
        style_ids.append(_value(paragraph, "{*}pPr/{*}pStyle"))
    for table in run.iterancestors("{*}tbl"):
        style_ids.append(_value(table, "{*}tblPr/{*}tblStyle"))
    return not hiding.isdisjoint(style_ids)


def _vanishes(run_or_style: Element) -> bool | None:
    """Whether a run's or a style's own formatting hides its text, or None if that does not say."""
    vanish = run_or_style.find("{*}rPr/{*}vanish")
    if vanish is None:
        return None
    return attribute(vanish, "val") not in _OFF


def _value(element: Element, path: str) -> str:
    """Returns the `val` attribute of the element at a path below this one, or ""."""
    return attribute(element.find(path), "val")


def _strip_slides(parts: list[Element]) -> None:
    """Takes the hidden shapes out of a presentation, and all those of hidden slides and of speakers' notes."""
    for part in parts:
        is_unseen = local_name(part) == "notes" or part.get("show") in _OFF
        shapes = part.iter("{*}sp", "{*}grpSp", "{*}graphicFrame", "{*}cxnSp")
        remove([shape for shape in shapes if is_unseen or _is_hidden_shape(shape, "*/{*}cNvPr")])


def _is_hidden_shape(shape: Element, path_of_properties: str) -> bool:
    return attribute(shape.find(path_of_properties), "hidden") in _ON
