"""ScoreLens: judge generated text, and see why each number is what it is.

This is the installed package. The wheel puts `metrics/` and the checkout's other folders beside
this file.
"""

from pathlib import Path

_HERE = Path(__file__).parent
if not (_HERE / "metrics").is_dir():  # after `pip install -e .`, they stay in the checkout
    __path__.append(str(_HERE.parents[1]))

from .metrics import *  # noqa: E402, F403
from .metrics import __all__ as __all__  # noqa: E402
