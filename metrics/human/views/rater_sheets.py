"""The people's judgments, and how well they agree with each other."""

from collections.abc import Mapping

from ...core.wording import counted
from ...reports.sheet import Heading, Sheet, Value
from ..judgments import WINS, Judgments
from ..raters import SPLITS, RaterAgreement
from ..reading import CHOICE_COLUMNS, RATING_COLUMNS
from .agreement_sheets import TITLES


def raters_verdict(found: RaterAgreement) -> list[str]:
    if not found.alphas:
        return found.reasons
    level, alpha = next(iter(found.alphas.items()))
    how = "well" if alpha >= 0.8 else "fairly well" if alpha >= 0.667 else "poorly"
    return [
        f"The raters agree {how}: Krippendorff's alpha is {alpha:z.2f} ({level}) over "
        f"{counted(found.items, 'item')} judged more than once.",
        "1 is full agreement and 0 is chance. The usual bars are 0.80, and 0.67 for tentative conclusions.",
    ]


def raters_sheet(found: RaterAgreement) -> Sheet:
    pairs = f"mean over {counted(len(found.pairs), 'pair')} of raters"
    figures = {f"Krippendorff's alpha, {level}": value for level, value in found.alphas.items()}
    kappas = {
        f"Cohen's kappa, {pairs}": found.kappa,
        "The same with quadratic weights": found.weighted_kappa,
    }
    figures |= {name: value for name, value in kappas.items() if value is not None}
    figures |= {
        f"Half against half, {TITLES[name]}, mean of {SPLITS} splits": value
        for name, value in found.halves.items()
    }
    rows: list[list[Value]] = [[name, value] for name, value in figures.items()]
    return Sheet(
        "Agreement between raters",
        [Heading("Between raters"), Heading("Value", "number")],
        rows,
        found.reasons,
    )


def rater_pairs_sheet(found: RaterAgreement) -> Sheet:
    headings = [Heading("Rater"), Heading("With"), Heading("Items", "count")]
    headings += [Heading("Same answer", "share"), Heading("Kappa", "number")]
    rows: list[list[Value]] = [[p.first, p.second, p.shared, p.same, p.kappa] for p in found.pairs]
    return Sheet("Pairs of raters", headings, rows)


def judgments_sheet(
    judgments: Judgments, notes: Mapping[tuple[int, int], str] | None = None
) -> Sheet:
    """The judgments as a sheet that `read_judgments` can read back. `notes` is by system and segment."""
    corpus, names = judgments.corpus, list(judgments.corpus.systems)
    winners = {value: word for word, value in WINS.items()}
    rows = []
    for segment, system, rater, dimension, value, rival in judgments.entries:
        row: list[Value] = [corpus.ids[segment], names[system]]
        if rival is None:
            row += [rater, dimension, int(value) if value % 1 == 0 else value]
        else:
            row += [names[rival], rater, dimension, winners[value]]
        if notes:
            row.append(notes.get((system if rival is None else rival, segment), ""))
        rows.append(row)
    columns = CHOICE_COLUMNS if rows and judgments.are_choices else RATING_COLUMNS
    headings = [Heading(name) for name in (*columns, *(["note"] if notes else []))]
    return Sheet(judgments.title, headings, rows)
