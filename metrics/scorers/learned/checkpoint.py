"""Reads a model and its tokeniser with transformers, and refuses one that would score at random."""

from pathlib import Path
from typing import Any

from ...core.errors import NoScore
from .model_files import config_of

ENCODER = "AutoModel"  # of a model with a decoder too, only the encoder is kept
TAGGER = "AutoModelForTokenClassification"
_SAFE_LOADING = {"local_files_only": True, "trust_remote_code": False}
# bleurt-pytorch's checkpoints are BERT or, for BLEURT-20, RemBERT, under other names.
_BLEURT = "bleurt"
_BLEURT_PROJECTION = {"embedding_projection": "embedding_hidden_mapping_in"}


def read_config(folder: Path) -> Any:
    import transformers

    given = config_of(folder)
    if given.get("model_type") != _BLEURT:
        return transformers.AutoConfig.from_pretrained(folder, **_SAFE_LOADING)
    del given["model_type"]
    if "id2label" not in given:
        given["num_labels"] = 1
    if size := given.pop("embedding_size", None):
        return transformers.RemBertConfig(**given, input_embedding_size=size)
    return transformers.BertConfig(**given)


def keep_first_layers(config: Any, layers: int) -> None:
    """Makes the config describe only so many of the encoder's layers."""
    name = "num_encoder_layers" if hasattr(config, "num_encoder_layers") else "num_hidden_layers"
    setattr(config, name, layers)
    if isinstance(getattr(config, "attention_window", None), list):  # Longformer has one a layer
        config.attention_window = config.attention_window[:layers]


def read_tokenizer(name: str, folder: Path, config: Any, auto_class: str) -> Any:
    import transformers

    kind = transformers.AutoTokenizer
    if config_of(folder).get("model_type") == _BLEURT:
        has_pieces = (folder / "spm.model").exists()
        kind = transformers.DebertaV2Tokenizer if has_pieces else transformers.BertTokenizer
    # To match or tag words, RoBERTa needs a space before the first word, as before the others.
    # A model that classifies or continues a text was trained without that space.
    needs_space = config.model_type == "roberta" and auto_class in (ENCODER, TAGGER)
    spacing = {"add_prefix_space": True} if needs_space else {}
    tokenizer = kind.from_pretrained(folder, **spacing, **_SAFE_LOADING)
    # Without a file of the kind that it wants, transformers makes one that knows no word.
    if len(tokenizer) <= len(set(tokenizer.all_special_tokens)) + 1:
        raise NoScore(f"{name} cannot be used: its tokenizer files hold no words for this model.")
    return tokenizer


def read_model(name: str, folder: Path, config: Any, auto_class: str) -> Any:
    import torch
    import transformers

    kind, renaming = getattr(transformers, auto_class), {}
    if config_of(folder).get("model_type") == _BLEURT:
        renaming = {
            "key_mapping": {rf"^{_BLEURT}\.": f"{config.model_type}.", **_BLEURT_PROJECTION}
        }
    if auto_class == ENCODER and config.model_type.endswith("t5"):
        kind = transformers.AutoModelForTextEncoding
    elif auto_class == ENCODER and hasattr(config, "decoder_layers"):
        config.decoder_layers = 0
    model, loading = kind.from_pretrained(
        folder,
        config=config,
        dtype=torch.float32,
        output_loading_info=True,
        **renaming,
        **_SAFE_LOADING,
    )
    # transformers fills missing weights at random, which would give confident nonsense.
    unused = ("pooler.", "decoder.") if auto_class == ENCODER else ()
    if missing := sorted(key for key in loading["missing_keys"] if not key.startswith(unused)):
        raise NoScore(f"{name} was not trained for this: it has no weights for {missing[0]}.")
    has_decoder = hasattr(model, "encoder") and hasattr(model, "decoder")
    return model.encoder if auto_class == ENCODER and has_decoder else model
