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
    """Also refuses an archive that is no Office file."""
    match anydoc.format_from_bytes(package.copy()):
        case "docx":
            _strip_text(package.trees())
        case "pptx":
            _strip_slides(package.trees())
        case "xlsx":
            workbook.prepare(package)
        case _:
            raise DocumentError("it is no Office file")
    core = package.tree("docProps/core.xml")
    values = (core.findtext("{*}" + name, "") for name in ("title", "subject", "keywords", "language"))
    return Visible(package.copy(), OfficeProperties(*values))


def _strip_text(parts: list[Element]) -> None:
    styles = [style for part in parts if local_name(part) == "styles" for style in part.iterfind("{*}style")]
    hiding = hiding_styles(
        {attribute(style, "styleId"): Style(_vanishes(style), _value(style, "{*}basedOn")) for style in styles}
    )
    for part in parts:
        remove(list(part.iter("{*}del", "{*}moveFrom")))
        remove([run for run in part.iter("{*}r") if _is_hidden(run, hiding)])
        remove([drawing for drawing in part.iter("{*}drawing") if _is_hidden_shape(drawing, "*/{*}docPr")])


def _is_hidden(run: Element, hiding: set[str]) -> bool:
    """A run's own formatting goes before its style, its paragraph's and its table's."""
    if (own := _vanishes(run)) is not None:
        return own
    if not hiding:
        return False
    names = [_value(run, "{*}rPr/{*}rStyle")]
    names += [_value(paragraph, "{*}pPr/{*}pStyle") for paragraph in run.iterancestors("{*}p")]
    names += [_value(table, "{*}tblPr/{*}tblStyle") for table in run.iterancestors("{*}tbl")]
    return not hiding.isdisjoint(names)


def _vanishes(run_or_style: Element) -> bool | None:
    vanish = run_or_style.find("{*}rPr/{*}vanish")
    return None if vanish is None else attribute(vanish, "val") not in _OFF


def _value(element: Element, path: str) -> str:
    return attribute(element.find(path), "val")


def _strip_slides(parts: list[Element]) -> None:
    for part in parts:
        is_unseen = local_name(part) == "notes" or part.get("show") in _OFF
        shapes = part.iter("{*}sp", "{*}grpSp", "{*}graphicFrame", "{*}cxnSp")
        remove([shape for shape in shapes if is_unseen or _is_hidden_shape(shape, "*/{*}cNvPr")])


def _is_hidden_shape(shape: Element, path_of_properties: str) -> bool:
    return attribute(shape.find(path_of_properties), "hidden") in _ON
