"""`scorelens studies`."""

from argparse import Namespace

from ..core.errors import InputError
from ..core.wording import quoted
from ..human.keepers import HOST
from ..human.store import DamagedStudy, Study, all_seen_by, judgments_of
from ..human.study_json import DAMAGED
from ..human.views.rater_sheets import judgments_sheet
from ..reports.sheet import Heading, Sheet, Value
from .inputs import Commands
from .output import add_output_arguments, emit


def add_to(commands: Commands) -> None:
    summary = "List the studies in the data folder with their links, or export one."
    parser = commands.add_parser("studies", help=summary, description=summary)
    parser.add_argument(
        "id", nargs="?", help="the study whose ratings to print, such as study-3f9a01"
    )
    parser.set_defaults(run=_run)
    add_output_arguments(parser)


def _run(arguments: Namespace) -> None:
    studies = all_seen_by(HOST)
    if arguments.id:
        named = [study for study in studies if study.id == arguments.id.removeprefix("study-")]
        if not named:
            raise InputError(
                f"There is no study {quoted(arguments.id)}. 'scorelens studies' lists them."
            )
        if isinstance(named[0], DamagedStudy):
            raise InputError(DAMAGED)
        emit(arguments, judgments_sheet(judgments_of(named[0])))
        return
    headings = [
        Heading(name) for name in ("Id", "Title", "Started", "Raters' link", "Owner's link")
    ]
    rows: list[list[Value]] = [
        [
            f"study-{s.id}",
            s.design.title,
            s.created[:10],
            f"/rate?study={s.invitation}",
            f"/rate?owner={s.owner_key}",
        ]
        for s in studies
        if isinstance(s, Study)
    ]
    note = "Add a link to the dashboard's address." if studies else "No study has been started."
    arguments.notices = [
        f"Warning: study-{s.id}: {DAMAGED}" for s in studies if isinstance(s, DamagedStudy)
    ]
    emit(arguments, Sheet("Studies", headings, rows, [note]))
