"""An uploaded file of ratings: its preview, and the check that it is about the loaded corpus."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from ... import InputError, ReadSpec
from ...api.runs.model import Ratings, Way
from ...core.read_spec import FileSpec
from ...core.wording import counted, quoted
from ...human.columns import RatingRole
from ...human.entries import RATER_OF_STUDY
from ...human.judgments import WINS, Judgments
from ...human.reading import SKIP_UNKNOWN, judgments_from, ratings_table
from ...human.textless import judgments_without_texts
from ...reading.account import describe
from ...reading.read import read_files
from ...reports.sheet import Sheet
from ...store.files import StoredFile
from ..frame import notes, row, say
from ..inputs.preview import ROWS, Previewed, first_rows, show_preview
from ..loaded_corpus import loaded
from ..runs import start_run
from ..saved import workspace
from ..state import latest
from .missing_texts import offer_ways_on

_ROLES: dict[str, str] = {
    RatingRole.ID: "Segment's id",
    RatingRole.SYSTEM: "System, or side A",
    RatingRole.RIVAL: "System of side B",
    RatingRole.RATER: "Rater",
    RatingRole.DIMENSION: "Dimension",
    RatingRole.STUDY: "Study",
    RatingRole.SCORE: "Rating",
    RatingRole.RANK: "Rank, 1 is best",
    RatingRole.NUMBER: "Another number",
    RatingRole.WINNER: "Winner",
    RatingRole.TEXT: "The rated text",
    RatingRole.IGNORE: "Leave out",
}


def read_with_preview(file: StoredFile, ratings: Ratings) -> list[Judgments]:
    """The file's studies. None, with the cause or a question shown, if they cannot be used yet."""
    key, stands_alone = f"ratings {file.key}", file.key in ratings.without_texts
    previewed, studies = Previewed(ratings.uploads, file.name, file), []
    try:
        previewed = _with_table(previewed)
        studies = _studies_in(previewed, ratings)
    except InputError as error:
        _show_refusal(error, previewed, ratings)
    is_usable = bool(studies) and (
        stands_alone or _is_about_the_corpus(previewed, studies, ratings)
    )
    if is_usable:
        count = counted(sum(len(each.entries) for each in studies), "judgment")
        joined = (
            "read without texts" if stands_alone else f"joined by id to {quoted(loaded().title)}"
        )
        notes(f"{file.name}: {count}, {joined}.")
    shown = studies or _on_their_own(previewed)
    if shown and (stands_alone or not is_usable):
        offer_ways_on(file, ratings)
    lines = [describe(previewed.spec.columns)] if shown else []
    show_preview(key, [previewed], _scored_rows(shown[0]) if shown else None, _ROLES, {}, lines)
    return studies if is_usable else []


def read_quietly(file: StoredFile, ratings: Ratings) -> list[Judgments]:
    """The file's studies, if they are known to be about the corpus. Raises InputError as reading does."""
    previewed = _with_table(Previewed(ratings.uploads, file.name, file))
    studies = _studies_in(previewed, ratings)
    return (
        studies
        if studies[0].has_texts and not _may_be_about_other_texts(previewed, studies, ratings)
        else []
    )


def _with_table(previewed: Previewed) -> Previewed:
    file, asked = previewed.file, previewed.asked
    table, spec = latest(
        f"ratings {file.key} table", asked, lambda: ratings_table(workspace().file(file), asked)
    )
    return Previewed(previewed.held, file.name, file, spec, table)


def _studies_in(previewed: Previewed, ratings: Ratings) -> list[Judgments]:
    key, table, spec, corpus = previewed.file.key, previewed.table, previewed.spec, loaded().corpus
    assert table
    skips, stands_alone = key in ratings.skipping, key in ratings.without_texts
    if stands_alone:
        read = partial(judgments_without_texts, table, spec, skips)
    else:
        read = partial(judgments_from, table, spec, corpus, skips)
    return latest(f"ratings {key} studies", (table, corpus, skips, stands_alone), read)


def _may_be_about_other_texts(file: Previewed, studies: list[Judgments], ratings: Ratings) -> bool:
    """Whether only ids tie a file to a sample that was loaded before the user came."""
    has_texts = RatingRole.TEXT in file.spec.columns.values()
    is_export = RATER_OF_STUDY.match(studies[0].entries[0].rater)
    return loaded().is_sample and not (has_texts or is_export or file.file.key in ratings.confirmed)


def _show_refusal(error: InputError, previewed: Previewed, ratings: Ratings) -> None:
    file, key = previewed.file, f"ratings {previewed.file.key}"
    remove = partial(ratings.uploads.remove, file.name)
    is_a_corpus = latest(f"{key} corpus", key, partial(_is_a_corpus, file))
    with row():
        if is_a_corpus:  # then nothing is wrong with it
            title = quoted(loaded().title)
            has_ids = RatingRole.ID in previewed.spec.columns.values()
            why = [str(error)] if has_ids else []
            say("info", f"{file.name} has texts of its own, which do not join to {title}.", *why)
        else:
            say("error", str(error))
        if error.flag == SKIP_UNKNOWN:
            skip = partial(ratings.skipping.add, file.key)
            st.button("Skip the rows that do not fit", key=f"{key} skip", on_click=skip)
        if is_a_corpus:
            label, load = "Use the file's own texts", partial(_load_own, file, remove)
            st.button(label, key=f"{key} own", on_click=load, type="primary")
        st.button("Remove the file", key=f"{key} remove", on_click=remove)


def _on_their_own(file: Previewed) -> list[Judgments]:
    """The file's studies if they are sound in themselves, so that only their texts are missing."""

    def read() -> list[Judgments]:
        try:
            return judgments_without_texts(file.table, file.spec, True) if file.table else []
        except InputError:
            return []

    return latest(f"{file.key} alone", file.table, read)


def _is_a_corpus(file: StoredFile) -> bool:
    """Whether the file has outputs and references beside its ratings."""
    try:
        corpus = read_files([workspace().file(file)], ReadSpec((FileSpec(),), history=False))
    except InputError:
        return False
    return bool(corpus.ratings) and any(corpus.references)


def _load_own(file: StoredFile, remove: Callable[[], None]) -> None:
    start_run(Way.FILES, workspace().file(file))
    remove()


def _is_about_the_corpus(file: Previewed, studies: list[Judgments], ratings: Ratings) -> bool:
    """Asks, if that is in doubt."""
    key, confirmed = file.file.key, ratings.confirmed
    remove = partial(ratings.uploads.remove, file.file.name)
    if not _may_be_about_other_texts(file, studies, ratings):
        return True
    with row():
        say(
            "warning",
            f"{file.file.name} has no texts, and its ids fit the sample {quoted(loaded().title)}. "
            "Are these ratings of that sample?",
        )
        st.button("Yes, they are", key=f"{key} yes", on_click=confirmed.add, args=(key,))
        st.button("Remove the file", key=f"{key} no", on_click=remove)
    return False


def _scored_rows(study: Judgments) -> Sheet:
    corpus, entries = study.corpus, study.entries[:ROWS]
    names, outputs = list(corpus.systems), list(corpus.systems.values())
    columns: dict[str, list[object]] = {
        "Id": [corpus.ids[each.segment] for each in entries],
        "System": [names[each.system] for each in entries],
        "Its output": [outputs[each.system][each.segment] for each in entries],
        "Rater": [each.rater for each in entries],
        "Dimension": [each.dimension for each in entries],
    }
    if not study.has_texts:
        del columns["Its output"]
    if not study.are_choices:
        return first_rows(columns | {"Rating": [f"{each.value:g}" for each in entries]})
    outcomes = {WINS["a"]: "beats", WINS["tie"]: "ties with", WINS["b"]: "loses to"}
    choices = [f"{outcomes[each.value]} {names[each.rival or 0]}" for each in entries]
    return first_rows(columns | {"Choice": choices})
