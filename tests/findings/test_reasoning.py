"""Blocks of reasoning, in the forms that models emit. The texts are model-written."""

import pytest

from metrics.text.reasoning import reasoning_spans, unclosed_reasoning, without_reasoning

FINAL = "<|end|><|start|>assistant<|channel|>final<|message|>"


@pytest.mark.parametrize(
    "block",
    [
        "<think>Not Bergen.</think>",
        "Not Bergen.\n</think>\n\n",
        "<THINKING>Not Bergen.</THINKING>",
        "<thinking>Bergen? <reflection>No.</reflection> The other.</thinking>",
        "[THINK]Not Bergen.[/THINK]",
        "◁think▷Not Bergen.◁/think▷",
        "<seed:think>Not Bergen.</seed:think>",
        "<|begin_of_thought|>\n\nNot Bergen.\n\n<|end_of_thought|>",
        "<|channel>thought\nNot Bergen.<channel|>",
        f"<|channel|>analysis<|message|>Not Bergen.{FINAL}",
        f"<|start|>assistant<|channel|>analysis<|message|>Not Bergen.{FINAL}",
        "analysisWe want the capital, so not Bergen.assistantfinal",
    ],
)
def test_a_closed_block_is_blanked_and_the_answer_stays_in_place(block):
    text = f"{block}Oslo"
    assert without_reasoning(text).split() == ["Oslo"]
    assert without_reasoning(text).index("Oslo") == len(block)
    assert unclosed_reasoning(text) is None


@pytest.mark.parametrize(
    ("before", "block"),
    [
        ("", "<think>Bergen, or"),
        ("", "[THINK]Bergen, or"),
        ("", "<|channel|>analysis<|message|>Bergen, or"),
        ("", "analysisThe user wants Bergen, or"),
        ("<s>", "<think>Bergen, or"),
        ("Oslo.\n", "<think>Bergen, or"),
        ("<think>Oslo.</think> ", "<think>Bergen, or"),
    ],
)
def test_an_unclosed_block_runs_to_the_end(before, block):
    span = len(before), len(before + block)
    assert unclosed_reasoning(before + block) == list(reasoning_spans(before + block))[-1] == span


@pytest.mark.parametrize(
    "text",
    [
        "The model opens with a <think> tag.",
        "It writes `<think>` first and `</think>` last.",
        "Oslo.<|end|>",
        "analysis of the map gives Oslo",
        "analysisResult holds the total.",
        "Well [think] it is Oslo.",
    ],
)
def test_a_text_that_only_looks_like_reasoning_is_kept(text):
    assert without_reasoning(text) == text
