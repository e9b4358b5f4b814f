"""-o and standard output: no input is overwritten, and no failure is silent."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from metrics.cli import inputs
from metrics.human.database import transaction

ROOT = Path(__file__).parents[2]
SCORE = "score -r ref.txt a.txt -m chrf"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses bash and /dev/full")


@pytest.fixture(autouse=True)
def files(write, monkeypatch, tmp_path):
    monkeypatch.setenv("SCORELENS_DATA", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name in ("a.txt", "ref.txt", "more.txt"):
        write(name, "the cat sat\n")
    Path("link.txt").symlink_to("ref.txt")
    Path("loop.txt").symlink_to("loop.txt")


def shell(line):
    script = f'scorelens() {{ "{sys.executable}" -m metrics "$@"; }}; set -o pipefail; {line}'
    return subprocess.run(["bash", "-c", script], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"{SCORE} -o ./a.txt", "is an input"),
        (f"{SCORE} -o link.txt", "is an input"),
        (f"{SCORE} --source more.txt -o more.txt", "is an input"),
        ("report -r ref.txt a.txt -o ref.txt", "is an input"),
        ("pyramid -r ref.txt a.txt --units more.txt -o more.txt", "is an input"),
        ("agree -r ref.txt a.txt --human more.txt -o more.txt", "is an input"),
        ("labels -g ref.txt a.txt -o ref.txt", "is an input"),
        ("failures --cases more.txt -o more.txt", "is an input"),
        ("studies --format csv -o studies.sqlite", "is an input"),
        ("report -r ref.txt a.txt -o no/such.html", "No such file"),
        (f"{SCORE} -o .", "is a folder"),
        (f"{SCORE} -o loop.txt", "symbolic links"),
        (f"{SCORE} -o out.pdf", "no format for .pdf"),
        (f"{SCORE} --format xlsx", "needs a file"),
    ],
)
def test_a_bad_destination_is_refused_before_scoring(cli, monkeypatch, words, cause):
    with transaction():  # makes the file of studies
        pass
    monkeypatch.setattr(inputs, "measure", lambda *_: pytest.fail("it scored"))
    assert cause in cli.refusal(*words.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"scorelens {SCORE} > /dev/full", "No space left"),
        (f"scorelens {SCORE} -o /dev/full", "No space left"),
        ("scorelens metrics > /dev/full", "No space left"),
        (f"scorelens {SCORE} >&-", "it is closed"),
        (f"ulimit -f 0; scorelens {SCORE} -o more.txt", "File too large"),
        ("scorelens score -r ref.txt - -o more.txt < more.txt", "is an input"),
    ],
)
def test_a_failed_write_says_so_and_leaves_the_older_result(line, cause):
    done = shell(line)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert cause in done.stderr
    assert Path("more.txt").read_text() == "the cat sat\n"


@pytest.mark.slow
def test_streams_and_links_are_written_through(cli):
    expected = cli.text(*SCORE.split())
    assert shell(f"scorelens {SCORE} -o >(cat)").stdout == expected
    shell(f"scorelens {SCORE} -o /dev/stdout >> more.txt")
    assert Path("more.txt").read_text() == f"the cat sat\n{expected}"
    Path("latest.txt").symlink_to("more.txt")
    cli.text(*SCORE.split(), "-o", "latest.txt")
    assert Path("more.txt").read_text() == expected


@pytest.mark.slow
def test_a_reader_that_leaves_early_does_not_hide_a_failed_condition():
    done = shell("scorelens compare -r ref.txt a.txt -m chrf --fail-if 'chrf>0.5' | true")
    assert done.returncode == 1, done.stderr


def test_a_folder_that_denies_writing_is_tried_once(cli, monkeypatch):
    """On Windows such a folder looks writable, and `tempfile` then tries one name after another."""
    tried, open_file = [], os.open

    def deny(path, flags, *more, **named):
        if not flags & (os.O_WRONLY | os.O_RDWR):
            return open_file(path, flags, *more, **named)
        tried.append(path)
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(os, "open", deny)
    assert "Permission denied" in cli.refusal(*SCORE.split(), "-o", "out.txt")
    assert len(tried) == 1
