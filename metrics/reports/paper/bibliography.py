"""The works behind each metric. Their entries are in references.bib."""

import re
from functools import cache
from pathlib import Path

_METRICS_BY_KEY = {
    "papineni2002bleu": "bleu exact",
    "popovic2015chrf": "chrf",
    "popovic2017chrf": "chrf++",
    "snover2006ter": "ter",
    "levenshtein1966binary": "wer cer",
    "doddington2002nist": "nist",
    "wu2016google": "gleu",
    "banerjee2005meteor": "meteor",
    "isozaki2010ribes": "ribes",
    "vedantam2015cider": "cider",
    "lin2004rouge": "rouge1 rouge2 rougeL rougeLsum rougeS rougeSU",
    "xu2016sari": "sari",
    "rajpurkar2016squad": "exact-match token-f1",
    "cobbe2021verifiers": "number-match",
    "bray2017json": "json-valid json-fields",
    "zhang2020bertscore": "bertscore",
    "wieting2016paraphrastic": "embedding-average",
    "forgues2014bootstrapping": "vector-extrema",
    "rus2012greedy": "greedy-matching",
    "liu2016dialogue": "embedding-average vector-extrema greedy-matching",
    "kusner2015wmd": "wmd",
    "zhao2019moverscore": "moverscore",
    "clark2019sentence": "sentence-mover",
    "lo2019yisi": "yisi",
    "lo2012meant": "meant",
    "anderson2016spice": "spice",
    "sellam2020bleurt": "bleurt",
    "rei2020comet": "comet",
    "rei2022comet": "comet",
    "chen2023menli": "entailment meaning",
    "laban2022summac": "entailment faithfulness",
    "zheng2023judging": "judge",
    "jelinek1977perplexity": "perplexity",
    "zhu2018texygen": "self-bleu",
    "li2016diversity": "distinct",
    "nenkova2004pyramid": "pyramid",
}


def keys_for(metric_id: str) -> list[str]:
    """Return the BibTeX keys of the works behind a metric. A user's own metric has none."""
    return [key for key, ids in _METRICS_BY_KEY.items() if metric_id in ids.split()]


def bibtex_of(key: str) -> str:
    return _entries()[key]


@cache
def _entries() -> dict[str, str]:
    text = Path(__file__).with_name("references.bib").read_text("utf-8")
    return {entry[1]: entry[0] for entry in re.finditer(r"@\w+\{(\w+),.*?\n\}", text, re.DOTALL)}
