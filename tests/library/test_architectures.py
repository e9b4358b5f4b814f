"""Tiny seeded models of the architectures that users name, against transformers and bert-score."""

import string

import bert_score
import pytest
import torch
import transformers
from pytest import approx
from tiny_checkpoints import making

from metrics import Corpus, score
from metrics.evaluation.explanation import explain
from metrics.scorers.engine import measure
from metrics.scorers.registry import configure

pytestmark = pytest.mark.slow

CANDIDATES = ["the ferry leaves at noon", "our bus was late"]
REFERENCES = ["the boat goes at midday", "the train was late"]
BERT_SIZES = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
BART_SIZES = {
    f"{side}_{name}": 4
    for side in ("encoder", "decoder")
    for name in ("layers", "ffn_dim", "attention_heads")
} | {"d_model": 16, "init_std": 0.3}
T5_SIZES = {"d_model": 16, "d_kv": 4, "d_ff": 8, "num_layers": 4}


def bert_sizes(**more):
    return BERT_SIZES | {"num_hidden_layers": 4, "initializer_range": 0.3} | more


def word_pieces(folder):
    return transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(making.HERE / "xlm-roberta-tokenizer.json"),
        **{"pad_token": "<pad>", "cls_token": "<s>", "sep_token": "</s>"},
    )


def roberta_letters(folder):
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", *string.ascii_lowercase]
    return transformers.RobertaTokenizer(vocab={p: n for n, p in enumerate(pieces)}, merges=[])


def bertweet_letters(folder):
    pieces = [f"{letter}{end} 1\n" for letter in string.ascii_lowercase for end in ("", "@@")]
    (folder / "vocab.txt").write_text("".join([*pieces, "th@@ 1\n"]))
    (folder / "bpe.codes").write_text("t h 9\n")
    return transformers.BertweetTokenizer(str(folder / "vocab.txt"), str(folder / "bpe.codes"))


ENCODERS = {
    "longformer": ("longformer", bert_sizes(attention_window=[4, 8, 4, 4]), roberta_letters),
    "bertweet": ("roberta", bert_sizes(max_position_embeddings=66), bertweet_letters),
    "byt5": ("t5", T5_SIZES, lambda folder: transformers.ByT5Tokenizer()),
    "mt5": ("mt5", T5_SIZES, word_pieces),
    "led": ("led", BART_SIZES | {"attention_window": [4, 8, 4, 4]}, roberta_letters),
    **{kind: (kind, BART_SIZES, word_pieces) for kind in ("pegasus", "mbart", "blenderbot", "blenderbot-small")},
    **{kind: (kind, bert_sizes(), word_pieces) for kind in ("albert", "electra", "deberta", "deberta-v2", "mpnet", "big_bird", "convbert")},
    "xlnet": ("xlnet", {"d_model": 16, "n_head": 2, "d_inner": 16, "n_layer": 4}, word_pieces),
    "xlm": ("xlm", {"emb_dim": 16, "n_heads": 2, "n_layers": 4}, word_pieces),
    "prophetnet": ("prophetnet", {"hidden_size": 16, "num_encoder_layers": 4, "num_decoder_layers": 1, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8}, word_pieces),
}  # fmt: skip


def save(folder, kind, sizes, make_tokenizer, auto_class=transformers.AutoModel):
    folder.mkdir()
    tokenizer = make_tokenizer(folder)
    tokenizer.model_max_length = 64
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, vocab_size=len(tokenizer), **sizes)
    auto_class.from_config(config).save_pretrained(folder)
    return folder


@pytest.mark.parametrize("name", ENCODERS)
def test_bertscore_equals_bert_score(name, tmp_path_factory):
    folder = save(tmp_path_factory.mktemp("models") / name, *ENCODERS[name])
    theirs = bert_score.BERTScorer(str(folder), num_layers=2, nthreads=0)
    chosen = {"bertscore.model": folder, "bertscore.layer": 2}
    for candidate, reference in zip(CANDIDATES, REFERENCES, strict=True):
        ours = score(candidate, reference, "bertscore", chosen)["bertscore"]
        assert ours.score == approx(
            theirs.score([candidate], [reference], batch_size=1)[2].item(), abs=1e-5
        ), ours.reason


@pytest.mark.parametrize("name", ["bertweet", "byt5"])
def test_a_tokenizer_with_no_offsets_gives_windows_and_a_working(name, tmp_path):
    folder, long = save(tmp_path / name, *ENCODERS[name]), "the ferry leaves at noon " * 9
    metrics = ["bertscore", "moverscore", "yisi"]
    chosen = {f"{each}.model": folder for each in metrics}
    result = score([long, "", "at noon"], [long, "noon", "noon"], "bertscore", chosen)["bertscore"]
    assert result.segments[:2] == approx([1, 0], abs=1e-5)
    assert "cut into windows" in " ".join(result.notes)
    measured = measure(Corpus({"a": ["at noon"]}, ["the ferry"]), configure(metrics, chosen))
    assert [each.reason for each in measured.values()] == [None] * 3
    grid = explain(measured["bertscore"], 0, ["a"]).workings["a"].views[0]
    assert [label for label in dict.fromkeys(grid.rows) if "[" not in label] == ["at", "noon"]


@pytest.mark.parametrize("make_tokenizer", [roberta_letters, bertweet_letters])
def test_a_roberta_entailment_model_equals_transformers(make_tokenizer, tmp_path):
    labels = {"id2label": dict(enumerate(["contradiction", "neutral", "entailment"]))}
    classifier = transformers.AutoModelForSequenceClassification
    folder = save(tmp_path / "nli", "roberta", bert_sizes(**labels), make_tokenizer, classifier)
    inputs = transformers.AutoTokenizer.from_pretrained(folder)(
        REFERENCES[0], CANDIDATES[0], return_tensors="pt", return_token_type_ids=False
    )
    theirs = classifier.from_pretrained(folder)(**inputs).logits.softmax(-1)[0, 2].item()
    ours = score(CANDIDATES[0], REFERENCES[0], "entailment", {"entailment.model": folder})
    assert ours["entailment"].parts["entailment_forward"] == approx(theirs, abs=1e-5)
