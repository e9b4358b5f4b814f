"""The findings of a run that the user has marked as fine."""

import json
from contextlib import suppress

from ...core.corpus import Corpus
from ...evaluation.evaluate import finding_name
from ...evaluation.identities import absent_outputs
from ...findings.model import Finding
from .model import Run
from .systems import present_names


def lapsed_marks(run: Run, corpus: Corpus) -> set[str]:
    """The marks whose output has changed or gone. They count again if it comes back."""
    outputs = {mark: mark.partition(" ")[0] for mark in run.fine}
    absent = absent_outputs(corpus, set(outputs.values())) if outputs else set()
    return {mark for mark, output in outputs.items() if output in absent}


def finish_migration(run: Run, corpus: Corpus) -> None:
    """Format 1 kept marks by a system's name and a segment's id. Moving them needs the corpus."""
    for mark in list(run.fine_by_system_name):
        with suppress(ValueError, TypeError, KeyError):  # its file may come back by Undo
            name, segment_id, kind, span, message = json.loads(mark)
            system = corpus.system_number(present_names(run, corpus)[name])
            finding = Finding(kind, system, corpus.ids.index(segment_id), span, message)
            run.fine.add(finding_name(finding, corpus))
            run.fine_by_system_name.remove(mark)
