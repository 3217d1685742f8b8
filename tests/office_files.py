"""Office files for tests: those that LibreOffice saved in `office/`, and changed copies of them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from repository import ROOT


def saved(name):
    return (ROOT / "tests/office" / name).read_bytes()


def edited(name, part, change):
    """A saved zip archive in which a function has changed the text of one part."""
    result = BytesIO()
    with ZipFile(BytesIO(saved(name))) as source, ZipFile(result, "w", ZIP_DEFLATED) as archive:
        before = source.read(part).decode()
        after = change(before)
        assert after != before
        for other in source.namelist():
            archive.writestr(other, after if other == part else source.read(other))
    return result.getvalue()


def replaced(name, part, old, new):
    return edited(name, part, lambda text: text.replace(old, new, 1))


def sheet(content):
    """A workbook without properties, with this XML in its one visible sheet."""
    xml = f'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">{content}</worksheet>'
    result = BytesIO()
    with ZipFile(BytesIO(saved("budget.xlsx"))) as source, ZipFile(result, "w", ZIP_DEFLATED) as archive:
        for name in source.namelist():
            if name != "docProps/core.xml":
                archive.writestr(name, xml if name == "xl/worksheets/sheet1.xml" else source.read(name))
    return result.getvalue()


def row(texts, attributes=""):
    return f"<row {attributes}>" + "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts) + "</row>"


def xlsx(rows):
    return sheet(f"<sheetData>{''.join(map(row, rows))}</sheetData>")
