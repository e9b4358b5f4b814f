"""Where the Agreement page's judgments come from: studies, files, the corpus, or a public set."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ... import Corpus, InputError
from ...core.file import File
from ...human.download import load_public_set
from ...human.judgments import Judgments, Verdicts, pooled
from ...human.reading import judgments_in
from ...store.files import StoredFile
from ..frame import notes, row, say
from ..inputs.files import add_files, drop_zone, file_chips, offer_to_replace
from ..keeping import where_files_go
from ..loaded_corpus import loaded
from ..runs import open_found
from ..state import latest
from ..widgets import choose
from .choices import GAPS_VIEW, human_choice, human_choices
from .rating_files import read_quietly, read_with_preview
from .results import judgments_from_studies

_POOLED = "All of these, pooled"
_UNCHOSEN = "Which is the rating?"
_HINT = (
    "A table of id,system,rater,dimension,score, or of id,system_a,system_b,rater,dimension,winner."
)


def use_public_set(name: str, judgments: Judgments) -> None:
    open_found(judgments.corpus, judgments.title, f"{name}.jsonl").ratings.public_set = name
    human_choices().source = judgments.title
    if judgments.marks:
        human_choices().view = GAPS_VIEW


def ratings_uploader() -> None:
    held = loaded().run.ratings.uploads

    def take(files: list[File]) -> None:
        human_choices().newest_file = add_files(held, files)[-1].name

    with row():
        drop_zone("Ratings", "ratings", take)
        file_chips("ratings", held)
    offer_to_replace("ratings", held)
    notes(f"{_HINT} {where_files_go()}")


def gather_judgments() -> dict[str, Judgments]:
    """Every study of the loaded corpus, by title. What cannot be read is shown with its cause."""
    ratings, choices = loaded().run.ratings, human_choices()

    def previewed(file: StoredFile) -> list[Judgments]:
        studies = read_with_preview(file, ratings)
        if studies and choices.newest_file == file.name:
            choices.source, choices.newest_file = studies[0].title, ""
        return studies

    return _every_study(previewed, partial(say, "error"))


def known_judgments() -> dict[str, Judgments]:
    """Those of them that can be used as they are, with nothing shown."""
    return _every_study(partial(read_quietly, ratings=loaded().run.ratings), lambda message: None)


def _every_study(
    read_file: Callable[[StoredFile], list[Judgments]], report: Callable[[str], None]
) -> dict[str, Judgments]:
    corpus, ratings = loaded().corpus, loaded().run.ratings
    readers: list[Callable[[], list[Judgments]]] = [partial(judgments_from_studies, corpus)]
    if name := ratings.public_set:
        readers.append(partial(latest, "public set", corpus, partial(_public, name, corpus)))
    readers += [partial(read_file, file) for file in ratings.uploads.files]
    readers.append(partial(latest, "rating columns", corpus, partial(judgments_in, corpus)))
    found: dict[str, Judgments] = {}
    for read in readers:
        try:
            found |= {each.title: each for each in read()}
        except InputError as error:
            report(str(error))
    return found


def choose_verdicts(found: dict[str, Judgments]) -> tuple[Judgments, Verdicts | None]:
    """One study at a time, unless the user asks for them pooled. None until a rating is chosen."""
    studies = list(found.values())
    are_alike = len({each.are_choices for each in studies}) == 1
    can_pool = len(found) > 1 and are_alike and all(each.has_texts for each in studies)
    title = choose(
        "Human judgments",
        [*found, _POOLED] if can_pool else list(found),
        human_choice("source"),
        width=280,
        label_visibility="collapsed",
    )
    judgments = found.get(title) or latest("pooled", tuple(studies), partial(pooled, studies))
    is_open = judgments.dimensions[0] in judgments.unsure
    dimension = choose(
        "Dimension",
        [_UNCHOSEN, *judgments.dimensions] if is_open else judgments.dimensions,
        human_choice("dimension"),
        width=190 if is_open else 150,
        label_visibility="collapsed",
    )
    if dimension == _UNCHOSEN:
        return judgments, None
    return judgments, latest("verdicts", (judgments, dimension), partial(judgments.on, dimension))


def _public(name: str, corpus: Corpus) -> list[Judgments]:
    """From the files that were downloaded when the run began."""
    return [replace(load_public_set(name), corpus=corpus)]
