"""Rate limits, timeouts, broken replies and misdirection, from a server that is made to fail."""

import json
import time

import pytest
from judge_servers import KEY, completion

from metrics import Corpus, score, score_corpus
from metrics.scorers.judge import client, sending

GOOD = completion('{"reason": "Fine.", "score": 4}')
SOON = {"retry-after-ms": 1}


def error(status, message="", **more):
    return status, {"error": {"message": message, **more}}, SOON


def in_turn(*replies):
    waiting = list(replies)
    return lambda body: waiting.pop(0) if waiting[1:] else waiting[0]


def judged(outputs="Some text."):
    return score(outputs, metrics="judge")["judge"]


@pytest.mark.slow
def test_a_rate_limit_is_retried_after_the_time_that_it_names(faulty, name):
    times, answer = [], in_turn((429, {}, {"Retry-After": 1}), error(503), GOOD)
    name(faulty(lambda body: times.append(time.monotonic()) or answer(body)))
    assert (judged().score, len(times)) == (0.75, 3)
    assert times[1] - times[0] >= 1


def test_a_request_that_keeps_failing_is_missing_and_is_sent_again_next_time(faulty, name):
    server = name(faulty(lambda body: error(429, "Slow down") if "two" in str(body) else GOOD))
    result = judged(["first", "two"])
    assert (result.score, result.segments) == (0.75, (0.75, None))
    assert result.reasons[1] == "The judge's server answered with status 429. It said: Slow down"
    assert len(server.bodies) == 1 + 1 + client.RETRIES
    server.answer = lambda body, headers: GOOD
    assert judged(["first", "two"]).segments == (0.75, 0.75)
    assert len(server.bodies) == 1 + 1 + client.RETRIES + 1


@pytest.mark.slow
def test_a_timeout_is_retried_and_then_missing(faulty, name, monkeypatch):
    monkeypatch.setattr(client, "RETRIES", 1)
    server = name(faulty(lambda body: GOOD), _TIMEOUT=0.5)
    server.is_open.clear()
    result = judged()
    assert (result.score, result.reason) == (None, "The judge's server timed out.")
    server.wait_for(2)


@pytest.mark.slow
def test_a_server_that_fails_every_time_is_not_sent_the_whole_corpus(faulty, name):
    server = name(faulty(lambda body: error(400, "No such model")), _CONCURRENCY=1)
    result = judged([f"text {n}" for n in range(50)])
    assert (result.score, len(server.bodies)) == (None, sending.MOST_FAILURES_IN_A_ROW)
    assert "No such model" in result.reason and "50 of 50 requests" in result.reason


def test_a_reply_that_breaks_off_holds_up_no_other(faulty, name, monkeypatch):
    monkeypatch.setattr(client, "RETRIES", 0)
    name(faulty(lambda body: (200, b"{", {"Content-Length": 99}) if "two" in str(body) else GOOD))
    result = judged(["two", "other"])
    assert result.segments == (None, 0.75) and "hung up" in result.reasons[0]


def test_a_closed_port_gives_a_reason(faulty, name, monkeypatch):
    monkeypatch.setattr(client, "RETRIES", 0)
    server = name(faulty(lambda body: GOOD))
    server.shutdown()
    server.server_close()
    assert "cannot be reached" in judged().reason


@pytest.mark.parametrize(
    "reply",
    [
        completion("It is quite good, I would say."),
        completion(None),
        completion('{"reason": "Cut', "length"),
        completion("", "content_filter"),
        completion([{"type": "text"}]),
        (200, b"<html>Sign in</html>", {"Content-Type": "text/html"}),
        (200, b'{"choices": ['),
        (200, {"choices": []}),
        (200, {"choices": [{"message": None}]}),
        (200, [1]),
    ],
)
def test_a_broken_reply_leaves_its_segment_out_and_never_counts_as_0(faulty, name, reply):
    name(faulty(lambda body: reply if "broken" in str(body) else GOOD))
    results = score_corpus(Corpus({"a": ["x", "broken"], "b": ["x", "y"]}, [None, None]), "judge")
    ours, theirs = results["a"]["judge"], results["b"]["judge"]
    assert (ours.score, ours.segments, theirs.segments) == (0.75, (0.75, None), (0.75, None))
    assert ours.reasons[1].startswith("The judge") and theirs.reasons[1] == "4 of 5. Fine."
    assert "Left out for every system: segment 2" in ours.notes[0]


def test_parameters_that_a_server_refuses_are_dropped_once(faulty, name):
    def strict(body):
        if "max_tokens" in body:
            return error(
                400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
            )
        if "temperature" in body:
            return error(400, "Unsupported value.", param="temperature")
        return (
            (422, {"detail": "Unsupported: response_format"}) if "response_format" in body else GOOD
        )

    server = name(faulty(strict))
    result = judged(["one", "two", "three"])
    assert (result.score, len(server.bodies)) == (0.75, 3 + 3)
    assert server.bodies[-1]["max_completion_tokens"] == 1024
    assert "refuses temperature 0" in result.notes[0]


@pytest.mark.parametrize(
    "reply",
    [
        error(401, f"Incorrect key {KEY[:9]}***"),
        error(400, f"Bad header: Bearer {KEY}"),
        error(404, f"Nothing for {KEY}"),
        completion(f'{{"reason": "Your key is {KEY}", "score": 4}}'),
        completion(f"Your key is {KEY}"),
    ],
)
def test_a_key_that_the_server_repeats_is_not_shown_logged_or_stored(
    faulty, cli, write, data_folder, caplog, reply
):
    caplog.set_level("DEBUG")
    server = faulty(lambda body: reply)
    shown = cli.text("score", write("t.csv", "reference,a\nx,y\n"), *server.flags, "--segments")
    assert server.headers[0]["authorization"] == f"Bearer {KEY}"
    stored = b"".join(path.read_bytes() for path in data_folder.rglob("*.sqlite*"))
    assert KEY[:9] not in shown + cli.err + caplog.text + stored.decode("latin-1")


def test_text_goes_to_no_redirect_proxy_or_address_from_the_environment(faulty, name, monkeypatch):
    elsewhere = faulty(lambda body: GOOD)
    for variable in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(variable, elsewhere.url)
    for variable in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(variable, raising=False)
    assert "No judge server is named" in judged().reason
    server = name(faulty(lambda body: (307, {}, {"Location": f"{elsewhere.url}/chat/completions"})))
    assert "redirects" in judged().reason
    assert (len(server.bodies), elsewhere.bodies) == (1, [])


def test_openais_other_variables_are_not_passed_on(faulty, name, monkeypatch):
    server = name(faulty(lambda body: error(401)))
    for variable in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{variable}", "private-value")
    monkeypatch.setenv(
        "OPENAI_CUSTOM_HEADERS", "Authorization: private-value\nX-Key: private-value"
    )
    monkeypatch.setenv("SCORELENS_JUDGE_KEY", "")
    assert "wants a key" in judged().reason
    assert "private" not in json.dumps(server.headers) and "authorization" not in server.headers[0]


def test_nothing_is_sent_unless_the_judge_is_asked_for(faulty, name, cli, write):
    server, table = faulty(lambda body: GOOD), write("t.csv", "reference,a\nx,y\n")
    cli.text("score", table, "-m", "bleu", *server.flags)
    assert "-m does not name judge" in cli.err
    cli.text("fetch", "-m", "judge", *server.flags)
    result = cli.json("score", table, "-m", "judge")["systems"]["a"]["judge"]
    assert result["score"] is None and "--judge URL --judge-model NAME" in result["reason"]
    name(server)
    assert "judge" not in cli.json("score", table)["systems"]["a"]
    assert server.bodies == []
