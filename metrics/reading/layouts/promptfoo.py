"""promptfoo's results, from `promptfoo eval -o results.json` or `results.jsonl`."""

import re
from typing import Any

from ...core.read_spec import FileSpec
from ..cells import natural_order
from ..formats.json_text import as_json
from ..formats.records import records_table
from ..names import may_name_references, role_by_name
from ..opened import Opened
from ..table import Role, Table
from .layout import Layout, as_score, field, mapping, objects

# The assertions whose value is a whole right answer.
_COMPARISONS = {
    "equals", "similar", "factuality", "levenshtein", "bleu", "gleu", "meteor", "rouge-n",
}  # fmt: skip


def _fits(file: Opened) -> bool:
    first = field(file.first_record, "results.results.0") or file.first_record
    return {"provider", "prompt", "success"} <= set(mapping(first))


def _read(file: Opened, spec: FileSpec) -> Table:
    results = objects(field(file.first_record, "results.results") or file.records()[0])
    rows = [_row(*each) for each in zip(results, _system_names(results), strict=True)]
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
    return records_table(file.name, rows, None, spec.columns, roles)


def _system_names(results: list[dict[str, Any]]) -> list[str]:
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
    return {
        "testIdx": result.get("testIdx"),
        "system": system,
        "prompt": field(result, "prompt.raw"),
        "reference": _references(result, variables),
        "output": as_json(output) if isinstance(output, dict | list) else _tagged(output),
        "finishReason": field(result, "response.finishReason"),
        "score": as_score(result.get("score")),
        "latencyMs": result.get("latencyMs"),
        "namedScores": mapping(result.get("namedScores")),
        "vars": variables,
    }


def _tagged(text: Any) -> Any:
    """With showThinking, promptfoo puts "Thinking: ..." before the output. It becomes a block."""
    if not isinstance(text, str) or not text.startswith("Thinking: "):
        return text
    # Anthropic's reasoning ends in a signature. Otherwise only the last blank line can be its end.
    end = re.search(r"\nSignature: \S*\n\n", text) or re.search(r"\n\n(?!.*\n\n)", text, re.DOTALL)
    return f"<think>{text[10 : end.start()]}</think>{text[end.end() :]}" if end else text


def _references(result: dict[str, Any], variables: dict[str, Any]) -> list[str]:
    """The expected answers of its assertions, or else a variable that is named like one."""

    def filled_in(template: str) -> str:
        return re.sub(r"{{\s*(\w+)\s*}}", lambda name: str(variables.get(name[1], "")), template)

    assertions = objects(field(result, "testCase.assert"))
    values = [each.get("value") for each in assertions if str(each.get("type")) in _COMPARISONS]
    values = values or [v for name, v in variables.items() if role_by_name(name) == Role.REFERENCE]
    values = values or [v for name, v in variables.items() if may_name_references(name)]
    listed = [each for value in values for each in (value if isinstance(value, list) else [value])]
    texts = (filled_in(each) if isinstance(each, str) else as_json(each) for each in listed if each)
    return list(dict.fromkeys(texts))


PROMPTFOO = Layout("promptfoo", "promptfoo results", _fits, _read)
