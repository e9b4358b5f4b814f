"""The choice of what intervals and tests resample: segments, or a tag's groups."""

from ...evaluation.groups import SINGLE_SEGMENTS, grouping_tag
from .focus import Bench
from .view import change, menu


def resampled_by(bench: Bench) -> str:
    """The tag that the user chose or that names documents, or "" for none."""
    return grouping_tag(bench.corpus, bench.source.plan.resample_by)


def resampling_menu(bench: Bench, **look: int) -> None:
    if tags := bench.source.group_tags:
        single = "Single questions" if bench.corpus.sampling else "Single segments"
        menu(
            "Resample by",
            {SINGLE_SEGMENTS: single} | {tag: f"Tag: {tag}" for tag in tags},
            resampled_by(bench) or SINGLE_SEGMENTS,
            lambda tag: change(resample_by=tag),
            help="Segments of one document rise and fall together, so they are drawn together.",
            **look,
        )
