from pathlib import Path

import pytest
from huggingface_hub import constants
from streamlit.testing.v1 import AppTest

from metrics.core.launch import MODELS_VARIABLE
from metrics.dashboard import jobs
from metrics.dashboard.labels import tagger

PAGE = Path(__file__).parents[2] / "pages" / "labels.py"
MODEL_MENU = "LabelChoices.tagger_model"


def jobs_of(page):
    _, held = page.session_state["cache"].entries["_Slots"]
    return held.by_name


def messages(page):
    return " ".join(
        each.proto.body for each in page.get("html") if "<style>" not in each.proto.body
    )


@pytest.mark.slow
def test_a_download_is_asked_for_and_offline_the_page_says_what_it_needs(monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setenv(MODELS_VARIABLE, '{"tagger": ["example/pos"]}')
    monkeypatch.setenv("SCORELENS_DATA", str(tmp_path))
    page = AppTest.from_file(PAGE, default_timeout=60)
    page.run().segmented_control("LabelChoices.way").set_value("Tag with BERT").run()
    assert page.selectbox(MODEL_MENU).options == ["bert-base-NER", "example/pos"]
    assert "Only the host" in messages(page)
    assert "Download and tag" not in [button.label for button in page.button]

    for module in (jobs, tagger):
        monkeypatch.setattr(module, "is_host", lambda: True)
    assert "433 MB" in messages(page.run())

    page.selectbox(MODEL_MENU).select("example/pos").run()
    assert "tagger" not in jobs_of(page)
    next(button for button in page.button if button.label == "Download and tag").click().run()
    assert jobs_of(page)["tagger"].job.ended.wait(60)
    assert "It needs the model example/pos" in messages(page.run())
    assert not page.exception
