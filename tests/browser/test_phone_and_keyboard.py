from driving import box, go_to, open_who_is_fooled, settle, unfold
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}


def test_on_a_phone_a_tap_changes_something_in_sight(visit):
    page = visit(**PHONE)
    expect(page.locator(".message.answer")).to_be_in_viewport()
    page.locator('.scores [data-pick="ter"]').tap()
    expect(page.locator(".step.result", has_text="TER").first).to_be_in_viewport()

    page = visit("/failures", **PHONE)
    page.get_by_role("radio", name="Who is fooled").tap()
    page.locator('[data-pick="chrf|synonym"]').tap()
    expect(page.get_by_text("chrF on synonym.")).to_be_in_viewport()
    main = page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth <= main.clientWidth")


def test_on_a_phone_the_menu_closes_at_a_choice_and_its_closing_tap_does_nothing_else(visit):
    page = visit(**PHONE)
    drawer, pages = page.get_by_test_id("stSidebar"), page.get_by_test_id("stExpandSidebarButton")
    settle(page)
    cross = page.get_by_role("button", name="Remove candidate b").bounding_box()
    pages.tap()
    expect(drawer).to_have_attribute("data-collapsed", "false")
    page.touchscreen.tap(cross["x"] + cross["width"] / 2, cross["y"] + cross["height"] / 2)
    expect(drawer).to_have_attribute("data-collapsed", "true")
    expect(box(page, "Candidate B")).to_be_visible()

    pages.tap()
    drawer.get_by_role("link", name="Rate").tap()
    expect(page.locator("h1")).to_have_text("Rate")
    expect(drawer).to_have_attribute("data-collapsed", "true")


def test_on_a_phone_the_svg_button_covers_nothing(visit):
    page = visit("/corpus", is_mobile=True, **PHONE)
    settle(page)
    chart = page.locator(".with-svg > .scroller").first.bounding_box()
    button = page.get_by_role("button", name="Download intervals.svg").bounding_box()
    assert button["y"] >= chart["y"] + chart["height"]


def test_a_table_is_one_tab_stop_and_the_arrow_keys_move_in_it(visit):
    page = visit()
    settle(page)
    page.locator('.scores [data-pick="bleu"]').focus()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".step.result").first).to_contain_text("GLEU")
    expect(page.locator('.scores [data-pick="gleu"]')).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="All metrics")).to_be_focused()

    go_to(page, "Failure cases")
    open_who_is_fooled(page)
    unfold(page, "How the scores came about")
    settle(page)
    page.locator('.verdicts [data-pick="bleu"]').focus()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".card.bad .step.result")).to_contain_text("GLEU")
    page.get_by_role("radio", name="Who is fooled").press("Space")
    expect(page.locator('.fooled [tabindex="0"]')).to_have_attribute("data-pick", "bleu|negation")
    page.locator('[data-pick="bleu|negation"]').focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("chrF on antonym.")).to_be_visible()
