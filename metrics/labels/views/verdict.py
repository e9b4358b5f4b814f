"""What the scores of labels and numbers come to, in a few sentences."""

from ...core.wording import quoted
from ...reports.sheet import format_value
from ..evaluation import Evaluation
from ..spans import OUTSIDE
from .sheets import headline_scores, is_error, kind_of_scores

WHY_ACCURACY_FLATTERS = (
    "97% accuracy can hide an F1 of 0.8: in 100 tokens with 15 entities, one wrong tag in each of "
    "three entities leaves 97 tokens right, but only 12 of the 15 entities."
)


def verdict(evaluation: Evaluation, x100: bool = False) -> list[str]:
    def shown(value: float) -> str:
        return format_value(value, kind_of_scores(evaluation), x100)

    scores = {name: headline_scores(evaluation, each) for name, each in evaluation.systems.items()}
    title = next(iter(next(iter(scores.values()))))
    main = {name: estimate for name, each in scores.items() if (estimate := each[title])}
    best, *others = sorted(main, key=lambda name: main[name].value, reverse=not is_error(title))
    what = title if is_error(title) else title[0].lower() + title[1:]
    sentence = f"{best}: {what} {shown(main[best].value)}"
    if others and main[best].value == main[others[0]].value:
        sentence += f", level with {others[0]}"
    elif others:
        one, other = main[best], main[others[0]]
        lead = other - one if is_error(title) else one - other
        sentence += f", better than {others[0]} by {shown(lead.value)}"
        if interval := lead.interval:
            caveat = ", so it may be chance" if interval[0] <= 0 else ""
            sentence += f" (95% interval {shown(interval[0])} to {shown(interval[1])}{caveat})"
    perspective = _accuracy_against_f1 if evaluation.has_spans else _against_guessing
    return [f"{sentence}.", *perspective(evaluation, best)]


def _against_guessing(evaluation: Evaluation, best: str) -> list[str]:
    system, labelling = evaluation.systems[best], evaluation.labelling
    if system.classes is None:
        if (r2 := system.numbers["r2"]) is None:
            return []
        side = "smaller" if r2.value >= 0 else "larger"
        return [
            f"Its squared error is {abs(r2.value):,.0%} {side} than if it always gave the gold mean."
        ]
    label, commonest = next(iter(system.classes.labels.items()))
    share = commonest.support / len(labelling.gold)
    return [
        f"Always giving the commonest label, {quoted(label)}, would be right for {share:.1%} of "
        f"the {labelling.item_noun}s. Macro F1 weighs every label alike, however rare."
    ]


def _accuracy_against_f1(evaluation: Evaluation, best: str) -> list[str]:
    """Contrasts token accuracy with span F1, for the system where the gap is widest."""
    pairs = {
        name: (each.classes.accuracy.value, each.spans.scores.means["micro"].f1.value)
        for name, each in evaluation.systems.items()
        if each.classes and each.spans
    }
    name = max(pairs, key=lambda each: (pairs[each][0] - pairs[each][1], each == best))
    (accuracy, f1), gold = pairs[name], evaluation.labelling.gold
    if accuracy <= f1:
        return ["A span counts only if its type and both of its ends are right."]
    whose = f"For {name}, " if len(evaluation.systems) > 1 else ""
    outside = gold.count(OUTSIDE) / len(gold)
    easy = ""
    if outside > 0:
        easy = f"the {outside:.0%} of tokens that are O count only for accuracy, and "
    return [
        f"{whose}{accuracy:.1%} token accuracy hides a span F1 of {f1:.2f}: "
        f"{easy}one wrong tag loses a whole span."
    ]
