"""Scores of labels and numbers as the JSON of `scorelens labels`."""

from collections.abc import Mapping

from ...evaluation.bootstrap import Estimate
from ...reports.formats import Json
from ..classes import ClassScores, Row
from ..evaluation import Evaluation, SystemScores
from ..spans import Outcome
from ..tagging import Tagging


def evaluation_json(evaluation: Evaluation) -> Json:
    """Return what was scored, and each system's scores."""
    labelling = evaluation.labelling
    systems = {name: _system(each) for name, each in evaluation.systems.items()}
    return {
        "version": 1,
        "task": labelling.task.value,
        "items": len(labelling.gold),
        "sentences": len(labelling.lengths) if labelling.task.has_sentences else None,
        "resamples": evaluation.bootstrap.resamples,
        "seed": evaluation.bootstrap.seed,
        "systems": systems,
    }


def tagging_json(tagging: Tagging) -> Json:
    tagged = [
        [
            {
                "word": word.text,
                "pieces": [piece.text for piece in word.pieces],
                "tag": word.tag,
                "probability": word.pieces[0].probability,
            }
            for word in sentence
        ]
        for sentence in tagging.sentences
    ]
    return {"version": 1, "tagged": tagged}


def _system(system: SystemScores) -> Json:
    if system.classes is None:
        return _estimates(system.numbers) | {"notes": system.notes}
    document = _estimates({"accuracy": system.classes.accuracy}) | {"chunks": None}
    if spans := system.spans:
        tally = spans.tally
        outcomes = {"outcomes": {each.value: tally[each] for each in Outcome}}
        document["chunks"] = (
            _row(spans.scores.means["micro"]) | _rows(spans.scores, "types") | outcomes
        )
    confusion = [
        {"gold": gold, "predicted": predicted, "count": count}
        for (gold, predicted), count in system.classes.confusion.most_common()
    ]
    curves = {
        label: _estimates({"roc_auc": each.auc, "average_precision": each.average_precision})
        for label, each in system.curves.items()
    }
    return (
        document
        | _rows(system.classes, "labels")
        | {"confusion": confusion, "curves": curves, "notes": system.notes}
    )


def _rows(scores: ClassScores, key: str) -> Json:
    means = {name: _row(row) for name, row in scores.means.items()}
    return {**means, key: {label: _row(row) for label, row in scores.labels.items()}}


def _row(row: Row) -> Json:
    counts = {"support": row.support, "predicted": row.predicted, "correct": row.correct}
    return _estimates(row.parts) | counts


def _estimates(estimates: Mapping[str, Estimate | None]) -> Json:
    values = {name: each.value if each else None for name, each in estimates.items()}
    intervals = {name: each.interval if each else None for name, each in estimates.items()}
    return {**values, "intervals": intervals}
