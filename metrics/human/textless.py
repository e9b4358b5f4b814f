"""Ratings whose texts are not at hand, which still say how far the raters agree and who wins."""

from dataclasses import replace

from ..core.corpus import Corpus
from ..core.errors import InputError
from ..core.read_spec import FileSpec
from ..reading.table import Table
from .columns import RatingRole, having
from .judgments import Judgments
from .lookup import tidy
from .reading import judgments_from


def judgments_without_texts(table: Table, spec: FileSpec, skip_unknown: bool) -> list[Judgments]:
    """Joins the ratings to a corpus of empty outputs, with the file's own ids and systems."""
    ids = _names(table, spec, RatingRole.ID)
    if not ids:
        raise InputError(
            f"{table.name} has no column of ids, which say what was rated. It has {table.column_list}."
        )
    systems = _names(table, spec, RatingRole.SYSTEM, RatingRole.RIVAL) or ["system"]
    corpus = Corpus(dict.fromkeys(systems, [""] * len(ids)), [None] * len(ids), ids=ids)
    roles = {name: role for name, role in spec.columns.items() if role != RatingRole.TEXT}
    studies = judgments_from(table, replace(spec, columns=roles), corpus, skip_unknown)
    return [replace(study, has_texts=False) for study in studies]


def _names(table: Table, spec: FileSpec, *roles: RatingRole) -> list[str]:
    columns = [column for role in roles for column in having(table, spec, role)[:1]]
    return list(dict.fromkeys(name for each in columns for name in map(tidy, each.texts) if name))
