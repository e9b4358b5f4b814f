import pytest
from findings.cases import ALIKE, DIFFERENT

from metrics import Corpus
from metrics.findings.search import find


def found(output, reference=None, source=None, kinds=None, reason=None):
    corpus = Corpus(
        {"a": [output]},
        [reference],
        sources=source and [source],
        finish_reasons=reason and {"a": [reason]},
    )
    return find(corpus, kinds)


def kinds_in(*texts, **more):
    return [each.kind for each in found(*texts, **more).items]


@pytest.mark.parametrize(
    ("source", "reference", "output", "kind"), DIFFERENT + ALIKE, ids=lambda text: str(text)[:30]
)
def test_each_case_gets_its_kind_and_no_other(source, reference, output, kind):
    assert set(kinds_in(output, reference, source)) == {kind} - {None}


@pytest.mark.parametrize(
    ("reference", "output", "text", "message"),
    [
        ("Return it in 30 days.", "Return it in 60 days.", "60 days", "says 60 days where the reference says 30 days"),
        ("It costs $5 and weighs 2 kg.", "It weighs 2 kg and costs $8.", "$8", "says $8 where the reference says $5"),
        ("😀 It ships from Graz.", "😀 It ships from Linz.", "Linz", 'names "Linz" where the reference names "Graz"'),
        ("You can pay later.", "You cannot pay later.", "cannot", 'says "You cannot pay" where the reference says "You can pay"'),
        ("The ice is safe today.", "The ice is unsafe today.", "unsafe", 'says "unsafe" where the reference says "safe"'),
        ("Wash it at 40°C.", "Wash it at 40°F.", "40°F", "says 40°F where the reference says 40°C"),
        ("It is in Orders.", "It is in Orders. See Orders. See Orders. See Orders.", "See Orders. See Orders. See Orders", 'says "See Orders" 3 times running'),
    ],
)  # fmt: skip
def test_a_finding_has_its_span_and_message(reference, output, text, message):
    [finding] = found(output, reference).items
    assert (output[slice(*finding.span)], finding.message) == (text, message)


def test_reasoning_that_is_never_closed_is_a_finding_and_is_marked_where_it_is_kept():
    output = "It has 4 legs.\n<think>Or 6?"
    [removed] = found(output, "It has 4 legs.").items
    [kept] = find(Corpus({"a": [output]}, ["It has 4 legs."], clean=False)).items
    assert removed.message == kept.message == "has a block of reasoning that is never closed"
    assert (removed.span, output[slice(*kept.span)]) == (None, "<think>Or 6?")


def test_a_few_english_words_do_not_hide_another_language():
    reference = "The parcel leaves our warehouse on Monday and it reaches you soon after."
    short = "Die Hauptstadt ist natürlich the Paris."
    long = (
        "Das Paket verlässt am Montag unser Lager in the city und ist dann so bald wie möglich da."
    )
    assert kinds_in(short, reference) == kinds_in(long, reference) == ["language"]


def test_any_one_reference_bears_an_output_out():
    references = ["It does not ship from Graz in 3 days.", "It ships from Linz in 5 days."]
    assert kinds_in("It ships from Linz in 5 days.", references) == []
    assert set(kinds_in("It ships from Linz in 5 days.", references[0])) >= {"name", "number"}


@pytest.mark.parametrize(
    "reason", ["length", "max_tokens", "MAX_TOKENS", "model_length", "content_filter"]
)
def test_a_finish_reason_tells_a_cut_that_the_text_hides(reason):
    assert kinds_in("It ships today.", "It ships today.", reason=reason) == ["truncated"]


@pytest.mark.parametrize(
    ("reason", "kinds"), [("stop", []), ("end_turn", []), ("unknown", ["truncated"])]
)
def test_an_output_that_the_tool_says_is_whole_is_not_cut(reason, kinds):
    assert kinds_in("It ships on the", "It ships on the first day.", reason=reason) == kinds


def test_a_missing_full_stop_counts_only_in_a_system_that_usually_has_one():
    closed = ["Just open the menu and then quickly choose export."] * 9
    cut = ["Just open the menu and then quickly"]
    systems = {"careful": closed + cut, "chatty": [each[:-1] for each in closed] + cut}
    findings = find(Corpus(systems, ["You will find a button for export at the top."] * 10))
    assert [(each.kind, each.system, each.segment) for each in findings.items] == [
        ("truncated", 0, 9)
    ]


@pytest.mark.parametrize(
    ("output", "is_cut"),
    [
        ("Any menu offers a quick export", False),
        ("It is easy to do. Any menu has it", False),
        ("Any menu offers a very", True),
        ("Any menu offers a large", True),
        ("Any menu offers a quick exp", True),
    ],
)
def test_a_missing_full_stop_counts_only_after_an_unfinished_phrase(output, is_cut):
    outputs = ["Open the menu."] * 9 + [output]
    findings = find(Corpus({"a": outputs}, ["You will find a button at the top of the page."] * 10))
    assert [each.kind for each in findings.items] == (["truncated"] if is_cut else [])


def test_an_opposite_that_another_reference_has_is_borne_out():
    references = ["Prune the roses before the frost.", "Cut the roses after the frost ends."]
    assert kinds_in("Prune the roses after the frost.", references) == []


@pytest.mark.parametrize(
    ("output", "kind"),
    [
        ("", "empty"),
        ("I cannot help with that.", "refusal"),
        ("It is red.<|im_end|>", "leftover"),
        ("It is red red red red.", "repetition"),
        ("It is red and the", "truncated"),
        ('{"colour": "red"', "format"),
        ("What colour is the door?", "copied-source"),
    ],
)
def test_kinds_that_need_no_reference(output, kind):
    assert kinds_in(output, source="What colour is the door?") == [kind]


def test_with_no_reference_the_corpus_sets_the_language():
    outputs = ["You can collect the parcel at the counter."] * 9
    outputs.append("Sie können das Paket am Schalter abholen.")
    findings = find(Corpus({"a": outputs}, [None] * 10))
    assert [(each.kind, each.segment) for each in findings.items] == [("language", 9)]


ARTICLE = (
    "The town of Aldersey opened its new library on Monday. The building cost 4 million pounds. "
    "It holds 90,000 books. The old library will not be sold. The mayor, Ruth Okafor, cut the ribbon."
)


@pytest.mark.parametrize(
    ("summary", "kinds"),
    [
        ("Aldersey opened a library of ninety thousand books.", []),
        ("The new library building cost 7 million pounds.", ["number"]),
        ("The mayor of Bradwell opened the new library.", ["name"]),
        ("The old library will be sold.", ["negation"]),
    ],
)
def test_a_summary_with_no_reference_is_held_to_its_source(summary, kinds):
    assert kinds_in(summary, source=ARTICLE) == kinds


def test_a_summary_may_take_from_the_source_what_the_reference_leaves_out():
    summary, reference = "The library cost 4 million pounds.", "The library holds 90,000 books."
    assert kinds_in(summary, reference, ARTICLE) == []
    assert kinds_in(summary, reference) == ["number"]


def test_the_answer_to_a_sum_is_not_held_to_its_question():
    assert kinds_in("He has 12 pears.", source="Tom has 5 pears and buys 7. How many has he?") == []


def test_kinds_that_know_only_english_say_so():
    findings = found(
        "Die Garantie gilt nicht für Wasserschäden.", "Die Garantie gilt für Wasserschäden."
    )
    assert findings.items == ()
    assert findings.notes == [
        "Negation, name and refusal did not look at text that is not English."
    ]
    assert found("It is red.", "It is red.").notes == []


def test_a_pool_is_no_standard_for_single_outputs():
    findings = find(Corpus({"a": ["It has 5 legs.", ""]}, ["It has 4 legs."], pool=True))
    assert [each.kind for each in findings.items] == ["empty"]
    assert findings.notes[0].startswith("Number, negation and name did not look at outputs with no")
