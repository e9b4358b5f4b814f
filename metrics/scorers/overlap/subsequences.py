"""The longest common subsequences of each sentence of one text with each sentence of another.

Sentences are strings with one character per word. The reference's words are the bits of one long
integer, so that a few integer operations take a candidate word through all its sentences at once.
"""

from collections import Counter
from itertools import accumulate

from ...core.progress import with_checkpoints
from .pairs import position_bits

_WORDS_AT_ONCE = 4000  # of the reference; a candidate's sentence keeps this many bits for each word
_MIRRORED_BYTES = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def union_links(candidate: list[str], reference: list[str]) -> list[tuple[int, int]]:
    """Compute ROUGE-Lsum's union LCS, and return its (candidate position, reference position) links.

    A reference word is linked if it is in its sentence's LCS with any candidate sentence, but a word
    is not linked more often than the candidate has it.
    """
    links, unused = [], Counter("".join(candidate))
    start = 0
    for sentences in _chunks(reference):
        words = "".join(sentences)
        for there, here in sorted(_Reference(sentences).partners(candidate).items()):
            if unused[words[there]]:
                unused[words[there]] -= 1
                links.append((here, start + there))
        start += len(words)
    return links


def _chunks(sentences: list[str]) -> list[list[str]]:
    """Group sentences into chunks of about `_WORDS_AT_ONCE` words."""
    chunks: dict[int, list[str]] = {}
    for end, sentence in zip(accumulate(map(len, sentences)), sentences, strict=True):
        chunks.setdefault(end // _WORDS_AT_ONCE, []).append(sentence)
    return list(chunks.values())


class _Reference:
    """Reference sentences as the bits of one integer.

    A spare bit before each sentence stops a carry from passing from one to the next. The trace back
    runs from right to left, while a carry runs from low bits to high, so it uses mirrored integers.
    """

    def __init__(self, sentences: list[str]) -> None:
        self._position_of_bit: list[int] = []
        self._bits_of_word: dict[str, int] = {}
        self._all_words = ends = start = 0
        for sentence in sentences:
            first = len(self._position_of_bit) + 1
            for word, positions in position_bits(sentence).items():
                self._bits_of_word[word] = self._bits_of_word.get(word, 0) | positions << first
            self._all_words |= ((1 << len(sentence)) - 1) << first
            ends |= 1 << (first + len(sentence) - 1)
            self._position_of_bit += [-1, *range(start, start + len(sentence))]
            start += len(sentence)
        self._bytes = len(self._position_of_bit) // 8 + 1
        self._mirrored_ends = self._mirrored(ends)
        self._mirrored_bits_of_word = {
            word: self._mirrored(bits) for word, bits in self._bits_of_word.items()
        }

    def partners(self, candidate: list[str]) -> dict[int, int]:
        """Map the position of each reference word in an LCS to that of the candidate word it matches.

        If several candidate sentences match it, the last one counts.
        """
        partner_of, taken = {}, 0
        here = sum(map(len, candidate))
        for sentence in with_checkpoints(reversed(candidate), every=10):
            for matched in self._trace_back(sentence):
                here -= 1
                if new := matched & ~taken:
                    taken |= new
                    while new:
                        length = new.bit_length()
                        partner_of[self._position_of_bit[8 * self._bytes - length]] = here
                        new ^= 1 << (length - 1)
        return partner_of

    def _trace_back(self, sentence: str) -> list[int]:
        """For each word from the last to the first, the mirrored bits of the words that it matches.

        Among equally long subsequences, these are the ones that rouge-score picks.
        """
        # A row's bit is clear where the subsequence grows at that reference word (Hyyrö 2004).
        row, passable = self._all_words, []
        for word in sentence:
            equal = self._bits_of_word.get(word, 0)
            gained = row & equal
            row = ((row + gained) | (row - gained)) & self._all_words
            passable.append(row & ~equal)
        # Each reference sentence has a cursor, which goes left as far as an equal word or a clear
        # bit, and steps past an equal word. Once mirrored, that is how a carry moves in a sum.
        cursors, matches = self._mirrored_ends, []
        for word, bits in zip(reversed(sentence), map(self._mirrored, passable[::-1]), strict=True):
            cursors = (cursors + bits) & ~bits
            matched = cursors & self._mirrored_bits_of_word.get(word, 0)
            cursors += matched
            matches.append(matched)
        return matches

    def _mirrored(self, bits: int) -> int:
        as_bytes = bits.to_bytes(self._bytes, "little")
        return int.from_bytes(as_bytes.translate(_MIRRORED_BYTES), "big")
