"""Reads and sets a title, description or keywords in an XMP packet, and leaves the rest of it as it is."""

from collections.abc import Mapping
from typing import NamedTuple
from xml.dom import minidom

from ...errors import DocumentError

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
DC = "http://purl.org/dc/elements/1.1/"
_DEFAULT_LANGUAGE = "x-default"
_EMPTY = f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="{RDF}"/></x:xmpmeta>'
_PACKET = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n{}\n<?xpacket end="w"?>'
_XMLNS = "http://www.w3.org/2000/xmlns/"


class Field(NamedTuple):
    """A property's key in Info, and its namespace and name in XMP."""

    info: str
    namespace: str
    xmp: str

    @property
    def marker(self) -> str:
        """The key of the mark which says that the value is ours."""
        return f"/Metagen{self.info[1:]}"

    @property
    def local_name(self) -> str:
        """The name in XMP, without its prefix."""
        return self.xmp.partition(":")[2]


def xmp_value(xmp: minidom.Document | None, field: Field) -> str:
    """Returns a field's value in XMP, in the default language if it has several, or "" if it has none."""
    if xmp is None:
        return ""
    for description in _descriptions_in(xmp):
        if value := description.getAttributeNS(field.namespace, field.local_name).strip():
            return value
        for element in _elements_for(field, description):
            if value := _default_text_of(element):
                return value
    return ""


def subjects_in(xmp: minidom.Document | None) -> str:
    """Returns the `dc:subject` list, joined by commas. It is the only place where some programs keep keywords."""
    if xmp is None:
        return ""
    subjects = []
    for subject_list in xmp.getElementsByTagNameNS(DC, "subject"):
        for item in subject_list.getElementsByTagNameNS(RDF, "li"):
            if text := _text_of(item):
                subjects.append(text)
    return ", ".join(subjects)


def packet_with(xmp: minidom.Document | None, values: Mapping[Field, str]) -> bytes:
    """Returns the packet with these values set. pypdf's own setters corrupt one that has no `dc` namespace yet."""
    xmp = xmp or minidom.parseString(_EMPTY)
    if not xmp.getElementsByTagNameNS(RDF, "RDF") or xmp.documentElement is None:
        raise DocumentError("its XMP holds no RDF")
    for field, text in values.items():
        if xmp_value(xmp, field) != text:
            _set(xmp, field, text)
    return _PACKET.format(xmp.documentElement.toxml()).encode()


def _descriptions_in(xmp: minidom.Document) -> list[minidom.Element]:
    """Returns the elements that describe the document itself, as opposed to a picture placed in it."""
    rdf = _rdf_in(xmp)
    if rdf is None:
        return []
    return [child for child in rdf.childNodes if isinstance(child, minidom.Element)]


def _rdf_in(parent: minidom.Document | minidom.Element) -> minidom.Element | None:
    """Returns the first `rdf:RDF` element. Unlike minidom's own search, it does not go on through the whole packet."""
    for child in parent.childNodes:
        if not isinstance(child, minidom.Element):
            continue
        if child.namespaceURI == RDF and child.localName == "RDF":
            return child
        if rdf := _rdf_in(child):
            return rdf
    return None


def _elements_for(field: Field, description: minidom.Element) -> list[minidom.Element]:
    """Returns the children of a description that hold a field."""
    wanted = (field.namespace, field.local_name)
    elements = []
    for child in description.childNodes:
        if isinstance(child, minidom.Element) and (child.namespaceURI, child.localName) == wanted:
            elements.append(child)
    return elements


def _default_text_of(element: minidom.Element) -> str:
    """Returns a property's text. Of a list, that is the item in the default language, or else the first with text."""
    items = element.getElementsByTagNameNS(RDF, "li")
    if not items:
        return _text_of(element)
    for item in sorted(items, key=lambda item: item.getAttribute("xml:lang") != _DEFAULT_LANGUAGE):
        if text := _text_of(item):
            return text
    return ""


def _text_of(element: minidom.Element) -> str:
    """Returns the text that is directly in an element."""
    return "".join(child.data for child in element.childNodes if isinstance(child, minidom.Text)).strip()


def _set(xmp: minidom.Document, field: Field, text: str) -> None:
    """Replaces a field's value, and keeps its translations. An empty text takes the field out."""
    old_text = xmp_value(xmp, field)
    about = _about(xmp)
    translations = _take_out(xmp, field)
    if not text:
        return
    description = _new_description(xmp, field, about)
    holder = description.appendChild(xmp.createElementNS(field.namespace, field.xmp))
    if field.namespace == DC:  # Its titles and descriptions are lists, with an item for each language.
        alternatives = holder.appendChild(xmp.createElementNS(RDF, "rdf:Alt"))
        holder = alternatives.appendChild(xmp.createElementNS(RDF, "rdf:li"))
        holder.setAttribute("xml:lang", _DEFAULT_LANGUAGE)
        for translation in translations:
            if _text_of(translation) == old_text:  # No translation, but the default again under its own language.
                translation.childNodes[:] = [xmp.createTextNode(text)]
            alternatives.appendChild(translation)
    holder.appendChild(xmp.createTextNode(text))
    xmp.getElementsByTagNameNS(RDF, "RDF")[0].appendChild(description)


def _about(xmp: minidom.Document) -> str:
    """Returns the packet's `rdf:about`, which all its descriptions must share."""
    for description in _descriptions_in(xmp):
        if about := description.getAttributeNS(RDF, "about"):
            return about
    return ""


def _take_out(xmp: minidom.Document, field: Field) -> list[minidom.Element]:
    """Takes a field out of every description, and returns its items in languages other than the default."""
    translations = []
    for description in _descriptions_in(xmp):
        if description.hasAttributeNS(field.namespace, field.local_name):
            description.removeAttributeNS(field.namespace, field.local_name)
        for element in _elements_for(field, description):
            for item in element.getElementsByTagNameNS(RDF, "li"):
                if item.getAttribute("xml:lang") not in ("", _DEFAULT_LANGUAGE):
                    translations.append(item)
            description.removeChild(element)
    return translations


def _new_description(xmp: minidom.Document, field: Field, about: str) -> minidom.Element:
    """Makes an empty description that declares the field's namespace."""
    prefix = field.xmp.partition(":")[0]
    description = xmp.createElementNS(RDF, "rdf:Description")
    description.setAttributeNS(_XMLNS, "xmlns:rdf", RDF)
    description.setAttributeNS(_XMLNS, f"xmlns:{prefix}", field.namespace)
    description.setAttributeNS(RDF, "rdf:about", about)
    return description
