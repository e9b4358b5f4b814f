"""promptfoo's results, from `promptfoo eval -o results.json` or `results.jsonl`."""

import re
from collections.abc import Callable
from typing import Any

from ...core.read_spec import FileSpec
from ...core.wording import counted, quoted
from ..cells import natural_order
from ..formats.json_text import as_json
from ..formats.records import records_table
from ..names import reference_rank
from ..opened import Opened
from ..table import Role, Table, unique_names
from .layout import Layout, as_score, field, items, mapping, objects

# The assertions whose value is a whole right answer.
_COMPARISONS = {
    "equals", "similar", "factuality", "levenshtein", "bleu", "gleu", "meteor", "rouge-n",
    "model-graded-factuality",
}  # fmt: skip
_VARIABLE = re.compile(r"{{\s*+([\w.]++)\s*+((?:\|\s*+(?:trim|lower|upper|safe)\s*+)*+)}}")
_FILTERS: dict[str, Callable[[str], str]] = {
    "trim": str.strip,
    "lower": str.lower,
    "upper": str.upper,
    "safe": str,
}
_THINKING = "Thinking: "


def _fits(file: Opened) -> bool:
    first = field(file.first_record, "results.results.0") or file.first_record
    return {"provider", "prompt", "success"} <= set(mapping(first))


def _read(file: Opened, spec: FileSpec) -> Table:
    results = objects(field(file.first_record, "results.results") or file.records[0])
    rows = [_row(*each) for each in zip(results, _kept_apart(results), strict=True)]
    unknown = [text for row in rows for text in row.pop("unknown")]
    roles = {
        "testIdx": Role.ID,
        "system": Role.SYSTEM,
        "prompt": Role.SOURCE,
        "reference": Role.REFERENCE,
        "output": Role.OUTPUT,
        "finishReason": Role.FINISH,
        "score": Role.RATING,
        "latencyMs": Role.NUMBER,
    }
    roles |= {f"namedScores.{name}": Role.RATING for row in rows for name in row["namedScores"]}
    for key in ("testIdx", "reference"):
        if not any(row[key] for row in rows):
            del roles[key]
    table = records_table(file.name, rows, None, spec.columns, roles)
    if unknown:
        table.warnings.append(
            f"{file.name} does not hold the text of references such as {quoted(unknown[0])}, which "
            "promptfoo loads or computes, so they are left out. Give them in a file of their own."
        )
    if unclear := sum(_is_unclear(str(field(each, "response.output"))) for each in results):
        table.warnings.append(
            f'In {counted(unclear, "output")} of {file.name}, nothing marks where the "Thinking:" '
            "ends, so all but its first paragraph is scored. Set showThinking: false in promptfoo."
        )
    return table


def _kept_apart(results: list[dict[str, Any]]) -> list[str]:
    """Each result's system. One provider may be listed twice, as for two temperatures."""
    columns = [(str(r.get("promptIdx")), n) for r, n in zip(results, _names(results), strict=True)]
    order = sorted(set(columns), key=lambda column: (natural_order(column[0]), column[1]))
    name_of = dict(zip(order, unique_names([name for _, name in order]), strict=True))
    return [name_of[column] for column in columns]


def _names(results: list[dict[str, Any]]) -> list[str]:
    """A system is a provider with a prompt. It is named by whichever of the two vary."""
    providers = [str(field(r, "provider.label") or field(r, "provider.id")) for r in results]
    labels = [" ".join(str(field(r, "prompt.label") or "").split()) for r in results]
    if len(set(labels)) == 1:
        return providers
    columns = (natural_order(str(result.get("promptIdx"))) for result in results)
    order = list(dict.fromkeys(label for _, label in sorted(zip(columns, labels, strict=True))))
    # Without a label of its own, a prompt is labelled by its whole template.
    prompts = [
        f"prompt {order.index(label) + 1}" if len(label) > 40 or "{{" in label else label
        for label in labels
    ]
    if len(set(providers)) == 1:
        return prompts
    return [f"{provider}, {prompt}" for provider, prompt in zip(providers, prompts, strict=True)]


def _row(result: dict[str, Any], system: str) -> dict[str, Any]:
    variables = mapping(result.get("vars") or field(result, "testCase.vars"))
    # `error` is also filled when an assertion fails, so only the response tells of a failed call.
    output = None if field(result, "response.error") else field(result, "response.output")
    references, unknown = _references(result, variables)
    return {
        "testIdx": result.get("testIdx"),
        "system": system,
        "prompt": field(result, "prompt.raw"),
        "reference": references,
        "unknown": unknown,
        "output": as_json(output) if isinstance(output, dict | list) else _tagged(output),
        "finishReason": field(result, "response.finishReason"),
        "score": as_score(result.get("score")),
        "latencyMs": result.get("latencyMs"),
        "namedScores": mapping(result.get("namedScores")),
        "vars": variables,
    }


def _tagged(text: Any) -> Any:
    """With showThinking, an output is "Thinking: ", the reasoning, a blank line and the answer.

    The reasoning becomes a block. Only Anthropic's has a signature to mark its end. Any other may
    go on past its first paragraph, but that cannot be told from an answer of several.
    """
    if not isinstance(text, str) or not text.startswith(_THINKING):
        return text
    end = re.search(r"\nSignature: \S*\n\n", text) or re.search(r"\n\n", text)
    return (
        f"<think>{text[len(_THINKING) : end.start()]}</think>{text[end.end() :]}" if end else text
    )


def _is_unclear(text: str) -> bool:
    paragraphs = [each for each in text.split("\n\n") if each.strip()]
    return text.startswith(_THINKING) and "\nSignature: " not in text and len(paragraphs) > 2


def _references(result: dict[str, Any], variables: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The expected answers of its assertions, or else a variable that is named like one.

    The second list has those that only promptfoo could fill in.
    """

    def filled_in(found: re.Match[str]) -> str:
        if (value := field(variables, found[1])) is None:
            return found[0]
        text = value if isinstance(value, str) else as_json(value)
        for name in re.findall(r"\w+", found[2]):
            text = _FILTERS[name](text)
        return text

    rendered = {
        str(field(each, "assertion.value")): field(each, "metadata.renderedAssertionValue")
        for each in objects(field(result, "gradingResult.componentResults"))
    }
    assertions = objects(field(result, "testCase.assert"))
    assertions += [inner for each in assertions for inner in objects(each.get("assert"))]
    values = [
        rendered.get(str(each.get("value"))) or each.get("value")
        for each in assertions
        if str(each.get("type")).partition(":")[0] in _COMPARISONS
    ]
    best = max(map(reference_rank, variables), default=0)
    values = values or [v for name, v in variables.items() if reference_rank(name) == best > 0]
    texts = dict.fromkeys(
        _VARIABLE.sub(filled_in, each) if isinstance(each, str) else as_json(each)
        for value in values
        for each in items(value)
    )
    unknown = [text for text in texts if re.search(r"^(file://|package:)|{{|{%", text)]
    return [text for text in texts if text and text not in unknown], unknown


PROMPTFOO = Layout("promptfoo", "promptfoo results", _fits, _read)
