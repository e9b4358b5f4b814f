"""`scorelens labels`."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from ..core.errors import InputError, Setting
from ..core.read_spec import FileSpec
from ..evaluation.bootstrap import DEFAULT_RESAMPLES, Bootstrap
from ..labels.assembly import assemble
from ..labels.columns import Use, assign_uses
from ..labels.conll import CONLLU_FIELDS
from ..labels.evaluation import Evaluation, evaluate
from ..labels.model import Labelling, Task
from ..labels.reading import Given, LabelLayout, read_labels, read_sentences
from ..labels.recognition import recognise
from ..labels.samples import SAMPLES
from ..labels.tagging import sentences_in, tag
from ..labels.views.as_json import evaluation_json, tagging_json
from ..labels.views.sheets import areas_sheet, detail_sheets, summary_sheet, tagged_sheet
from ..labels.views.verdict import verdict
from ..reading.account import describe
from ..reading.asking import with_tried_answers
from ..reading.files import load_file
from ..reading.table import Role, Table
from ..reports.sheet import Sheet
from ..scorers.learned.tagger import DEFAULT_TAGGER
from .files import add_table_arguments, asked_format, assignments
from .inputs import Commands, add_seed_argument
from .output import add_output_arguments, emit, format_of


def add_to(commands: Commands) -> None:
    summary = "Score classes, tags, entities or numbers against gold values."
    parser = commands.add_parser("labels", help=summary, description=summary)
    group = parser.add_argument_group("input")
    group.add_argument(
        "files", nargs="*", metavar="FILE",
        help="one table; or for each system a table, a CoNLL file (its last two columns are gold "
        "and predicted), a CoNLL-U file or a line file",
    )  # fmt: skip
    group.add_argument(
        "-g", "-r", "--gold", metavar="FILE", help="gold values in a file of their own"
    )
    group.add_argument("--sample", choices=SAMPLES, help="a bundled example instead of files")
    group.add_argument("--task", choices=list(map(str, Task)), help="default: recognised")
    group.add_argument("--layout", choices=list(map(str, LabelLayout)), help="default: recognised")
    group.add_argument(
        "--field", choices=CONLLU_FIELDS, default="upos", help="of CoNLL-U (default: %(default)s)"
    )
    add_table_arguments(group, f"one of {', '.join(Use)}")
    group.add_argument(
        "--join", choices=["id", "source", "order"],
        help="what matches the rows of several tables; source is their text (default: recognised)",
    )  # fmt: skip
    group = parser.add_argument_group("tagging with a model")
    group.add_argument(
        "--tag", action="store_true",
        help="tag the words, and score the tags where there are gold ones",
    )  # fmt: skip
    group.add_argument(
        "--tagger", metavar="NAME",
        help=f"--tag with this hub name or folder (default: {DEFAULT_TAGGER})",
    )  # fmt: skip
    group = parser.add_argument_group("intervals")
    group.add_argument(
        "--resamples", type=int, default=DEFAULT_RESAMPLES, help="default: %(default)s; 0 for none"
    )
    add_seed_argument(group)
    parser.add_argument(
        "--details", action="store_true",
        help="in CSV and XLSX, which hold one table, write the scores by label",
    )  # fmt: skip
    add_output_arguments(parser)
    parser.set_defaults(run=_run)


def _run(arguments: Namespace) -> None:
    bootstrap = Bootstrap(arguments.resamples, arguments.seed)
    is_tagging = arguments.tag or arguments.tagger
    chosen = assignments(arguments.column, "--column truth=gold", from_right=True)
    asked = replace(asked_format(arguments), columns=chosen, join=arguments.join)
    given, task = _files(arguments), Task(arguments.task) if arguments.task else None
    tagging = None
    if is_tagging:
        table, _ = read_sentences(given, asked, arguments.field)
        uses = assign_uses(table, chosen)
        tagging = tag(sentences_in(table, uses), arguments.tagger or DEFAULT_TAGGER, task)
        labelling = tagging.labelling
    else:
        table, uses, labelling = _read(given, asked, arguments.field, task)

    sheets, document = [], {}
    arguments.notices = table.notices
    if tagging:
        sheets, document = [tagged_sheet(tagging)], tagging_json(tagging)
    if labelling:
        evaluation = evaluate(labelling, bootstrap)
        notices = [describe(uses)]
        if not task:
            notices.append(f"The task was recognised as {labelling.task}; --task changes it.")
        arguments.notices = [*notices, *labelling.notices, *evaluation.warnings]
        sheets += _sheets(evaluation, arguments)
        document = evaluation_json(evaluation) | document
    emit(arguments, *sheets, document=document)


def _read(
    given: Given, asked: FileSpec, field: str, task: Task | None
) -> tuple[Table, dict[str, Use], Labelling]:
    def read(settings: Sequence[Setting]) -> tuple[Table, dict[str, Use], Labelling]:
        chosen = {**asked.columns, **{each.column: each.value for each in settings if each.column}}
        join = next((each.value for each in settings if each.option == "join"), asked.join)
        table, _ = read_labels(given, replace(asked, columns=chosen, join=join), field)
        uses = assign_uses(table, chosen)
        return table, uses, assemble(table, uses, task or recognise(table, uses))

    try:
        return read(())
    except InputError as error:
        raise with_tried_answers(error, read) from None


def _files(arguments: Namespace) -> Given:
    if arguments.sample:
        if arguments.files or arguments.gold:
            raise InputError("Give files or --sample, not both.")
        return SAMPLES[arguments.sample].files()
    gold: Given = [(load_file(arguments.gold), Role.REFERENCE)] if arguments.gold else []
    return [*gold, *((load_file(path), None) for path in arguments.files)]


def _sheets(evaluation: Evaluation, arguments: Namespace) -> list[Sheet]:
    summary, areas = summary_sheet(evaluation), areas_sheet(evaluation)
    summary = replace(summary, notes=verdict(evaluation, arguments.x100) + summary.notes)
    details = detail_sheets(evaluation, list(evaluation.systems))
    if areas.rows:
        details.append(areas)
    # In a terminal, what comes last stays in view.
    is_summary_last = arguments.details or format_of(arguments) == "table"
    return [*details, summary] if is_summary_last else [summary, *details]
