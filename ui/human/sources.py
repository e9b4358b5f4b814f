"""Where the Agreement page's judgments come from: studies, files, the corpus, or a public set."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from metrics import InputError
from metrics.corpus.table import File
from metrics.human.judgments import Judgments, Verdicts, pooled
from metrics.human.reading import SKIP_UNKNOWN, judgments_in, read_judgments

from ..frame import notes, row, say
from ..inputs.corpus import adopt
from ..inputs.files import drop_zone, file_chips, remove_file
from ..loaded_corpus import Loaded, loaded
from ..state import choose, keep, kept, latest
from .results import SOURCE, judgments_from_studies

_POOLED = "All of these, pooled"
_HINT = (
    "A table of id,system,rater,dimension,score, or of id,system_a,system_b,rater,dimension,winner."
)


def use_public_set(name: str, judgments: Judgments) -> None:
    adopt(Loaded(judgments.corpus, judgments.title, (f"{name}.jsonl",), is_pasted=True))
    _public()[judgments.corpus.text_fingerprint] = judgments
    keep(f"chosen {SOURCE}", judgments.title)


def ratings_uploader() -> None:
    def take(files: list[File]) -> None:
        for file in files:
            _files()[file.name] = file
            keep("newest ratings", file.name)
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
    found += _attempt("", partial(judgments_from_studies, corpus))
    for name, file in _files().items():
        skips = bool(st.session_state.get(f"skip in {name}"))
        read = partial(read_judgments, file, corpus, skips)
        studies = _attempt(name, partial(latest, f"ratings in {name}", (file, corpus, skips), read))
        if (
            studies and st.session_state.get("newest ratings") == name
        ):  # a refused one changes nothing
            keep(f"chosen {SOURCE}", studies[0].title)
            keep("newest ratings", None)
        found += studies
    found += _attempt("", partial(latest, "rating columns", corpus, partial(judgments_in, corpus)))
    return {each.title: each for each in found}


def choose_verdicts(found: dict[str, Judgments]) -> tuple[Judgments, Verdicts]:
    """One study at a time, unless the user asks for them pooled."""
    can_pool = len(found) > 1 and len({each.are_choices for each in found.values()}) == 1
    title = choose(
        "Human judgments",
        [*found, *[_POOLED] * can_pool],
        SOURCE,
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


def _attempt(name: str, read: Callable[[], list[Judgments]]) -> list[Judgments]:
    """`name` is that of the uploaded file, if one is being read."""
    try:
        return read()
    except InputError as error:
        with row():
            say("error", str(error))
            if error.flag == SKIP_UNKNOWN:
                skip = partial(keep, f"skip in {name}", True)
                st.button("Skip the rows that do not fit", key=f"skip {name}", on_click=skip)
            if name in _files():
                st.button(
                    "Remove the file",
                    key=f"drop {name}",
                    on_click=remove_file,
                    args=(_files(), name),
                )
        return []
