"""The zip archive of XML parts in which the newer formats are stored."""

from io import BytesIO
from typing import TypeAlias
from zipfile import ZipFile

from lxml import etree

from .visible import TooLargeError

MOST_INFLATED = 100_000_000
"""The most bytes that all the parts which may hold text may have, once unpacked."""
_WANTED = (".xml", ".rels", ".bin", "mimetype")
_UNWANTED = ("/embeddings/", "customXml/")
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)

Element: TypeAlias = etree._Element


class Package:
    """The parts of a file, without its pictures and embedded files. What is done to their trees goes into the copy."""

    def __init__(self, data: bytes) -> None:
        self.parts: dict[str, bytes] = {}
        self._trees: dict[str, Element] = {}
        with ZipFile(BytesIO(data)) as archive:
            wanted = [member for member in archive.infolist() if _may_hold_text(member.filename)]
            if sum(member.file_size for member in wanted) > MOST_INFLATED:
                raise TooLargeError
            for member in wanted:
                with archive.open(member) as stream:
                    # It reads no more than the stated size, even if that is a lie.
                    self.parts[member.filename] = stream.read(member.file_size)

    def tree(self, name: str) -> Element:
        """The root of a part. A part that is missing is empty."""
        if name not in self.parts:
            return etree.Element("missing")
        if name not in self._trees:
            self._trees[name] = etree.fromstring(self.parts[name], _PARSER)
        return self._trees[name]

    def trees(self) -> list[Element]:
        """The roots of all the XML parts."""
        return [self.tree(name) for name in self.parts if name.lower().endswith(".xml")]

    def copy(self) -> bytes:
        """Returns a new archive of the parts, with the changes that have been made to their trees."""
        result = BytesIO()
        with ZipFile(result, "w") as archive:
            for name, part in self.parts.items():
                if name in self._trees:
                    archive.writestr(name, etree.tostring(self._trees[name], encoding="utf-8"))
                else:
                    archive.writestr(name, part)
        return result.getvalue()


def attribute(element: Element | None, name: str) -> str:
    """An attribute's value, in whichever namespace, since a format's namespaces differ from version to version."""
    if element is None:
        return ""
    for key, value in element.items():
        if str(key).rpartition("}")[2] == name:
            return str(value)
    return ""


def local_name(element: Element) -> str:
    """An element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def remove(elements: list[Element]) -> None:
    """Takes elements out of their tree, but not the text that follows them."""
    for element in elements:
        element.clear(keep_tail=True)
        parent = element.getparent()
        if parent is None:
            continue
        previous = element.getprevious()
        if element.tail and previous is not None:
            previous.tail = (previous.tail or "") + element.tail
        elif element.tail:
            parent.text = (parent.text or "") + element.tail
        parent.remove(element)


def _may_hold_text(name: str) -> bool:
    return name.lower().endswith(_WANTED) and not any(folder in name for folder in _UNWANTED)
