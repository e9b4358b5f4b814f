"""The models, plug-ins and device that were named at launch. A page can name no others.

They are kept in environment variables, so that `streamlit run app.py` can be given them too.
"""

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from .errors import InputError

MODELS_VARIABLE = "SCORELENS_MODELS"  # JSON, as in {"bertscore": ["roberta-base"]}
PLUGINS_VARIABLE = "SCORELENS_PLUGINS"  # paths, separated as in PATH
DEVICE_VARIABLE = "SCORELENS_DEVICE"
TAGGER = "tagger"
EVALUATE = "evaluate"


def named_models(purpose: str) -> list[str]:
    """The hub names or paths that were given for a purpose: a metric id, TAGGER or EVALUATE."""
    try:
        names = json.loads(os.environ.get(MODELS_VARIABLE) or "{}").get(purpose, [])
        return [names] if isinstance(names, str) else list(map(str, names))
    except (ValueError, AttributeError, TypeError):
        example = '{"bertscore": ["roberta-base"]}'
        raise InputError(f"{MODELS_VARIABLE} must be JSON such as {example}.") from None


def named_plugins() -> list[str]:
    return list(filter(None, os.environ.get(PLUGINS_VARIABLE, "").split(os.pathsep)))


def name_plugins(paths: Sequence[str]) -> None:
    os.environ[PLUGINS_VARIABLE] = os.pathsep.join(str(Path(each).resolve()) for each in paths)


def name_models(names: Mapping[str, Sequence[str]]) -> None:
    os.environ[MODELS_VARIABLE] = json.dumps(names)


def named_device() -> str:
    return os.environ.get(DEVICE_VARIABLE) or "auto"


def name_device(device: str) -> None:
    if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", device):
        raise InputError(f"--device takes auto, cpu, mps, cuda or cuda:N, not {device!r}.")
    os.environ[DEVICE_VARIABLE] = device
