"""A pyramid's picture, and its scores as a sheet."""

from collections.abc import Sequence
from html import escape

from ...core.corpus import Corpus, Unit
from ...reports.markup import pick_attributes
from ...reports.sheet import Heading, Sheet, Value
from ...scorers.pyramid.method import Pyramids, Ticks, ticked_scores


def pyramid_scores_sheet(corpus: Corpus, pyramids: Pyramids) -> Sheet:
    headings = [Heading("Id"), Heading("System"), Heading("Ticks")]
    headings += [Heading("Original", "fraction"), Heading("Modified", "fraction")]
    rows: list[list[Value]] = [
        [
            corpus.ids[at],
            system,
            "automatic" if ticks.automatic else "by hand",
            score.original,
            score.modified,
        ]
        for at, system, ticks, score in ticked_scores(corpus, pyramids)
    ]
    return Sheet("Pyramid scores", headings, rows)


def pyramid_html(units: Sequence[Unit], ticks: Ticks) -> str:
    """A tier for each weight, heaviest on top, with a numbered block for each unit."""
    weights = sorted({unit.weight for unit in units}, reverse=True)
    tiers = []
    for depth, weight in enumerate(weights, 1):
        blocks = "".join(
            _block_html(at, text, text in ticks.expressed)
            for at, (text, its_weight) in enumerate(units)
            if its_weight == weight
        )
        width = 30 + 70 * depth / len(weights)
        tiers.append(
            f'<span class="quiet">weight {weight}</span>'
            f'<div class="tier" style="width:{width:.0f}%">{blocks}</div>'
        )
    return f'<div class="pyramid" role="group" aria-label="The pyramid">{"".join(tiers)}</div>'


def _block_html(at: int, text: str, is_ticked: bool) -> str:
    classes = "block ticked" if is_ticked else "block"
    label = f"✓ {at + 1}" if is_ticked else str(at + 1)
    return (
        f'<span class="{classes}" title="{escape(text)}" '
        f'role="button" aria-label="Unit {at + 1}" aria-pressed="{str(is_ticked).lower()}"'
        f"{pick_attributes(str(at), False)}>{label}</span>"
    )
