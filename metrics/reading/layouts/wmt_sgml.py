"""The <srcset>, <refset> and <tstset> files of mteval, WMT before 2021 and IWSLT.

Most are not valid XML, so their tags are found by pattern and no entity is ever declared.
"""

import html
import re

from ...core import limits
from ...core.read_spec import FileSpec
from ..formats.records import records_table
from ..opened import Opened
from ..table import Role, Table
from .layout import Layout

_TAG = re.compile(r"<(srcset|refset|tstset|doc|seg)\b([^<>]*)>", re.IGNORECASE)
_SEGMENT_END = re.compile(r"</?seg\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_ROLES = {"srcset": Role.SOURCE, "refset": Role.REFERENCE, "tstset": Role.OUTPUT}


def _fits(file: Opened) -> bool:
    start = "".join(file.head[:50]).lstrip().lower()
    return start.startswith("<") and any(f"<{name}" in start for name in _ROLES)


def _read(file: Opened, spec: FileSpec) -> Table:
    text, is_xml = file.text, file.text.lstrip().startswith("<?xml")
    rows: dict[str, dict[str, str]] = {}
    roles = {"id": Role.ID, "doc": Role.TAG}
    role, of_set, of_document = Role.OUTPUT, dict[str, str](), dict[str, str]()
    for tag in _TAG.finditer(text):
        kind = tag[1].lower()
        attributes = {key.lower(): "".join(value) for key, *value in _ATTRIBUTE.findall(tag[2])}
        if kind in _ROLES:
            role, of_set = _ROLES[kind], attributes
        elif kind == "doc":
            of_document = of_set | attributes
        else:
            end = _SEGMENT_END.search(text, tag.end())
            words = " ".join(text[tag.end() : end.start() if end else None].split())
            name = of_document.get("refid") or of_document.get("sysid") or str(role)
            if role != Role.OUTPUT:
                name = f"{role} {name}".removesuffix(f" {role}")
            roles[name], document = role, of_document.get("docid", "")
            key = f"{document}/{attributes.get('id')}"
            # sacrebleu leaves SGML's entities for its tokeniser to undo.
            row = rows.setdefault(key, {"id": key, "doc": document})
            row[name] = html.unescape(words) if is_xml else words
            limits.refuse_beyond(limits.SEGMENTS, len(rows), file.name, "or more segments")
    return records_table(file.name, list(rows.values()), None, spec.columns, roles)


WMT_SGML = Layout("wmt-sgml", "WMT SGML", _fits, _read)
