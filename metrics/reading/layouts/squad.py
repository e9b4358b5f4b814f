"""SQuAD's questions and answers. Predictions are a plain {id: answer}."""

from ...core.read_spec import FileSpec
from ..formats.records import records_table
from ..opened import Opened
from ..table import Role, Table
from .layout import Layout, field, objects

_ROLES = {"id": Role.ID, "context": Role.SOURCE, "question": Role.SOURCE, "answers": Role.REFERENCE}


def _fits(file: Opened) -> bool:
    return field(file.first_record, "data.0.paragraphs.0.qas") is not None


def _read(file: Opened, spec: FileSpec) -> Table:
    rows = [
        {
            "id": question.get("id"),
            "title": article.get("title"),
            "context": paragraph.get("context"),
            "question": question.get("question"),
            "answers": [answer.get("text") for answer in objects(question.get("answers"))],
        }
        for article in objects(file.first_record.get("data"))
        for paragraph in objects(article.get("paragraphs"))
        for question in objects(paragraph.get("qas"))
    ]
    table = records_table(file.name, rows, None, spec.columns, _ROLES)
    if not all(row["answers"] for row in rows):
        table.warnings.append(
            f"{file.name} has questions with no answer. Exact match and Token F1 leave them out, "
            "so compare these with the official script's HasAns figures, not its overall ones."
        )
    return table


SQUAD = Layout("squad", "SQuAD", _fits, _read)
