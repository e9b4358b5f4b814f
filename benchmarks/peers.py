"""The overlap metrics as their usual libraries compute them, one after another."""

from collections.abc import Sequence
from statistics import fmean

import jiwer
from nltk.translate import gleu_score, meteor_score, nist_score, ribes_score
from pycocoevalcap.cider.cider import Cider
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu import BLEU, CHRF, TER
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from metrics.text.sentences import split_sentences

ROUGES = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
IDS = ["bleu", "chrf", "chrf++", "ter", "wer", "nist", "gleu", "meteor", "ribes", "cider", *ROUGES]


def library_scores(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> dict[str, float]:
    streams, split = list(zip(*references, strict=True)), Tokenizer13a()
    tools = {"bleu": BLEU(), "chrf": CHRF(), "chrf++": CHRF(word_order=2), "ter": TER()}
    scores = {name: tool.corpus_score(outputs, streams).score / 100 for name, tool in tools.items()}

    pairs = list(zip(outputs, references, strict=True))
    nearest = [
        min((jiwer.process_words(text, output) for text in each), key=lambda it: it.wer)
        for output, each in pairs
    ]
    edits = sum(it.substitutions + it.insertions + it.deletions for it in nearest)
    scores["wer"] = edits / sum(len(it.references[0]) for it in nearest)

    words = [[split(text).split() for text in (output, *each)] for output, each in pairs]
    lower = [[[word.lower() for word in text] for text in texts] for texts in words]
    theirs, ours = [texts[1:] for texts in words], [texts[0] for texts in words]
    scores["gleu"] = gleu_score.corpus_gleu(theirs, ours)
    scores["ribes"] = ribes_score.corpus_ribes(theirs, ours)
    scores["meteor"] = fmean(map(meteor_score.meteor_score, theirs, ours))
    scores["nist"] = nist_score.corpus_nist(
        [texts[1:] for texts in lower], [texts[0] for texts in lower]
    )
    bare = [
        [" ".join(w for w in text if any(map(str.isalnum, w))) for text in texts] for texts in lower
    ]
    scores["cider"] = Cider().compute_score(
        *({at: texts[part] for at, texts in enumerate(bare)} for part in (slice(1, None), slice(1)))
    )[0]

    scorer = RougeScorer(ROUGES)
    lined = [
        ["\n".join(split_sentences(text)) for text in (output, *each)] for output, each in pairs
    ]
    rouges = [scorer.score_multi(texts[1:], texts[0]) for texts in lined]
    return scores | {kind: fmean(each[kind].fmeasure for each in rouges) for kind in ROUGES}
