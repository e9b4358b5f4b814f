"""Where studies and downloaded ratings are kept."""

import os
from pathlib import Path

DATA_VARIABLE = "SCORELENS_DATA"


def data_folder() -> Path:
    from platformdirs import user_data_path

    chosen = os.environ.get(DATA_VARIABLE)
    return Path(chosen).expanduser() if chosen else user_data_path("scorelens", appauthor=False)
