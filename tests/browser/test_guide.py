import re

from driving import (
    choose,
    expect_scores,
    settle,
    table,
)
from playwright.sync_api import expect

# WCAG's contrast of an element's text against all the backgrounds beneath it.
CONTRAST = """(element) => {
  const canvas = document.createElement("canvas").getContext("2d");
  const luminance = (colours) => {
    for (const colour of colours) { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((v) => ((v / 255 + .055) / 1.055) ** 2.4);
    return .2126 * r + .7152 * g + .0722 * b + .05;
  };
  const beneath = [];
  for (let each = element; each; each = each.parentElement) beneath.unshift(getComputedStyle(each).backgroundColor);
  const ratio = luminance(beneath) / luminance([getComputedStyle(element).color]);
  return Math.max(ratio, 1 / ratio);
}"""


def test_by_keyboard_a_row_leads_to_its_card_and_to_a_live_example(visit):
    page = visit("/guide?task=short+answer")
    expect(page.locator(".message.answer")).to_contain_text("Start with Correct")
    settle(page)
    table(page, "Metrics for A chat model's answers").get_by_role("link").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Token F1")).to_be_visible()
    settle(page)
    page.get_by_role("link", name="Try it").press("Enter")
    expect(page).to_have_url(re.compile("example=chat-answer"))
    # One of A's 15 tokens is the reference's, so F1 is 2 / 16. Without its point, 13.50 is B's 1350.
    expect_scores(page, "token-f1", ["0.1250", "1.0000"])


def test_a_variant_opens_as_itself_and_another_task_starts_from_its_own_advice(visit, need_metric):
    need_metric("entailment")
    page = visit("/guide")
    expect(page.locator(".message.answer")).to_contain_text("Start with chrF")
    page.get_by_role("link", name="BLEU", exact=True).click()
    choose(page, "Your task", "Summaries")
    expect(page.get_by_role("heading", name="ROUGE")).to_be_visible()
    choose(page, "Your task", "Checking a source")
    page.get_by_role("link", name="Entailment (source)").click()
    expect(page.get_by_role("heading", name="Entailment")).to_be_visible()
    page.get_by_role("link", name="Try it").click()
    expect(page.locator('[data-pick="entailment"]')).to_contain_text("Entailment (source)")


def test_chips_and_chosen_pills_stand_out_in_the_dark(visit):
    page = visit("/guide", color_scheme="dark")
    expect(table(page, "Metrics for Translation")).to_contain_text("0.126")
    page.get_by_role("radio", name="All metrics").click()
    pill = page.get_by_role("radio", name="ROUGE").get_by_text("ROUGE")
    pill.click()
    page.mouse.move(0, 0)
    settle(page)
    assert pill.evaluate(CONTRAST) > 7
    page = visit("/rate", color_scheme="dark")
    assert page.get_by_test_id("stMultiSelect").get_by_text("overall").evaluate(CONTRAST) > 7
