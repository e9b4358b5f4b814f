from pathlib import Path

from huggingface_hub import constants
from streamlit.testing.v1 import AppTest

from metrics.launch import MODELS_VARIABLE

PAGE = Path(__file__).parents[2] / "pages" / "labels.py"


def messages(page):
    return " ".join(
        each.proto.body for each in page.get("html") if "<style>" not in each.proto.body
    )


def test_a_download_is_asked_for_and_offline_the_page_says_what_it_needs(monkeypatch, tmp_path):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setenv(MODELS_VARIABLE, '{"tagger": ["example/pos"]}')
    page = AppTest.from_file(PAGE, default_timeout=60)
    page.session_state["labels way"] = "Tag with BERT"
    page.run()
    assert page.selectbox("tagger model").options == ["bert-base-NER", "example/pos"]
    assert "433 MB" in messages(page)

    page.selectbox("tagger model").select("example/pos").run()
    assert "jobs" not in page.session_state
    next(button for button in page.button if button.label == "Download and tag").click().run()
    assert page.session_state["jobs"]["tagger"].run.ended.wait(60)
    assert "It needs the model example/pos" in messages(page.run())
    assert not page.exception
