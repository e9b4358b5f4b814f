"""Where the Agreement page's judgments come from: studies, files, the corpus, or a public set."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from metrics import Corpus, InputError
from metrics.corpus.table import File
from metrics.human import store
from metrics.human.judgments import Judgments, Verdicts, pooled
from metrics.human.reading import SKIP_UNKNOWN, judgments_in, read_judgments

from ..frame import notes, row, say
from ..inputs.corpus import adopt
from ..inputs.files import drop_zone, file_chips
from ..loaded_corpus import Loaded, loaded
from ..state import choose, keep, kept, latest
from .identity import browser_secret

_SOURCE = "human source"
_POOLED = "All of these, pooled"
_HINT = (
    "A table of id,system,rater,dimension,score, or of id,system_a,system_b,rater,dimension,winner."
)


def open_results(study: store.Study) -> None:
    if not study.fits(loaded().corpus):
        adopt(
            Loaded(study.design.corpus, study.label, (f"study-{study.id}.jsonl",), is_pasted=True)
        )
    keep(f"chosen {_SOURCE}", study.label)
    st.switch_page("pages/agreement.py")


def use_public_set(name: str, judgments: Judgments) -> None:
    adopt(Loaded(judgments.corpus, judgments.title, (f"{name}.jsonl",), is_pasted=True))
    _public()[judgments.corpus.text_fingerprint] = judgments
    keep(f"chosen {_SOURCE}", judgments.title)


def ratings_uploader() -> None:
    def take(files: list[File]) -> None:
        for file in files:
            _files()[file.name] = file
            keep(f"chosen {_SOURCE}", file.name)
            keep(f"skip in {file.name}", False)

    with row():
        drop_zone("Ratings", "ratings", take)
        file_chips("ratings", _files())
    notes(_HINT)


def gather_judgments() -> dict[str, Judgments]:
    """Every study of the loaded corpus, by title. What cannot be read is shown with its cause."""
    corpus = loaded().corpus
    public = _public().get(corpus.text_fingerprint)
    found: list[Judgments] = [public] if public else []
    found += _attempt("studies", partial(_own_studies, corpus))
    for name, file in _files().items():
        skips = bool(st.session_state.get(f"skip in {name}"))
        read = partial(read_judgments, file, corpus, skips)
        found += _attempt(name, partial(latest, f"ratings in {name}", (file, corpus, skips), read))
    found += _attempt(
        "columns", partial(latest, "rating columns", corpus, partial(judgments_in, corpus))
    )
    return {each.title: each for each in found}


def choose_verdicts(found: dict[str, Judgments]) -> tuple[Judgments, Verdicts]:
    """One study at a time, unless the user asks for them pooled."""
    can_pool = len(found) > 1 and len({each.are_choices for each in found.values()}) == 1
    title = choose(
        "Human judgments",
        [*found, *[_POOLED] * can_pool],
        _SOURCE,
        width=280,
        label_visibility="collapsed",
    )
    studies = list(found.values())
    judgments = found.get(title) or latest("pooled", tuple(studies), partial(pooled, studies))
    dimension = choose(
        "Dimension",
        judgments.dimensions,
        "human dimension",
        width=150,
        label_visibility="collapsed",
    )
    return judgments, latest("verdicts", (judgments, dimension), partial(judgments.on, dimension))


def _public() -> dict[str, Judgments]:
    return kept("public judgments", dict)


def _files() -> dict[str, File]:
    """Ratings belong to one corpus, and wait for it while another is loaded."""
    return kept(f"ratings files for {loaded().corpus.text_fingerprint}", dict)


def _own_studies(corpus: Corpus) -> list[Judgments]:
    found = []
    for study in store.studies_of(browser_secret()):
        if study.fits(corpus) and (fresh := store.judgments_of(study, corpus)).entries:
            # The same object until an answer comes, so that nothing is computed twice.
            found.append(
                latest(study.label, (corpus, tuple(fresh.entries)), partial(replace, fresh))
            )
    return found


def _attempt(name: str, read: Callable[[], list[Judgments]]) -> list[Judgments]:
    try:
        return read()
    except InputError as error:
        say("error", str(error))
        if error.flag == SKIP_UNKNOWN:
            st.button(
                "Skip the rows that do not fit",
                key=f"skip {name}",
                on_click=keep,
                args=(f"skip in {name}", True),
            )
        return []
