"""Failure cases: the cards, the grid, Break my sentence and Your cases."""

import json
import math
import re

from driving import box, choose, download, drop, settle, table, upload
from playwright.sync_api import expect
from pytest import approx


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def answer(page):
    return page.locator(".message.answer")


def card_scores(page):
    settle(page)
    return [float(each) for each in page.locator(".candidates .score").all_inner_texts()]


def test_each_candidate_has_one_box_and_one_bar_for_the_chosen_metric(visit):
    page = visit("/failures")
    expect(answer(page)).to_have_text("BLEU-1 is fooled: the bad D beats A, B and C.")
    # "Yes!" has 2 of 2 tokens and a length penalty. The others have 1 of 4, 0 of 2 and 2 of 3.
    bleu = [math.exp(1 - 3 / 2), 1 / 4, 0, 2 / 3]
    assert card_scores(page) == approx(bleu, abs=0.006)
    bars = page.locator(".candidates .bar").evaluate_all(
        "bars => bars.map((bar) => bar.getBoundingClientRect().toJSON())"
    )
    assert len({round(bar["bottom"]) for bar in bars}) == 1
    assert [bar["height"] / bars[-1]["height"] * 2 / 3 for bar in bars] == approx(bleu, abs=0.01)
    expect(page.locator(".card.bad mark")).to_have_text(["Heck", "!"])
    expect(page.get_by_text(re.compile(r"^(\d+) of \1 metrics are fooled"))).to_be_in_viewport()
    expect(page.get_by_role("table")).to_have_count(0)

    choose(page, "Scored by", "TER ↓")
    expect(answer(page)).to_contain_text("Lower is better.")
    page.get_by_text("metrics are fooled").click()
    page.locator('[data-pick="meteor"]').click()
    expect(answer(page)).to_have_text("METEOR is fooled: the bad D beats B and C.")
    expect(answer(page)).to_be_in_viewport()


def test_a_card_is_edited_in_place_with_or_without_present(visit):
    page = visit("/failures")
    note = page.get_by_text("BLEU-1 gives C nothing")
    expect(note).to_be_visible()
    box(page, "Candidate C").fill("Heck <b>yes</b>!")
    expect(page.locator(".card").nth(2).locator(".marks")).to_have_text("Heck <b>yes</b>!")
    expect(box(page, "Candidate C")).to_be_focused()
    expect(note).to_have_count(0)  # it is no longer true

    page.get_by_text("Present", exact=True).click()
    settle(page)
    box(page, "Candidate C").fill("Heck no!")
    expect(answer(page)).to_contain_text("C and the bad D are the same text")
    expect(page.get_by_text("are fooled")).to_have_count(0)
    box(page, "Reference 1").fill("")
    box(page, "Source").fill("")
    expect(page.get_by_role("alert")).to_contain_text("reference box is empty")
    expect(box(page, "Source")).to_be_focused()


def test_good_candidates_come_and_go_and_the_bad_one_stays_last(visit):
    page = visit("/failures?metric=meteor")
    settle(page)
    bad = page.locator(".card.bad textarea")
    button(page, "Remove candidate b").click()
    button(page, "Remove candidate b").click()
    expect(answer(page)).to_have_text("METEOR is not fooled: A beats the bad B.")
    button(page, "Add a candidate").click()
    expect(answer(page)).to_have_text("METEOR is not fooled: A beats the bad C.")
    button(page, "Undo removing a candidate").click()
    expect(box(page, "Candidate B")).to_have_value("Yup.")
    expect(bad).to_have_value("Heck no!")
    settle(page)
    drop(bad, "bad.txt", "Never.")
    expect(bad).to_have_value("Never.")
    button(page, "Reset").click()
    expect(box(page, "Candidate B")).to_have_value("You know it!")

    choose(page, "Example", "Repetition")
    choose(page, "Scored by", "BLEU")
    expect(page.locator(".card.bad mark")).to_have_text(["the", "the"])  # the rest are clipped
    page.get_by_text("How the scores came about").click()
    expect(page.locator(".counts").nth(1)).to_contain_text(re.compile(r"1-grams\s*2/7"))


def test_the_failure_lab(visit):
    page = visit("/failures")
    page.get_by_text("Your cases", exact=True).click()
    choose(page, "Phenomenon", "negation")
    for label, text in {
        "Reference": "it is <b>on</b>",
        "A good candidate": "it is <b>on</b> now",
    }.items():
        box(page, label).fill(text)
        box(page, label).blur()
    page.get_by_role("button", name="Add the case").click()
    expect(page.get_by_role("alert")).to_contain_text("needs a bad candidate")
    box(page, "A bad candidate").fill("off")
    page.get_by_role("button", name="Add the case").click()
    expect(table(page, "Your cases")).to_contain_text("it is <b>on</b> now")
    saved = download(page, "Download").read_bytes()

    page = visit("/failures")
    page.get_by_text("Your cases", exact=True).click()
    expect(page.get_by_role("button", name="Add the case")).to_be_visible()
    upload(page, {"cases.json": saved})
    expect(table(page, "Your cases")).to_be_visible()
    page.get_by_text("Who is fooled", exact=True).click()
    cell = page.locator('[data-pick="chrf|negation"]')
    expect(cell).to_have_text("9/10")
    cell.click()
    expect(page.get_by_text("chrF on negation.")).to_be_visible()
    page.locator(".case").filter(has_text="not fooled").click()
    expect(box(page, "Candidate B")).to_have_value("off")

    page.get_by_text("Break my sentence", exact=True).click()
    box(page, "An English sentence").fill("The shop is open for 3 hours.")
    expect(table(page, "Broken versions")).to_contain_text("The shop is not open for 3 hours.")
    expect(
        table(page, "Broken versions").locator("tr", has_text="ROUGE-1").locator(".missed").first
    ).to_be_visible()
    expect(page.get_by_role("button", name="Settings", exact=True)).to_be_visible()
    page.get_by_role("button", name="Save as a case").click()
    expect(box(page, "A good candidate")).to_have_value("The store is open for 3 hours.")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved under")).to_be_visible()
    choose(page, "The bad candidate", "Truncated")
    expect(page.get_by_text("Saved under")).to_have_count(0)
    box(page, "A good candidate").fill("The shop is")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("the same text")
    choose(page, "The bad candidate", "Negated")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_text("Saved under")).to_have_count(0)  # the good candidate is another
    page.keyboard.press("Escape")
    page.get_by_role("radio", name="Your cases").click()
    expect(table(page, "Your cases")).to_contain_text("The shop is not open for 3 hours.")


def load_cases(page, *texts):
    cases = [
        dict(zip(("reference", "good", "bad"), each, strict=True), phenomenon="x") for each in texts
    ]
    page.get_by_role("radio", name="Your cases").click()
    expect(button(page, "Add the case")).to_be_visible()
    upload(page, {"cases.json": json.dumps({"version": 1, "cases": cases})})
    return table(page, "Your cases").locator("tbody tr")


def test_any_of_your_cases_can_be_edited_opened_or_removed(visit):
    page = visit("/failures")
    rows = load_cases(page, ("one", "uno", "no"), ("two", "same", "same"), ("three", "tres", "no"))
    references = rows.locator("td:first-child")
    expect(rows.nth(1)).to_contain_text("Not counted")
    box(page, "Reference").fill("half written")

    button(rows.nth(1), "Open").click()
    box(page, "Candidate A").fill("a draft")
    settle(page)
    page.get_by_role("radio", name="Your cases").click()
    button(rows.nth(1), "Edit").click()
    button(page, "Save the changes").click()
    expect(page.get_by_role("alert")).to_contain_text("the same text")
    box(page, "A good candidate").fill("dos")
    expect(page.get_by_role("alert")).to_have_count(0)
    box(page, "A good candidate").press("Enter")
    expect(rows.nth(1).locator(".typed")).to_have_text(["two", "dos", "same", "x"])
    expect(box(page, "Reference")).to_have_value("half written")

    button(rows.first, "Remove").click()
    expect(references).to_have_text(["two", "three"])
    page.reload()
    button(page, "Undo removing").click()
    expect(references).to_have_text(["one", "two", "three"])
    button(rows.nth(1), "Open").click()
    expect(box(page, "Candidate A")).to_have_value("dos")


def test_on_a_phone_edit_brings_the_form_into_sight(visit):
    page = visit("/failures", viewport={"width": 390, "height": 700})
    rows = load_cases(page, *((f"case {number}", "yes", "no") for number in range(5)))
    button(rows.last, "Edit").click()
    expect(box(page, "Reference")).to_have_value("case 4")
    expect(box(page, "Reference")).to_be_in_viewport()


def test_with_present_a_menu_leads_to_the_other_views(visit):
    page = visit("/failures")
    page.get_by_text("Present", exact=True).click()
    choose(page, "View", "Break my sentence")
    expect(table(page, "Broken versions")).to_be_visible()


def test_the_first_of_many_cases_is_found_by_its_text(visit):
    page = visit("/failures")
    rows = load_cases(page, *((f"case {number}.", "yes", "no") for number in range(60)))
    expect(rows).to_have_count(50)
    page.get_by_role("textbox", name="Search all 60").fill("Case 0.")
    expect(rows.locator("td:first-child")).to_have_text(["case 0."])
