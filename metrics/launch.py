"""What was named when the dashboard was launched. A page can offer these and nothing else.

They travel in the environment, so that `streamlit run app.py` can be given them too.
"""

import json
import os
from collections.abc import Mapping, Sequence

from .errors import InputError

MODELS_VARIABLE = "SCORELENS_MODELS"  # JSON, as in {"bertscore": ["roberta-base"]}
TAGGER = "tagger"
EVALUATE = "evaluate"


def named_models(purpose: str) -> list[str]:
    """Hub names or paths for a metric id, for TAGGER, or for EVALUATE."""
    try:
        names = json.loads(os.environ.get(MODELS_VARIABLE) or "{}").get(purpose, [])
        return [names] if isinstance(names, str) else list(map(str, names))
    except (ValueError, AttributeError, TypeError):
        example = '{"bertscore": ["roberta-base"]}'
        raise InputError(f"{MODELS_VARIABLE} must be JSON such as {example}.") from None


def name_models(names: Mapping[str, Sequence[str]]) -> None:
    os.environ[MODELS_VARIABLE] = json.dumps(names)
