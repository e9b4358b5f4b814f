"""Each overlap metric against the tool that people cite, on generated corpora."""

import math
import random
from collections import Counter
from itertools import combinations
from types import SimpleNamespace

import jiwer
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from nltk.translate import gleu_score, meteor_score, nist_score, ribes_score
from pycocoevalcap.cider.cider import Cider
from pytest import approx
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu import BLEU, CHRF, TER
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from metrics import score

PLAIN = "the a cat cats car auto big large runs running ran on".split()
MESSY = [
    *PLAIN,
    "The",
    "CAR",
    "end.",
    "(so)",
    "it's",
    "3.5",
    "1-2",
    ",",
    "&amp;",
    "a,b",
    "<unk>",
    "é",
]


# Candidates and their references: phrases that move, stems, synonyms, case and punctuation.
SENTENCES = (
    [
        "After the storm had passed, the children quickly ran to the shore and began gathering "
        "the big shells that the waves had left behind.",
        "The Mill is a cheap family restaurant near the river, and it's rated 3.5 out of 5.",
        "We bought an automobile last spring because the buses in our town stopped running at "
        "night, but now we hardly use it.",
    ],
    [
        [
            "The children ran quickly to the shore after the storm passed, and started to gather "
            "the large shells left behind by the waves."
        ],
        [
            "Near the river, the Mill is a cheap restaurant for families, rated 3.5 out of 5.",
            "THE MILL, a family restaurant by the river, has low prices.",
            "For a cheap meal near the river, try The Mill (rated 3.5).",
        ],
        [
            "Because our town's buses stopped running at night, we purchased a car last spring; "
            "now it is hardly used.",
            "Last spring we bought a car, as the buses in our town no longer ran at night, but we "
            "barely use it now.",
        ],
    ],
)
CHINESE = (
    [
        "夜班渡轮晚了一个小时才离开港口。",
        "她在2019年买了3台iPhone，都不贵。",
        "他说：“明天会下雨。”",
    ],
    [
        ["夜间渡轮离开港口时晚了一个小时。", "夜班渡船推迟一小时才驶离港口。"],
        ["2019年她买了三台iPhone，价格都不高。", "她在2019年购买了3部 iPhone，都很便宜。"],
        ["他说明天有雨。", "“明天会下雨，”他说。"],
    ],
)


def texts(words, least=0):
    return st.lists(st.sampled_from(words), min_size=least, max_size=14).map(" ".join)


def corpora(words=MESSY, segments=1, references=3, least=0):
    segment = st.tuples(
        texts(words, least), st.lists(texts(words, least or 1), min_size=1, max_size=references)
    )
    return st.lists(segment, min_size=segments, max_size=5).map(
        lambda rows: list(map(list, zip(*rows, strict=True)))
    )


def ours(metric, corpus, **settings):
    return score(*corpus, metric, {f"{metric}.{name}": value for name, value in settings.items()})[
        metric
    ]


def streams(references):
    return [
        [each[at] if at < len(each) else None for each in references]
        for at in range(max(map(len, references)))
    ]


def words_of(text):
    return Tokenizer13a()(text).split()


def tokenised(corpus, case=str):
    candidates, references = corpus
    return [[words_of(case(text)) for text in each] for each in references], [
        words_of(case(c)) for c in candidates
    ]


def ngrams(words, order):
    return Counter(tuple(words[at : at + order]) for at in range(len(words) - order + 1))


@pytest.mark.slow
@given(
    corpora(), st.integers(1, 5), st.booleans(),
    st.sampled_from(["13a", "intl", "zh", "char", "none"]), st.sampled_from(["exp", "floor", "add-k", "none"]),
)  # fmt: skip
def test_bleu(corpus, order, lowercase, tokenizer, smoothing):
    candidates, references = corpus
    result = ours(
        "bleu", corpus, order=order, lowercase=lowercase, tokenizer=tokenizer, smoothing=smoothing
    )
    same = {
        "lowercase": lowercase,
        "tokenize": tokenizer,
        "smooth_method": smoothing,
        "max_ngram_order": order,
    }
    whole = BLEU(**same, effective_order=len(candidates) == 1).corpus_score(
        candidates, streams(references)
    )
    single = map(BLEU(**same, effective_order=True).sentence_score, candidates, references)
    assert [result.score, *result.segments] == approx(
        [each.score / 100 for each in (whole, *single)]
    )


@pytest.mark.slow
@given(corpora(), st.sampled_from([("chrf", 0), ("chrf++", 2)]), st.booleans(), st.integers(1, 3))
def test_chrf(corpus, kind, lowercase, beta):
    tool = CHRF(word_order=kind[1], lowercase=lowercase, beta=beta)
    expected = tool.corpus_score(corpus[0], streams(corpus[1])).score / 100
    assert ours(kind[0], corpus, lowercase=lowercase, beta=beta).score == approx(expected)


@pytest.mark.parametrize("used", [slice(0, 1), slice(1, 2), slice(0, 2)])
def test_bleu_and_chrf_on_chinese_with_no_settings(used):
    candidates, references = CHINESE[0], [each[used] for each in CHINESE[1]]
    for metric, tool in {"bleu": BLEU(tokenize="zh"), "chrf": CHRF()}.items():
        expected = tool.corpus_score(candidates, streams(references)).score / 100
        assert ours(metric, (candidates, references)).score == approx(expected)


@pytest.mark.slow
@given(corpora(), st.booleans())
def test_ter(corpus, lowercase):
    expected = (
        TER(case_sensitive=not lowercase).corpus_score(corpus[0], streams(corpus[1])).score / 100
    )
    assert ours("ter", corpus, lowercase=lowercase).score == approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_ter_where_the_beam_and_the_limits_of_the_search_decide(seed):
    draw = random.Random(seed)
    reference = [str(draw.randrange(draw.choice([12, 200]))) for _ in range(draw.randint(40, 75))]
    cut = draw.randint(10, 38)
    candidate = [
        reference[cut:] + reference[:cut],
        reference[cut:],
        ["x"] * cut + reference[:40],
        draw.sample(reference, draw.choice([1, 2, 35])),
    ][seed % 4]
    pair = " ".join(candidate), [" ".join(reference)]
    assert ours("ter", pair).score == approx(TER().sentence_score(*pair).score / 100)


def test_ter_on_sentences():
    expected = [each.score / 100 for each in map(TER().sentence_score, *SENTENCES)]
    assert ours("ter", SENTENCES).segments == approx(expected)


def test_ter_on_real_translations(public_corpus):
    corpus = public_corpus("ted-zh-en-mqm")
    candidates, references = corpus.systems["SMU"][:200], corpus.references[:200]
    expected = [each.score / 100 for each in map(TER().sentence_score, candidates, references)]
    assert ours("ter", (candidates, references)).segments == approx(expected)


@pytest.mark.slow
@given(corpora(references=1))
def test_error_rates(corpus):
    candidates, references = corpus[0], [each[0] for each in corpus[1]]
    assert ours("wer", corpus).score == approx(jiwer.wer(references, candidates))
    assert ours("cer", corpus).score == approx(jiwer.cer(references, candidates))


@given(corpora())
def test_error_rates_take_the_nearest_reference(corpus):
    expected = [
        min(jiwer.wer(each, candidate) for each in theirs)
        for candidate, theirs in zip(*corpus, strict=True)
    ]
    assert ours("wer", corpus).segments == approx(expected)


@given(corpora())
def test_gleu(corpus):
    assert ours("gleu", corpus).score == approx(gleu_score.corpus_gleu(*tokenised(corpus)))


@given(st.one_of(corpora(), corpora(PLAIN[:3])))
def test_ribes(corpus):
    assert ours("ribes", corpus).segments == approx(
        list(map(ribes_score.sentence_ribes, *tokenised(corpus)))
    )


@given(corpus=corpora([*MESSY, "better", "good", "mice", "mouse", "went", "go", "leaves", "leaf"]))
def test_meteor(corpus, wordnet):
    assert ours("meteor", corpus).segments == approx(
        list(map(meteor_score.meteor_score, *tokenised(corpus)))
    )


def test_meteor_on_sentences():
    """NLTK is given the one synonym that it would find here, so that it needs no WordNet."""
    start = SimpleNamespace(lemmas=lambda: [SimpleNamespace(name=lambda: "start")])
    wordnet = SimpleNamespace(synsets=lambda word: [start] if word == "began" else [])
    expected = [
        meteor_score.meteor_score(references, candidate, wordnet=wordnet)
        for references, candidate in zip(*tokenised(SENTENCES), strict=True)
    ]
    assert ours("meteor", SENTENCES).segments == approx(expected)


def test_meteor_on_real_translations(public_corpus, wordnet):
    corpus = public_corpus("ted-zh-en-mqm")
    both = corpus.systems["MiSS"], corpus.references
    assert ours("meteor", both).segments == approx(
        list(map(meteor_score.meteor_score, *tokenised(both)))
    )


@given(corpora(references=1, least=5))
def test_nist_with_one_reference(corpus):
    assert ours("nist", corpus).score == approx(
        nist_score.corpus_nist(*tokenised(corpus, str.lower))
    )


@pytest.mark.slow
@given(corpora())
def test_nist_by_mtevals_formula(corpus):
    references, candidates = tokenised(corpus, str.lower)
    everything = [words for each in references for words in each]
    counts = sum((ngrams(words, order) for words in everything for order in range(1, 6)), Counter())
    counts[()] = sum(map(len, everything))
    expected = 0
    for order in range(1, 6):
        bits = 0
        for words, theirs in zip(candidates, references, strict=True):
            for gram, count in ngrams(words, order).items():
                if matches := min(count, max(ngrams(each, order)[gram] for each in theirs)):
                    bits += matches * math.log2(counts[gram[:-1]] / counts[gram])
        expected += bits / max(1, sum(ngrams(words, order).total() for words in candidates))
    share = min(1, sum(map(len, candidates)) / (counts[()] / (len(everything) / len(candidates))))
    penalty = share and 0.5 ** (math.log(share) / math.log(2 / 3)) ** 2
    assert ours("nist", corpus).score == approx(expected * penalty)


@pytest.mark.slow
@given(corpora(PLAIN, segments=2))
def test_cider(corpus):
    mean, each = Cider().compute_score(
        dict(enumerate(corpus[1])), {at: [c] for at, c in enumerate(corpus[0])}
    )
    result = ours("cider", corpus)
    assert [result.score, *result.segments] == approx([mean, *each], abs=1e-7)


def test_cider_drops_case_and_punctuation_with_uneven_references():
    def plain(text):
        return " ".join(word for word in words_of(text.lower()) if any(map(str.isalnum, word)))

    candidates, references = SENTENCES
    mean, each = Cider().compute_score(
        {at: list(map(plain, theirs)) for at, theirs in enumerate(references)},
        {at: [plain(candidate)] for at, candidate in enumerate(candidates)},
    )
    result = ours("cider", SENTENCES)
    assert [result.score, *result.segments] == approx([mean, *each])


@pytest.mark.slow
@given(corpora([*PLAIN, "The", "it's", "3.5", "(so)", "\n"]), st.booleans())
def test_rouge(corpus, stem):
    assume(all(text.strip() for each in corpus[1] for text in each))
    kinds = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
    expected = list(map(RougeScorer(kinds, use_stemmer=stem).score_multi, corpus[1], corpus[0]))
    for kind in kinds:
        result = ours(kind, corpus, stem=stem)
        means = [
            sum(column) / len(expected)
            for column in zip(*(each[kind] for each in expected), strict=True)
        ]
        assert [result.parts["precision"], result.parts["recall"], result.score] == approx(means)


@pytest.mark.parametrize(
    ("metric", "shared", "in_candidate", "in_references"),
    [
        ("rouge1", 4 + 2, 4, 5 + 3),  # all four words; rain, fell
        ("rouge2", 1 + 1, 3, 4 + 2),  # all night; rain fell
        ("rougeL", 3 + 2, 4, 5 + 3),  # rain all night; rain fell
        ("rougeS", 4 + 1, 6, 10 + 3),  # rain with each later word, and all night; rain fell
        # The last word of a text is no unit of its own, which leaves: rain, all; rain.
        ("rougeSU", (4 + 2) + (1 + 1), 6 + 3, (10 + 4) + (3 + 2)),
    ],
)
def test_rouge_pools_references_as_rouge_155_does(metric, shared, in_candidate, in_references):
    """Matches and units are summed over the references, and the candidate counts once for each."""
    pair = "Rain fell all night.", ["Cold rain, all night, fell.", "The rain fell."]
    precision, recall = shared / (2 * in_candidate), shared / in_references
    result = ours(metric, pair, references="pooled")
    assert [result.parts["precision"], result.parts["recall"], result.score] == approx(
        [precision, recall, 2 * precision * recall / (precision + recall)]
    )


@pytest.mark.slow
@given(corpora(PLAIN), st.integers(-1, 4), st.booleans())
def test_rouge_s_and_su_by_counting(corpus, gap, with_words):
    def units(text):
        words = text.split()
        places = combinations(range(len(words)), 2)
        pairs = Counter((words[i], words[j]) for i, j in places if gap < 0 or j - i - 1 <= gap)
        return pairs + Counter(words if with_words else [])

    expected = [
        2
        * sum((units(c) & units(r)).total() for r in theirs)
        / max(1, sum(units(c).total() + units(r).total() for r in theirs))
        for c, theirs in zip(*corpus, strict=True)
    ]
    result = (
        ours("rougeSU", corpus, gap=gap, last_word=True)
        if with_words
        else ours("rougeS", corpus, gap=gap)
    )
    assert result.segments == approx(expected)


@pytest.mark.slow
@given(corpora(PLAIN, least=2), st.integers(1, 2))
def test_exact_by_counting(corpus, order):
    references, candidates = tokenised(corpus)
    in_reference, in_candidate = [], []
    for words, theirs in zip(candidates, references, strict=True):
        mine, others = (
            ngrams(words, order),
            sum((ngrams(each, order) for each in theirs), Counter()),
        )
        in_reference += [gram in others for gram in mine.elements()]
        in_candidate += [gram in mine for gram in others.elements()]
    identical = [c in theirs for c, theirs in zip(*corpus, strict=True)]
    shares = [sum(flags) / len(flags) for flags in (in_reference, in_candidate, identical)]
    assert list(ours("exact", corpus, order=order).parts.values()) == approx(shares)


@given(
    *[st.lists(st.sampled_from(["the", "cat", "cats", "big", "large"]), min_size=1, max_size=6)] * 2
)
def test_the_papers_meteor_against_every_possible_alignment(candidate, reference):
    kinds = {frozenset(["cat", "cats"]): 1, frozenset(["big", "large"]): 2}

    def alignments(here, taken):
        if here == len(candidate):
            yield []
            return
        yield from alignments(here + 1, taken)
        for there, word in enumerate(reference):
            kind = 0 if word == candidate[here] else kinds.get(frozenset([word, candidate[here]]))
            if kind is not None and there not in taken:
                yield from (
                    [(here, there, kind), *rest] for rest in alignments(here + 1, taken | {there})
                )

    def chunks(links):
        return sum(not any((h, t) == (i - 1, j - 1) for h, t, _ in links) for i, j, _ in links)

    best = max(
        alignments(0, set()),
        key=lambda ls: ([sum(k == n for *_, k in ls) for n in range(3)], -chunks(ls)),
    )
    precision, recall = len(best) / len(candidate), len(best) / len(reference)
    expected = len(best) and 10 * precision * recall / (recall + 9 * precision) * (
        1 - 0.5 * (chunks(best) / len(best)) ** 3
    )
    assert ours(
        "meteor", (" ".join(candidate), " ".join(reference)), variant="paper"
    ).score == approx(expected)
