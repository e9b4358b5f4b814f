"""The command line at and past its limits, under a cap on memory and time. It needs Linux."""

import json
import resource
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from metrics.corpus import limits as stated

from .measuring import ROOT, Finding, public_corpus

_GIGABYTES, _SECONDS = 3, 60


def limits() -> Iterator[Finding]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        refusals = [_capped(path, expected_status=2) for path in _past_the_limits(folder)]
        cap = f"a cap of {_GIGABYTES} GB and {_SECONDS} s"
        yield Finding(
            f"{len(refusals)} inputs, each past one limit",
            f"{max(refusals):.1f} s at most",
            cap,
            "all refused",
        )
        paper = "--set", "meteor.variant=paper"
        scored = [_capped(path, *paper, expected_status=0) for path in _large_but_allowed(folder)]
        work = "5,000-word documents; one word 5,000 times; 50 systems"
        yield Finding(work, ", ".join(f"{each:.1f} s" for each in scored), cap, "all scored")


def _capped(path: Path, *more: str, expected_status: int) -> float:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (_GIGABYTES << 30,) * 2)

    start, command = (
        time.perf_counter(),
        [sys.executable, "-m", "metrics", "score", str(path), *more],
    )
    done = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, timeout=_SECONDS, preexec_fn=cap
    )
    assert done.returncode == expected_status, (path.name, done.stderr[-500:])
    assert not expected_status or "limit" in done.stderr or "at most" in done.stderr, done.stderr
    return time.perf_counter() - start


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
    yield from (huge, bomb, rows, deep, wide)
    yield _written(folder / "segments.jsonl", [{"ref": "a", "hyp": "b"}] * (stated.SEGMENTS + 1))
    yield _written(
        folder / "systems.jsonl",
        [{"ref": "a", "outputs": dict.fromkeys(range(stated.SYSTEMS + 1), "b")}],
    )
    yield _written(
        folder / "references.jsonl", [{"ref": ["a"] * (stated.REFERENCES + 1), "hyp": "b"}]
    )
    yield _written(folder / "long.jsonl", [{"ref": "a", "hyp": "b " * 5_000_000}])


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
