"""The room: a projector and phones, on a server of this module's own."""

import io
import re
import sys

import pytest
import sacrebleu
import zxingcpp
from axe import serious_now
from driving import box, choose, download, go_to, open_who_is_fooled, settle, table
from PIL import Image
from playwright.sync_api import expect
from proxy import hidden_proxy

from benchmarks.driving import free_port
from benchmarks.phone import Phone

PHONE = {"viewport": {"width": 360, "height": 640}}
REFERENCE = "The last train to the coast leaves before midnight."
MARKUP = "The <img src=x onerror=alert(1)> **train** to the coast leaves before midnight."


@pytest.fixture(scope="module")
def hall(serve, tmp_path_factory):
    """It has no models, which would only take time here."""
    port, empty = str(free_port()), str(tmp_path_factory.mktemp("models"))
    settings = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": empty, "STREAMLIT_SERVER_PORT": port}
    with serve(
        sys.executable, "-m", "metrics", SCORELENS_ADDRESS=f"localhost:{port}", **settings
    ) as server:
        yield server


def button(page, name):
    return page.get_by_role("button", name=name).locator("visible=true").first


def press(control):
    control.focus()
    control.page.keyboard.press("Space")


def bleu(text):
    return f"{sacrebleu.sentence_bleu(text, [REFERENCE]).score / 100:.3f}"


def test_the_room_votes_through_a_restart_and_the_lecturer_reveals(hall, visit):
    projector = visit(hall.host_link, color_scheme="dark")
    projector.goto(f"{hall.url}/failures?example=heck-yes")
    projector.get_by_text("Present", exact=True).click()
    expect(button(projector, "Ask the room")).to_be_visible()
    expect(projector.locator(".qr")).to_be_hidden()  # it would cover scores
    button(projector, "localhost").click()
    settle(projector)
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(projector.locator(".qr").screenshot())))
    expect(projector.locator(".address")).to_have_text(f"localhost:{hall.port}/room")
    phone = visit(code.text, color_scheme="dark", **PHONE)
    expect(phone.locator("h1")).to_have_text("You are in the room")

    projector.keyboard.press("Escape")
    projector.get_by_text("Guess first").click()
    expect(button(projector, "Reveal the scores")).to_be_visible()
    press(button(projector, "Ask the room"))
    press(button(phone, "Heck no!"))
    press(button(phone, "Yup."))
    expect(phone.locator("#receipt")).to_contain_text("is counted")
    phone.reload()
    expect(button(phone, "Yup.")).to_have_attribute("aria-pressed", "true")
    other = Phone(hall.url)
    poll = other.state()
    other.send("vote", round=poll["round"], reply=poll["replies"].index("Yes!"))
    expect(projector.get_by_text("2 votes")).to_be_visible()
    expect(projector.get_by_text("0.67")).to_have_count(0)
    assert serious_now(phone) == []

    hall.kill()
    press(button(phone, "Yes!"))
    expect(phone.get_by_text("No connection")).to_be_visible()
    hall.start()
    expect(projector.locator(".tally tr", has_text="Yes!").locator(".votes")).to_have_text("2 100%")

    press(button(projector, "Reveal the metrics"))
    expect(projector.get_by_text("with 2 of 2 votes.")).to_be_visible()
    # BLEU-1 finds 2 of the 3 tokens of "Heck no!".
    fooled = projector.locator(".tally tr", has_text="Heck no!").locator("td").first
    expect(fooled).to_have_text("★ 0.67")
    expect(projector.locator("tfoot td").first).to_have_text("✗ no")
    expect(button(projector, "Close the vote")).to_be_in_viewport(ratio=0.99)
    expect(button(phone, "Yes!")).to_contain_text("100%")
    expect(button(phone, "Yup.")).to_be_disabled()
    assert serious_now(projector) == []

    press(button(projector, "Close the vote"))
    expect(phone.locator("h1")).to_have_text("You are in the room")
    expect(projector.locator(".card.bad .score")).to_have_text("0.67")  # not hidden again
    projector.reload()
    expect(button(projector, "Ask the room")).to_be_visible()
    expect(projector.locator(".qr")).to_be_hidden()
    go_to(projector, "Guide")
    press(button(projector, "localhost"))
    expect(projector.locator(".qr")).to_be_in_viewport(ratio=0.99)


def test_a_vote_does_not_stay_open_unseen(hall, visit):
    projector, phone = visit(hall.host_link), Phone(hall.url)
    projector.get_by_text("Present", exact=True).click()
    button(projector, "Ask the room").click()
    expect(projector.get_by_text("0 votes")).to_be_visible()
    phone.send("vote", round=phone.state()["round"], reply=0)
    choose(projector, "Example", "Synonyms")
    expect(projector.get_by_text("The vote on the last text was closed.")).to_be_visible()
    assert phone.state()["round"] is None

    choose(projector, "Example", "One small word")
    expect(box(projector, "Reference 1")).to_have_value(re.compile("^The film"))
    button(projector, "Ask the room").click()
    expect(projector.get_by_text("1 vote", exact=True)).to_be_visible()
    go_to(projector, "Guide")
    button(projector, "Close the open vote").click()
    expect(projector.get_by_role("button", name="Close the open vote")).to_have_count(0)
    assert phone.state()["round"] is None


def test_in_the_lecture_the_next_step_puts_the_votes_under_the_bars(hall, visit):
    projector, phone = visit(hall.host_link), Phone(hall.url)
    projector.goto(f"{hall.url}/lecture?step=1")
    button(projector, "Ask the room").click()
    expect(projector.locator(".qr")).to_be_in_viewport(ratio=0.99)
    poll = phone.state()
    phone.send("vote", round=poll["round"], reply=poll["replies"].index("Yup."))
    projector.keyboard.press("PageDown")
    expect(projector.locator(".card .votes")).to_have_text(
        ["0 votes", "0 votes", "1 vote", "0 votes"]
    )
    assert "closed" in phone.send("vote", round=poll["round"], reply=0)["error"]
    projector.keyboard.press("PageDown")
    expect(projector.locator(".headline")).to_contain_text("1-grams")
    settle(projector)
    assert phone.state()["round"] is None


def test_a_vote_with_no_reference_reveals_faithfulness(serve, visit, need_metric):
    need_metric("faithfulness")
    port = str(free_port())
    settings = {"SCORELENS_ADDRESS": f"localhost:{port}", "STREAMLIT_SERVER_PORT": port}
    with serve(sys.executable, "-m", "metrics", **settings) as server:
        projector = visit(server.host_link)
        projector.goto(f"{server.url}/?example=source")
        projector.get_by_text("Present", exact=True).click()
        button(projector, "Ask the room").click()
        button(projector, "Reveal the metrics").click()
        expect(projector.locator(".tally thead")).to_contain_text("Faithfulness")
        expect(projector.locator(".tally tr:has(.first)")).to_contain_text("six weeks")


def test_an_entry_waits_for_the_lecturer_and_becomes_a_case(hall, visit):
    projector = visit(hall.host_link)
    projector.goto(f"{hall.url}/failures?fool=bleu")
    press(button(projector, "Play with the room"))
    phone = visit("/room/", on=hall, **PHONE)
    press(button(phone, "Copy the reference"))
    press(button(phone, "Send"))
    expect(phone.get_by_role("alert")).to_contain_text("the reference itself")
    phone.get_by_role("textbox").fill(MARKUP)
    phone.reload()
    expect(phone.locator("#score")).to_have_text(f"BLEU: {bleu(MARKUP)}")
    press(button(phone, "Send"))
    expect(phone.get_by_role("listitem")).to_contain_text(f"{MARKUP}Waiting for the lecturer")
    other = Phone(hall.url)
    other.send("entry", round=other.state()["round"], aim="right", text="No sea trip after twelve")
    expect(projector.get_by_text("2 sent, 2 waiting")).to_be_visible()

    with projector.expect_popup() as opened:
        projector.get_by_text("Review entries").click()
    desk = opened.value
    expect(button(desk, "Show the entries")).to_be_visible()
    expect(desk.get_by_text("onerror")).to_have_count(0)  # it may have opened on the projector
    press(button(desk, "Show the entries"))
    expect(desk.get_by_text("onerror")).to_be_visible()
    expect(projector.get_by_text("onerror")).to_have_count(0)
    gate = button(desk, "Let through").bounding_box()
    for _ in range(2):  # a slow double click
        desk.mouse.click(gate["x"] + 20, gate["y"] + 10)
        desk.wait_for_timeout(700)
        expect(button(desk, "On the board")).to_be_visible()
    press(button(desk, "Take back"))
    expect(projector.locator(".boards li")).to_have_count(0)
    press(button(desk, "Let through"))
    expect(projector.locator(".boards li")).to_have_text([f"1{MARKUP}{bleu(MARKUP)}"])
    expect(button(desk, "On the board")).to_be_focused()
    expect(phone.get_by_text("On the board", exact=True)).to_be_visible()
    assert serious_now(phone) + serious_now(projector) + serious_now(desk) == []
    press(desk.get_by_role("button", name="Save…").last)
    expect(desk.get_by_role("dialog")).to_contain_text("No sea trip")
    desk.keyboard.press("Escape")
    expect(desk.get_by_role("dialog")).to_have_count(0)
    press(button(desk, "Pass over the rest"))
    expect(projector.get_by_text("2 sent, 0 waiting")).to_be_visible()
    expect(projector.get_by_text("No sea trip")).to_have_count(0)
    desk.reload()
    expect(button(desk, "Show the entries")).to_be_visible()
    visitor = visit(desk.url)
    settle(visitor)
    expect(visitor.locator("h1").first).to_have_text("Failure cases")

    press(projector.locator(".boards button"))
    press(button(projector, "Save the case"))
    expect(projector.get_by_role("alert")).to_contain_text("needs a good candidate")
    box(projector, "A good candidate to set against it").fill("Nothing runs seawards after twelve")
    button(projector, "Save the case").click()
    expect(projector.get_by_role("dialog")).to_have_count(0)
    projector.get_by_role("radio", name="Your cases").click()
    expect(table(projector, "Your cases")).to_contain_text(MARKUP)


def test_a_visitor_plays_alone_and_cannot_lead_the_room(hall, visit):
    with hidden_proxy(hall.port) as outside:
        page = visit(f"{outside}/failures?fool=rouge1&reference=Cats+chase+small+mice")
        box(page, "Your sentence").fill("Small mice chase dogs")
        expect(page.get_by_text("ROUGE-1: 0.750")).to_be_visible()  # 3 of 4 words
        press(button(page, "Add to the board"))
        expect(box(page, "Your sentence")).to_have_value("")
        box(page, "Your sentence").press_sequentially("Dogs bark")
        page.keyboard.press("Enter")
        expect(page.locator(".boards li")).to_have_count(2)
        expect(box(page, "Your sentence")).to_have_value("")
        page.reload()
        expect(page.locator(".boards li")).to_have_text(
            ["1Small mice chase dogs0.750", "2Dogs bark0.000"]
        )
        button(page, "Export").click()
        assert "Small mice chase dogs,0.75" in download(page, "CSV").read_text("utf-8")
        page.keyboard.press("Escape")
        press(page.locator(".boards button").first)
        press(button(page, "Take it off the board"))
        expect(page.locator(".boards li")).to_have_text(["1Dogs bark0.000"])

        page.get_by_text("Present", exact=True).click()
        settle(page)
        expect(page.locator(".qr")).to_have_count(0)
        expect(page.get_by_role("button", name="the room")).to_have_count(0)


def test_a_copied_link_has_the_rooms_address(hall, visit):
    page = visit(hall.host_link)
    page.goto(f"{hall.url}/failures")  # at 127.0.0.1, while the room's address says localhost
    open_who_is_fooled(page)
    button(page, "Copy link").click()
    expect(page.locator("code")).to_contain_text(f"http://localhost:{hall.port}/failures?pair=")


def test_bad_requests_are_refused_with_a_cause(hall):
    phone = Phone(hall.url)
    for fields, cause in [
        ({"round": "gone", "reply": 0}, "moved on"),
        ({"round": "gone", "reply": True}, "cannot be read"),
        ({"reply": 0}, "cannot be read"),
        ({"round": "x" * 9000, "reply": 0}, "too long"),
    ]:
        assert cause in phone.send("vote", **fields)["error"]
    phone.cookie = ""
    assert "needs a cookie" in phone.send("vote", round="gone", reply=0)["error"]
