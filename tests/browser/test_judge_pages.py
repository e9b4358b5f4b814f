"""The pages send to a judge only what a click has agreed to. The judge is a real llama.cpp."""

import re
import sys

import pytest
from driving import (
    box,
    choose,
    download,
    go_to,
    live_scores,
    open_filters,
    open_settings,
    settle,
    table,
    unfold,
    upload,
)
from judge_servers import KEY, MODEL, completion, real_server, relay_to
from playwright.sync_api import expect

from metrics.dashboard.human.choices import GAPS_VIEW

RATED = "reference,a,b,a_rating,b_rating\nYes.,Yes.,No.,5,1\nYes.,No.,No.,2,1\n"


@pytest.fixture(scope="module")
def launched(serve):
    with relay_to(real_server()) as relay:
        command = sys.executable, "-m", "metrics", "--no-browser", *relay.flags
        with serve(*command, SCORELENS_JUDGE_KEY=KEY) as dashboard:
            yield dashboard, relay
        stored = b"".join(path.read_bytes() for path in dashboard.data.rglob("*") if path.is_file())
        assert KEY.encode() not in stored + dashboard.log.read_bytes()


@pytest.fixture
def judged(launched):
    launched[1].bodies.clear()
    launched[1].replies.clear()
    launched[1].is_open.set()
    return launched


def offer(page, menu="Ask the judge"):
    """Opens the menu, and gives its button."""
    settle(page)
    page.get_by_role("button", name=menu).click()
    return page.get_by_role("button", name=re.compile("^Send "))


def test_compare_sends_on_a_click_and_not_on_a_reload_an_edit_or_a_setting(visit, judged):
    dashboard, relay = judged
    page = visit("/?example=ferry&metric=judge", on=dashboard)
    send = offer(page)
    place = f"{MODEL} at {relay.url.removesuffix('/v1')}"
    expect(
        page.get_by_text(f"the outputs and references, in 2 requests, to {place}")
    ).to_be_visible()
    assert relay.bodies == []
    send.click()
    expect(page.get_by_text("The judge's reason:")).to_have_count(2)
    scores = live_scores(page, "judge").all_inner_texts()

    page.reload()
    expect(live_scores(page, "judge")).to_have_text(scores)
    box(page, "Candidate A").fill("The boat sank.")
    expect(page.get_by_text("1 of 2 requests to go.")).to_be_visible()
    expect(live_scores(page, "judge")).to_have_count(0)
    expect(offer(page)).to_have_text("Send 1 request")
    choose(page, "Rubric", "Your own")
    box(page, "Your own rubric").fill("Is it polite?")
    page.get_by_role("button", name="Use this rubric").click()
    expect(send).to_have_text("Send 2 requests")
    assert len(relay.bodies) == 2 and KEY not in page.content()

    page.keyboard.press("Escape")
    open_settings(page, "What is kept")
    expect(
        page.get_by_text(f"If you ask the judge, the text also goes to {place}.")
    ).to_be_visible()
    settle(page)
    unfold(page, "Forget everything")
    with page.expect_navigation():
        page.get_by_role("button", name="Delete it all for good").click()
    expect(page.get_by_text("Not asked yet.")).to_be_visible()


def test_a_corpus_gets_reasons_pairs_and_agreement(visit, judged):
    dashboard, relay = judged
    page = visit("/corpus", on=dashboard)
    page.get_by_text("Upload", exact=True).click()
    expect(page.get_by_text("Nothing leaves ScoreLens unless you ask the judge")).to_be_visible()
    upload(page, {"rated.csv": RATED})
    expect(page.locator("#corpus-title")).to_contain_text("rated.csv")
    offer(page).click()
    expect(page.locator(".reader .said")).to_have_count(4)
    open_filters(page)
    assert download(page, "CSV").read_text().count(" of 5.") == 4
    page.keyboard.press("Escape")
    assert len(relay.bodies) == 2

    page.get_by_role("tab", name="Pairwise judge").click()
    offer(page, "Ask which is better").click()
    expect(page.get_by_text(re.compile(r"The order decided [01] of 1 pair"))).to_be_visible()
    expect(table(page, "Pairs")).to_contain_text("same text")
    page.goto(f"{dashboard.url}/agreement")
    expect(page.get_by_text(re.compile("trust the judge|judge can be trusted"))).to_be_visible()
    assert len(relay.bodies) == 4


def test_requests_outlive_a_reload_until_they_are_cancelled(visit, judged):
    dashboard, relay = judged
    page = visit("/failures", on=dashboard)
    page.get_by_text("Who is fooled").first.click()
    expect(table(page, "Who is fooled")).to_be_visible()
    page.get_by_role("button", name="Ask the judge").click()
    relay.is_open.clear()
    page.get_by_role("button", name="Send 270 requests").click()
    relay.wait_for(1)
    page.reload()
    go_to(page, "Corpus size")
    expect(page.get_by_text("The judge has answered 0 of 270")).to_be_visible()
    page.locator(".st-key-judge-corpus").get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Not asked yet.")).to_be_visible()
    relay.is_open.set()
    assert len(relay.bodies) == 1


def test_a_visitor_cannot_send(visit, judged):
    dashboard, relay = judged
    page = visit("/corpus", on=dashboard, extra_http_headers={"X-Forwarded-For": "127.0.0.1"})
    send = offer(page)
    expect(page.get_by_text("Only the host can ask the judge")).to_be_visible()
    expect(send).to_have_count(0)
    assert relay.bodies == []


def test_with_no_server_named_the_judge_gives_a_reason(visit):
    page = visit("/?metric=judge")
    expect(page.get_by_text("No judge server is named, so nothing was sent.")).to_be_visible()
    expect(page.get_by_role("button", name="Ask the judge")).to_have_count(0)


def test_agreement_offers_only_the_rated_outputs_and_counts_failures_as_to_go(visit, judged):
    dashboard, relay = judged
    rows = (f"R {n},a {n},b {n},{n % 5 + 1 if n < 20 else ''}\n" for n in range(60))
    page = visit("/corpus", on=dashboard)
    page.get_by_text("Upload", exact=True).click()
    upload(page, {"few.csv": "reference,a,b,a_rating\n" + "".join(rows)})
    expect(page.locator("#corpus-title")).to_contain_text("few.csv")
    go_to(page, "Agreement")

    def grade(body, headers):
        return completion(f'{{"score": {len(relay.bodies) % 5 + 1}}}')

    def fail_after_two(body, headers):
        return grade(body, headers) if len(relay.bodies) <= 2 else (400, {"error": "Down"})

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(relay, "answer", fail_after_two)
        expect(send := offer(page)).to_have_text("Send 20 requests")
        send.click()
        expect(page.get_by_text(re.compile("1[89] of 20 requests to go.*Down"))).to_be_visible()
        relay.answer = grade
        offer(page).click()
        expect(page.get_by_text(f"Judged by {MODEL}.")).to_be_visible()
    assert {texts["output"] for texts in relay.texts} == {f"a {n}" for n in range(20)}
    page.get_by_role("tab", name=GAPS_VIEW).click()
    settle(page)
    choose(page, "Metric", "Judge (correctness)")
    expect(page.get_by_text("The judge's reason:")).to_be_visible()
