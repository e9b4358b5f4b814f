"""What the scores of labels and numbers come to, in a few sentences."""

from ..labels.evaluation import Evaluation
from ..labels.spans import OUTSIDE
from ..wording import counted, quoted
from .label_sheets import headline_scores, is_error, scale_of
from .sheet import format_value


def verdict(evaluation: Evaluation, x100: bool = False) -> list[str]:
    def shown(value: float) -> str:
        return format_value(value, scale_of(evaluation), x100)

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
            doubt = ", so it may be chance" * (interval[0] <= 0)
            sentence += f" (95% interval {shown(interval[0])} to {shown(interval[1])}{doubt})"
    return [f"{sentence}.", *_perspective(evaluation, best)]


def _perspective(evaluation: Evaluation, name: str) -> list[str]:
    """What the main number could hide."""
    system, labelling = evaluation.systems[name], evaluation.labelling
    if system.classes is None:
        r2 = system.numbers["r2"]
        gain = (
            f"Its squared error is {r2.value:.0%} below that of always giving the gold mean."
            if r2 and r2.value > 0
            else ""
        )
        return [gain] * bool(gain)
    accuracy = system.classes.accuracy.value
    label, commonest = next(iter(system.classes.labels.items()))
    share = commonest.support / len(labelling.gold)
    if system.spans is None:
        return [
            f"Always giving the commonest label, {quoted(label)}, would be right for {share:.1%} of "
            f"the {labelling.item_noun}s. Macro F1 weighs every label alike, however rare."
        ]
    spans = system.spans.scores.means["micro"]
    outside = labelling.gold.count(OUTSIDE) / len(labelling.gold)
    counts = f"{spans.correct:,} of {counted(spans.support, 'gold span')} found, {spans.predicted:,} predicted."
    if accuracy <= spans.f1.value:
        return [f"A span counts only if its type and both of its ends are right: {counts}"]
    easy = f"the {outside:.0%} of tokens that are O count toward accuracy but not F1, and " * (
        outside > 0
    )
    return [
        f"A token accuracy of {accuracy:.1%} can hide a span F1 of {spans.f1.value:.2f}, because "
        f"{easy}one wrong tag loses a whole span: {counts}"
    ]
