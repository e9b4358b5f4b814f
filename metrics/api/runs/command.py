"""The command-line arguments that read a run's files as the run does."""

import csv
import io
from collections.abc import Sequence

from ...core.file import File
from ...core.read_spec import Missing
from ...reading.files import distinct_stems
from ...reading.table import Role
from .model import Run, Way
from .reading import asked_spec, files_to_read


def command_arguments(run: Run) -> tuple[str, ...]:
    if run.way == Way.SAMPLE:
        return "--sample", run.sample
    files, asked = [File(each.name, b"") for each in files_to_read(run)], asked_spec(run)
    last = run.reading
    spec = last.spec if last and len(last.files) == len(files) else asked
    flags: dict[str | None, str] = {Role.REFERENCE: "--reference="}
    words = [flags.get(each.role, "") + f.name for f, each in zip(files, spec.files, strict=True)]
    for file, stem, its_own, its_spec in zip(
        files, distinct_stems(files), asked.files, spec.files, strict=True
    ):
        prefix = f"{stem}:" if files[1:] and its_spec.layout != "lines" else ""
        columns = its_spec.columns if its_spec.role == Role.SOURCE else its_own.columns
        words += [f"--column={prefix}{name}={role}" for name, role in columns.items()]
        for option in ("layout", "encoding", "sheet", "header", "join"):
            if (value := getattr(its_own, option)) is not None:
                text = {True: "yes", False: "no"}.get(value, value)
                words.append(f"--read={file.name}:{option}={text}")
    if asked.missing != Missing.AUTO:
        words.append(f"--missing={asked.missing}")
    words += ["--pool"] if asked.pool else []
    return (*words, *([] if asked.clean else ["--no-clean"]))


def history_arguments(order: Sequence[str]) -> tuple[str, ...]:
    """Those that read the files as a history, with its runs in this order if one is given."""
    written = io.StringIO()
    csv.writer(written, lineterminator="").writerow(order)
    return ("--history", f"--order={written.getvalue()}") if order else ("--history",)
