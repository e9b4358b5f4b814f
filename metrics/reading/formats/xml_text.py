"""XML, read with entities off."""

from xml.etree.ElementTree import Element, ParseError

from ...core import limits
from ...core.errors import InputError


def parse_xml(name: str, text: str) -> Element:
    from defusedxml import DefusedXmlException, ElementTree

    limits.refuse_beyond(2 * limits.LINES, text.count("<"), name, "tags")
    try:
        root: Element = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException:
        raise InputError(
            f"{name} declares XML entities, which are not read. Write the text out in full."
        ) from None
    except ParseError as error:
        raise InputError(f"{name} is not valid XML: {error}.") from None
    return root
