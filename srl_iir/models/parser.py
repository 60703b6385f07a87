"""The dependency parser by itself (section 3.1)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from allennlp.common import Lazy
from allennlp.data import Vocabulary
from allennlp.models import Model
from torch import Tensor

from srl_iir.embedders.words import Words
from srl_iir.example import Example
from srl_iir.models.base import SentenceModel
from srl_iir.models.metrics import AttachmentMetric
from srl_iir.models.trees import TreeScorer
from srl_iir.modules.biaffine import Biaffine
from srl_iir.modules.highway_lstm import HighwayLstm
from srl_iir.sentence import Sentence, Tree


@Model.register("codt_parser")
class DependencyParser(SentenceModel):
    default_predictor = "codt_parser"

    def __init__(
        self,
        vocab: Vocabulary,
        encoder: Lazy[HighwayLstm] = Lazy(HighwayLstm),
        parser: Lazy[Biaffine] = Lazy(Biaffine),
        score_punctuation: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.encoder = encoder.construct(input_dim=self.embedder.output_dim)
        self.trees = TreeScorer(vocab, self.encoder.output_dim, parser)
        self.attachment = AttachmentMetric(score_punctuation)

    def forward(self, examples: list[Example]) -> dict[str, Any]:
        batch = self.words(examples)
        arcs = self.trees(self.encode(batch)[-1], batch.layout)
        output: dict[str, Any] = {"loss": self.trees.loss(arcs, batch.layout, examples)}
        if not self.training:
            trees = self.trees.decode(arcs, batch.layout)
            self.attachment(examples, trees)
            output["sentences"] = [
                replace(e.sentence, tree=t) for e, t in zip(examples, trees, strict=True)
            ]
        return output

    def encode(self, batch: Words) -> list[Tensor]:
        return self.encoder(self.embedder(batch), batch.layout)

    def parse(self, batch: Words) -> list[Tree]:
        return self.trees.decode(self.trees(self.encode(batch)[-1], batch.layout), batch.layout)

    def _annotate_batch(self, examples: Sequence[Example]) -> list[Sentence]:
        active = [example for example in examples if example.sentence.words]
        trees = iter(self.parse(self.words(active)) if active else [])
        return [
            replace(example.sentence, tree=next(trees) if example.sentence.words else Tree((), ()))
            for example in examples
        ]

    def answer(self, sentence: Sentence) -> dict[str, Any]:
        assert sentence.tree is not None
        return {
            "words": list(sentence.words),
            "heads": list(sentence.tree.heads),
            "labels": list(sentence.tree.labels),
        }

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return self.attachment.get_metric(reset)
