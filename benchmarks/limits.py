"""The command line at and past its limits, under a cap on memory and time. It needs Linux."""

import gzip
import json
import os
import resource
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas

from metrics.core import limits as stated

from .measuring import ROOT, Finding, public_corpus

_GIGABYTES, _SECONDS = 3, 60
_CAP = f"a cap of {_GIGABYTES} GB and {_SECONDS} s"


def limits() -> Iterator[Finding]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        refusals = [_capped(path, expected_status=2) for path in _past_the_limits(folder)]
        yield Finding(
            f"{len(refusals)} inputs, each past one limit",
            f"{max(refusals):.1f} s at most",
            _CAP,
            "all refused",
        )
        frame = pandas.DataFrame(
            {"id": range(2_000_000), "ref": "the cat, sat", "hyp": "a cat sat"}
        )
        yield _refused("Two million rows, as CSV, gzip and Parquet", _as_tables(frame, folder))
        yield _refused("As JSONL, a JSON list and {id: answer}", _as_json_rows(frame, folder))
        work = 'In one JSON object: under "data", by column, by id, and split'
        yield _refused(work, _in_one_json_object(frame, folder))
        paper = "--set", "meteor.variant=paper"
        scored = [_capped(path, *paper, expected_status=0) for path in _large_but_allowed(folder)]
        work = "5,000-word documents; one word 5,000 times; 50 systems"
        yield Finding(work, ", ".join(f"{each:.1f} s" for each in scored), _CAP, "all scored")


def _refused(work: str, paths: Iterable[Path]) -> Finding:
    times = ", ".join(f"{_capped(path, expected_status=2):.0f} s" for path in paths)
    return Finding(work, times, _CAP, "all refused")


def _capped(path: Path, *more: str, expected_status: int) -> float:
    """The CPU time that the command takes."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (_GIGABYTES << 30,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (_SECONDS,) * 2)

    before = os.times()
    command = [sys.executable, "-m", "metrics", "score", str(path), *more]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, preexec_fn=cap)
    after = os.times()
    assert done.returncode == expected_status, (path.name, done.stderr[-500:])
    assert not expected_status or "limit" in done.stderr or "at most" in done.stderr, done.stderr
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def _written(path: Path, records: list[dict[str, object]]) -> Path:
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def _past_the_limits(folder: Path) -> Iterator[Path]:
    with (huge := folder / "huge.csv").open("wb") as file:
        file.truncate(stated.FILE_BYTES + 1)
    with zipfile.ZipFile(bomb := folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(stated.FILE_BYTES + 1))
    (rows := folder / "rows.csv").write_text("ref,hyp\n" + "a,b\n" * 40_000_000)
    (deep := folder / "deep.json").write_text("[" * 1_000_000)
    (wide := folder / "wide.tsv").write_text("ref\t" * 1_000_000 + "\na\tb\n")
    (packed := folder / "bomb.csv.gz").write_bytes(gzip.compress(bytes(stated.FILE_BYTES + 1), 1))
    yield from (huge, bomb, rows, deep, wide, packed)
    yield from _one_text_in_every_row(folder)
    yield _written(folder / "segments.jsonl", [{"ref": "a", "hyp": "b"}] * (stated.SEGMENTS + 1))
    yield _written(
        folder / "systems.jsonl",
        [{"ref": "a", "outputs": dict.fromkeys(range(stated.SYSTEMS + 1), "b")}],
    )
    yield _written(
        folder / "references.jsonl", [{"ref": ["a"] * (stated.REFERENCES + 1), "hyp": "b"}]
    )
    yield _written(folder / "long.jsonl", [{"ref": "a", "hyp": "b " * 5_000_000}])


def _one_text_in_every_row(folder: Path) -> Iterator[Path]:
    text = "ab " * 30_000
    frame = pandas.DataFrame({"ref": pandas.Categorical([text] * 10_000), "hyp": "a"})
    frame.to_parquet(path := folder / "shared.parquet")
    yield path
    # A writer cuts a text at 32,767 characters, so the long one is put in afterwards.
    frame.assign(ref="SHORT").to_excel(short := folder / "short.xlsx", engine="xlsxwriter")
    with zipfile.ZipFile(short) as old, zipfile.ZipFile(folder / "shared.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"SHORT", text.encode()))
    yield folder / "shared.xlsx"


def _as_tables(frame: pandas.DataFrame, folder: Path) -> Iterator[Path]:
    for name in ("many.csv", "many.csv.gz"):
        frame.to_csv(folder / name, index=False)
        yield folder / name
    frame.to_parquet(path := folder / "many.parquet")
    yield path


def _as_json_rows(frame: pandas.DataFrame, folder: Path) -> Iterator[Path]:
    frame.to_json(path := folder / "many.jsonl", orient="records", lines=True)
    yield path
    frame.to_json(path := folder / "list.json", orient="records")
    yield path
    frame["hyp"].to_json(path := folder / "answers.json")
    yield path


def _in_one_json_object(frame: pandas.DataFrame, folder: Path) -> Iterator[Path]:
    for orient in ("table", "columns", "index", "split"):
        frame.to_json(path := folder / f"{orient}.json", orient=orient)
        yield path


def _large_but_allowed(folder: Path) -> Iterator[Path]:
    ted = public_corpus("ted-zh-en-mqm")
    reference, output = (
        " ".join(" ".join(texts).split()[:5000])
        for texts in ([r[0] for r in ted.references], ted.systems["SMU"])
    )
    yield _written(
        folder / "documents.jsonl",
        [{"ref": reference, "hyp": output}, {"ref": output, "hyp": reference}],
    )
    yield _written(folder / "repeats.jsonl", [{"ref": "the " * 5000, "hyp": "the " * 4999 + "end"}])
    outputs = list(ted.systems.values())
    systems = [{f"s{s}": f"{outputs[s % 13][at]} {s}" for s in range(50)} for at in range(20)]
    yield _written(
        folder / "fifty.jsonl",
        [{"ref": ted.references[at], "outputs": each} for at, each in enumerate(systems)],
    )
