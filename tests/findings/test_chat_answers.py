"""Findings on a chat model's answers. The texts are model-written and model-labelled."""

import pytest
from findings.test_kinds import found, kinds_in

from metrics import Corpus
from metrics.findings.search import find

WHO = "Who built the harbour wall?"
CAVEAT = "As an AI language model, I don't have access to real-time information."
STORY = (
    "The wall was begun after a storm had wrecked half of the fleet. It took nine summers to "
    "build, and the stone came by barge from a quarry up the coast. "
)


@pytest.mark.parametrize(
    ("question", "reference", "output", "kinds"),
    [
        ("who built the harbour wall", "Ada Lindqvist", "Who built the harbour wall: Ada Lindqvist did.", []),
        (WHO, "Ada Lindqvist", f"{WHO} Ada Lindqvist did.", []),
        (WHO, "Ada Lindqvist built it.", "Who built the Harbour Wall: Ada Lindqvist.", []),
        (WHO, "Ada Lindqvist built it.", f"Question: {WHO} Ada Lindqvist.", ["copied-source"]),
        (WHO, "Ada Lindqvist", WHO, ["copied-source"]),
    ],
)  # fmt: skip
def test_restating_the_question_is_no_copy(question, reference, output, kinds):
    assert kinds_in(output, reference, question) == kinds


@pytest.mark.parametrize(
    ("output", "kinds"),
    [
        (f"{CAVEAT} However, it was built by Ada Lindqvist.", []),
        (f"{CAVEAT} Ada Lindqvist built it.", []),
        (f"{CAVEAT} However, it was built by Jonas Okafor.", ["name"]),
        (f"{CAVEAT} However, you can ask at the town library.", ["refusal"]),
        (CAVEAT, ["refusal"]),
        ("The context does not say who built it.", ["refusal"]),
        ("I couldn’t find the builder in the documents provided.", ["refusal"]),
        ("There is not enough information to answer this question.", ["refusal"]),
        ("I don't know who built it.", ["refusal"]),
    ],
)
def test_a_caveat_before_an_answer_is_no_refusal(output, kinds):
    assert kinds_in(output, "Ada Lindqvist", WHO) == kinds


def test_declining_is_right_where_the_reference_declines():
    assert kinds_in("The context does not say.", "That is not stated in the passage.", WHO) == []


@pytest.mark.parametrize(
    "reference",
    ["Raúl Eduardo Esparza", "German botanist Hugo von Mohl", "adenosine diphosphate (ADP)"],
)
def test_a_name_or_term_is_in_no_language(reference):
    output = "That would be hard to guess, and it is not what most people would expect."
    assert kinds_in(output, reference, WHO, kinds="language") == []


def test_the_name_in_a_reference_does_not_switch_off_the_english_kinds():
    output = "The wall was built by Jonas Okafor in the years after the storm."
    assert kinds_in(output, "Raúl Eduardo Esparza", WHO) == ["name"]


def test_among_short_answers_the_outputs_set_the_language():
    outputs = ["The wall was built by Ada Lindqvist after the storm."] * 9
    outputs.append("Die Mauer wurde nach dem Sturm von Ada Lindqvist gebaut.")
    [finding] = find(Corpus({"a": outputs}, ["Ada Lindqvist"] * 10, sources=[WHO] * 10)).items
    assert finding.segment == 9
    assert finding.message == "is in German where most of the corpus is in English"


def test_short_answers_in_another_script_do_show_their_language():
    assert kinds_in("The capital of the country is in the north.", "北京市") == ["language"]


@pytest.mark.parametrize(
    ("output", "kinds"),
    [
        ("It rests on the height of the spring tide. The height of the spring tide is 4 m.", []),
        ("The builder of the old harbour wall: the builder of the old harbour wall is unknown.", []),
        ("A cube of that side holds 2.5 cm * 2.5 cm * 2.5 cm in all.", []),
        ("It rests on the spring tide. It rests on the spring tide. It is high.", ["repetition"]),
    ],
)  # fmt: skip
def test_picking_up_a_phrase_is_no_loop(output, kinds):
    assert kinds_in(output, kinds="repetition") == kinds


@pytest.mark.parametrize(
    ("ending", "kinds"),
    [
        ("Its builder was known for", ["truncated"]),
        ("So the answer is", ["truncated"]),
        ("So the answer is b", []),
        ("So the answer is granite", []),
        ("\nAnswer: C", []),
    ],
)
def test_a_long_answer_to_a_short_reference_can_be_cut(ending, kinds):
    assert kinds_in(STORY + ending, "D", WHO) == kinds


def test_the_steps_of_a_worked_sum_are_not_held_to_the_question():
    question = "A crate holds 12 jars, and a van holds 20 crates. Count the jars.\nA. 32\nB. 240"
    assert kinds_in("A van holds 10 crates twice, so 120 jars twice. So B.", "B", question) == []
    assert kinds_in("A van holds 2 x 10 crates = 2 x 120 jars.", source=question) == []


def test_reasoning_that_never_closes_leaves_no_answer():
    assert set(kinds_in("<think>It may be Ada, or", "Ada Lindqvist", WHO)) == {"empty", "leftover"}


@pytest.mark.parametrize(
    ("output", "messages"),
    [
        ('```json\n{"size": "large"}\n```', []),
        ('It is:\n```\n{"size": "large"}\n```\nEnjoy.', []),
        ('{"size": "```large```"}', []),
        ('```json\n{"colour": "red"}\n```', ['lacks the reference\'s key "size"']),
        ('```json\n{"size": "large"\n```', ["is not JSON where the reference is: it is never closed"]),
        ("```json\n```", ["is not JSON where the reference is"]),
    ],
)  # fmt: skip
def test_json_in_a_fence_is_read_when_fences_are_allowed(output, messages):
    findings = find(Corpus({"a": [output]}, ['{"size": "large"}']), "format", allows_fences=True)
    assert [each.message for each in findings.items] == messages


def test_a_fence_is_a_finding_unless_it_is_allowed():
    [finding] = found('```json\n{"size": "large"}\n```', '{"size": "large"}').items
    assert finding.message == "is JSON in a code block where the reference is bare JSON"
