"""Checking a verdict, correcting grades, and marks from files. Every mark here is made by rule."""

import csv

from driving import download, go_to, settle, table, upload
from playwright.sync_api import expect

SUMS = "question,reference,digits_output,words_output\n" + "".join(
    f"What is {n} + 2?,{n + 2},{n + 2 + n % 2},Add a pair to that (case {chr(97 + n % 26)}).\n"
    for n in range(120)
)


def answer(page):
    return page.locator(".message.answer").first


def open_sums(visit, **more):
    page = visit("/corpus", **more)
    page.get_by_text("Upload", exact=True).first.click()
    upload(page, {"sums.csv": SUMS})
    expect(answer(page)).to_contain_text("Worse")
    return page


def mark(page, count, first=1):
    """Words are right, and so are even numbers."""
    for done in range(first, first + count):
        text = page.locator(".judged .typed").inner_text()
        page.keyboard.press(
            "y"
            if text.startswith("Add") or f"\n{text}" in page.locator(".context").last.inner_text()
            else "n"
        )
        expect(page.locator(".ballot [role=status]")).to_contain_text(f"{done} answer")


def test_marks_by_key_turn_the_verdict_and_reach_the_report_agreement_and_a_colleague(visit):
    page = open_sums(visit)
    page.get_by_role("button", name="Check this verdict").click()
    expect(page.locator(".ballot")).to_contain_text("Is it right?")
    expect(page.locator(".ballot")).not_to_contain_text("_output")
    page.keyboard.press("/")
    page.keyboard.type("rather odd, yes")
    page.keyboard.press("Enter")
    mark(page, 3)
    expect(answer(page)).to_contain_text("By your 3 marks, it is too early")
    skipped = page.locator(".item").inner_text()
    page.keyboard.press("s")
    expect(page.locator(".item")).not_to_have_text(skipped, use_inner_text=True)
    page.keyboard.press("Backspace")
    expect(page.locator(".item")).to_have_text(skipped, use_inner_text=True)
    mark(page, 77, first=4)
    expect(answer(page)).to_contain_text(
        'By your 80 marks, "words_output" is better than "digits_output"'
    )

    page.reload()
    expect(answer(page)).to_contain_text("By your 80 marks")
    page.get_by_role("button", name="Share or export").click()
    link = page.locator("code").first.inner_text()
    rows = list(
        csv.DictReader(
            download(page, "Export the marks as CSV").read_text("utf-8-sig").splitlines()
        )
    )
    assert (len(rows), {row["note"] for row in rows}) == (80, {"", "rather odd, yes"})
    colleague = visit(link)
    expect(colleague.locator(".ballot")).to_contain_text("Is it right?")
    mark(colleague, 2)
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Back to the verdict").click()
    expect(answer(page)).to_contain_text("By people's 82 marks")
    expect(table(page, "Headline metrics")).to_contain_text("Right, by people")
    page.get_by_role("tab", name="Report").click()
    assert "2 raters gave 82 marks" in download(page, "Download the report").read_text("utf-8")
    page.get_by_role("radio", name="For a paper").click()
    assert "angelopoulos2023ppi" in download(page, "Download all as LaTeX").read_text("utf-8")
    go_to(page, "Agreement")
    expect(page.get_by_text("82 ratings by 2 raters")).to_be_visible()


def test_a_second_tap_does_not_answer_the_next_item(visit):
    page = visit("/corpus", has_touch=True, viewport={"width": 390, "height": 800})
    page.get_by_role("button", name="Check this verdict").click()
    expect(page.locator(".ballot")).to_contain_text("Which is better")
    status = page.locator(".ballot [role=status]")
    # The taps are timed in the page, so that a slow machine cannot put them further apart.
    tap = """(button, at) => {
        const event = new MouseEvent("click", { bubbles: true, detail: 1 });
        button.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: at }));
    }"""
    for moment, saved in ((1000, 1), (1450, 1), (1550, 2)):
        page.locator(".options button").first.evaluate(tap, moment)
        expect(status).to_contain_text(f"{saved} answer")


def test_a_key_corrects_a_grade_or_accepts_an_answer(visit):
    page = visit("/corpus?run=sample-answers")
    expect(answer(page)).to_contain_text("87.5% against 50%")
    settle(page)
    page.keyboard.press("j")
    row = page.locator(".segment").first
    page.keyboard.press("2")
    expect(answer(page)).to_contain_text("85% against 50%")
    expect(row).to_contain_text("Marked by hand")
    page.keyboard.press("2")
    expect(answer(page)).to_contain_text("87.5% against 50%")
    expect(row).not_to_contain_text("Marked by hand")
    page.keyboard.press("a")
    expect(answer(page)).to_contain_text("87.5% against 52.5%")
    page.reload()
    expect(row).to_contain_text("Also accepted Auckland")
    expect(table(page, "Headline metrics")).to_contain_text("Correct (1 marked by hand)")


def test_an_uploaded_file_of_marks_decides(visit):
    page = open_sums(visit)
    page.get_by_role("button", name="Check this verdict").click()
    page.get_by_role("button", name="Marks from a file").click()
    marks = "".join(
        f"{n + 1},digits_output,{1 - n % 2}\n{n + 1},words_output,1\n" for n in range(120)
    )
    upload(
        page,
        {"marks.csv": "id,system,score\n" + marks},
        into=page.get_by_test_id("stPopoverBody"),
    )
    expect(page.get_by_text("240 judgments")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Back to the verdict").click()
    expect(answer(page)).to_contain_text(
        'By people\'s 240 marks, "words_output" is better than "digits_output": +50 points'
    )


def test_true_or_false_columns_wait_for_the_users_word(visit):
    rows = (
        f"What is {n} + 2?,{n + 2},{n + 2},{n % 2 == 0},It is {n + 2}.,True\n" for n in range(40)
    )
    page = visit("/corpus")
    page.get_by_text("Upload", exact=True).first.click()
    upload(
        page,
        {"judged.csv": "question,reference,answer_a,judge_a,answer_b,judge_b\n" + "".join(rows)},
    )
    expect(answer(page)).to_contain_text("no clear difference")
    page.get_by_role("button", name="Yes, let it decide").click()
    expect(answer(page)).to_contain_text('By people\'s 80 marks, "answer_b" is better')
