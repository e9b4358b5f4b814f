"""Where models run, and whether two of them may run there at once."""

import threading
from contextlib import AbstractContextManager

from ...core.errors import NoScore
from ...core.launch import named_device

# PyTorch's backend for Apple's GPU can crash when two threads use it at once.
ONE_THREAD_ONLY = {"mps"}

_whole_device = threading.RLock()


def chosen_device() -> str:
    """The device named at launch, or else the best that there is."""
    import torch

    present = ["cpu"]
    if torch.cuda.is_available():
        present += [*(f"cuda:{number}" for number in range(torch.cuda.device_count())), "cuda"]
    if torch.backends.mps.is_available():
        present.append("mps")
    named = named_device()
    if named not in ("auto", *present):
        raise NoScore(f"There is no device {named} here. --device can be: {', '.join(present)}.")
    return present[-1] if named == "auto" else named


def lock_for(device: str) -> AbstractContextManager[object]:
    """A lock for one model. Where only one thread may work, all models get the same."""
    return _whole_device if device in ONE_THREAD_ONLY else threading.RLock()
