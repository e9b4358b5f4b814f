"""Stand-ins that answer as real servers do, by their docs and their issue trackers."""

import json
from itertools import cycle

import pytest
from judge_servers import completion

from metrics import score
from metrics.scorers.judge import client, sending
from metrics.scorers.judge.cache import ReplyCache
from metrics.scorers.judge.replies import CUT_OFF, FILTERED, TOO_LONG

GRADE = '{"reason": "Fine.", "score": 4}'
GOOD = completion(GRADE)
SOON = {"retry-after-ms": 1}


def error(status, message, **more):
    return status, {"error": {"message": message, **more}}, SOON


def through_openrouter(status, message):
    raw = json.dumps({"error": {"message": message}})
    return error(status, "Provider returned error", code=status, metadata={"raw": raw})


def judged(outputs="Some text."):
    return score(outputs, metrics="judge")["judge"]


def prompt_of(body):
    return " ".join(message["content"] for message in body["messages"])


def ollama(context):
    """Counts a token for four bytes, and cuts a prompt to its context without a word."""

    def answer(body):
        tokens = min(len(prompt_of(body).encode()) // 4, context)
        return completion(GRADE, usage={"prompt_tokens": tokens, "completion_tokens": 12})

    return answer


@pytest.mark.parametrize(
    ("text", "context"),
    [
        ("word " * 5000, 2048),
        ("word " * 5000, 3000),
        ("elephants " * 800, 2048),  # far fewer words than tokens, and only a little too long
        ("天气很好，我们去公园。" * 600, 4095),
        ("elephants " * 2000, 2050),  # half of the context, as later versions cut it
    ],
    ids=lambda value: str(value)[:9],
)
def test_a_prompt_that_the_server_cuts_gets_no_grade_until_it_fits(faulty, name, text, context):
    server = name(faulty(ollama(context)))
    result = judged([text, "Short."])
    assert result.segments == (None, 0.75)
    assert result.reasons[0] == f"{TOO_LONG} The server cut it to {context:,} tokens."
    server.answer = lambda body, headers: ollama(32768)(body)
    assert judged([text, "Short."]).segments == (0.75, 0.75)


def test_a_whole_prompt_that_is_as_long_as_a_context_is_graded(faulty, name):
    server = name(faulty(ollama(32768)))
    judged("x")
    spare = 2048 * 4 - len(prompt_of(server.bodies[0]))
    assert judged("x" + ("word " * 2000)[:spare]).score == 0.75
    assert server.replies[1][1]["usage"]["prompt_tokens"] == 2048


@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": 0}, {"prompt_tokens": None}])
def test_a_server_that_counts_no_tokens_is_believed(faulty, name, usage):
    name(faulty(lambda body: completion(GRADE, usage=usage)))
    assert judged("word " * 5000).score == 0.75


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"Let me draft it: {GRADE} But wait, the second", None),
        (f"{GRADE} Hmm, that is too kind, because", None),
        (f"I have thought enough.</think>{GRADE} I hope that", 0.75),
        (f"{GRADE}\n\n\n", 0.75),
    ],
)
def test_a_draft_in_thinking_that_was_cut_off_is_no_grade(faulty, name, content, expected):
    name(faulty(lambda body: completion(content, "length")))
    result = judged()
    assert (result.score, result.reason) == (expected, None if expected else CUT_OFF)


MODERATED = 'm requires moderation on OpenAI. Your input was flagged for "violence".'
AZURE = "The response was filtered due to the prompt triggering Azure OpenAI's content management policy."
CONTEXT = "This model's maximum context length is 4096 tokens. However, you requested 5000 tokens."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("refusal", "problem"),
    [
        (error(403, MODERATED, code=403, metadata={"reasons": ["violence"]}), FILTERED),
        (error(400, AZURE, code="content_filter", param="prompt"), FILTERED),
        (through_openrouter(400, AZURE), FILTERED),
        (error(400, CONTEXT, code="context_length_exceeded"), TOO_LONG),
        ((400, {"object": "error", "message": CONTEXT, "code": 400}), TOO_LONG),
        (error(500, "the request exceeds the available context size"), TOO_LONG),
        ((413, b"Request Entity Too Large"), TOO_LONG),
    ],
)
def test_texts_that_a_server_will_not_take_are_left_out_and_stop_nothing(
    faulty, name, refusal, problem
):
    server = name(faulty(lambda body: refusal if "unwelcome" in str(body) else GOOD))
    count = sending.MOST_FAILURES_IN_A_ROW + 4
    outputs = [*(f"unwelcome {n}" for n in range(count)), "Fine."]
    result = judged(outputs)
    assert result.segments == (*[None] * count, 0.75)
    assert result.reasons[0].startswith(f"{problem} It said: ")
    assert len(server.bodies) == count + 1
    judged(outputs)  # the context may have been raised by now, but a filter stays
    assert len(server.bodies) == count + 1 + (count if problem == TOO_LONG else 0)


def test_any_other_403_still_stops_the_run(faulty, name):
    server = name(faulty(lambda body: error(403, "This key may not use that model.")))
    assert "refused the key (status 403)" in judged(["a", "b"]).reason
    assert len(server.bodies) == 1


LITERAL_ERROR = (
    "1 validation error:\n  {'type': 'literal_error', 'loc': ('body', 'response_format', 'type'), "
    "'msg': \"Input should be 'text' or 'json_object'\", 'input': 'json_schema'}"
)


@pytest.mark.parametrize(
    "refusal",
    [
        error(500, LITERAL_ERROR, type="internal_server_error"),
        through_openrouter(400, "json_schema is not supported by this model"),
        (200, through_openrouter(400, "response_format is not supported")[1]),
    ],
)
def test_a_refused_response_format_is_dropped_after_one_request(faulty, name, refusal):
    server = name(faulty(lambda body: refusal if "response_format" in body else GOOD))
    assert judged(["one", "two", "three"]).segments == (0.75,) * 3
    assert (len(server.bodies), server.bodies[-1]["temperature"]) == (1 + 3, 0)


def test_a_failing_server_that_speaks_of_temperature_is_still_sent_it(faulty, name):
    replies = iter([error(503, "The GPU's temperature is too high."), GOOD])
    server = name(faulty(lambda body: next(replies)))
    assert (judged().notes, server.bodies[-1]["temperature"]) == ((), 0)


def test_content_in_parts_is_read_without_the_thinking(faulty, name):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": '{"score": 1}'}]}
    parts = [thinking, {"type": "text", "text": GRADE[:9]}, {"type": "text", "text": GRADE[9:]}]
    name(faulty(lambda body: completion(parts)))
    assert judged().reasons == ("4 of 5. Fine.",)


@pytest.mark.parametrize(
    "refusal",
    [
        (400, {"object": "error", "message": "System role not supported", "code": 400}),
        error(400, "Conversation roles must alternate user/assistant/user/assistant/..."),
        error(500, "System role not supported"),
    ],
)
def test_without_a_system_role_the_rubric_goes_in_the_users_message(faulty, name, refusal):
    server = name(faulty(lambda body: refusal if body["messages"][1:] else GOOD))
    assert judged(["one", "two"]).segments == (0.75, 0.75)
    ((message,), count) = server.bodies[-1]["messages"], len(server.bodies)
    assert (message["role"], count) == ("user", 1 + 2)
    assert "Fluency:" in message["content"]
    assert json.loads(message["content"].splitlines()[-1]) == {"output": "two"}


BROKE = {"code": 502, "message": "Provider disconnected"}


@pytest.mark.parametrize(
    ("body", "quoted"),
    [
        ({"error": BROKE}, "Provider disconnected"),
        ({"error": {"code": 400, "message": "Upstream trouble"}}, "Upstream trouble"),
        ({"error": "Unexpected endpoint"}, "Unexpected endpoint"),
        ({"choices": [completion(GRADE, "error")[1]["choices"][0] | {"error": BROKE}]}, "Provider"),
        (completion(GRADE, "error")[1], 'finish_reason is "error"'),
    ],
)
def test_an_error_inside_a_200_is_retried_quoted_and_not_final(faulty, name, body, quoted):
    server = name(faulty(lambda _: (200, body, SOON)))
    result = judged()
    assert (result.score, len(server.bodies)) == (None, 1 + client.RETRIES)
    assert f"It said: {quoted}" in result.reasons[0]
    server.answer = lambda body, headers: GOOD
    assert judged().score == 0.75


def test_failed_requests_count_as_still_to_send(faulty, name):
    name(faulty(lambda body: GOOD if "early" in str(body) else error(400, "Down")), _CONCURRENCY=1)
    outputs = [f"early {n}" for n in range(8)] + [f"late {n}" for n in range(12)]
    assert "12 of 20 requests have no answer" in judged(outputs).reason


def graded_by(*models):
    """Each model, in turn, gives the grade that ends its name."""
    turns = cycle(models)

    def answer(body, headers=None):
        model = next(turns)
        return completion(json.dumps({"score": int(model[-1])}), model=model)

    return answer


def test_kept_replies_are_asked_for_again_once_another_model_answers(faulty, name, capsys):
    server = name(faulty(graded_by("old-1")))
    assert judged(["a", "b"]).segments == (0, 0)
    assert judged(["a", "b", "c"]).segments == (0, 0, 0)
    assert len(server.bodies) == 3
    server.answer = graded_by("new-5")
    assert judged(["a", "b", "d"]).segments == (1, 1, 1)
    assert "now answers with new-5" in capsys.readouterr().err
    assert judged(["c"]).segments == (1,)
    assert judged(["a", "b", "c", "d"]).segments == (1,) * 4
    assert len(server.bodies) == 3 + 4


def test_a_change_of_model_within_a_run_leaves_no_mixture(faulty, name):
    name(faulty(graded_by("old-1", "old-1", *["new-5"] * 9)), _CONCURRENCY=1)
    assert judged(list("abcd")).segments == (1,) * 4


def test_a_server_that_shares_its_work_among_models_is_asked_once_and_named(faulty, name):
    server = name(faulty(graded_by("one-1", "other-5")), _CONCURRENCY=1)
    result = judged(list("abcd"))
    assert result.notes == ("The server answered with several models: one-1 and other-5.",)
    assert (judged(list("abcd")).segments, len(server.bodies)) == ((0, 1, 0, 1), 4)


def test_a_server_that_names_a_new_model_every_time_is_not_asked_for_ever(faulty, name):
    server = name(faulty(graded_by(*(f"{n}-3" for n in range(99)))), _CONCURRENCY=1)
    assert "keeps changing" in judged(["a", "b"]).reason
    assert len(server.bodies) == 2 + 1 + 1


def test_the_models_name_is_forgotten_with_the_replies(faulty, name, data_folder):
    name(faulty(graded_by("/home/someone/model-3")))
    judged()
    ReplyCache().forget()
    assert not any(b"someone" in path.read_bytes() for path in data_folder.iterdir())
