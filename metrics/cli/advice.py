"""Turns a refusal's answers into flags, and into a command to run."""

import os
import re
import shlex
from collections.abc import Iterable, Sequence

from ..core.errors import InputError, Setting
from ..reading.parts import AS_HISTORY


def advice_for(error: InputError, words: Sequence[str]) -> str:
    """What follows the message. `words` are the arguments that were refused."""
    if not error.answers:
        return f" See {error.flag}." if error.flag else ""
    if error.answers == [AS_HISTORY]:
        return " If they are runs over time, use 'scorelens history'."
    first, *others = error.answers
    command = _typed(["scorelens", *words, *_flags([*first.settings, *first.next_settings])])
    # To name another column in the same way needs no flags of its own.
    pattern = [(each.option, each.value) for each in first.settings]
    others = [a for a in others if [(each.option, each.value) for each in a.settings] != pattern]
    if not others:
        return f" Try: {command}"
    flags = (f"{each.label} ({_typed(_flags(each.settings))})" for each in [first, *others])
    return f" Answers: {'; '.join(flags)}. Try: {command}"


def _flags(settings: Iterable[Setting]) -> list[str]:
    words = []
    for option, value, column, file in settings:
        text = f"{file}:" * bool(file) + f"{column}=" * bool(column) + value
        if not text:  # PowerShell drops an empty argument
            words.append(f"--{option}" if option.startswith("skip") else f"--{option}=")
        else:
            words += [f"--{option}={text}"] if text.startswith("-") else [f"--{option}", text]
    return words


def _typed(words: Sequence[str]) -> str:
    """Quoted for the user's shell. Windows's own shells do not set SHELL, and take double quotes."""
    if os.name != "nt" or "SHELL" in os.environ:
        return shlex.join(words)
    is_plain = re.compile(r"[\w+=:./\\-]+").fullmatch
    return " ".join(w if is_plain(w) else '"' + w.replace('"', '""') + '"' for w in words)
