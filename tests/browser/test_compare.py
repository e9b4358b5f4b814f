import random
import re

from driving import (
    box,
    choose,
    choose_bertscore_model,
    drop,
    expect_scores,
    go_to,
    live_scores,
    settle,
    switch_x100,
    upload,
    wait_until,
)
from playwright.sync_api import expect


def type_pair(page, reference, candidate):
    page.get_by_role("button", name="Remove candidate b").click()
    box(page, "Reference 1").fill(reference)
    box(page, "Candidate A").fill(candidate)


def test_scores_follow_the_keys_with_their_change(visit, need_model):
    need_model("distilbert-base-uncased")
    page = visit()
    type_pair(page, "this movie was awesome", "this movie was awesome")
    expect_scores(page, "bleu", ["1.0000"])
    expect_scores(page, "bertscore", ["1.0000"])
    box(page, "Candidate A").press("End")
    box(page, "Candidate A").press_sequentially(" too", delay=60)
    expect_scores(page, "bleu", ["0.6687"])
    expect(page.locator('[data-pick="bleu"] .change')).to_have_text("−0.33")
    expect(page.locator('[data-pick="ter"] .change.worse')).to_have_text("+0.25")
    expect(page.locator('[data-pick="bertscore"] .change.worse')).to_be_visible()
    expect(box(page, "Candidate A")).to_be_focused()
    switch_x100(page)
    expect_scores(page, "rouge2", ["85.71"])
    expect(live_scores(page, "rouge2")).to_have_text(["86"])


def test_the_first_screen_has_each_text_once_and_the_working_one_click_deeper(visit):
    page = visit()
    expect(live_scores(page, "bleu")).to_have_text(["0.38", "0.60"])
    expect(page.locator(".step, .typed")).to_have_count(0)
    expect(page.get_by_text(re.compile(r"no score|nrefs|Point at"))).to_have_count(0)
    expect(page.get_by_role("button", name="Reset")).to_have_count(0)

    def marked(side):
        return "".join(page.locator(f".editor {side} .matched").all_text_contents())

    page.get_by_role("button", name="4-grams").click()
    assert marked(".reference-rows") == "is suitable for young"
    box(page, "Candidate B").focus()
    assert marked(".reference-rows") == "suitable for young children."
    word = page.locator('[data-side="candidate"]').last.get_by_text("suitable").bounding_box()
    page.mouse.move(word["x"] + 5, word["y"] + 5)
    expect(page.locator(".partner")).to_contain_text("4-gram “suitable for young children”")

    page.locator('[data-pick="bleu"]').click()
    expect(page.locator(".step.result").first).to_contain_text("= 0.3826")
    expect(page.get_by_text("nrefs").first).to_be_attached()


def test_the_textbook_example_shows_counts_partners_and_the_clipped_comma(visit):
    page = visit("/?example=classroom&metric=bleu")
    expect_scores(page, "bleu", ["0.4184"])
    expect(page.locator(".editor .clipped")).to_have_text([","])
    working = page.locator(".st-key-working")
    expect(working.locator(".counts b")).to_have_text(["15/18", "10/17", "5/16", "3/15"])
    candidate, caption = working.locator('[data-side="candidate"]'), working.locator(".partner")
    expect(candidate.locator(".clipped")).to_have_text([","])

    working.get_by_role("button", name="4-grams").click()
    candidate.get_by_text("American").hover()
    expect(caption).to_contain_text("“to the American plane” from reference 1; also in 3, 4")
    lit = working.locator('[data-side="0"] .lit').all_text_contents()
    assert "".join(lit) == "to the American plane"

    working.get_by_role("button", name="1-grams").click()
    page.mouse.move(0, 0)
    candidate.get_by_text("Appeared").focus()
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("1-gram “calm” from reference")
    candidate.locator(".clipped").focus()
    expect(caption).to_contain_text("clipped")


def test_removing_a_candidate_is_not_shown_as_a_change_of_score(visit):
    page = visit()
    expect(live_scores(page, "bleu")).to_have_count(2)
    page.get_by_role("button", name="Remove candidate a").click()
    expect(live_scores(page, "bleu")).to_have_count(1)
    expect(page.locator(".change")).to_have_count(0)


def test_markup_shows_as_typed(visit):
    page, text = visit(), "<unk> <b>bold</b>  $x$ *a* &amp; :smile: <img src=x onerror=alert(1)>"
    type_pair(page, text, text)
    expect_scores(page, "bleu", ["1.0000"])
    page.locator('[data-pick="bleu"]').click()
    expect(page.locator(".typed")).to_have_count(2)
    assert page.locator(".typed, .ngrams").all_text_contents() == [text] * 4


def test_an_empty_box_gets_a_message_and_the_text_stays_across_pages(visit):
    page = visit()
    type_pair(page, "", "keep me")
    expect(page.get_by_role("alert")).to_contain_text("reference box is empty")
    settle(page)
    go_to(page, "Failure cases")
    go_to(page, "Compare")
    expect(box(page, "Candidate A")).to_have_value("keep me")


def test_a_setting_changes_the_score_and_its_label(visit):
    page = visit()
    type_pair(page, "we sail at dawn today", "we sail")
    expect_scores(page, "bleu", ["0.2231"])  # exp(1 - 5/2)
    page.get_by_role("button", name="Settings").click()
    choose(page, "Length penalty", "min(1, c/r), as in textbooks")
    expect_scores(page, "bleu", ["0.4000"])
    expect(page.locator('[data-pick="bleu"]')).to_contain_text("simple penalty")


def test_another_model_is_chosen_under_settings(visit, need_model):
    need_model("bert-base-uncased")
    page = visit()
    type_pair(
        page,
        "The quick brown fox jumps over the lazy dog.",
        "A fast brown fox leaps over a lazy hound.",
    )
    choose_bertscore_model(page, "BERT base")
    expect_scores(page, "bertscore", ["0.8552"])


def test_an_edit_that_is_lost_with_the_connection_is_scored_after_it(visit):
    lost = []

    def lose_one_message(socket):
        server = socket.connect_to_server()

        def forward(message):
            if b"a red car" in message and not lost:
                lost.append(socket)
            else:
                server.send(message)

        socket.on_message(forward)

    page = visit()
    page.route_web_socket("**/_stcore/stream", lose_one_message)
    page.reload()
    expect(live_scores(page, "bleu")).to_have_count(2)
    settle(page)
    box(page, "Candidate A").fill("a red car")
    wait_until(page, lambda: lost)
    lost[0].close()
    expect(page.locator('[data-side="candidate"]').first).to_have_text("a red car")


def test_metrics_for_answers_appear_where_the_text_suits_them(visit):
    page = visit()
    expect(live_scores(page, "bleu")).to_have_count(2)
    expect(page.locator('[data-pick="json-fields"]')).to_have_count(0)
    choose(page, "Example", "JSON")
    expect_scores(page, "json-fields", ["1.0000", "0.6667"])
    page.locator('[data-pick="json-fields"]').click()
    expect(page.locator(".evidence").last).to_contain_text(re.compile(r"count\s*2\s*3\s*no"))


def test_a_source_stands_in_for_the_reference_and_is_kept_and_linked(visit, need_metric):
    need_metric("faithfulness")
    source = "The bridge opened in 1932. It carries trains and cars across the harbour."
    page = visit()
    page.get_by_role("button", name="Add a source").click()
    box(page, "Source").fill(source)
    box(page, "Reference 1").fill("")
    box(page, "Candidate A").fill("The bridge carries trains.")
    box(page, "Candidate B").fill("The bridge opened in 1990.")
    answer = page.locator(".message.answer")
    expect(answer).to_contain_text(
        "A seems fully supported by the source. B gives a different number"
    )
    expect(live_scores(page, "bleu")).to_have_count(0)
    page.reload()
    expect(box(page, "Source")).to_have_value(source)
    page.get_by_role("button", name="Copy link").click()
    expect(box(visit(page.locator("code").inner_text()), "Source")).to_have_value(source)


def test_a_file_goes_in_a_box_and_a_file_of_many_segments_to_corpus(visit):
    page = visit()
    upload(page, {"ref.txt": "Le café est fermé à midi.".encode("utf-16")})
    expect(box(page, "Reference 1")).to_have_value("Le café est fermé à midi.")
    drop(box(page, "Candidate B"), "b.txt", "Le café est fermé à midi.\n")
    expect(page.locator(".message.answer")).to_contain_text("B is the reference, word for word")
    upload(page, {"photo.png": b"\x89PNG\r\n\x1a\n\0\0\0"})
    expect(page.get_by_role("alert")).to_contain_text("photo.png is not a text file")
    upload(page, {"one.csv": "reference,old,new\na b c,a b,a b c d\n"})
    expect(box(page, "Candidate B")).to_have_value("a b c d")

    lines = "".join(f"the ferry to pier {n} leaves\n" for n in range(30))
    drop(box(page, "Reference 1"), "one.txt", lines)
    expect(page.get_by_text("one.txt has 30 lines.")).to_be_visible()
    drop(box(page, "Candidate A"), "two.txt", lines.replace("leaves", "left"))
    expect(page.get_by_text("and two.txt has 30 lines.")).to_be_visible()
    expect(box(page, "Reference 1")).to_have_value("a b c")
    page.get_by_role("button", name="Open in Corpus").click()
    expect(page.locator("#corpus-title")).to_contain_text("30 segments, 1 system, 1 reference")


def test_a_source_that_a_file_replaced_comes_back(visit):
    page = visit()
    page.get_by_role("button", name="Add a source").click()
    box(page, "Source").fill("What I typed.")
    settle(page)
    drop(box(page, "Source"), "article.txt", "What the file says.")
    expect(box(page, "Source")).to_have_value("What the file says.")
    page.get_by_role("button", name="Undo", exact=True).locator("visible=true").click()
    expect(box(page, "Source")).to_have_value("What I typed.")


def test_a_long_paste_gets_its_quick_scores_and_the_rest_can_be_cancelled(visit, need_model):
    need_model("distilbert-base-uncased")
    rng, words = random.Random(5), "the a ferry kite leaves flew at noon over wall.".split()
    page = visit()
    type_pair(page, *(" ".join(rng.choices(words, k=15_000)) for _ in range(2)))
    expect_scores(page, "rouge1", [re.compile(r"0\.9")])
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator('[data-pick="bertscore"]')).to_contain_text("cancelled")
    expect(page.locator(".message.answer")).to_contain_text("A has most of its words in common")
