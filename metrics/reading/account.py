"""Says in words how a corpus was read, what was left out, and why it could not be read."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ..core.corpus import Corpus
from ..core.errors import Answer, InputError
from ..core.read_spec import Join, Missing, ReadSpec
from ..core.wording import counted, listed, quoted
from .joining import Joined
from .layouts import LAYOUTS
from .parts import Part
from .segmenting import MissingOutputs
from .table import Role, Table

_PLAIN_LAYOUTS = ("table", "lines")


def describe(roles: Mapping[str, str], subject: str = "Read") -> str:
    """Says in one line how the columns were understood."""
    names_of: dict[str, list[str]] = {}
    for name, role in roles.items():
        names_of.setdefault(role, []).append(quoted(name))
    pieces = (f"{role}: {listed(names, most=8)}" for role, names in names_of.items())
    return f"{subject} as {'; '.join(pieces)}."


def summary(
    corpus: Corpus, spec: ReadSpec, parts: list[Part], joined: Joined, missing: MissingOutputs
) -> str:
    line = corpus.summary
    if len(parts) > 1:
        joins = dict.fromkeys(each.join for each in spec.files if each.join)
        line += f", joined by {listed(joins or [Join.ORDER])}"
    gaps = [_rows_are(len(rows), name, "missing") for name, rows in missing.absent.items()]
    gaps += [f"{counted(len(r), 'request')} of {name} failed" for name, r in missing.failed.items()]
    gaps += [_rows_are(len(rows), name, "extra") for name, rows in joined.extra.items()]
    gaps += [_rows_are(len(p.repeats), p.name, "repeated") for p in parts if p.repeats]
    if len(gaps) > 3:
        gaps[2:] = [f"{len(gaps) - 2} more such gaps"]
    return "; ".join([line, *gaps])


def _rows_are(count: int, name: str, state: str) -> str:
    return f"{counted(count, 'row')} of {name} {'is' if count == 1 else 'are'} {state}"


def notes(tables: list[Table], spec: ReadSpec) -> Iterator[str]:
    read_alike = 0  # of a history's many files, only those that differ from the last are described
    for at, (table, its_spec) in enumerate(zip(tables, spec.files, strict=True)):
        last = spec.files[at - 1]
        if (
            spec.history
            and at
            and (last.layout, last.columns) == (its_spec.layout, its_spec.columns)
        ):
            read_alike += 1
            yield from table.notices
            continue
        if its_spec.layout not in _PLAIN_LAYOUTS:
            yield f"{table.name} has the layout “{LAYOUTS[its_spec.layout or ''].title}”."
        if table.lines is not None:
            role_of = {table.column(name): role for name, role in its_spec.columns.items()}
            roles = {
                column.title if column.title in its_spec.columns else column.name: role
                for column in table.columns
                if (role := role_of.get(column, Role.IGNORE)) != Role.IGNORE
                or not (column.path[1:] or column.is_object or column.role)
            }
            yield describe(roles, f"Read {table.name}" if tables[1:] else "Read")
        yield from table.notices
    if read_alike:
        yield f"Read {counted(read_alike, 'more file')} alike."
    yield from spec.guesses


def warnings(parts: list[Part], joined: Joined, missing: MissingOutputs) -> Iterator[str]:
    whole = joined.part

    def named(questions: list[int], is_skipped: bool) -> str:
        ids = dict.fromkeys(whole.ids[at] if whole.ids else at + 1 for at in questions)
        outcome = "They are left out for every system." if is_skipped else "They count as empty."
        return f"{listed(ids, most=4)}. {outcome}"

    for name, rows in missing.absent.items():
        lacking = f"{len(rows):,} of {counted(whole.size, 'output')}"
        yield f"{quoted(name)} is missing {lacking}: {named(rows, missing.skips_absent)}"
    for name, rows in missing.failed.items():
        failed = counted(len(rows), "failed or null output")
        yield f"{quoted(name)} has {failed}: {named(rows, missing.skips_failed)}"
    for name, extra in joined.extra.items():
        yield (
            f"{name} has {counted(len(extra), 'extra row')} that no reference matches, left out: "
            f"{listed(extra, most=4)}."
        )
    for part in parts:
        if part.repeats:
            repeated = dict.fromkeys(part.ids[at] if part.ids else at + 1 for at in part.repeats)
            yield (
                f"{part.name} has {counted(len(repeated), 'repeated id')}, of which the first "
                f"output was kept: {listed(repeated, most=4)}."
            )
        elif len(set(part.ids)) < len(part.ids):
            twins = [name for name, count in Counter(part.ids).items() if count > 1]
            yield (
                f"{part.name} has {counted(len(twins), 'repeated id')}, whose rows are scored as "
                f"separate segments: {listed(twins, most=4)}."
            )


def _leftovers(corpus: Corpus) -> str:
    return listed(f"{kind.title} ({quoted(each, 24)})" for kind, each in corpus.leftovers.items())


def kept(corpus: Corpus) -> list[str]:
    is_kept = corpus.leftovers and not corpus.is_clean
    return [f"The text holds {_leftovers(corpus)}, which are scored as words."] if is_kept else []


def removed(corpus: Corpus) -> list[str]:
    is_removed = corpus.leftovers and corpus.is_clean
    return [f"Removed {_leftovers(corpus)} before scoring."] if is_removed else []


def nothing_left(whole: Part, missing: MissingOutputs) -> InputError:
    lacking = {
        name: {*missing.absent.get(name, ()), *missing.failed.get(name, ())}
        for name in whole.outputs
    }
    counts = (f"{quoted(name)} lacks {len(rows):,}" for name, rows in lacking.items() if rows)
    return InputError(
        f"No segment has an output from every system: of {whole.size:,}, {listed(counts)}. "
        "Missing outputs can count as empty instead.",
        answers=[Answer.of("Count them as empty", "missing", Missing.EMPTY)],
    )
