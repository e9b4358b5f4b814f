"""Every metric there is, in the order that tables show them."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from ..core.errors import InputError
from ..core.launch import EVALUATE, named_models
from ..core.metric import Metric
from ..core.options import Value
from .answers.correct import Correct
from .answers.json_metrics import JsonFields, JsonValid
from .answers.number_match import NumberMatch
from .answers.squad import ExactMatch, TokenF1
from .judge.metric import Judge
from .learned.bertscore import BertScore
from .learned.bleurt import Bleurt
from .learned.comet import Comet
from .learned.embedding import EmbeddingAverage, GreedyMatching, VectorExtrema
from .learned.entailment import Entailment
from .learned.evaluate_module import metric_from_evaluate
from .learned.faithfulness import Faithfulness
from .learned.meaning import Meaning
from .learned.meant import Meant
from .learned.movers import MoverScore, SentenceMover
from .learned.perplexity import Perplexity
from .learned.spice import Spice
from .learned.wmd import WordMoversDistance
from .learned.yisi import YiSi
from .overlap.bleu import Bleu
from .overlap.chrf import Chrf, ChrfPlusPlus
from .overlap.cider import Cider
from .overlap.diversity import Distinct, SelfBleu
from .overlap.error_rates import CharacterErrorRate, WordErrorRate
from .overlap.exact import Exact
from .overlap.gleu import Gleu
from .overlap.meteor import Meteor
from .overlap.nist import Nist
from .overlap.ribes import Ribes
from .overlap.rouge import Rouge1, Rouge2
from .overlap.rouge_lcs import RougeL, RougeLsum
from .overlap.rouge_skip import RougeS, RougeSU
from .overlap.sari import Sari
from .overlap.ter import Ter
from .pyramid.metric import AutomaticPyramid

_BUILT_IN: list[type[Metric]] = [
    Bleu,
    Chrf,
    ChrfPlusPlus,
    Ter,
    WordErrorRate,
    CharacterErrorRate,
    Nist,
    Gleu,
    Meteor,
    Ribes,
    Cider,
    Rouge1,
    Rouge2,
    RougeL,
    RougeLsum,
    RougeS,
    RougeSU,
    Exact,
    Sari,
    Correct,
    ExactMatch,
    TokenF1,
    NumberMatch,
    JsonValid,
    JsonFields,
    BertScore,
    EmbeddingAverage,
    VectorExtrema,
    GreedyMatching,
    WordMoversDistance,
    MoverScore,
    SentenceMover,
    YiSi,
    Meant,
    Spice,
    Bleurt,
    Comet,
    Entailment,
    Meaning,
    Faithfulness,
    Judge,
    Perplexity,
    SelfBleu,
    Distinct,
    AutomaticPyramid,
]
METRICS = {kind.card.id: kind for kind in _BUILT_IN}


def register(kind: type[Metric]) -> str:
    METRICS[kind.card.id] = kind
    return kind.card.id


for _module in named_models(EVALUATE):
    register(metric_from_evaluate(_module))


def default_ids() -> list[str]:
    return [name for name, kind in METRICS.items() if not kind.card.needs_model]


def configure(
    ids: str | Iterable[str] | None = None, settings: Mapping[str, object] | None = None
) -> list[Metric]:
    """Make the metrics with these ids, or 'all', with settings such as {"bleu.order": 1}.

    By default, they are the metrics that need no model.
    """
    if ids is None:
        ids = default_ids()
    names = ids.split(",") if isinstance(ids, str) else ids
    chosen = [_known_id(name) for name in _expanded(names)]
    if not chosen:
        raise InputError(f"No metric was named. Choose from {', '.join(METRICS)}.")
    values: dict[str, dict[str, Value]] = {name: {} for name in METRICS}
    for key, given in (settings or {}).items():
        owner, _, name = key.rpartition(".")
        if not owner:
            raise InputError(f"A setting is named METRIC.OPTION, as in bleu.order; {key!r} is not.")
        owner = _known_id(owner)
        options = METRICS[owner].options()
        if name not in options:
            raise InputError(f"{owner} has no option {name!r}. It has: {', '.join(options)}.")
        values[owner][name] = options[name].parse(key, given)
    return [METRICS[name](**values[name]) for name in dict.fromkeys(chosen)]


def _expanded(names: Iterable[str]) -> list[str]:
    given = [name.strip() for name in names if name.strip()]
    return [each for name in given for each in (METRICS if name == "all" else [name])]


def _known_id(name: str) -> str:
    by_lower_case = {known.lower(): known for known in METRICS}
    if name.lower() in by_lower_case:
        return by_lower_case[name.lower()]
    close = get_close_matches(name.lower(), by_lower_case, n=1)
    hint = (
        f"Did you mean {by_lower_case[close[0]]}?"
        if close
        else f"Choose from {', '.join(METRICS)}."
    )
    raise InputError(f"There is no metric called {name!r}. {hint}")
