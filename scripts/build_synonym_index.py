"""Derive the bundled synonym index from WordNet 3.0's database files.

    python -m scripts.build_synonym_index /usr/share/wordnet    # Debian's wordnet-base

The index is gzipped text in four sections, with an empty line between them:

    the format line, then WordNet's licence
    LEMMA POS SYNSET...     sorted
    FORM POS BASE...        sorted; the exception lists
    LEMMA...                line N is synset N; one-word lemmas only, or "-" if it has none
"""

import argparse
import gzip
import re
from pathlib import Path

from metrics.text.synonyms import FORMAT_LINE, INDEX_FILE

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


def records(path: Path) -> list[list[str]]:
    lines = path.read_text("utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]


def licence(folder: Path) -> str:
    """The licence heads every data file, as indented and numbered lines."""
    lines = (folder / "data.adv").read_text("utf-8").splitlines()
    return "\n".join(re.sub(r"^ +\d+ ?", "", line).rstrip() for line in lines if line[0] == " ")


def build_index(folder: Path) -> str:
    lemmas: list[str] = []
    exceptions: list[str] = []
    synsets: list[str] = []
    for pos, name in PARTS_OF_SPEECH.items():
        number_at: dict[str, str] = {}
        for offset, _, _, count, *rest in records(folder / f"data.{name}"):
            number_at[offset] = str(len(synsets))
            # Adjectives may carry a marker of position, as in "galore(ip)".
            words = [re.sub(r"\(\w+\)$", "", word) for word in rest[: 2 * int(count, 16) : 2]]
            synsets.append(" ".join(word for word in words if "_" not in word) or "-")
        for lemma, _, count, *rest in records(folder / f"index.{name}"):
            lemmas.append(" ".join([lemma, pos, *(number_at[at] for at in rest[-int(count) :])]))
        bases_of = {form: bases for form, *bases in records(folder / f"{name}.exc")}
        exceptions += [" ".join([form, pos, *bases]) for form, bases in bases_of.items()]
    header = [FORMAT_LINE, *filter(None, licence(folder).splitlines())]
    return "\n\n".join(map("\n".join, [header, sorted(lemmas), sorted(exceptions), synsets]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Derive the synonym index from WordNet 3.0.")
    parser.add_argument("folder", type=Path, help="the folder that holds data.noun")
    wordnet = parser.parse_args().folder
    INDEX_FILE.write_bytes(gzip.compress(build_index(wordnet).encode(), mtime=0))
    INDEX_FILE.with_name("LICENSE").write_text(licence(wordnet) + "\n", "utf-8")
