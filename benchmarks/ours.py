"""Our full-size models, untrained, and what their work costs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from allennlp.common import Params
from allennlp.data import Vocabulary
from torch import nn

from srl_iir import Sentence
from srl_iir.dataset_readers.fields import to_instance
from srl_iir.dataset_readers.readers import SrlReader
from srl_iir.example import Example
from srl_iir.models.srl import SrlModel
from srl_iir.resources import project_folder


def build(config: str, data: Path, examples: Sequence[Example], **model: object) -> SrlModel:
    """The Chinese vectors stand in for English ones: a look-up costs the same."""
    overrides = {"model.vectors": str(data / "vectors" / "zh.300d.txt.gz")}
    overrides |= {f"model.{key}": value for key, value in model.items()}
    params = Params.from_file(project_folder("training_config") / f"{config}.jsonnet", overrides)
    params["model"].pop("type")
    torch.manual_seed(0)
    vocab = Vocabulary.from_instances(map(to_instance, examples))
    return SrlModel.from_params(params["model"], vocab=vocab)


def label(model: SrlModel, sentences: Sequence[Sentence], words_at_once: int) -> list[dict]:
    """From words and predicates to JSON answers."""
    reader = SrlReader()
    instances = (reader.text_to_instance(s.words, s.predicates) for s in sentences)
    examples = [instance["examples"].metadata for instance in instances]
    return [model.answer(sentence) for sentence in model.annotate(examples, words_at_once)]


def calibrate(model: SrlModel, sentences: Sequence[Sentence]) -> None:
    """Shift the role scores until the model gives as many arguments as the gold data has.

    Decoding and writing answers cost what they would with trained weights, not more or less.
    """
    gold = sum(len(frame.arguments) for sentence in sentences for frame in sentence.frames)
    bias, low, high = model.ranker.pair_scorer.rest[-1].bias, -2.0, 2.0
    for _ in range(10):
        bias.data.fill_(middle := (low + high) / 2)
        answers = label(model, sentences, 4000)
        found = sum(len(verb["arguments"]) for answer in answers for verb in answer["verbs"])
        low, high = (low, middle) if found >= gold else (middle, high)
    bias.data.fill_(high)


def useful_flops(model: SrlModel, sentences: Sequence[Sentence]) -> float:
    """Of the matrix products that prediction needs in its cheapest form: no padding, each word
    projected once. The character CNN is left out, since its work depends on repeated words."""

    def size(*modules: nn.Module) -> int:
        named = (item for module in modules for item in module.named_parameters())
        return sum(w.numel() for name, w in named if name.endswith(("weight", "recurrent")))

    ranker, total = model.ranker, 0
    dim, hidden = model.encoder.output_dim, ranker.pair_scorer.first.out_features
    per_word = size(model.encoder, model.syntax) + 3 * dim * hidden
    per_span, per_pair = size(ranker.argument_scorer.rest), size(ranker.pair_scorer.rest)
    for sentence in sentences:
        if predicates := len(sentence.frames):
            words = len(sentence.words)
            spans = np.minimum(np.arange(1, words + 1), ranker.max_width).sum()
            kept = max(1, int(ranker.argument_ratio * words))
            total += words * per_word + spans * per_span + kept * ranker.spans.output_dim * hidden
            total += predicates * (dim * hidden + kept * per_pair)
    return 2.0 * total
