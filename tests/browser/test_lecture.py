"""The ten-minute lecture of docs/lecture.md, and the tools around it."""

import base64
import json
import re
import zlib

import pytest
from driving import (
    box,
    choose,
    choose_bertscore_model,
    expect_scores,
    go_to,
    live_scores,
    settle,
    table,
)
from playwright.sync_api import expect


def in_sight(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)


def pick(page, metric):
    page.locator(f'.scores [data-pick="{metric}"]').click()
    expect(page.locator(f'.scores [data-pick="{metric}"]')).to_have_attribute(
        "aria-current", "true"
    )


def test_the_lecture_runs_offline_with_every_point_in_sight(serve, visit, need_model):
    need_model("distilbert-base-uncased")
    with serve(HF_HUB_OFFLINE="1") as hall:
        page = visit(on=hall)
        page.get_by_text("Present", exact=True).click()
        expect(box(page, "Reference 1")).to_have_count(0)
        in_sight(
            page.get_by_text("B is closest to the reference in wording, but may say the opposite.")
        )
        in_sight(page.locator("mark.finding"))
        in_sight(page.locator('[data-pick="bertscore"] .best'))

        choose(page, "Example", "The textbook's BLEU")
        result = page.locator(".step.result")
        expect(result).to_have_count(1)
        expect(result).to_contain_text("(0.8333 × 0.5882 × 0.3125 × 0.2)^(1/4) = 0.4184")
        in_sight(result)
        in_sight(page.locator('[data-side="candidate"] .clipped'))

        go_to(page, "Failure cases")
        page.get_by_text("Guess first").click()
        expect(page.locator(".scores")).to_have_count(0)
        for place, text in enumerate(["Yes!", "Yup."], 1):
            page.locator(".ballot").filter(has=page.get_by_text(text, exact=True)).click()
            expect(page.locator(".ballot[aria-current]")).to_have_count(place)
        page.get_by_role("button", name="Reveal the scores").click()
        in_sight(page.get_by_text("The room said A > C. BLEU-1 says D > A > B > C."))
        in_sight(page.get_by_text("BLEU-1 is fooled: the bad D"))
        in_sight(page.locator(".card.bad .bar"))
        in_sight(page.get_by_text("metrics are fooled"))
        choose(page, "Example", "Negation")
        expect(page.locator(".card.bad .marks")).to_contain_text("is not safe")  # the guess is over
        expect(page.get_by_text("The room said")).to_have_count(0)
        page.get_by_text("metrics are fooled").click()
        expect(page.locator(".catchers")).to_contain_text('Here, B says "is not safe"')

        go_to(page, "Compare")
        choose(page, "Example", "A summary")
        pick(page, "rougeL")
        expect(result.first).to_contain_text("= 0.5455")  # 6 of 11 words, on both sides
        in_sight(result.last)
        choose(page, "Example", "Synonyms")
        pick(page, "meteor")
        in_sight(page.locator("line.synonym").first)
        in_sight(result.last)
        choose(page, "Example", "Who did what")
        pick(page, "bertscore")
        expect(page.locator(".heatmap")).to_have_count(2)
        in_sight(page.locator(".anchors"))

        go_to(page, "Corpus size")
        settle(page)
        in_sight(page.locator(".message.answer"))
        in_sight(page.locator(".js-plotly-plot").last)


def test_a_link_carries_the_pair_and_settings_and_is_made_only_on_request(visit):
    page = visit("/?example=classroom&metric=ter")
    box(page, "Candidate A").fill("A private sentence")
    expect(page.locator('[data-side="candidate"]', has_text="A private sentence")).to_be_visible()
    expect(page).to_have_url(re.compile(r"/\?example=classroom&metric=ter&draft=[0-9a-f]{8}$"))
    page.get_by_role("button", name="Copy link").click()
    other = visit(page.locator("code").filter(has_text="pair=").inner_text())
    expect(box(other, "Candidate A")).to_have_value("A private sentence")
    expect(other.locator(".step.result").first).to_contain_text("TER")
    pick(other, "bleu")
    expect(other.get_by_text("lowercase:true|order:4")).to_be_attached()


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"settings": {"bleu.order": 1}}, None),
        ({"settings": {"bertscore.model": "/etc"}}, "does not offer"),
        ({"settings": {}, "version": 2}, "newer"),
        ({"settings": {}, "candidates": [1]}, "damaged"),
    ],
)
def test_version_1_links_open_and_others_say_why_not(visit, document, message):
    data = json.dumps(
        {"version": 1, "references": ["a b"], "candidates": ["a c"]} | document
    ).encode()
    page = visit("/?pair=" + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("="))
    if message:
        expect(page.get_by_role("alert")).to_contain_text(message)
    else:
        expect_scores(page, "bleu", ["0.5000"])


def test_all_metrics_other_libraries_and_the_guides_link(visit, need_metric):
    for name in ("meaning", "spice", "perplexity"):
        need_metric(name)
    page = visit("/guide?metric=entailment")
    page.get_by_role("link", name="Try it").first.click()
    expect(page.get_by_text("The model finds a contradiction")).to_be_visible()
    page.get_by_text("Same text, other libraries").click()
    expect(table(page, "Other libraries")).to_contain_text("multiplies by 100")
    expect(page.locator("code").last).to_contain_text(
        "sacrebleu.sentence_bleu(candidate, references)"
    )


def test_the_cost_of_all_metrics_leaves_out_those_that_would_not_be_shown(visit):
    page = visit("/failures")  # its source is no text to translate, so COMET's 2.3 GB do not count
    settle(page)
    page.get_by_text("metrics are fooled").click()
    expect(page.get_by_role("button", name="All metrics")).to_be_visible()
    settle(page)
    expect(
        page.get_by_role("button", name=re.compile(r"All metrics.* [2-9]\.\d GB"))
    ).to_have_count(0)


def test_a_large_download_is_asked_for_first(serve, visit, tmp_path):
    with serve(HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path)) as empty:
        page = visit(on=empty)
        choose_bertscore_model(page, "RoBERTa large (as in papers)")
        expect(page.locator('[data-pick="bertscore"]')).to_contain_text("needs a download")
        page.get_by_role("button", name="downloads 1").filter(has_text="roberta").click()
        expect(
            page.get_by_text("FacebookAI/roberta-large, which could not be downloaded")
        ).to_be_visible()
        page.get_by_role("button", name="All metrics (downloads").click()
        expect(live_scores(page, "distinct")).to_have_count(2)
        expect(page.locator('[data-pick="meaning"]')).to_contain_text("no score")
