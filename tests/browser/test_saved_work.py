"""Work outlives reloads, lost connections, killed servers, closed browsers and a full disk."""

import os
import random
import re
import subprocess
import sys

import pytest
from driving import (
    box,
    choose_bertscore_model,
    expect_scores,
    go_to,
    live_scores,
    open_settings,
    open_who_is_fooled,
    paste_as,
    settle,
    switch_x100,
    table,
    unfold,
    upload,
)
from playwright.sync_api import expect

import metrics

MONDAY = (
    "id,truth,monday\n1,the ferry leaves at noon,the ferry left at noon\n2,a quokka sang,a quokka\n"
)
TUESDAY = "id,tuesday\n1,the ferry leaves at noon\n2,a quokka sang\n"
WORDS = "the a ferry kite leaves flew at noon over wall".split()
VISITOR = {"extra_http_headers": {"X-Forwarded-For": "192.0.2.7"}}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).locator("visible=true")


def chip(page, name):
    return page.get_by_role("button", name=name).locator("visible=true")


def title(page):
    return page.locator("#corpus-title")


def write(page, label, text, shown='[data-side="candidate"]'):
    box(page, label).fill(text)
    expect(page.locator(shown).first).to_have_text(text)


def second_tab(page, path):
    tab = page.context.new_page()
    tab.goto(page.url.split("/", 3)[0] + "//" + page.url.split("/", 3)[2] + path)
    return tab


def start_run(page, files):
    settle(page)
    page.get_by_text("Upload", exact=True).first.click()
    upload(page, files)


def on_disk(server):
    return b"".join(path.read_bytes() for path in server.data.glob("*") if path.is_file())


def test_a_server_killed_at_random_points_loses_no_edit_and_shows_no_stale_score(serve, visit):
    rng = random.Random(14)
    texts, has_x100 = {"Reference 1": "the ferry leaves", "Candidate A": "a kite"}, False

    def check(page):
        for label, text in texts.items():
            expect(box(page, label)).to_have_value(text)
        chrf = metrics.score(texts["Candidate A"], [texts["Reference 1"]], "chrf")["chrf"].score
        shown = f"{100 * chrf:.2f}" if has_x100 else f"{chrf:.4f}"
        expect_scores(page, "chrf", [shown])

    # No models, so that each of the restarts is quick.
    with serve(HF_HUB_OFFLINE="1", HF_HUB_CACHE=os.devnull) as server:
        page = visit(on=server, profile="one")
        button(page, "Remove candidate b").click()
        for label, text in texts.items():
            box(page, label).fill(text)
        for after in rng.sample(["wait", "type while down", "reload", "new browser"], 4):
            check(page)
            if rng.random() < 0.5:
                switch_x100(page)
                has_x100 = not has_x100
                check(page)
            for _ in range(rng.randint(1, 4)):
                label = rng.choice(list(texts))
                texts[label] = " ".join(rng.choices(WORDS, k=6))
                box(page, label).fill(texts[label])
                page.wait_for_timeout(rng.uniform(0, 150))
            if after in ("reload", "new browser"):
                check(page)  # what has been scored is on disk
            server.kill()
            if after == "type while down":
                texts["Candidate A"] = "typed while the server was down"
                expect(page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(0)
                box(page, "Candidate A").fill(texts["Candidate A"], force=True)
                expect(live_scores(page, "chrf")).to_be_hidden()
            elif after != "wait":
                address = page.url
                page.goto("about:blank")
            server.start()
            if after == "reload":
                page.goto(address)
            elif after == "new browser":
                page = visit(on=server, profile="one")
            check(page)
        page.reload()
        check(page)


def test_a_run_is_reopened_extended_undone_renamed_and_deleted(serve, visit):
    with serve() as server:
        page = visit("/corpus", on=server, profile="one")
        start_run(page, {"m.csv": MONDAY.replace("truth", "c1")})
        page.get_by_role("button", name="c1").first.click()
        expect(title(page)).to_contain_text("1 system, 1 reference")
        page.get_by_role("tab", name="All metrics").click()
        expect(page).to_have_url(re.compile(r"/corpus\?run=\w+&view=all-metrics$"))
        settle(page)
        server.kill()
        connected = page.locator("[data-test-connection-state=CONNECTED]")
        expect(connected).to_have_count(0)
        server.start()
        expect(connected).to_have_count(1)
        settle(page)
        page.get_by_role("tab", name="Verdict").click()  # the first click is not dropped
        expect(page).to_have_url(re.compile("view=verdict"))

        page = visit("/corpus", on=server, profile="one")
        upload(page, {"t.csv": TUESDAY})
        expect(page.locator(".message.answer")).to_contain_text(re.compile('"t".*"monday"'))
        button(page, "Working").nth(1).click()
        expect(page).to_have_url(re.compile("segment=2"))
        page.reload()
        expect(page.get_by_role("dialog")).to_contain_text("quokka")
        page.keyboard.press("Escape")

        upload(page, {"t.csv": b"\x89PNG\r\n\x1a\n\0"})
        button(page, "Replace the earlier one").click()
        expect(page.get_by_role("alert")).to_contain_text("t.csv")
        go_to(page, "Corpus size")
        expect(page.get_by_role("alert")).to_contain_text("cannot be scored")
        expect(page.locator(".js-plotly-plot")).to_have_count(0)
        page.go_back()
        button(page, "Undo").click()
        expect(page.get_by_role("alert")).to_contain_text("t (2).csv")
        button(page, "Undo").click()
        expect(title(page)).to_contain_text("2 runs")

        chip(page, "New run").click()
        upload(page, {"later.csv": "id,c1,monday\n1,a b,a c\n"})
        expect(title(page)).to_contain_text("1 segment, 1 system, 1 reference")  # c1 kept its role
        button(page, "Runs").click()
        box(page, "Name of the run").last.fill("The *ferry*")
        box(page, "Name of the run").last.press("Enter")
        settle(page)
        button(page, "Open").last.click()
        expect(title(page)).to_contain_text("The *ferry* · 2 questions, 2 runs")
        assert b"quokka" in on_disk(server)
        button(page, "Runs").click()
        settle(page)
        button(page, "Delete").first.click()
        chip(page, "for good").click()
        expect(title(page)).not_to_contain_text("ferry")
        assert b"quokka" not in on_disk(server)


def test_two_tabs_keep_their_own_text_and_run(visit):
    first = visit()
    write(first, "Candidate A", "written in the first")
    second = second_tab(first, "/")
    expect(box(second, "Candidate A")).to_have_value("written in the first")
    write(second, "Candidate A", "written in the second")
    write(first, "Candidate A", "and again in the first")
    for tab, text in ((second, "written in the second"), (first, "and again in the first")):
        tab.reload()
        expect(box(tab, "Candidate A")).to_have_value(text)
        assert re.search(r"/\?draft=[0-9a-f]{8}$", tab.url)
    go_to(first, "Corpus")
    start_run(first, {"m.csv": MONDAY})
    expect(title(first)).to_contain_text("m.csv")
    go_to(second, "Corpus")
    paste_as(second, "A table")
    box(second, "Cells").fill("reference\tmine\na b\ta c")  # and never leaves the box
    expect(title(second)).to_contain_text("Pasted text")
    for tab, name in ((first, "m.csv"), (second, "Pasted text")):
        tab.reload()
        expect(title(tab)).to_contain_text(name)


def test_reset_and_removing_a_candidate_can_be_undone_after_a_reload(visit):
    page = visit()
    write(page, "Candidate A", "my own words")
    page.get_by_role("button", name="Settings").click()
    page.get_by_text("Ignore letter case").click()
    expect(button(page, "Settings (1)")).to_be_visible()
    settle(page)
    expect(page.get_by_text("Ignore letter case")).to_be_visible()  # the menu stays open
    page.keyboard.press("Escape")
    button(page, "Remove candidate a").click()
    expect(live_scores(page, "bleu")).to_have_count(1)
    button(page, "Reset").click()
    expect(live_scores(page, "bleu")).to_have_count(2)
    settle(page)
    page.reload()
    button(page, "Undo").click()
    expect(button(page, "Settings (1)")).to_be_visible()
    button(page, "Undo removing a candidate").click()
    expect(page.locator('[data-side="candidate"]').first).to_have_text("my own words")


def test_an_examples_settings_outlast_its_text_and_a_link_has_all_switches(visit):
    page = visit("/failures")
    open_who_is_fooled(page)
    box(page, "Reference 1").fill("Heck no, never on Mondays!")
    # "Heck no!" has all its 3 tokens in the reference's 7, so BLEU-1 is its penalty, exp(1 - 7/3).
    expect(live_scores(page, "bleu").last).to_have_attribute("title", "0.2636")
    expect(page.locator('[data-pick="bleu"]')).to_contain_text("BLEU-1")
    switch_x100(page)
    choose_bertscore_model(page, "BERT base")
    chip(page, "All metrics").click()
    expect(button(page, "Fewer metrics")).to_be_visible()
    button(page, "Copy link").click()
    other = visit(page.locator("code").inner_text())
    open_who_is_fooled(other)
    expect(live_scores(other, "chrf").first).to_have_attribute("title", re.compile(r"^\d+\.\d\d$"))
    expect(button(other, "Fewer metrics")).to_be_visible()
    expect(chip(other, "Settings (3)")).to_be_visible()  # the example's two, and the model


def test_cases_labels_ratings_and_sizes_come_back_in_a_new_browser(visit):
    page = visit("/failures", profile="returning")
    page.get_by_text("Your cases").first.click()
    form = {"Or type your own": "sarcasm", "Reference": "r", "A good candidate": "g"}
    for label, text in (form | {"A bad candidate": "b"}).items():
        box(page, label).fill(text)
    button(page, "Add the case").click()
    expect(table(page, "Your cases")).to_contain_text("sarcasm")
    go_to(page, "Labels")
    page.get_by_role("radio", name="Paste lines").click()
    for label, text in (("Gold", "cat\ndog"), ("System 1", "cat\ncat")):
        box(page, label).fill(text)
    expect(page.locator(".message.answer")).to_contain_text("0.5000")
    go_to(page, "Corpus")
    start_run(page, {"m.csv": MONDAY.replace("truth", "reference")})
    expect(title(page)).to_contain_text("m.csv")
    go_to(page, "Agreement")
    upload(page, {"r.csv": "id,system,score\n1,monday,4\n2,monday,2\n"})
    expect(page.get_by_text("r.csv: 2 judgments")).to_be_visible()
    go_to(page, "Corpus size")
    page.get_by_role("tab", name="Number of references").click()
    settle(page)

    page = visit("/corpus-size", profile="returning")
    expect(page.get_by_role("tab", selected=True)).to_have_text("Number of references")
    go_to(page, "Agreement")
    expect(page.get_by_text("r.csv: 2 judgments")).to_be_visible()
    go_to(page, "Labels")
    expect(box(page, "System 1")).to_have_value("cat\ncat")
    go_to(page, "Failure cases")
    expect(table(page, "Your cases")).to_contain_text("sarcasm")


def test_a_visitor_gets_true_words_a_quota_and_no_sight_of_the_host(visit):
    host = visit("/corpus", profile="")
    start_run(host, {"m.csv": MONDAY})
    expect(title(host)).to_contain_text("m.csv")
    guest = visit(host.url, profile="", **VISITOR)
    expect(guest.get_by_text("is someone else's")).to_be_visible()
    expect(button(guest, "Runs")).to_have_count(0)
    guest.get_by_text("Upload", exact=True).first.click()
    expect(guest.get_by_text("Files go to the host's computer")).to_contain_text("7 days")
    upload(guest, {"mine.csv": MONDAY})
    expect(title(guest)).to_contain_text("mine.csv")
    guest.reload()
    open_settings(guest, "What is kept")
    expect(guest.get_by_text("of 20 MB")).to_be_visible()
    guest.keyboard.press("Escape")
    expect(title(guest)).to_contain_text("mine.csv")
    upload(guest, {"large.bin": b"\0" * 21_000_000})
    expect(guest.get_by_text("Not saved.")).to_contain_text("may keep 20 MB")


@pytest.mark.skipif(sys.platform != "linux", reason="it limits a running process's file size")
def test_a_full_disk_is_reported_and_outlived_and_forgetting_deletes(serve, visit):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    with serve(HF_HUB_OFFLINE="1", HF_HUB_CACHE=os.devnull) as server:
        page = visit(on=server)
        write(page, "Candidate A", "a wombat was saved")
        prlimit(server.process.pid, RLIMIT_FSIZE, (0, RLIM_INFINITY))  # every write now fails
        write(page, "Candidate A", "a numbat was not")
        expect(page.get_by_text("Not saved.")).to_contain_text("disk may be full")
        assert b"numbat" not in on_disk(server)
        prlimit(server.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        expect(page.get_by_text("Not saved.")).to_have_count(0)
        assert b"numbat" in on_disk(server)

        other = second_tab(page, "/")
        write(other, "Candidate A", "a bilby in another tab")
        open_settings(page, "What is kept")
        expect(page.get_by_text("workspace.sqlite")).to_be_visible()
        unfold(page, "Forget everything")
        expect(page.get_by_role("checkbox", name="Also my studies")).not_to_be_checked()
        button(page, "Delete it all for good").click()
        expect(box(page, "Candidate A")).not_to_have_value(re.compile("numbat"))
        box(other, "Candidate A").press("s")
        expect(box(other, "Candidate A")).not_to_have_value(re.compile("bilby"))
        settle(other)
        assert not re.search(b"wombat|numbat|bilby", on_disk(server))


def test_open_starts_a_dashboard_and_then_adds_to_it(serve, visit, tmp_path):
    (tmp_path / "m.csv").write_text(MONDAY)
    (tmp_path / "t.csv").write_text(TUESDAY)
    command = [sys.executable, "-m", "metrics", "open", "--no-browser", "--run", "ferry"]
    with serve(*command, tmp_path / "m.csv", "--column", "truth=reference") as server:
        page = visit("/corpus", on=server, profile="")
        expect(title(page)).to_contain_text("ferry · 2 segments, 1 system, 1 reference")
        environment = {**os.environ, "SCORELENS_DATA": str(server.data)}
        printed = subprocess.check_output(
            [*command, tmp_path / "t.csv"], env=environment, timeout=60
        )
        assert printed.decode().split("?")[1].strip() in page.url
        page.get_by_role("tab", name="All metrics").click()  # a change to the run as it was
        expect(title(page)).to_contain_text("2 runs")


def test_no_save_writes_nothing(serve, visit, tmp_path):
    (tmp_path / "m.csv").write_text(MONDAY)
    with serve(sys.executable, "-m", "metrics", "--no-save", "open", tmp_path / "m.csv") as server:
        page = visit("/corpus", on=server, profile="")
        expect(title(page)).to_contain_text("m.csv")
        go_to(page, "Rate")
        button(page, "Rate ten yourself").click()
        expect(page.get_by_text("Item 1 of")).to_be_visible()
        assert not server.data.exists()
