"""Which system is which, as a run's files change.

The reader names systems by their columns and files, so adding a file can rename them. A run
remembers each name that it has seen, and which names belong to the same system.
"""

from collections import Counter
from collections.abc import Sequence

from ...core.corpus import Corpus
from .model import KnownSystem, Run


def present_names(run: Run, corpus: Corpus) -> dict[str, str]:
    """For each name that a system of the corpus has had in this run, its name now."""
    by_identity = {run.systems[name]: name for name in corpus.systems if name in run.systems}
    former = {old: by_identity[each] for old, each in run.systems.items() if each in by_identity}
    return former | {name: name for name in corpus.systems}


def newest_pair(run: Run, corpus: Corpus) -> tuple[str, str] | None:
    """The system that came before the last file was added, and the last one that it brought.

    In a history they are its last two runs, whenever those came.
    """
    if runs := corpus.latest_runs:
        return (runs[-2], runs[-1]) if runs[1:] else None
    added = {name: run.systems[name].added for name in corpus.systems if name in run.systems}
    in_order = sorted(added, key=added.__getitem__)
    earlier = [name for name in in_order if added[name] < added[in_order[-1]]]
    return (earlier[-1], in_order[-1]) if earlier else None


def note_renamed(run: Run, before: Corpus, corpus: Corpus) -> None:
    """Looks for each system whose name has gone among the later ones, by its outputs."""
    present = present_names(run, corpus)
    for old_name, old_outputs in before.systems.items():
        if old_name in present or not (system := run.systems.get(old_name)):
            continue
        for name, outputs in corpus.systems.items():
            if name in run.systems:  # such as a renamed column in a second version of its file
                is_same = run.systems[name].added > system.added and outputs == old_outputs
            else:
                is_same = _are_alike(outputs, old_outputs)
            if is_same:
                run.systems[name] = system
                break


def note_added(run: Run, corpus: Corpus, when: float) -> None:
    for name in corpus.systems:
        run.systems.setdefault(name, KnownSystem(name, when))


def _are_alike(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether the outputs are the same, but for segments that one side lacks."""
    return Counter(one) <= Counter(other) or Counter(other) <= Counter(one)
