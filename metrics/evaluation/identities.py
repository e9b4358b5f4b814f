"""Keys for segments and outputs, on which marks and choices hang.

A key stays the same when systems are renamed, when rows or systems are added or removed, and when
a file is replaced by one in which that text is unchanged.
"""

import hashlib
from collections import Counter
from weakref import WeakKeyDictionary

from ..core.corpus import Corpus
from ..reading.table import Role

_keys_by_corpus: WeakKeyDictionary[Corpus, list[str]] = WeakKeyDictionary()


def segment_keys(corpus: Corpus) -> list[str]:
    """A key for each segment. No two are equal, even where ids are repeated."""
    if corpus not in _keys_by_corpus:
        keys, seen = [], Counter[str]()
        for label in _labels(corpus):
            seen[label] += 1
            keys.append(_digest(f"{seen[label]} {label}"))
        _keys_by_corpus[corpus] = keys
    return _keys_by_corpus[corpus]


def output_key(corpus: Corpus, segment: int, output: str) -> str:
    """Systems that give a segment the same output share its key, and so its marks."""
    return f"{segment_keys(corpus)[segment]}.{_digest(output)}"


def absent_outputs(corpus: Corpus, keys: set[str]) -> set[str]:
    """Those of these output keys that belong to no output of the corpus."""
    wanted = {key.partition(".")[0] for key in keys}
    segments = [at for at, key in enumerate(segment_keys(corpus)) if key in wanted]
    systems = corpus.systems.values()
    return keys - {output_key(corpus, at, outputs[at]) for at in segments for outputs in systems}


def _labels(corpus: Corpus) -> list[str]:
    """Where the files have no ids, a segment goes by its text, since its number can change."""
    files = corpus.reading.spec.files if corpus.reading else ()
    if not files or any(Role.ID in file.columns.values() for file in files):
        return list(corpus.ids)
    return [
        corpus.source_of(at) or "".join(references[:1]) or corpus.ids[at]
        for at, references in enumerate(corpus.references)
    ]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
