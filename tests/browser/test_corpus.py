import csv
import re
import shutil

from driving import (
    box,
    choose,
    download,
    go_to,
    open_details,
    open_filters,
    paste_as,
    settle,
    table,
    unfold,
    upload,
)
from playwright.sync_api import expect

from metrics.reading.samples import load_sample

REFERENCES = "the ferry leaves at noon\none kite flew over the old wall this morning\n"
OUTPUTS = "the ferry leaves at noon\na red kite rose over the long grey wall today\n"


def open_with(visit, files):
    page = visit("/corpus")
    page.get_by_text("Upload", exact=True).first.click()
    upload(page, files)
    return page


def score(page, metric):
    """The first system's, in the table of headline metrics."""
    board = table(page, "Headline metrics")
    expect(board).to_contain_text(metric)
    names = [name.split()[0] for name in board.locator("th.plotted .name").all_inner_texts()]
    column = names.index(metric)
    return board.locator("td.plotted .score").nth(column)


def test_uploaded_files_are_scored_read_and_follow_the_user(visit):
    page = open_with(visit, {"ref.txt": REFERENCES, "<b>$x$ *a*.txt": OUTPUTS})
    expect(score(page, "BLEU")).to_have_attribute("title", "0.3439")
    expect(table(page, "Headline metrics").locator("tbody th")).to_have_text("<b>$x$ *a*")
    page.get_by_role("button", name="Working").nth(1).click()
    choose(page, "Working of", "BLEU")
    expect(page.locator(".counts b").first).to_have_text("4/10")
    page.get_by_role("dialog").get_by_role("button", name="Close").click()

    open_details(page, "Intervals and tests")
    expect(table(page, "BLEU in detail")).to_contain_text("0.550")
    expect(page.get_by_text("is not the mean of its segment scores")).to_be_visible()

    go_to(page, "Corpus size")
    unfold(page, "The figures, and other ways to draw them")
    expect(table(page, "Score by corpus size").locator("tbody tr").last).to_contain_text(
        "<b>$x$ *a*"
    )
    expect(page.locator(".legendtext").first).to_have_text("<b>$x$ *a*")
    go_to(page, "Compare")
    choose(page, "Example", "From the corpus")
    expect(box(page, "Candidate A")).to_have_value(OUTPUTS.splitlines()[1])
    go_to(page, "Corpus")
    expect(page.locator("#corpus-title")).to_contain_text("2 segments, 1 system")


def test_a_binary_file_gets_a_message_and_the_other_files_stay(visit):
    page = open_with(
        visit, {"ref.txt": REFERENCES, "a.txt": OUTPUTS, "photo.txt": b"\x89PNG\r\n\x1a\n\0"}
    )
    expect(page.get_by_role("alert")).to_contain_text("photo.txt is not a text file")
    page.get_by_role("button", name="photo").first.click()
    expect(score(page, "BLEU")).to_have_attribute("title", "0.3439")


def test_unequal_counts_keep_the_pasted_text_and_a_pool_accepts_them(visit):
    page = visit("/corpus")
    paste_as(page, "Lines")
    for label, text in (("References 1", REFERENCES), ("System 1", "the ferry leaves at noon")):
        box(page, label).fill(text)
        box(page, label).blur()
        settle(page)
    expect(page.get_by_role("alert")).to_contain_text(
        "system-1.txt has 1 line, but references-1.txt has 2"
    )
    expect(box(page, "References 1")).to_have_value(REFERENCES)
    page.get_by_text("Reference pool", exact=True).click()
    expect(page.locator("#corpus-title")).to_contain_text("a pool of 2 references")
    expect(score(page, "BLEU")).to_have_attribute("title", "1.0000")


def test_pasted_cells_have_a_preview_where_columns_are_reassigned(visit):
    page = visit("/corpus")
    paste_as(page, "A table")
    box(page, "Cells").fill("mine\ttheirs\nthis movie was awesome too\tthis movie was awesome")
    box(page, "Cells").blur()
    page.get_by_role("button", name="None").click()
    expect(page.locator(".message.warning").first).to_contain_text(
        "Nothing here is named as a reference"
    )
    expect(table(page, "Headline metrics")).to_contain_text("Distinct-2")
    unfold(page, "Preview and columns")
    expect(table(page, "Preview")).to_contain_text("awesome too")
    choose(page, "theirs", "Reference")
    expect(score(page, "BLEU")).to_have_attribute("title", "0.6687")


def test_the_workbench_on_a_sample(visit, tmp_path):
    page = visit("/corpus")
    choose(page, "Sample", "Translation: English to German")
    expect(page.locator(".message.warning")).to_contain_text("empty output")
    expect(page.locator(".segment").first).to_contain_text("translation-001")
    open_filters(page)
    box(page, "Search").fill("translation-018")
    expect(page.locator(".segment")).to_have_count(1)
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="All metrics").click()
    settle(page)
    page.get_by_role("button", name="Export").first.click()
    rows = list(csv.reader(download(page, "CSV").read_text("utf-8-sig").splitlines()))
    assert (rows[1][0], round(float(rows[1][1]), 3)) == ("t5-small", 0.477)  # as sacrebleu gives
    page.keyboard.press("Escape")

    open_details(page, "Intervals and tests")
    choose(page, "Baseline", "flan-t5-base")
    expect(table(page, "Leaderboard").locator("td:last-child")).to_have_text(
        ["better", "baseline", "worse"]
    )

    open_details(page, "Where they differ")
    choose(page, "Group by", "domain")
    expect(table(page, "Scores by group")).to_contain_text("news")
    expect(table(page, "N-grams that differ")).to_have_count(2)

    open_details(page, "Metric against metric")
    settle(page)
    opened = page.get_by_text(re.compile(r"^Segment translation-\d+ ·"))
    before = opened.inner_text()
    point = min(
        (each.bounding_box() for each in page.locator(".point").all()[:40]), key=lambda at: at["y"]
    )
    page.mouse.click(point["x"] + point["width"] / 2, point["y"] + point["height"] / 2, delay=50)
    expect(opened).not_to_have_text(before)

    page.get_by_role("tab", name="Report").click()
    shutil.copy(download(page, "Download the report"), tmp_path / "report.html")
    report = visit((tmp_path / "report.html").as_uri())
    expect(report.locator(".js-plotly-plot .main-svg").first).to_be_visible()
    expect(report.locator(".matched").first).to_be_attached()
    expect(report.locator("#command")).to_contain_text("--sample translation")


def test_the_size_page(visit):
    page = visit("/corpus-size")
    expect(page.locator(".message.answer")).to_contain_text("these 1,000 segments are enough")
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    unfold(page, "The figures, and other ways to draw them")
    expect(page.get_by_text("NIST drifts with size")).to_be_attached()
    sizes = table(page, "Score by corpus size").locator("tr:nth-child(-n+3) td:nth-child(3)")
    expect(sizes).to_have_text(["1", "10", "100"])
    page.get_by_role("button", name="Metrics and sizes").click()
    for typed, shown in (("5, many", page.get_by_role("alert")), ("5, 50, all", sizes.first)):
        box(page, "Sizes").fill(typed)
        box(page, "Sizes").press("Enter")
        expect(shown).to_contain_text("'many'" if "many" in typed else "5")
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="How often the ranking flips").click()
    expect(table(page, "How often the ranking flips").locator("tr").last).to_contain_text("0.0%")
    page.get_by_role("tab", name="Number of references").click()
    expect(table(page, "Score by number of references").locator("tbody tr")).to_have_count(6)


def test_long_work_can_be_cancelled_and_survives_a_change_of_page(visit):
    sample = load_sample("interiors")
    columns = {
        "ref.txt": [each[0] for each in sample.references],
        "a.txt": sample.systems["lstm-early"],
    }
    page = open_with(visit, {name: "\n".join(texts * 6) for name, texts in columns.items()})
    page.get_by_role("button", name="Cancel", exact=True).click()
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_test_id("stProgress").first).to_be_visible()
    go_to(page, "Corpus size")
    expect(page.locator("#corpus-title")).to_contain_text("6,000 segments")
    go_to(page, "Corpus")
    page.get_by_role("tab", name="All metrics").click()
    expect(table(page, "Scores")).to_contain_text("ROUGE-SU")


def test_a_changed_model_setting_shows_its_cost_before_any_work(serve, visit, tmp_path):
    with serve(HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path)) as empty:
        page = visit("/corpus", on=empty)
        choose(page, "Sample", "Dialogue: everyday replies")
        settle(page)
        page.get_by_role("tab", name="All metrics").click()
        page.get_by_role("button", name="Add a model metric").click()
        page.get_by_role("button", name="BERTScore (downloads 268 MB").click()
        expect(page.locator(".unscored")).to_contain_text("BERTScore")
        expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
        page.get_by_role("button", name="Settings").click()
        page.get_by_test_id("stPopoverBody").get_by_role("combobox", name="Metric").fill("BERTS")
        page.get_by_role("option", name="BERTScore").click()
        page.get_by_text("Weigh by idf").click()
        again = page.get_by_role("button", name="Score BERTScore with the new settings (downloads")
        expect(again).to_be_visible()
        expect(page.locator(".unscored", has_text="BERTScore")).to_have_count(0)
        again.click()
        expect(page.locator(".unscored")).to_contain_text("BERTScore")
