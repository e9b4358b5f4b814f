import pytest

from metrics.reading.samples import SAMPLES_FOLDER
from metrics.scorers.learned.tagger import DEFAULT_TAGGER, tag_words

PARTS_OF_SPEECH = {"the": "DET", "cat": "NOUN", "sleep": "VERB", "##s": "X", "[UNK]": "X"}


def save_tiny_model(folder, kind):
    """A BERT without layers, wired to give each piece its tag. It takes six pieces at a time."""
    import torch
    import transformers

    vocabulary = ["[PAD]", "[CLS]", "[SEP]", "[MASK]", *PARTS_OF_SPEECH]
    tags = list(dict.fromkeys(PARTS_OF_SPEECH.values()))
    config = transformers.BertConfig(
        vocab_size=len(vocabulary), hidden_size=len(tags), num_hidden_layers=0,
        num_attention_heads=1, max_position_embeddings=8, id2label=dict(enumerate(tags)),
    )  # fmt: skip
    model = transformers.BertForTokenClassification(config).requires_grad_(False)
    for piece, tag in PARTS_OF_SPEECH.items():
        model.bert.embeddings.word_embeddings.weight[vocabulary.index(piece), tags.index(tag)] = 9
    model.classifier.weight.copy_(torch.eye(len(tags)))
    (model if kind == "tagger" else model.bert).save_pretrained(folder)
    transformers.BertTokenizer({piece: at for at, piece in enumerate(vocabulary)}).save_pretrained(
        folder
    )
    return str(folder)


@pytest.fixture(scope="module")
def pos_model(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("models") / "tiny-pos", "tagger")


def test_every_word_is_tagged_past_the_window_and_when_it_has_no_pieces(pos_model):
    words = ["the", "cat", "sleeps"] * 5 + ["\u200b", "cat" + "s" * 20, "the"]
    (tagged,) = tag_words(pos_model, [words])
    assert [word.tag for word in tagged] == ["DET", "NOUN", "VERB"] * 5 + ["X", "NOUN", "DET"]
    assert [(piece.text, piece.tag) for piece in tagged[2].pieces] == [
        ("sleep", "VERB"),
        ("##s", "X"),
    ]


def test_a_part_of_speech_model_is_scored_against_gold(cli, write, pos_model):
    words = ["the DET", "cat NOUN", "sleeps NOUN"]
    conllu = "".join(
        "{}\t{}\t_\t{}\t_\t_\t0\t_\t_\t_\n".format(n, *w.split()) for n, w in enumerate(words, 1)
    )
    for files in (
        [write("a.conllu", conllu)],
        [write("a.txt", "\n".join(words) + "\n\n" + "\n".join(words))],
        [write("text.txt", "the cat sleeps"), "-g", write("key.txt", "DET NOUN NOUN")],
    ):
        result = cli.json("labels", *files, "--tagger", pos_model)
        assert (result["task"], result["systems"]["tiny-pos"]["accuracy"]) == ("tags", 2 / 3)


def test_sentences_without_gold_are_only_tagged(cli, write, pos_model):
    result = cli.json(
        "labels", write("a.txt", "The cat, cats\n\nThe cat, cats"), "--tagger", pos_model
    )
    assert [word["pieces"] for word in result["tagged"][1]] == [
        ["the"],
        ["cat"],
        ["[UNK]"],
        ["cat", "##s"],
    ]
    assert "systems" not in result


def test_gold_from_another_tag_set_gets_a_notice(cli, write, pos_model):
    cli.text("labels", write("a.conll", "the O\ncat B-PER"), "--tagger", pos_model)
    assert "none of these is a gold label" in cli.err


def test_a_model_that_was_not_trained_to_tag_is_refused(cli, write, tmp_path):
    encoder = save_tiny_model(tmp_path / "encoder", "encoder")
    cli.capture.readouterr()
    assert "was not trained for this" in cli.refusal(
        "labels", write("a.txt", "the cat"), "--tagger", encoder
    )


def test_bert_agrees_with_the_transformers_pipeline_and_with_the_sample(need_model):
    from transformers import pipeline

    theirs = pipeline("ner", model=str(need_model(DEFAULT_TAGGER)), ignore_labels=[])
    blocks = (SAMPLES_FOLDER / "labels" / "bert.conll").read_text("utf-8").split("\n\n")[:3]
    sentences = [[line.split() for line in block.splitlines()] for block in blocks]
    ours = tag_words(DEFAULT_TAGGER, [[row[0] for row in each] for each in sentences])
    for rows, tagged in zip(sentences, ours, strict=True):
        assert [word.tag for word in tagged] == [row[-1] for row in rows]
        expected = theirs(" ".join(row[0] for row in rows))
        pieces = [piece for word in tagged for piece in word.pieces]
        assert [(p.text, p.tag) for p in pieces] == [(e["word"], e["entity"]) for e in expected]
        assert [p.probability for p in pieces] == pytest.approx(
            [e["score"] for e in expected], abs=1e-4
        )
