"""Agreement with people, as the parts of a JSON document."""

from dataclasses import asdict

from ...core.corpus import Corpus
from ...evaluation.bootstrap import Estimate
from ...reports.formats import Json
from ..agreement import Agreement, Level
from ..raters import RaterAgreement
from ..reward import RewardModel
from ..strengths import Strength
from .agreement_sheets import TITLES


def metric_json(found: Agreement) -> Json:
    measurement = found.measurement
    levels = {name: _level(level) for name, level in found.levels.items()}
    is_turned = not measurement.metric.card.higher_is_better
    return levels | {"turned": is_turned, "signature": measurement.signature}


def _level(level: Level) -> Json:
    found = {name: level.estimates.get(name) for name in TITLES}
    return {name: each and each.value for name, each in found.items()} | {
        "intervals": {name: each and each.interval for name, each in found.items()},
        "points": level.points,
        "pairs": level.pairs,
        "reason": level.reason,
    }


def raters_json(found: RaterAgreement) -> Json:
    return {
        "items": found.items,
        "alpha": found.alphas,
        "kappa": found.kappa,
        "weighted_kappa": found.weighted_kappa,
        "halves": found.halves,
        "pairs": [asdict(pair) for pair in found.pairs],
        "reasons": found.reasons,
    }


def strengths_json(corpus: Corpus, found: list[Strength]) -> Json:
    names = list(corpus.systems)
    return {
        names[each.system]: {"strength": each.strength.value, "interval": each.strength.interval}
        | {"wins": each.wins, "ties": each.ties, "losses": each.losses}
        for each in found
    }


def reward_json(model: RewardModel) -> Json:
    def accuracy(found: Estimate) -> Json:
        return {"accuracy": found.value, "interval": found.interval}

    return accuracy(model.accuracy) | {
        "weights": {each.metric.card.id: weight for each, weight in model.weights.items()},
        "loss": model.loss,
        "choices": model.choices,
        "best_single": {"metric": model.best_single.metric.card.id}
        | accuracy(model.single_accuracy),
    }
