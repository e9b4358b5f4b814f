"""The choice of what intervals and tests resample: segments, or a tag's groups."""

from functools import partial

from metrics.evaluation.groups import document_hint, usable_tags

from ..state import latest
from .focus import Bench
from .view import change, menu, view


def resampled_by(bench: Bench) -> str:
    """The chosen tag, or "" for segments."""
    return view().resample_by if view().resample_by in _tags(bench) else ""


def resampling_menu(bench: Bench, **look: int) -> None:
    if tags := _tags(bench):
        menu(
            "Resample by",
            {"": "Single segments"} | {tag: f"Tag: {tag}" for tag in tags},
            resampled_by(bench),
            lambda tag: change(resample_by=tag),
            help="Segments of one document rise and fall together, so they are drawn together.",
            **look,
        )


def grouping_hint(bench: Bench, menu_title: str) -> list[str]:
    """Points out a tag that looks like a document, until the user resamples by one."""
    if resampled_by(bench):
        return []
    return document_hint(bench.corpus, f"To allow for it, set Resample by under “{menu_title}”.")


def _tags(bench: Bench) -> list[str]:
    return latest("tags to resample by", bench.corpus, partial(usable_tags, bench.corpus))
