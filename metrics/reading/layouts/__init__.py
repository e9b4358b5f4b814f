"""The ways in which tools lay out their files. Each is one module and one line here."""

from ...core.errors import InputError
from .chat import CHAT
from .coco import COCO
from .fairseq import FAIRSEQ
from .inspect_ai import INSPECT
from .kaldi import KALDI
from .layout import Layout
from .lm_eval import LM_EVAL
from .mqm import MQM
from .mt_bench import MT_BENCH
from .n_best import N_BEST
from .openai_batch import OPENAI_BATCH
from .plain import GROUPS, LINES, TABLE
from .promptfoo import PROMPTFOO
from .ragas import RAGAS
from .sclite import SCLITE
from .squad import SQUAD
from .subtitles import SUBTITLES, TRANSCRIPT
from .wmt_sgml import WMT_SGML
from .wmt_xml import WMT_XML

# A file has the first layout that fits it.
_ALL = [
    LM_EVAL,
    INSPECT,
    PROMPTFOO,
    OPENAI_BATCH,
    MT_BENCH,
    CHAT,
    RAGAS,
    COCO,
    SQUAD,
    WMT_XML,
    WMT_SGML,
    MQM,
    SUBTITLES,
    FAIRSEQ,
    N_BEST,
    SCLITE,
    KALDI,
    TABLE,
    LINES,
    GROUPS,
    TRANSCRIPT,
]
LAYOUTS: dict[str, Layout] = {layout.id: layout for layout in _ALL}


def layout_named(name: str | None) -> Layout:
    if name not in LAYOUTS:
        raise InputError(f"There is no layout called {name!r}. Choose from {', '.join(LAYOUTS)}.")
    return LAYOUTS[name]
