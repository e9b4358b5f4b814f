"""The model-based and reference-free metrics, each against a tool or a plain implementation."""

import math
from collections import Counter

import numpy as np
import pytest
import torch
import transformers
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from nltk import ngrams
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu
from pytest import approx
from scipy.optimize import linprog
from scipy.special import expit, logit

from metrics import Corpus, score, score_corpus
from metrics.scorers.learned import meaning_fitted
from metrics.scorers.learned.encoder import ENCODINGS, Encoder
from metrics.scorers.learned.loading import loaded
from metrics.scorers.learned.perplexity import SURPRISALS, LanguageModel
from metrics.store.score_cache import saved_cache

BERT, NLI = "distilbert-base-uncased", "nli-deberta-v3-xsmall"
CANDIDATES = ["the boat leaves at noon . we wait", "a small dog barked"]
REFERENCES = ["the ferry goes at midday . nobody waits here", "the little dog made a noise"]


def value(name, candidates, references, **chosen):
    result = score(
        candidates, references, name, {f"{name}.{key}": each for key, each in chosen.items()}
    )[name]
    assert result.reason is None, result.reason
    return result


def test_word_vector_metrics_on_a_worked_example(write):
    glove = write("glove.txt", "cat 1 0\ndog 0.6 0.8\nsat 0 -2\n")

    def of(name):
        return value(name, "Cat sat, unknown", "dog", vectors=glove)

    # The mean is (0.5, -1), and the extrema are (1, -2). Word by word the cosines are 0.6 and -0.8.
    assert of("embedding-average").score == approx((0.3 - 0.8) / math.hypot(0.5, 1))
    assert of("vector-extrema").score == approx((0.6 - 1.6) / math.hypot(1, 2))
    assert of("greedy-matching").score == approx(((0.6 - 0.8) / 2 + 0.6) / 2)
    assert "no vector" in of("wmd").notes[0]
    # Now the two differ: the mean is (0.8, 0.4), and the extrema are (1, 0.8).
    assert value("vector-extrema", "cat dog", "cat", vectors=glove).score == approx(
        1 / math.hypot(1, 0.8)
    )


@pytest.fixture(scope="module")
def word2vec(tmp_path_factory):
    vectors, folder = KeyedVectors(6), tmp_path_factory.mktemp("vectors")
    vectors.add_vectors(list("abcdefg"), np.random.default_rng(0).normal(size=(7, 6)))
    for name in ("v.txt", "v.bin", "v.bin.gz"):
        vectors.save_word2vec_format(str(folder / name), binary="bin" in name)
    return vectors, folder


@given(
    sides=st.tuples(*[st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=8)] * 2),
    file=st.sampled_from(["v.txt", "v.bin", "v.bin.gz"]),
)
def test_wmd_equals_gensims(word2vec, sides, file):
    vectors, folder = word2vec
    ours = value("wmd", " ".join(sides[0]) + " z", " ".join(sides[1]), vectors=folder / file)
    assert ours.score == approx(vectors.wmdistance(*sides), abs=1e-6)


def test_a_bad_vector_file_is_a_reason_for_that_metric_alone(write):
    results = score("a b", "a b", "wmd,bleu", {"wmd.vectors": write("bad.txt", "a 1 2\nb 1 x\n")})
    assert "entry 2" in results["wmd"].reason
    assert results["bleu"].score == 1


@pytest.fixture(scope="module")
def pieces_of(need_model):
    """A text's word pieces, with their unit vectors in a layer."""
    folder = need_model(BERT)
    tokenizer, model = (
        transformers.AutoTokenizer.from_pretrained(folder),
        transformers.AutoModel.from_pretrained(folder),
    )

    def encode(text, layer=5):
        with torch.no_grad():
            states = model(
                **tokenizer(text, return_tensors="pt"), output_hidden_states=True
            ).hidden_states[layer][0, 1:-1]
        return list(
            zip(
                tokenizer.tokenize(text), torch.nn.functional.normalize(states).numpy(), strict=True
            )
        )

    return encode


def earth_mover(ours, theirs):
    """Between two lists of (weight, vector), as a plain linear programme."""
    costs = [np.linalg.norm(a - b) for _, a in ours for _, b in theirs]
    sums = np.vstack(
        [np.kron(np.eye(len(ours)), np.ones(len(theirs))), np.tile(np.eye(len(theirs)), len(ours))]
    )
    shares = [weight / sum(w for w, _ in side) for side in (ours, theirs) for weight, _ in side]
    return linprog(costs, A_eq=sums, b_eq=shares).fun


def in_references(pieces_of):
    return Counter(piece for text in REFERENCES for piece in dict(pieces_of(text)))


def test_moverscore(pieces_of):
    counts = in_references(pieces_of)

    def bag(text):
        return [
            (math.log(3 / (counts[piece] + 1)), vector)
            for piece, vector in pieces_of(text, layer=-1)  # as in the authors' moverscore_v2.py
            if piece.isalpha()
        ]

    expected = [
        1 / (1 + earth_mover(bag(c), bag(r))) for c, r in zip(CANDIDATES, REFERENCES, strict=True)
    ]
    assert value("moverscore", CANDIDATES, REFERENCES).segments == approx(expected, abs=1e-5)


def test_sentence_movers_similarity(pieces_of):
    def bag(text):
        sentences = [[]]
        for piece, vector in pieces_of(text):
            sentences.append([]) if piece == "." else sentences[-1].append(vector)
        return [(len(each), np.mean(each, axis=0)) for each in sentences]

    expected = [
        math.exp(-earth_mover(bag(c), bag(r))) for c, r in zip(CANDIDATES, REFERENCES, strict=True)
    ]
    assert value("sentence-mover", CANDIDATES, REFERENCES).segments == approx(expected, abs=1e-5)


def test_yisi(pieces_of):
    counts = in_references(pieces_of)

    def matched(ours, theirs):
        weights = [math.log(1 + 3 / (counts[piece] + 1)) for piece, _ in pieces_of(ours)]
        return np.average(
            [max(a @ b for _, b in pieces_of(theirs)) for _, a in pieces_of(ours)], weights=weights
        )

    precision, recall = matched(CANDIDATES[0], REFERENCES[0]), matched(REFERENCES[0], CANDIDATES[0])
    expected = precision * recall / (0.7 * precision + 0.3 * recall)
    assert value("yisi", CANDIDATES, REFERENCES).segments[0] == approx(expected, abs=1e-5)


def test_each_text_is_encoded_once_across_metrics_and_systems(need_model, monkeypatch):
    need_model(BERT)
    ENCODINGS.clear()
    seen, encode = [], Encoder._encode
    monkeypatch.setattr(
        Encoder, "_encode", lambda self, texts: seen.extend(texts) or encode(self, texts)
    )
    corpus = Corpus({"a": CANDIDATES, "b": [CANDIDATES[0], REFERENCES[1]]}, REFERENCES)
    for ids in ("bertscore", "yisi,sentence-mover"):
        score_corpus(corpus, ids)
    assert sorted(seen) == sorted(CANDIDATES + REFERENCES)


@pytest.mark.parametrize("name", ["spice", "meant"])
def test_swapped_roles_lose_to_the_passive(name, need_metric):
    need_metric(name)
    swapped, passive = (
        value(name, text, "The dog bit the man.")
        for text in ("The man bit the dog.", "The man was bitten by the dog.")
    )
    assert swapped.score < 0.9
    assert passive.score == approx(1)
    assert "spaCy" in swapped.label


def test_spice_on_a_worked_example(need_metric):
    need_metric("spice")
    # Ours: auto, auto-red, tree, auto-near-tree. Theirs: car, car-red, house, house-old, car-near-house.
    result = value("spice", "A red auto near a tree.", "A red car near an old house.")
    assert result.parts == approx({"precision": 2 / 4, "recall": 2 / 5})


def test_meant_on_a_worked_example(need_metric, write):
    need_metric("meant")
    vectors = write("v.txt", "dogs 1 0 0\ncats 0 1 0\nmice 0 0.6 0.8\n")
    # The predicate and the agent match fully, and the patient by its cosine of 0.6.
    assert value(
        "meant", "Dogs chased mice.", "Dogs chased cats.", vectors=vectors
    ).score == approx(2.6 / 3)


def test_bleurt_on_a_tiny_checkpoint(tmp_path, need_model):
    tokenizer = transformers.AutoTokenizer.from_pretrained(need_model("bert-base-uncased"))
    torch.manual_seed(0)
    sizes = {
        "hidden_size": 16,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "intermediate_size": 16,
    }
    config = transformers.BertConfig(
        **sizes, num_labels=1, max_position_embeddings=32, initializer_range=0.5
    )
    model = transformers.BertForSequenceClassification(config).eval()
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "tiny")
    inputs = tokenizer(
        REFERENCES, CANDIDATES, return_tensors="pt", padding=True, return_token_type_ids=True
    )
    result = value("bleurt", CANDIDATES, REFERENCES, model=tmp_path / "tiny")
    assert result.segments == approx(model(**inputs).logits[:, 0].tolist(), abs=1e-4)
    assert (result.label, len(result.notes)) == ("BLEURT (tiny, unchecked)", 1)
    assert "cut" in value("bleurt", "word " * 40, "word", model=tmp_path / "tiny").notes[1]


def test_no_other_model_stands_in_for_bleurt(need_model):
    need_model(BERT, NLI)
    for model, cause in ((BERT, "no weights"), (NLI, "not a BLEURT checkpoint")):
        assert cause in score("a", "a", "bleurt", {"bleurt.model": model})["bleurt"].reason


@pytest.fixture(scope="module")
def judged(need_model):
    pipeline = transformers.pipeline("text-classification", str(need_model(NLI)), top_k=None)
    return lambda premise, claim: {
        each["label"]: each["score"]
        for each in pipeline([{"text": premise, "text_pair": claim}])[0]
    }


def test_entailment_both_ways(judged):
    reference, candidate = "A brown dog sleeps on the sofa.", "A dog sleeps."
    ways = {"forward": judged(reference, candidate), "backward": judged(candidate, reference)}
    result = value("entailment", candidate, reference)
    expected = {
        f"{label}_{way}": each[label]
        for way, each in ways.items()
        for label in ("entailment", "contradiction")
    }
    assert result.parts == approx(expected, abs=1e-4)
    assert result.score == approx(
        (ways["forward"]["entailment"] + ways["backward"]["entailment"]) / 2, abs=1e-4
    )


def test_a_corpus_without_references_gets_what_needs_none(judged, need_model):
    need_model("distilgpt2")
    source, claims = (
        ["The shop opened in May.", "It sells bread."],
        ["The shop sells bread.", "It burned down."],
    )
    corpus = Corpus(
        {"a": [" ".join(claims), "It sells bread."]}, [[], []], sources=[" ".join(source)] * 2
    )
    results = score_corpus(corpus, "entailment,perplexity,self-bleu,distinct,bleu,bertscore")["a"]
    support = [max(judged(premise, claim)["entailment"] for premise in source) for claim in claims]
    assert results["entailment"].segments[0] == approx(sum(support) / 2, abs=1e-4)
    assert results["entailment"].label == "Entailment (source)"
    assert [name for name, result in results.items() if result.score is None] == [
        "bleu",
        "bertscore",
    ]
    assert "needs references" in results["bleu"].reason


def test_meaning_is_the_blend_and_ranks_heck_no_last(judged, need_model):
    need_model(BERT)
    similarity = value("bertscore", "Yes!", "Heck yes!", rescale=True).score
    ways = judged("Heck yes!", "Yes!"), judged("Yes!", "Heck yes!")
    agreement = sum(1 + each["entailment"] - each["contradiction"] for each in ways) / 4
    yes, no = (value("meaning", text, "Heck yes!").score for text in ("Yes!", "Heck no!"))
    assert yes == approx(0.55 * similarity + 0.45 * agreement, abs=1e-4)
    assert yes > no


def test_fitted_meaning_is_the_regression_and_says_so(judged, need_model):
    need_model(BERT)
    reference, looping = "The ferry leaves at noon.", "The boat goes at noon at noon at noon."
    ways = judged(reference, looping), judged(looping, reference)
    signs = [
        value("bertscore", looping, reference, rescale=True).score,
        *(
            np.mean([logit(way[label]) for way in ways])
            for label in ("entailment", "contradiction")
        ),
        math.log(1 + 3),  # "at noon" twice more than the reference has it, and "noon at" again
    ]
    result = value("meaning", looping, reference, variant="fitted")
    assert list(result.parts.values()) == approx(signs, abs=1e-3)
    evidence = np.dot(list(meaning_fitted.WEIGHTS.values()), signs) + meaning_fitted.INTERCEPT
    assert result.score == approx(expit(evidence), rel=1e-2)
    assert result.label == "Meaning (fitted)" and "variant:fitted" in result.signature
    assert value("meaning", " ", reference, variant="fitted").score == 0


def test_perplexity_is_transformers_loss_also_in_a_sliding_window(need_model, monkeypatch):
    folder = need_model("distilgpt2")
    tokenizer, model = (
        transformers.AutoTokenizer.from_pretrained(folder),
        transformers.AutoModelForCausalLM.from_pretrained(folder),
    )
    text = "The ferry to the island leaves at noon, and it comes back late."
    ids = torch.tensor([[tokenizer.bos_token_id, *tokenizer(text)["input_ids"]]])
    assert value("perplexity", text, []).score == approx(
        model(ids, labels=ids).loss.exp().item(), rel=1e-4
    )

    SURPRISALS.clear()
    saved_cache().clear()
    monkeypatch.setattr(loaded(LanguageModel, "distilgpt2").network, "window", 8)
    losses = []
    for at in range(1, ids.shape[1]):
        seen = ids[:, max(0, at // 4 * 4 - 4) : at + 1]  # windows of 8 start every 4 tokens
        losses.append(
            model(
                seen, labels=seen.where(torch.arange(seen.shape[1]) == seen.shape[1] - 1, -100)
            ).loss.item()
        )
    result = value("perplexity", text, [])
    SURPRISALS.clear()
    assert result.score == approx(math.exp(np.mean(losses)), rel=1e-4)
    assert "sliding window" in result.notes[0]


OUTPUTS = st.lists(st.lists(st.sampled_from("abcd"), max_size=8), min_size=2, max_size=6)


@pytest.mark.slow
@given(OUTPUTS)
def test_self_bleu_and_distinct_equal_nltks(outputs):
    texts = [" ".join(words) for words in outputs]
    results = score_corpus(
        Corpus({"other": ["a b c d"] * len(texts), "ours": texts}, [[]] * len(texts))
    )["ours"]
    smooth = SmoothingFunction().method1
    expected = [
        sentence_bleu(outputs[:at] + outputs[at + 1 :], words, smoothing_function=smooth)
        for at, words in enumerate(outputs)
    ]
    assert results["self-bleu"].segments == approx(expected)
    bigrams = [gram for words in outputs for gram in ngrams(words, 2)]
    assert results["distinct"].score == approx(len(set(bigrams)) / max(1, len(bigrams)))
