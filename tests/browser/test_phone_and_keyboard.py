from driving import go_to, settle
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}


def test_on_a_phone_a_tap_changes_something_in_sight(visit):
    page = visit(**PHONE)
    expect(page.locator('.scores [data-pick="ter"]')).to_be_in_viewport()
    page.locator('.scores [data-pick="ter"]').tap()
    expect(page.locator(".step.result", has_text="TER").first).to_be_in_viewport()

    page = visit("/failures", **PHONE)
    page.get_by_role("radio", name="Who is fooled").tap()
    page.locator('[data-pick="chrf|synonym"]').tap()
    expect(page.get_by_text("chrF on synonym.")).to_be_in_viewport()
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_table_is_one_tab_stop_and_the_arrow_keys_move_in_it(visit):
    page = visit()
    settle(page)
    page.locator('.scores [data-pick="bleu"]').focus()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".step.result").first).to_contain_text("chrF")
    expect(page.locator('.scores [data-pick="chrf"]')).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="All metrics")).to_be_focused()

    go_to(page, "Failure cases")
    page.get_by_role("radio", name="Who is fooled").press("Space")
    expect(page.locator('.fooled [tabindex="0"]')).to_have_attribute("data-pick", "bleu|negation")
    page.locator('[data-pick="bleu|negation"]').focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("chrF on antonym.")).to_be_visible()
