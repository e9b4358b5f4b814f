"""Where the input texts live, and the format a finished corpus is written in."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypedDict

TEXTS_DIR = Path(__file__).parent / "texts"
CORPORA_DIR = Path(__file__).parent.parent / "corpora"


class Segment(TypedDict):
    id: str
    source: str
    references: list[str]
    outputs: dict[str, str]
    tags: dict[str, str]


def read_json(filename: str) -> Any:
    return json.loads((TEXTS_DIR / filename).read_text(encoding="utf-8"))


def write_corpus(name: str, segments: Iterable[Segment]) -> Path:
    path = CORPORA_DIR / f"{name}.jsonl"
    lines = [json.dumps(segment, ensure_ascii=False) + "\n" for segment in segments]
    path.write_text("".join(lines), encoding="utf-8", newline="\n")
    return path
