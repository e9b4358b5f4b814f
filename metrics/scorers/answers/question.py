"""Reads a source as a question: what it asks last, and any lettered options."""

import re
from functools import cached_property

_QUESTION_LABEL = re.compile(r"^(?:Q|Question|Problem) ?\d*:", re.IGNORECASE | re.MULTILINE)
_ASKING_SENTENCE = re.compile(r"(?:^|(?<=[.!?。\n]))[^.!?。？\n]++[?？]")
_OPTION_LABEL = re.compile(
    r"(?<!\S)(?:\(([A-Za-z])\)[.:]?|([A-Z])[.):．、]|([a-z])\))(?=\s|[^\x00-\x7f])"
)
_LONGEST_QUESTION = 400  # characters; a longer source holds a passage or instructions too


class AskedQuestion:
    """A source, from its last "Question:" label on. That part is `prompt`."""

    def __init__(self, source: str) -> None:
        # A few-shot prompt has solved examples before the question itself.
        labels = list(_QUESTION_LABEL.finditer(source))
        self.prompt = source[labels[-1].end() :] if labels else source

    @cached_property
    def text(self) -> str:
        """The question itself, without any passage that it is about."""
        if questions := _ASKING_SENTENCE.findall(self.prompt):
            return str(questions[-1])
        if len(self.prompt) <= _LONGEST_QUESTION:
            return self.prompt
        last_line = self.prompt.strip().rpartition("\n")[2]
        return last_line[-_LONGEST_QUESTION:]

    @cached_property
    def options(self) -> dict[str, str]:
        """The text of each option by its capital letter, from the last list that starts at A."""
        last: list[re.Match[str]] = []
        current: list[re.Match[str]] = []
        for label in _OPTION_LABEL.finditer(self.prompt):
            if current and _letter(label) == chr(ord("A") + len(current)):
                current.append(label)
                last = current
            elif _letter(label) == "A" and (not last or self._starts_a_line(label)):
                current = [label]
        if not last:
            return {}
        ends = [label.start() for label in last[1:]] + [len(self.prompt)]
        options = {}
        for label, end in zip(last, ends, strict=True):
            first_line = self.prompt[label.end() : end].strip().partition("\n")[0]
            options[_letter(label)] = first_line.strip(" ,;")
        return options

    def _starts_a_line(self, label: re.Match[str]) -> bool:
        return self.prompt[: label.start()].rstrip(" \t").endswith("\n")


def _letter(label: re.Match[str]) -> str:
    return (label[1] or label[2] or label[3]).upper()
