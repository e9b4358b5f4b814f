"""lm-evaluation-harness: the samples file that --log_samples writes."""

from string import ascii_uppercase
from typing import Any

from ...core.errors import InputError
from ...core.read_spec import FileSpec
from ..cells import as_list
from ..formats.records import records_table
from ..opened import Opened
from ..table import Role, Table
from .layout import Layout, as_score, field, items, mapping

_PERPLEXITIES = {"word_perplexity", "byte_perplexity", "bits_per_byte"}

Row = dict[str, Any]


def _fits(file: Opened) -> bool:
    return {"doc_id", "filtered_resps"} <= set(file.first_record)


def _read(file: Opened, spec: FileSpec) -> Table:
    first, (records, lines) = file.first_record, file.records
    is_ranked = str(field(first, "filtered_resps.0.1")) in ("True", "False")
    if _PERPLEXITIES & set(first) or (is_ranked and not field(first, "filtered_resps.1")):
        raise InputError(
            f"{file.name} is from a task that measures the likelihood of a given text, so the "
            "model wrote no text. Give the samples of a generate_until or multiple_choice task."
        )
    rows = [_row(mapping(record)) for record in records]
    roles = {"doc_id": Role.ID, "prompt": Role.SOURCE, "filtered_resps": Role.OUTPUT}
    roles |= {f"scores.{name}": Role.RATING for row in rows for name in row["scores"]}
    if len({str(row.get("filter")) for row in rows}) > 1:  # each document comes once for each
        roles["filter"] = Role.SYSTEM
    if is_ranked:
        rows = [row | _choice(row, file.name) for row in rows]
        roles |= {"options": Role.OPTIONS, "target": Role.REFERENCE}
        return records_table(file.name, rows, lines, spec.columns, roles)
    has_targets = _find_targets(rows)
    roles |= {"target": Role.REFERENCE} if has_targets else {}
    # With `repeats`, and no filter that picks one, a document has several responses.
    responses = [items(field(row, "filtered_resps.0")) or [None] for row in rows]
    roles |= {"repeat": Role.SAMPLE} if max(map(len, responses)) > 1 else {}
    places = [
        (at, repeat) for at, its_own in enumerate(responses) for repeat in range(len(its_own))
    ]
    rows = [rows[at] | {"filtered_resps": responses[at][n], "repeat": n + 1} for at, n in places]
    table = records_table(
        file.name, rows, lines and [lines[at] for at, _ in places], spec.columns, roles
    )
    if not has_targets:
        table.notices.append(f"Every target in {file.name} is a placeholder, and not a reference.")
    return table


def _row(record: Row) -> Row:
    scores = {key: as_score(value) for key, value in record.items() if key != "doc_id"}
    scores = {key: score for key, score in scores.items() if score and key != "target"}
    row = {key: value for key, value in record.items() if key not in scores}
    return row | {"prompt": field(_requests(record), "0.0"), "scores": scores}


def _requests(record: Row) -> list[list[Any]]:
    """Each one's context and continuation. Older versions wrote lists, and newer ones objects."""
    given = record.get("arguments")
    requests = given.values() if isinstance(given, dict) else items(given)
    return [list(each.values()) if isinstance(each, dict) else items(each) for each in requests]


def _find_targets(rows: list[Row]) -> bool:
    """Puts in the answers that tasks such as SQuAD and DROP score against. False if there are none."""
    targets = {str(row.get("target")).strip() for row in rows}
    for row in rows:
        given = field(row, "doc.answers.text") or field(row, "doc.answers")
        answers = (
            [", ".join(map(str, items(each))) for each in given] if isinstance(given, list) else []
        )
        if answers and (len(targets) == 1 or str(row.get("target")).strip() in answers):
            row["target"] = answers
    responses = {str(field(row, "filtered_resps.0")).strip() for row in rows}
    # A task that scores with code of its own, such as IFEval, has `doc_to_target: 0`.
    is_placeholder = {str(row.get("target")) for row in rows} <= {"0", "", "None"} - responses
    return not is_placeholder


def _choice(row: Row, name: str) -> Row:
    """The likeliest option and the right ones, as letters. The harness's own `acc` must agree."""
    requests = [[str(field(each, key)).strip() for key in "01"] for each in _requests(row)]
    requests = [each for each in requests if each[0]] or requests  # not those of mutual information
    options = [continuation for _, continuation in requests]
    target, accuracy = row.get("target"), row["scores"].get("acc")
    try:
        likelihoods = [float(field(row, f"filtered_resps.{at}.0")) for at in range(len(options))]
        chosen = likelihoods.index(max(likelihoods))
    except (TypeError, ValueError):
        raise InputError(f"{name}: a document lacks the likelihoods of its options.") from None
    keys = [str(each).strip() for each in as_list(str(target)) or items(target)]
    readings = [
        [at for at in range(len(options)) if str(at) in keys],
        [at for at, text in enumerate(options) if text in keys],
    ]
    changes = {}
    if len(set(options)) == 1 and len(options) == 2:  # as in WinoGrande, the contexts differ
        options, readings = [" ".join(each) for each in requests], [[0], [1]] * bool(accuracy)
        changes = {"prompt": ""}
    for right in filter(None, readings):
        if accuracy is None or float(accuracy) == (chosen in right):
            # Options such as "A" or "(B)" are letters already.
            first_two = [each.strip("()") for each in options[:2]]
            is_lettered = len(options) > 26 or first_two == ["A", "B"]
            labels = options if is_lettered else list(ascii_uppercase)
            answer = {"filtered_resps": labels[chosen], "target": [labels[at] for at in right]}
            return answer | {"options": [] if is_lettered else options} | changes
    raise InputError(
        f"{name} is from a multiple-choice task that does not score the likeliest option against "
        "its target, so there is no answer to grade."
    )


LM_EVAL = Layout("lm-eval", "lm-evaluation-harness samples", _fits, _read)
