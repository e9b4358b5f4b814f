"""Work without permission reaches no server, and does not stand in the way of work with it."""

import urllib.request
from types import SimpleNamespace

import huggingface_hub
import pytest

from metrics import InputError
from metrics.core import downloads
from metrics.core.errors import NoScore
from metrics.human.download import load_public_set
from metrics.scorers.learned.catalogue import fetch
from metrics.scorers.learned.loading import loaded


def test_a_model_is_looked_up_only_with_permission(monkeypatch):
    asked = []

    def model_info(self, name, timeout):
        asked.append(name)
        return SimpleNamespace(siblings=[])

    monkeypatch.setattr(huggingface_hub.HfApi, "model_info", model_info)
    monkeypatch.setattr(downloads, "_default_permission", True)  # to be put back
    downloads.forbid_by_default()
    with pytest.raises(NoScore, match="Only the host"):
        loaded(fetch, "example/absent")
    assert asked == []
    with downloads.permission(True), pytest.raises(NoScore, match="no PyTorch weights"):
        loaded(fetch, "example/absent")
    assert asked == ["example/absent"]


def test_a_public_set_is_not_fetched_without_permission(monkeypatch, tmp_path):
    monkeypatch.setenv("SCORELENS_DATA", str(tmp_path))
    monkeypatch.setattr(urllib.request, "urlopen", lambda *_, **__: pytest.fail("it asked"))
    with downloads.permission(False), pytest.raises(InputError, match="Only the host"):
        load_public_set("grade-dailydialog")
