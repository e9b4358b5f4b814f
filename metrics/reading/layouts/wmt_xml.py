"""WMT's XML, in use since 2021: each <doc> has a <src>, and any <ref> and <hyp>."""

import re

from ...core.read_spec import FileSpec
from ..formats.records import records_table
from ..formats.xml_text import parse_xml
from ..opened import Opened
from ..table import Role, Table
from .layout import Layout

_TAGS = ("origlang", "domain")


def _fits(file: Opened) -> bool:
    start = "".join(file.head[:50]).lstrip()
    return start.startswith("<") and bool(re.search(r"<dataset[\s>]", start))


def _read(file: Opened, spec: FileSpec) -> Table:
    rows: dict[str, dict[str, str]] = {}
    roles = {"id": Role.ID, "doc": Role.TAG} | dict.fromkeys(_TAGS, Role.TAG)
    for document in parse_xml(file.name, file.text).iter("doc"):
        if "testsuite" in document.attrib:  # left out of the official scores
            continue
        about = {"doc": document.get("id", "")}
        about |= {tag: document.attrib[tag] for tag in _TAGS if tag in document.attrib}
        for side in document:
            if side.tag == "src":
                name, role = "source", Role.SOURCE
            elif side.tag == "ref":
                name, role = f"ref {side.get('translator', '')}".strip(), Role.REFERENCE
            elif side.tag == "hyp":
                name, role = side.get("system", "hyp"), Role.OUTPUT
            else:
                continue
            roles[name] = role
            for segment in side.iter("seg"):
                key = f"{about['doc']}/{segment.get('id')}"
                rows.setdefault(key, {"id": key, **about})[name] = "".join(segment.itertext())
    references = [name for name, role in roles.items() if role == Role.REFERENCE]
    # As in sacrebleu, a segment that nobody translated is not part of the test set.
    kept = [row for row in rows.values() if not references or any(map(row.get, references))]
    return records_table(file.name, kept, None, spec.columns, roles)


WMT_XML = Layout("wmt-xml", "WMT XML", _fits, _read)
