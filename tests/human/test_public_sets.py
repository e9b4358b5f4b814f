"""The public sets, from a loopback server over copies of their authors' files."""

import shutil
import threading
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from metrics import InputError
from metrics.core.file import File
from metrics.human.download import load_public_set, supply
from metrics.human.public_sets import PUBLIC_SETS, TED
from metrics.human.reading import read_judgments
from metrics.human.views.saved_agreement import saved_figures
from metrics.reading.files import load_file

GRADE = PUBLIC_SETS["grade-dailydialog"]


@pytest.fixture
def mirror(monkeypatch):
    """Serves a folder, and returns the list of paths asked for."""
    servers, asked = [], []

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

        def log_message(self, *_):
            pass

    def serve(folder):
        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)))
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("SCORELENS_MIRROR", f"http://127.0.0.1:{servers[-1].server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        return asked

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.mark.parametrize("name", PUBLIC_SETS)
def test_a_set_converts_to_the_known_corpus_and_is_downloaded_once(
    name, shared, public_corpus, mirror
):
    asked = mirror(shared / "upstream")
    found, known = load_public_set(name), public_corpus(name)
    assert found.corpus.fingerprint == known.fingerprint
    (theirs,) = read_judgments(load_file(shared / name / "human.csv"), known)
    assert sorted(found.entries) == sorted(theirs.entries)
    assert "Licence" in found.notes[0]
    load_public_set(name)
    assert len(asked) == len(PUBLIC_SETS[name].files)


def test_the_experts_spans_are_those_between_the_files_tags(shared, mirror, cli):
    mirror(shared / "upstream")
    found = load_public_set(TED.id)
    corpus, names = found.corpus, list(found.corpus.systems)
    ours = Counter()
    for (system, segment), marks in found.marks.items():
        for mark in marks:
            texts = corpus.sources if mark.is_in_source else corpus.systems[names[system]]
            assert texts[segment][mark.start : mark.end] == mark.text
            ours[names[system], corpus.ids[segment], mark.text, mark.severity] += 1
    path = shared / "upstream" / TED.repository / TED.commit / next(iter(TED.files))
    rows = [line.split("\t") for line in path.read_text("utf-8").split("\n")[1:-1]]
    assert ours == Counter(
        (row[0], row[3], text.split("<v>")[1].split("</v>")[0], row[8].lower())
        for row in rows
        for text in row[5:7]
        if row[0] in names and "<v>" in text
    )

    scored = cli.json("agree", "--public", TED.id, "-m", "rouge1", "--differences", 1)
    rouge = scored["metrics"]["rouge1"]  # its many ties show any difference in rounding
    saved = next(each for each in saved_figures() if each.metric == "rouge1")
    assert rouge["differences"][0]["marked_errors"].startswith("Major: ")
    live = rouge["segment"]["kendall"], *rouge["segment"]["intervals"]["kendall"]
    assert (saved.tau, saved.low, saved.high) == pytest.approx(live, abs=1e-4)


def test_a_changed_file_is_refused_and_not_kept(mirror, tmp_path, data_folder):
    changed = tmp_path / "server" / GRADE.repository / GRADE.commit / next(iter(GRADE.files))
    changed.parent.mkdir(parents=True)
    changed.write_text("[]")
    mirror(tmp_path / "server")
    with pytest.raises(InputError, match="SHA-256"):
        load_public_set(GRADE.id)
    assert not data_folder.exists()


def test_a_damaged_copy_is_downloaded_again(shared, mirror, data_folder):
    asked = mirror(shared / "upstream")
    load_public_set(GRADE.id)
    (data_folder / "public" / GRADE.id / "human_ref.txt").write_text("cut short")
    assert len(load_public_set(GRADE.id).corpus) == 150
    assert len(asked) == 3


def test_offline_it_says_which_files_go_where_and_that_works(shared, cli, data_folder):
    words = "agree", "--public", GRADE.id, "-m", "chrf"
    advice, folder = cli.refusal(*words), data_folder / "public" / GRADE.id
    assert str(folder) in advice
    assert all(f"{GRADE.commit}/{path}" in advice for path in GRADE.files)
    first, second = (shared / "upstream" / GRADE.repository / GRADE.commit / p for p in GRADE.files)
    with pytest.raises(InputError, match="not a file of GRADE"):
        supply(GRADE.id, File(first.name, b"[]"))
    supply(GRADE.id, File("renamed", first.read_bytes()))
    shutil.copy(second, folder)
    assert "Huang et al. 2020" in cli.text(*words)
