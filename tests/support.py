"""Tiny versions of the real configs, trained in this process."""

import json
import logging
import sys
from contextlib import contextmanager
from pathlib import Path

from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.util import import_module_and_submodules
from allennlp.data import Vocabulary
from allennlp.models import Model

from srl_iir.dataset_readers.fields import to_instance
from srl_iir.example import Example
from srl_iir.formats import read_corpus, read_treebank

import_module_and_submodules("srl_iir")

ROOT = Path(__file__).parent.parent
SMALL = ROOT / "fixtures" / "small"
TRAIN = [Example(s, labelled=True) for s in read_corpus(SMALL / "train.jsonl").sentences]
TREES = [Example(s, labelled=True, treebank=True) for s in read_treebank(SMALL / "train.conll")]


def tiny_params(config, bert=None, parser=None, data=SMALL, **overrides):
    """A config with small layers, the small fixtures and one epoch. `a__b` overrides `a.b`."""
    path = ROOT / "training_config" / f"{config}.jsonnet"
    plain = Params.from_file(path).as_dict(quiet=True)
    model = plain["model"]
    encoder = {"hidden_dim": 8, "num_layers": 2}
    tiny = {
        "model.characters": {"embedding_dim": 8, "num_filters": 4},
        "model.encoder": encoder,
        "model.parser": {"arc_dim": 8, "label_dim": 4},
        "validation_data_path": str(data / Path(plain["validation_data_path"]).name),
        "trainer.num_epochs": 1,
        "trainer.cuda_device": -1,
    }
    for task, file in plain["train_data_path"].items():
        tiny[f"train_data_path.{task}"] = file and str(data / Path(file).name)
    if "ranker" in model:
        tiny["model.ranker.hidden_dim"] = 8
    if "encoder" in model.get("syntax", {}):
        tiny["model.syntax.encoder"] = encoder
    if "parser_archive" in model.get("syntax", {}):
        tiny["model.syntax.parser_archive"] = str(parser)
    if model.get("bert"):
        tiny["model.bert.model_name"] = str(bert)
        if "tuned_layers" in model["bert"]:
            tiny["model.bert.tuned_layers"] = 2
    return Params.from_file(path, tiny | {k.replace("__", "."): v for k, v in overrides.items()})


def build(config, **options):
    """An untrained model with the small fixtures' vocabulary."""
    vocab = Vocabulary.from_instances(map(to_instance, TRAIN + TREES))
    return Model.from_params(tiny_params(config, **options)["model"], vocab=vocab)


@contextmanager
def own_logging():
    """AllenNLP's training takes over the root logger and the exception hook."""
    root = logging.getLogger()
    handlers, level, hook = root.handlers[:], root.level, sys.excepthook
    try:
        yield
    finally:
        for handler in set(root.handlers) - set(handlers):
            handler.close()
        root.handlers[:], sys.excepthook = handlers, hook
        root.setLevel(level)


def train(config, folder, recover=False, **options):
    """The trained model. Its archive is `folder / "model.tar.gz"`."""
    with own_logging():
        params = tiny_params(config, **options)
        return train_model(params, str(folder), recover=recover, include_package=["srl_iir"])


def metrics_of(folder):
    return json.loads((folder / "metrics.json").read_text())


def make_tiny_bert(folder, seed=0):
    """Like Chinese BERT, it knows no capitals or curly quotes. It has 32 positions."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizerFast

    folder.mkdir(parents=True, exist_ok=True)
    text = "".join(word for example in TRAIN for word in example.sentence.words).lower()
    characters = sorted(set(text + 'abc".') - set("“”…"))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, "##b", "##c"]
    (folder / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    BertTokenizerFast(str(folder / "vocab.txt"), do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(seed)
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 32}
    config = BertConfig(
        len(pieces), num_hidden_layers=4, max_position_embeddings=32, initializer_range=0.2, **sizes
    )
    BertModel(config).save_pretrained(folder)
    return folder
