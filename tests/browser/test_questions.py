"""Where a guess is unsure the page asks, scores nothing yet, and keeps the answer."""

import re

from driving import choose, go_to, table, unfold, upload
from playwright.sync_api import expect

VISITS = (
    "call,reference,note\n"
    "Ann asks when the doors shut and is told about winter hours,It closes at eight.,It closes by eight.\n"
    "Ben asks about loans and hears that the limit went up,You may borrow twelve.,Borrow up to twelve.\n"
    "Cy asks for a printer and is sent down the hall,Print by the stairs.,Print near the stairs.\n"
)


def give(page, files):
    page.get_by_text("Upload", exact=True).first.click()
    upload(page, files)


def test_a_question_stands_over_the_first_rows_until_it_is_answered(visit):
    page = visit("/corpus")
    give(page, {"visits.csv": VISITS})
    expect(page.locator(".asked")).to_contain_text("Which column is the model's output?")
    expect(table(page, "Preview")).to_contain_text("Borrow up to twelve.")
    expect(table(page, "Headline metrics")).to_have_count(0)
    page.get_by_role("button", name="note").first.click()
    expect(page.locator("#corpus-title")).to_contain_text("3 segments, 1 system, 1 reference")
    page.reload()
    expect(page.locator("#corpus-title")).to_contain_text("3 segments, 1 system, 1 reference")


def test_the_preview_offers_to_split_references(visit):
    page = visit("/corpus")
    give(page, {"t.csv": "answer,output\nlift/elevator,a lift\nautumn/fall,in the fall\n"})
    unfold(page, "Preview and columns")
    choose(page, "Split references at", "“/”")
    expect(page.locator("#corpus-title")).to_contain_text("2 references")


def test_correcting_one_file_of_labels_keeps_both_menus(visit):
    page = visit("/labels")
    give(page, {"one.txt": "x\nx\ny\ny\n", "two.txt": "x\ny\ny\ny\n"})
    unfold(page, "Preview and columns")
    choose(page, re.compile("^two"), "Gold")
    expect(table(page, "Preview")).to_contain_text('System "one"')
    choose(page, re.compile("^one"), "Gold")
    expect(page.locator(".asked")).to_contain_text("Which column holds the gold values?")
    page.get_by_role("button", name="one").last.click()
    expect(table(page, "Preview")).to_contain_text('System "two"')


def test_agreement_asks_about_a_rating_off_the_scale(visit):
    scores = [1, 2, 3, 4, 5, 55, 2, 3, 4, 5, 1]
    rows = (f"the ferry sails at {n},a ferry {'sails ' * n},{s}\n" for n, s in enumerate(scores))
    page = visit("/corpus")
    give(page, {"t.csv": "reference,output,human_score\n" + "".join(rows)})
    expect(page.locator("#corpus-title")).to_contain_text("11 segments")
    go_to(page, "Agreement")
    expect(page.locator(".asked")).to_contain_text("the score 55 is far from the others")
    page.get_by_role("button", name="leave out").click()
    expect(page.locator(".message.warning")).to_contain_text("It is left out.")
