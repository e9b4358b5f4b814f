import re

import pytest
from driving import choose, go_to, settle, table, upload
from playwright.sync_api import expect

from metrics.human.public_sets import PUBLIC_SETS
from metrics.reading.samples import load_sample

GRADE = PUBLIC_SETS["grade-dailydialog"]


@pytest.fixture(scope="module")
def offline(serve, tmp_path_factory):
    """A server whose mirror of the public sets is an empty folder."""
    with serve(SCORELENS_MIRROR=tmp_path_factory.mktemp("mirror").as_uri()) as running:
        yield running


def open_tab(page, name):
    settle(page)
    page.get_by_role("tab", name=name).click()
    settle(page)


def test_a_public_set_supplied_by_hand_then_loads_with_one_click(shared, offline, visit):
    page = visit("/agreement", on=offline)
    page.get_by_role("button", name="Load GRADE DailyDialog").click()
    expect(page.get_by_role("alert")).to_contain_text("On a machine that is online, save")
    folder = shared / "upstream" / GRADE.repository / GRADE.commit
    upload(page, {(folder / path).name: (folder / path).read_bytes() for path in GRADE.files})
    expect(page.get_by_text("2,990 ratings on 150 segments")).to_contain_text("Huang et al. 2020")

    page = visit("/agreement", on=offline)
    page.get_by_role("button", name="Load GRADE DailyDialog").click()
    chrf = (
        table(page, "Agreement with people")
        .get_by_role("row")
        .filter(has=page.get_by_text("chrF", exact=True))
    )
    expect(chrf).to_contain_text("-0.021")
    open_tab(page, "Scatter plots")
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    choose(page, "Metric", "chrF")
    expect(page.get_by_text("Spearman -0.02")).to_be_visible()
    settle(page)
    page.locator(".js-plotly-plot").last.locator(".point").first.click(force=True)
    expect(page.get_by_text("People: ").last).to_contain_text("chrF")
    expect(page.get_by_text("Source: ")).to_be_visible()
    open_tab(page, "Between raters")
    expect(table(page, "Agreement between raters")).to_contain_text("0.326")
    go_to(page, "Corpus")
    expect(page.locator("#corpus-title")).to_contain_text("GRADE DailyDialog · 150 segments")


def test_it_opens_on_saved_figures_and_one_click_shows_the_experts_spans(shared, serve, visit):
    with serve(SCORELENS_MIRROR=(shared / "upstream").as_uri()) as server:
        page = visit("/agreement", on=server)
        expect(page.locator(".tau-ranking li", has_text="BLEU")).to_contain_text("0.126")
        expect(page.get_by_text("Saved figures")).to_contain_text("Freitag et al. 2021")
        assert not (server.data / "public").exists()
        page.get_by_role("button", name="Load TED").click()
        expect(page.locator(".gap mark").first).to_be_visible()
        settle(page)
        page.locator(".gap").first.focus()
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect(page.locator(".gap").nth(1)).to_have_attribute("aria-current", "true")
        page.get_by_role("radio", name="Scored too low").click()
        expect(page.locator(".gap").first).to_contain_text("The raters marked no error.")


def test_ratings_without_texts_give_the_raters_agreement_and_follow_the_texts(offline, visit):
    page = visit("/agreement", on=offline)
    expect(page.locator(".message.answer")).to_contain_text("On TED talks")
    marks = [f"q{n},{name},{rater},{n + (name == 'new')}" for n in range(1, 5) for name in ("old", "new") for rater in "ab"]  # fmt: skip
    upload(page, {"mine.csv": "\n".join(["id,system,rater,score", *marks])})
    expect(page.get_by_role("alert")).to_contain_text("No row fits")
    page.get_by_role("button", name="Go on without texts").click()
    expect(table(page, "Agreement between raters")).to_contain_text("1.000")
    open_tab(page, "Preferences")
    expect(table(page, "Bradley-Terry strengths").locator("tbody tr").first).to_contain_text("new")

    texts = [f"q{n},a b c d e,{'a b c d e'[: 2 * n - 1]},{'a b c d e'[: 2 * n + 1]}" for n in range(1, 5)]  # fmt: skip
    upload(page, {"texts.csv": "\n".join(["id,reference,old,new", *texts])})
    expect(page.get_by_text('mine.csv: 16 judgments, joined by id to "texts.csv"')).to_be_visible()
    expect(table(page, "Agreement with people")).to_contain_text("1.000")


def test_ten_ratings_of_ones_own_and_a_file_are_kept_apart(offline, visit):
    page = visit("/agreement", on=offline)
    page.get_by_role("button", name="Rate ten yourself").click()
    for number in range(1, 11):
        expect(page.get_by_text(f"Item {number} of 10")).to_be_visible()
        page.keyboard.press(str(1 + number % 5))
    page.get_by_role("button", name="See which metrics agree with you").click()
    expect(page.get_by_text("10 ratings by 1 rater on 10 segments")).to_be_visible()
    expect(page).to_have_url(re.compile(r"/agreement\?run=[\w-]+&results=\w+$"))
    expect(table(page, "Agreement with people")).to_contain_text("ROUGE-SU")
    expect(page.get_by_text(re.compile("Number match|JSON"))).to_have_count(0)

    corpus = load_sample("interiors")
    rows = [f"{name};{next(iter(corpus.systems))};3,5" for name in [*corpus.ids[:4], "<i>lost"]]
    page.get_by_role("button", name="Other ratings").click()
    upload(page, {"mine.csv": "\n".join(["id;system;score", *rows])})
    expect(page.get_by_role("alert")).to_contain_text('line 6: the corpus has no id "<i>lost"')
    expect(page.get_by_text("10 ratings by 1 rater on 10 segments")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Skip the rows that do not fit").click()
    expect(page.get_by_text("Are these ratings of that sample?")).to_be_visible()
    page.get_by_role("button", name="Yes, they are").click()
    expect(page.get_by_role("alert")).to_contain_text("constant: every output has 3.5")
    choose(page, "Human judgments", "All of these, pooled")
    expect(page.get_by_text("14 ratings")).to_contain_text("2 studies are pooled")
