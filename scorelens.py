"""Makes `import scorelens` give the library that is imported as `metrics`.

Python finds this file wherever this folder is on its path: in a checkout, and in the dashboard's
server, where Streamlit puts the folder of app.py first. A plug-in thus adds its metrics to the
copy of the library that is running.
"""

import sys

import metrics
from metrics import *  # noqa: F403
from metrics import __all__ as __all__

sys.modules["scorelens.metrics"] = metrics
