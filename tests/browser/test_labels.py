import csv

from driving import box, choose, download, go_to, settle, table, upload
from playwright.sync_api import expect

from metrics.reading.samples import SAMPLES_FOLDER

MARKUP = "<img src=x onerror=alert(1)> **b**"


def take_from(page, way):
    settle(page)
    page.get_by_role("radio", name=way, exact=True).click()


def fill(page, label, text):
    settle(page)
    box(page, label).fill(text)
    box(page, label).blur()


def answer(page):
    return page.locator(".message.answer")


def test_it_opens_on_the_sample_and_a_cell_lists_its_examples(visit):
    page = visit("/labels")
    expect(answer(page)).to_contain_text("token accuracy hides a span F1")
    expect(table(page, "Scores")).to_be_in_viewport(ratio=1)
    expect(page.locator(".label-spans mark.miss").first).to_contain_text("✗")

    choose(page, "Sample", "Sentiment")
    with (SAMPLES_FOLDER / "labels" / "sentiment.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for gold, found, activate in (
        ("neutral", "positive", lambda cell: cell.click()),
        ("positive", "positive", lambda cell: cell.press("Enter")),
    ):
        settle(page)
        activate(page.get_by_label(f"Gold {gold}, predicted {found}:"))
        texts = [row["text"] for row in rows if (row["gold"], row["zero-shot"]) == (gold, found)]
        expect(page.locator(".label-examples li > span")).to_have_text(texts)
    expect(page.get_by_text('sst2: The label "neutral" is never predicted')).to_be_visible()

    page.get_by_role("tab", name="ROC and precision-recall").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    page.get_by_role("button", name="Export scores").click()
    with download(page, "CSV").open(encoding="utf-8-sig") as file:
        right = sum(row["gold"] == row["zero-shot"] for row in rows)
        assert float(next(csv.DictReader(file))["Score"]) == right / len(rows)


def test_pasted_lines_a_change_of_task_and_uploads(visit):
    page = visit("/labels")
    take_from(page, "Paste lines")
    fill(page, "Gold", "O O\nB-X O O")
    fill(page, "System 1", "O O\nB-X O")
    expect(page.get_by_role("alert")).to_contain_text("Sentence 2 (line 2) has 3 gold tags")
    fill(page, "Gold", "1\n2\n3\n3")
    fill(page, "System 1", "1\n2\n1\n3")
    expect(answer(page)).to_contain_text("accuracy 0.7500")
    choose(page, "Kind of task", "Task: numbers")
    expect(answer(page)).to_contain_text("RMSE 1.0000")  # one error of 2 in 4 items
    expect(page.locator(".js-plotly-plot")).to_have_count(1)

    take_from(page, "Upload")
    upload(page, {"a.csv": f"text,gold,pred\n{MARKUP},{MARKUP},b\nx,b,b\ny,{MARKUP},{MARKUP}"})
    expect(table(page, "Confusion")).to_contain_text(MARKUP)
    expect(page.locator(".label-examples li > span")).to_have_text(MARKUP)
    expect(page.locator("img[src=x]")).to_have_count(0)

    go_to(page, "Compare")
    go_to(page, "Labels")
    expect(answer(page)).to_contain_text("accuracy 0.6667")
    take_from(page, "Paste lines")
    expect(box(page, "Gold")).to_have_value("1\n2\n3\n3")
    expect(answer(page)).to_contain_text("RMSE 1.0000")


def test_bert_shows_word_pieces_and_is_scored_against_gold(visit, need_model):
    need_model("bert-base-NER")
    page = visit("/labels")
    take_from(page, "Tag with BERT")
    expect(page.locator(".word").first.locator("code")).to_have_text(["Ho", "##kus", "##ai"])
    fill(page, "Sentences, one a line", "She lives in Oslo.")
    expect(page.locator(".word .tag")).to_have_text(["O", "O", "O", "B-LOC", "O"])
    expect(answer(page)).to_have_count(0)
    fill(page, "Gold tags, if you have them", "B-PER O O B-LOC O")
    expect(answer(page)).to_contain_text("span F1 0.6667")  # P = 1, R = 1/2
