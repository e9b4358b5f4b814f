"""The Corpus page's first screen, the outputs behind its counts, and the same in the report."""

import json
import shutil

from driving import (
    choose,
    download,
    open_filters,
    open_verdict_menu,
    settle,
    table,
    unfold,
    upload,
)
from playwright.sync_api import expect


def ids(page):
    return page.locator(".segment:visible header b")


def test_the_first_screen_and_the_outputs_behind_each_count(visit):
    page = visit("/corpus")
    answer = page.locator(".message.answer")
    expect(answer).to_contain_text("Mixed")
    expect(answer).to_contain_text("16 of its 40 outputs have findings")
    expect(table(page, "Headline metrics")).to_be_in_viewport(ratio=1)
    assert page.locator(".reader").bounding_box()["y"] < 720 / 2
    expect(page.locator(".interval")).to_have_count(4)
    expect(ids(page)).to_have_count(25)

    settle(page)
    page.keyboard.press("n")
    expect(ids(page).first).to_have_text("support-26")
    page.keyboard.press("j")
    expect(page.locator(".segment:focus")).to_contain_text("support-26")
    page.keyboard.press("k")
    expect(page.locator(".segment:focus")).to_contain_text("support-25")

    page.locator('[data-pick="regressed:1"]').click()
    expect(ids(page)).to_have_count(16)
    choose(page, "Show", "Number in prompt_b (4)")
    expect(ids(page)).to_have_count(4)
    expect(page.locator(".segment mark").first).to_contain_text("60")
    page.get_by_role("button", name="Mark as fine").first.click()
    expect(answer).to_contain_text("15 of its 40")
    expect(ids(page)).to_have_count(3)
    page.get_by_role("button", name="Restore 1 finding").click()
    expect(answer).to_contain_text("16 of its 40")

    open_verdict_menu(page, "Findings")
    page.get_by_role("button", name="Refusal").click()
    expect(answer).to_contain_text("14 of its 40")
    page.keyboard.press("Escape")

    choose(page, "Show", "All outputs (40)")
    samples = []
    open_filters(page)
    for _ in range(2):
        page.get_by_role("button", name="Random sample").click()
        expect(page.locator(".st-key-pager-top")).to_contain_text("at random")
        settle(page)
        samples.append(ids(page).all_inner_texts())
    assert samples[0] != samples[1]


def test_several_files_a_missing_row_and_a_column_as_a_metric(visit):
    def run(numbers, latency):
        rows = (
            {
                "id": n,
                "response": f"The old ferry leaves from the pier with number {n} today. <pad>",
                "latency": latency + n,
            }
            for n in numbers
        )
        return "\n".join(map(json.dumps, rows))

    gold = "id,answer\n" + "".join(
        f"{n},The old ferry leaves from the pier with number {n} today.\n" for n in range(12)
    )
    page = visit("/corpus")
    page.get_by_text("Upload", exact=True).first.click()
    upload(page, {"gold.csv": gold, "a.jsonl": run(range(12), 5), "b.jsonl": run(range(9), 1)})
    title = page.locator("#corpus-title")
    expect(title).to_contain_text("9 segments, 2 systems")
    expect(title).to_contain_text("joined by id; 3 rows of b are missing")
    expect(page.locator(".reader")).not_to_contain_text("<pad>")
    unfold(page, "Preview and columns")
    page.get_by_text("Remove reasoning and decoder marks").click()
    expect(page.locator(".reader")).to_contain_text("<pad>")

    open_verdict_menu(page, "Baseline and metrics")
    choose(page, "Your column “latency”", "Lower is better")
    expect(page.locator(".message.answer")).to_contain_text("does better on latency")
    page.keyboard.press("Escape")
    choose(page, "Missing outputs", "Count failed and absent as empty")
    expect(title).to_contain_text("12 segments")


def test_the_reports_outputs_are_filtered_offline(visit, tmp_path):
    page = visit("/corpus")
    page.get_by_role("button", name="Mark as fine").first.click()
    expect(page.locator(".message.answer")).to_contain_text("15 of its 40")
    page.get_by_role("tab", name="Report").click()
    shutil.copy(download(page, "Download the report"), tmp_path / "report.html")
    report = visit((tmp_path / "report.html").as_uri())
    expect(report.locator(".message.answer").first).to_contain_text("15 of its 40")
    expect(report.get_by_text("1 finding marked as fine")).to_be_visible()
    expect(table(report, "Findings")).to_be_in_viewport(ratio=1)
    expect(ids(report)).to_have_count(25)
    report.locator('[data-pick="negation:1"]').click()
    expect(ids(report)).to_have_count(4)
    report.get_by_label("Search").fill("warranty does")
    expect(ids(report)).to_have_text(["support-03"])


def test_a_large_corpus_shows_a_marked_estimate_and_then_the_verdict(visit):
    said = "The last ferry to the island leaves the old stone pier at noon, in any weather. " * 3
    rows = (f'"{n} {said}","{n} {said}","{n} {said[:120]}"' for n in range(2400))
    page = visit("/corpus")
    page.get_by_text("Upload", exact=True).first.click()
    upload(page, {"large.csv": "reference,whole,cut\n" + "\n".join(rows)})
    expect(page.locator(".st-key-first-look")).to_contain_text("of the 2,400 segments")
    expect(page.locator(".st-key-verdict")).to_contain_text("2,400")
    expect(page.locator(".st-key-first-look")).to_have_count(0)


def test_the_last_corpus_leaves_before_the_next_is_named(visit):
    page = visit("/corpus")
    page.get_by_text("Upload", exact=True).first.click()
    expect(page.locator(".st-key-verdict")).to_contain_text("16 of its 40")
    page.evaluate("""() => new MutationObserver(() => {
        const title = document.getElementById("corpus-title")?.textContent ?? "";
        if (title.includes("900 segments")) {
            const verdict = document.querySelector(".st-key-verdict")?.textContent ?? "";
            window.hadOldVerdict ||= verdict.includes("16 of its 40");
        }
    }).observe(document.body, { subtree: true, childList: true, characterData: true })""")
    said = "The last ferry to the island leaves the old stone pier at noon, in any weather. " * 3
    rows = (f'"{n} {said}","{n} {said}","{n} {said[:120]}"' for n in range(900))
    upload(page, {"next.csv": "reference,whole,cut\n" + "\n".join(rows)})
    expect(page.locator(".st-key-verdict")).to_contain_text("900")
    assert page.evaluate("window.hadOldVerdict") is False


def test_each_wrong_answer_is_one_click_away_and_the_question_can_change(visit):
    page = visit("/corpus?run=sample-answers")
    answer = page.locator(".message.answer")
    expect(answer).to_contain_text('"chatty" is right more often than "terse": 87.5% against 50%')
    settle(page)
    page.locator('[data-pick="answers-wrong:1"]').click()
    expect(ids(page)).to_have_text(["answers-6", "answers-10", "answers-21"])
    expect(page.locator('.segment [data-system="1"] .graded.wrong').last).to_have_text("112")

    open_filters(page)
    choose(page, "Tag", "kind: sums")
    page.keyboard.press("Escape")
    expect(answer).to_contain_text('for the 12 segments with kind "sums"')
    open_filters(page)
    choose(page, "Tag", "Any")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Which gives the right answer").click()
    expect(table(page, "Track record")).to_contain_text("Natural Questions")
    choose(page, "Question", "Which is closer to the references in wording?")
    expect(answer).to_contain_text("chrF")
    page.reload()
    expect(answer).to_contain_text("chrF")


def test_no_column_is_cut_off_with_ten_systems(visit):
    names = [f"a-rather-long-model-name-{number}" for number in range(10)]
    rows = (
        {
            "reference": f"The ferry to pier {n} leaves at noon today.",
            "outputs": {
                name: f"The ferry to pier {n + at % 3} does not leave."
                for at, name in enumerate(names)
            },
        }
        for n in range(12)
    )
    page = visit("/corpus")
    page.get_by_text("Upload", exact=True).first.click()
    upload(page, {"ten.jsonl": "\n".join(map(json.dumps, rows))})
    expect(page.locator(".board tbody tr")).to_have_count(10)
    assert page.locator(".board .scroller").evaluate(
        "table => table.scrollWidth <= table.clientWidth"
    )


def test_back_returns_from_a_sample_to_the_upload(visit):
    page = visit("/corpus")
    page.get_by_text("Upload", exact=True).first.click()
    upload(
        page,
        {"mine.csv": "reference,output\nthe ferry leaves at noon today,the ferry leaves today\n"},
    )
    expect(page.locator("#corpus-title")).to_contain_text("mine.csv")
    page.get_by_text("Sample", exact=True).first.click()
    expect(page.locator("#corpus-title")).to_contain_text("40 segments")
    settle(page)
    page.go_back()
    expect(page.locator("#corpus-title")).to_contain_text("mine.csv")
