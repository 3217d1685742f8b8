"""Sets a title, description or keywords in an XMP packet, and leaves the rest of it as it is."""

from collections.abc import Mapping
from xml.dom import minidom

from ...errors import DocumentError
from .properties import DC, RDF, Field, descriptions_in, properties_in, text_of, xmp_value

_EMPTY = f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="{RDF}"/></x:xmpmeta>'
_PACKET = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n{}\n<?xpacket end="w"?>'
_XMLNS = "http://www.w3.org/2000/xmlns/"


def packet_with(xmp: minidom.Document | None, values: Mapping[Field, str]) -> bytes:
    """The packet with these values. pypdf's own setters corrupt a packet that has no `dc` namespace yet."""
    xmp = xmp or minidom.parseString(_EMPTY)
    if not xmp.getElementsByTagNameNS(RDF, "RDF") or xmp.documentElement is None:
        raise DocumentError("its XMP holds no RDF")
    for field, text in values.items():
        if xmp_value(xmp, field) != text:
            _set(xmp, field, text)
    return _PACKET.format(xmp.documentElement.toxml()).encode()


def _set(xmp: minidom.Document, field: Field, text: str) -> None:
    prefix, _, local = field.xmp.partition(":")
    about, translations, old_text = "", [], xmp_value(xmp, field)
    for description in descriptions_in(xmp):
        about = about or description.getAttributeNS(RDF, "about")
        if description.hasAttributeNS(field.namespace, local):
            description.removeAttributeNS(field.namespace, local)
        for old in properties_in(description, field):
            items = old.getElementsByTagNameNS(RDF, "li")
            translations += [item for item in items if item.getAttribute("xml:lang") not in ("", "x-default")]
            description.removeChild(old)
    if not text:
        return
    description = xmp.createElementNS(RDF, "rdf:Description")
    description.setAttributeNS(_XMLNS, "xmlns:rdf", RDF)
    description.setAttributeNS(_XMLNS, f"xmlns:{prefix}", field.namespace)
    description.setAttributeNS(RDF, "rdf:about", about)
    holder = description.appendChild(xmp.createElementNS(field.namespace, field.xmp))
    if field.namespace == DC:
        alternatives = holder.appendChild(xmp.createElementNS(RDF, "rdf:Alt"))
        holder = alternatives.appendChild(xmp.createElementNS(RDF, "rdf:li"))
        holder.setAttribute("xml:lang", "x-default")
        for translation in translations:
            if text_of(translation) == old_text:  # No translation, but the default again under its own language.
                translation.childNodes[:] = [xmp.createTextNode(text)]
            alternatives.appendChild(translation)
    holder.appendChild(xmp.createTextNode(text))
    xmp.getElementsByTagNameNS(RDF, "RDF")[0].appendChild(description)
