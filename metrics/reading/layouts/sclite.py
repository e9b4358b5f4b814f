"""sclite's trn files: the words, then the utterance's id in brackets."""

import re

from ...core.errors import InputError
from ...core.read_spec import FileSpec
from ..opened import TABLE_SUFFIXES, Opened
from ..table import Table
from .kaldi import utterances
from .layout import Layout

_ID = re.compile(r"\(([^\s()]+)(?: +-?[\d.]+)?\)\s*$")  # Sphinx puts its score after the id
_COMMENT = ";;"
_ALTERNATIVES = re.compile(r"\{[^{}/]*/[^{}]*\}")


def _fits(file: Opened) -> bool:
    found = [_ID.search(line) for line in file.head if not line.startswith(_COMMENT)]
    ids = {each[1] for each in found if each}
    if file.suffix == ".trn" and ids:
        return True
    if not found or not all(found) or file.suffix in TABLE_SUFFIXES:
        return False
    # A year in brackets is no id.
    are_codes = all(re.search(r"\d", each) and not re.fullmatch(r"[\d.%]+", each) for each in ids)
    return are_codes and len(ids) == len(found) > 1


def _read(file: Opened, spec: FileSpec) -> Table:
    found = {}
    for at, line in enumerate(file.lines(), 1):
        if line.startswith(_COMMENT):
            continue
        if name := _ID.search(line):
            found[at] = [name[1], line[: name.start()]]
        elif line.strip():
            raise InputError(f"{file.name}, line {at}: there is no id in brackets at its end.")
    table = utterances(file.name, found)
    if lines := [at for at, (_, words) in found.items() if _ALTERNATIVES.search(words)]:
        table.warnings.append(
            f"{file.name}, line {lines[0]}: sclite accepts any one of {{ a / b }}, but here all "
            "of it is scored as words. Keep one alternative wherever the file offers several."
        )
    return table


SCLITE = Layout("sclite", "The text, then (an id) (sclite)", _fits, _read)
