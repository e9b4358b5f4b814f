"""The ten-minute lecture of docs/give-a-lecture.md, and the tools around it."""

import base64
import json
import re
import zlib

import pytest
from axe import serious_now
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


def headline(page):
    return page.locator(".headline h2")


def at_step(page, number, of=12):
    expect(page.locator(".clicker span")).to_have_text(f"{number} / {of}")
    settle(page)


def card_scores(page):
    return page.locator(".card .score")


def test_the_keys_walk_the_lecture_offline_and_every_step_fits_the_screen(serve, visit, need_model):
    need_model("distilbert-base-uncased")

    def step_on(number, says, key="PageDown"):
        page.keyboard.press(key)
        expect(headline(page)).to_contain_text(says)
        at_step(page, number)
        main = page.get_by_test_id("stMain")
        assert main.evaluate("main => main.scrollHeight - main.clientHeight") <= 1, number
        assert serious_now(page) == []

    with serve(HF_HUB_OFFLINE="1") as hall:
        page = visit(on=hall)
        page.get_by_text("Present", exact=True).click()
        expect(page.get_by_role("button", name="Lecture", exact=True)).to_be_visible()
        step_on(1, "Which is best?", "ArrowRight")
        expect(page.locator(".score, .role:not(:empty)")).to_have_count(0)
        for place, name in enumerate("AC", 1):
            page.get_by_role("button", name=f"Rank {name}").click()
            expect(page.locator(".ballot[aria-current]")).to_have_count(place)

        step_on(2, "BLEU-1 is fooled: the bad D beats A, B and C.")
        in_sight(page.get_by_text("The room said A > C. BLEU-1 says D > A > B > C."))
        # exp(1 - 3/2) for 2 of 2 tokens, then 1 of 4, 0 of 2 and 2 of 3.
        expect(card_scores(page)).to_have_text(["0.61", "0.25", "0.00", "0.67"])

        # The counts are those of Callison-Burch, Osborne and Koehn 2006.
        counts = ["15/18", "10/17", "5/16", "3/15"]
        for order in (1, 2, 3, 4):
            step_on(2 + order, f"{order}-grams")
            expect(page.locator(".tally b").locator("visible=true")).to_have_text(counts[:order])
        marked = page.locator('[data-side="candidate"] .matched').all_text_contents()
        assert "".join(marked) == "to the American planeto Miami, Florida."
        step_on(7, "geometric mean")
        expect(page.locator(".tally .score")).to_have_attribute("title", "0.4184")

        step_on(8, "9 of 9 metrics are fooled")
        step_on(9, "B is closest to the reference in wording, but may say the opposite.")
        in_sight(page.locator("mark.finding"))
        step_on(10, "Exact match accepts B, and rejects A.")
        step_on(11, "accepts A, and rejects B.")
        expect(page.locator(".card.good mark")).to_have_text("$13.50")
        step_on(12, "One sentence says little")
        in_sight(page.locator(".js-plotly-plot"))
        step_on(11, "accepts A", "PageUp")
        step_on(10, "Exact match", "ArrowLeft")


def test_a_slide_is_edited_in_place_and_the_keys_leave_fields_and_tables_alone(visit):
    page = visit("/lecture?step=2")
    at_step(page, 2)
    box(page, "Candidate C").fill("Heck yes!")
    expect(card_scores(page).nth(2)).to_have_text("1.00")
    for key in ("ArrowLeft", "ArrowRight", "PageDown"):
        page.keyboard.press(key)
    settle(page)
    at_step(page, 2)
    expect(box(page, "Candidate C")).to_be_focused()

    page.keyboard.press("Escape")
    for _ in range(3):  # quicker than the server
        page.keyboard.press("ArrowRight")
    at_step(page, 5)
    page.reload()
    at_step(page, 5)
    for _ in range(9):
        page.keyboard.press("PageUp")
    at_step(page, 1)
    expect(box(page, "Candidate C")).to_have_value("Heck yes!")
    page.get_by_role("button", name="Reset").click()
    expect(box(page, "Candidate C")).to_have_value("Yup.")

    page.goto(page.url.partition("/lecture")[0])
    expect(page.get_by_role("button", name="Lecture", exact=True)).to_be_visible()
    page.locator('.scores [data-pick="bleu"]').focus()
    page.keyboard.press("ArrowRight")
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_role("button", name="Lecture", exact=True)).to_have_count(0)
    page.keyboard.press("ArrowRight")
    settle(page)
    expect(page.locator("h1")).to_have_text("Compare")


def test_a_lecturers_own_text_joins_the_walk_and_stays_there(visit):
    page = visit(profile="lecturer")
    texts = {
        "Reference 1": "<b>Cats</b> chase mice",
        "Candidate A": "<b>Cats</b> chase mice",
        "Candidate B": "Dogs bark",
    }
    for label, text in texts.items():
        box(page, label).fill(text)
    expect(page.locator(".message.answer")).to_contain_text("A gives the right answer")
    settle(page)
    go_to(page, "Lecture")
    choose(page, "Text", "Now on Compare: <b>Cats</b> chase mice")
    page.get_by_role("button", name="Add to the lecture").click()
    parts = page.locator(".parts b")
    expect(parts.nth(5)).to_have_text("<b>Cats</b> chase mice")
    page.get_by_role("button", name="Remove: The textbook").click()
    expect(parts).to_have_count(6)
    page.get_by_role("button", name="Move up: <b>Cats").click()
    expect(parts.nth(3)).to_have_text("<b>Cats</b> chase mice")
    settle(page)

    page = visit("/lecture", profile="lecturer")
    page.locator(".parts .open", has_text="Cats").click()
    at_step(page, 5, of=9)
    expect(box(page, "Candidate B")).to_have_value("Dogs bark")
    page.keyboard.press("PageDown")
    expect(headline(page)).to_have_text("BLEU prefers A.")
    expect(card_scores(page)).to_have_text(["1.00", "0.00"])
    page.get_by_text("Present", exact=True).click()
    page.get_by_role("button", name="Restore the standard lecture").click()
    expect(page.locator(".parts")).not_to_contain_text("Cats")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".parts")).to_contain_text("Cats")


def test_guess_first_hides_the_scores_until_they_are_revealed(visit):
    page = visit()
    page.get_by_text("Guess first").click()
    page.get_by_role("button", name="Rank A").click()
    expect(page.locator(".ballot")).to_have_text(["1", "?"])
    expect(page.locator(".score, mark")).to_have_count(0)
    page.get_by_role("button", name="Reveal the scores").click()
    expect(page.get_by_text("The room said A. BLEU says B > A.")).to_be_visible()
    choose(page, "Example", "Synonyms")
    expect(box(page, "Reference 1")).to_have_value(re.compile("^The kids"))
    expect(live_scores(page, "bleu")).to_have_count(2)  # the guess is over
    expect(page.get_by_text("The room said")).to_have_count(0)


def test_a_link_carries_the_pair_and_settings_and_is_made_only_on_request(visit):
    page = visit("/?example=classroom&metric=ter")
    box(page, "Candidate A").fill("A private sentence")
    expect(
        page.locator('.editor [data-side="candidate"]', has_text="A private sentence")
    ).to_be_visible()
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
