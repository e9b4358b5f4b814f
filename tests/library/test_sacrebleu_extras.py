"""sacrebleu's optional tokenisers, and its signature beside ours."""

import io
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import sentencepiece
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.tokenizers import tokenizer_ja_mecab, tokenizer_ko_mecab, tokenizer_spm

from metrics import Corpus, score, score_corpus
from metrics.core import downloads
from metrics.core.evidence import spelled
from metrics.reports.highlight import highlight_html
from metrics.scorers.registry import configure
from metrics.text import extra_tokenizers
from metrics.text.tokenizers import Tokenizer

JAPANESE = (
    ["昨日は東京で雨が降りました。", "彼はＡＩの本を　三冊買った。", ""],
    ["昨日、東京では雨が降った。", "彼はAIの本を三冊買いました。", "はい"],
)
KOREAN = (
    ["어제 서울에는 비가 많이 왔습니다.", "그는 Python 책을 세 권 샀다."],
    ["어제 서울에 비가 많이 내렸습니다.", "그는 python 책 세 권을 샀다."],
)


@pytest.fixture(scope="module")
def vocabulary():
    """A small SentencePiece model, which stands in for FLORES-200's."""
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*JAPANESE[1], *KOREAN[1], "the fine ferry", "the fine day"]),
        model_writer=model, vocab_size=90, hard_vocab_limit=False, minloglevel=2, num_threads=1,
    )  # fmt: skip
    return model.getvalue()


@pytest.fixture(autouse=True)
def served(vocabulary, tmp_path, monkeypatch):
    """What a server on loopback, in the place of FLORES-200's, answers."""
    answer = {"status": 200, "body": vocabulary, "requests": 0}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer["requests"] += 1
            self.send_response(answer["status"])
            self.send_header("Content-Length", answer.get("length", len(answer["body"])))
            self.end_headers()
            self.wfile.write(answer["body"])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        address = f"http://127.0.0.1:{server.server_port}/vocabulary"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setitem(tokenizer_spm.SPM_MODELS["flores200"], "url", address)
        monkeypatch.setattr(tokenizer_spm, "SACREBLEU_DIR", str(tmp_path))
        yield answer
        server.shutdown()
    extra_tokenizers._tokenizer.cache_clear()


def bleu(outputs, references, tokenizer, lowercase=False):
    chosen = {"bleu.tokenizer": tokenizer, "bleu.lowercase": lowercase}
    return score(outputs, references, "bleu", chosen)["bleu"]


@pytest.mark.parametrize("lowercase", [False, True])
@pytest.mark.parametrize(
    ("name", "texts"),
    [("ja-mecab", JAPANESE), ("ko-mecab", KOREAN), ("flores200", JAPANESE), ("flores200", KOREAN)],
)
def test_bleu_equals_sacrebleus(name, texts, lowercase):
    ours, tool = bleu(*texts, name, lowercase), BLEU(tokenize=name, lowercase=lowercase)
    assert 100 * ours.score == approx(tool.corpus_score(texts[0], [texts[1]]).score)
    assert ours.sacrebleu_signature == str(tool.get_signature())
    assert ours.score > 0.1
    assert "unspaced" not in " ".join(ours.notes)


def test_marks_stand_on_the_typed_text_though_a_tokeniser_rewrites_it():
    text = " 彼はＡＩの本を　三冊買った。"
    words = spelled(text, Tokenizer("ja-mecab").spans(text))
    assert words == BLEU(tokenize="ja-mecab").tokenizer(text).split()
    text = "the  ﬁne ＡＩ"  # SentencePiece reads "the fine AI"
    assert "".join(spelled(text, Tokenizer("flores200").spans(text))) == "theﬁneＡＩ"


@settings(max_examples=40)
@given(
    st.sampled_from(list(extra_tokenizers.EXTRA_TOKENIZERS)),
    st.text("aİﬁ㍿雨 は비▁.\0\n　", max_size=9),
)
def test_every_token_has_a_span_and_they_are_in_order(name, text):
    tokenizer = Tokenizer(name, lowercase=True)
    edges = [edge for span in tokenizer.spans(text) for edge in span]
    assert len(edges) == 2 * len(tokenizer(text))
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])


@pytest.mark.parametrize(
    ("extra", "module"), [("ja", tokenizer_ja_mecab), ("ko", tokenizer_ko_mecab)]
)
def test_without_mecab_the_reason_says_what_to_install(extra, module, monkeypatch):
    monkeypatch.setattr(module, "MeCab", None)
    corpus, chosen = Corpus({"a": KOREAN[0]}, KOREAN[1]), {"bleu.tokenizer": f"{extra}-mecab"}
    results = score_corpus(corpus, "bleu,chrf", chosen)["a"]
    assert f'pip install "sacrebleu[{extra}]"' in results["bleu"].reason
    assert results["chrf"].score > 0
    assert "서울에는" in highlight_html(corpus, "a", 0, configure("bleu", chosen)[0])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 503}, "Service Unavailable"),
        ({"length": 10**7}, "not a whole vocabulary"),
        ({"body": b"<html>Sign in</html>"}, "not a whole vocabulary"),
    ],
)
def test_a_failed_download_of_the_vocabulary_leaves_nothing(fault, cause, served, tmp_path):
    served.update(fault)
    assert cause in bleu(*KOREAN, "flores200").reason
    assert list(tmp_path.iterdir()) == []


def test_the_vocabulary_is_fetched_once_and_only_with_permission(cli, served):
    with downloads.permission(False):
        assert "scorelens fetch flores200" in bleu(*KOREAN, "flores200").reason
    assert served["requests"] == 0
    assert cli.text("fetch", "flores200") == "Ready: flores200\n"
    assert bleu(*KOREAN, "flores200").score > 0
    assert served["requests"] == 1


OUTPUTS = ["The ferry leaves at noon, I think.", "our train was late again"]
REFERENCES = [["The ferry leaves at noon.", "At noon the ferry leaves."], ["Our train was late."]]


@pytest.mark.parametrize(
    ("name", "chosen", "tool"),
    [
        ("bleu", {}, BLEU()),
        ("bleu", {"smoothing": "floor", "tokenizer": "intl"}, BLEU(smooth_method="floor", tokenize="intl")),
        ("bleu", {"smoothing": "add-k", "lowercase": True}, BLEU(True, smooth_method="add-k")),
        ("chrf", {"order": 4}, CHRF(char_order=4)),
        ("chrf++", {"lowercase": True}, CHRF(word_order=2, lowercase=True)),
        ("ter", {}, TER()),
        ("ter", {"tokenizer": "tercom", "lowercase": False}, TER(normalized=True, case_sensitive=True)),
        ("ter", {"tokenizer": "tercom-zh"}, TER(normalized=True, asian_support=True)),
    ],
)  # fmt: skip
def test_sacrebleu_gives_the_same_score_under_the_signature_shown(name, chosen, tool):
    ours = score(OUTPUTS, REFERENCES, name, {f"{name}.{k}": v for k, v in chosen.items()})[name]
    streams = [[each[0] for each in REFERENCES], [REFERENCES[0][1], None]]
    assert 100 * ours.score == approx(tool.corpus_score(OUTPUTS, streams).score)
    assert ours.as_json()["sacrebleu_signature"] == str(tool.get_signature())


@pytest.mark.parametrize(
    ("name", "chosen", "references"),
    [
        ("bleu", {"bleu.order": 2}, REFERENCES),
        ("bleu", {"bleu.penalty": "simple"}, REFERENCES),
        ("chrf", {"chrf.beta": 1}, REFERENCES),
        ("ter", {"ter.tokenizer": "char"}, REFERENCES),
        ("rouge1", {}, REFERENCES),
        ("bleu", {}, ["The ferry leaves.", ""]),  # sacrebleu would score the blank line
    ],
)
def test_there_is_none_where_sacrebleu_would_differ(name, chosen, references):
    assert "sacrebleu_signature" not in score(OUTPUTS, references, name, chosen)[name].as_json()


def test_a_table_shows_it_under_ours(cli, write):
    text = cli.text("score", "-r", write("r.txt", "a b c"), write("a.txt", "a b"), "-m", "bleu")
    assert "BLEU in sacrebleu: nrefs:1|case:mixed|eff:yes|tok:13a|smooth:exp|version:" in text
