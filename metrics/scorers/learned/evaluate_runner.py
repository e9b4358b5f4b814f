"""Loads a Hugging Face `evaluate` module, feeds it texts, and reads the numbers in its result."""

import json
import threading
from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import Floats
from . import packages
from .loading import one_at_a_time

_SOURCE_INPUTS = ("sources", "source")
_OPTIONS_OF_LOADING = ("config_name", "module_type", "revision")


class SegmentTexts(NamedTuple):
    output: str
    references: tuple[str, ...]
    source: str


class Module:
    """A loaded `evaluate` module, and which inputs it takes."""

    def __init__(self, name: str, options: str) -> None:
        """`options` is a JSON object. Most are for `compute`."""
        packages.require("evaluate")
        with one_at_a_time:
            import evaluate
        self._options = json.loads(options)
        loading = {
            key: self._options.pop(key) for key in _OPTIONS_OF_LOADING if key in self._options
        }
        self._module = evaluate.load(name, keep_in_memory=True, **loading)
        self._lock = threading.Lock()
        features = self._module.features
        layouts = features if isinstance(features, list) else [features]
        self.takes_references = "references" in layouts[0]
        self.takes_several = any(hasattr(each.get("references"), "feature") for each in layouts)
        self.source_input = next((each for each in _SOURCE_INPUTS if each in layouts[0]), None)
        others = [each for each in layouts[0] if each not in ("references", *_SOURCE_INPUTS)]
        self._output_input = "predictions" if "predictions" in others else others[0]
        self.repeated_references = False  # whether it has ever been necessary

    def compute(self, items: Sequence[SegmentTexts]) -> dict[str, Floats]:
        """Score some items, and return the numbers in the result by name: each one number, or a list."""
        references = [list(item.references) for item in items]
        most = max(map(len, references))
        if not self.takes_several:
            return self._compute(items, [each[0] for each in references])
        if min(map(len, references)) == most:
            return self._compute(items, references)
        # Some modules want equally many everywhere. sacrebleu's take None for a missing one.
        padded = [[*each, *[None] * (most - len(each))] for each in references]
        for filled in (references, padded):
            try:
                return self._compute(items, filled)
            except Exception:  # each module fails in its own way; the last try reports it
                continue
        self.repeated_references = True
        return self._compute(items, [(each * most)[:most] for each in references])

    def _compute(
        self, items: Sequence[SegmentTexts], references: Sequence[Any]
    ) -> dict[str, Floats]:
        inputs: dict[str, Any] = {self._output_input: [item.output for item in items]}
        if self.takes_references:
            inputs["references"] = references
        if self.source_input:
            inputs[self.source_input] = [item.source for item in items]
        with self._lock:  # a module keeps its inputs while it computes
            result = self._module.compute(**inputs, **self._options)
        named = result if isinstance(result, dict) else {"score": result}
        return {
            name: np.array(value, dtype=float)
            for name, value in named.items()
            if _is_numeric(value)
        }


def _is_numeric(value: object) -> bool:
    if isinstance(value, list | tuple | np.ndarray):
        return len(value) > 0 and all(isinstance(each, Real) for each in value)
    return isinstance(value, Real)
