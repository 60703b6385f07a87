"""The SRL model of section 2, with the multi-task objective of section 3."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, Optional

import numpy as np
import torch
from allennlp.common import Lazy
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.nn import InitializerApplicator
from torch import Tensor

from srl_iir.embedders.bert import Bert
from srl_iir.embedders.words import Words
from srl_iir.errors import InputError
from srl_iir.example import ROLES, Example
from srl_iir.formats.predictions import answer
from srl_iir.models.base import SentenceModel
from srl_iir.models.data_checks import DataChecks
from srl_iir.models.frames import decode_frame, gold_rows
from srl_iir.models.metrics import AttachmentMetric, Means, SrlMetric
from srl_iir.models.senses import SenseClassifier
from srl_iir.models.trees import TreeScorer
from srl_iir.modules.biaffine import Biaffine
from srl_iir.modules.decoder import candidates_by_predicate
from srl_iir.modules.highway_lstm import HighwayLstm
from srl_iir.modules.precision import quantize
from srl_iir.modules.span_ranker import SpanRanker
from srl_iir.sentence import Frame, Sentence
from srl_iir.syntax import Syntax


@Model.register("srl_iir")
class SrlModel(SentenceModel):
    """Every system of the paper. A sentence is encoded once, for all its predicates.

    `docs/configuration.md` describes the parameters.
    """

    default_predictor = "srl_iir"

    def __init__(
        self,
        vocab: Vocabulary,
        bert: Optional[Bert] = None,
        syntax: Lazy[Syntax] = Lazy(Syntax),
        encoder: Lazy[HighwayLstm] = Lazy(HighwayLstm),
        ranker: Lazy[SpanRanker] = Lazy(SpanRanker),
        parser: Lazy[Biaffine] = Lazy(Biaffine),
        parser_reads_bert: bool = False,
        alpha: float = 1.0,
        senses: bool = False,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.role_ids = vocab.get_token_to_index_vocabulary(ROLES)
        self.roles = list(self.role_ids)
        if not self.roles:
            raise InputError("the training data has no arguments; check train_data_path.srl")

        self.bert = bert
        self.parser_reads_bert = parser_reads_bert
        shared = (self.embedder, bert if parser_reads_bert else None)
        self.syntax = syntax.construct(input_dim=sum(part.output_dim for part in shared if part))
        inputs = (self.embedder, self.bert, self.syntax)
        self.encoder = encoder.construct(input_dim=sum(part.output_dim for part in inputs if part))
        dim = self.encoder.output_dim
        self.ranker = ranker.construct(input_dim=dim, num_roles=len(self.roles))
        self.senses = SenseClassifier(vocab, dim) if senses else None
        parser_dim = self.syntax.parser_input_dim(dim)
        self.trees = TreeScorer(vocab, parser_dim, parser) if parser_dim else None
        self.alpha = alpha
        if initializer is not None:
            initializer(self)

        self.checks = DataChecks(self.role_ids, self.ranker.max_width)
        self.scores, self.attachment, self.means = SrlMetric(), AttachmentMetric(), Means()

    def forward(self, examples: list[Example], treebank: Sequence[Example] = ()) -> dict[str, Any]:
        if blind := next((example for example in examples if not example.labelled), None):
            raise InputError(
                f"{blind.sentence.origin}: this file has no answers to learn from or score "
                "against; label it with `srl-iir predict`"
            )
        self.checks.check(examples)
        if self.bert is not None:
            self.bert.start_step()
        sentences, loss = self._label(examples, with_loss=True)
        self.scores(examples, sentences)
        self.means("srl_loss", loss.item())
        if treebank and self.trees is not None:
            loss = loss + self.alpha * self.parser_loss(treebank)  # equation 6
        return {"loss": loss, "sentences": sentences}

    def embed(self, batch: Words) -> Tensor:
        """(words, dim): the input that SRL and the parser share."""
        if self.bert is not None and self.parser_reads_bert:
            return torch.cat([self.embedder(batch), self.bert(batch)], dim=1)
        return self.embedder(batch)

    def encode(self, batch: Words) -> Tensor:
        """(words, dim): equation 2, then the highway BiLSTM."""
        embedded = self.embed(batch)
        inputs = [embedded, self.syntax(batch, embedded)]
        if self.bert is not None and not self.parser_reads_bert:
            inputs.append(self.bert(batch))
        return self.encoder(torch.cat(inputs, dim=1), batch.layout)[-1]

    def set_precision(self, precision: str) -> None:
        super().set_precision(precision)
        if self.precision == "int8" and self.bert is not None:
            quantize(self.bert.transformer.part)

    def check(self, example: Example) -> None:
        if example.given_predicates is False and not self.ranker.end_to_end:
            raise InputError(
                "this model was trained on given predicates and cannot find them; name them, as in "
                '{"words": [...], "predicates": [1]}, or use a model from a cpb_e2e_* config'
            )

    def _searches(self, example: Example) -> bool:
        """Whether the model is to find this sentence's predicates."""
        self.check(example)
        return self.ranker.end_to_end and not example.given_predicates

    def _has_work(self, example: Example) -> bool:
        return bool(example.sentence.words if self._searches(example) else example.sentence.frames)

    def _annotate_batch(self, examples: Sequence[Example]) -> list[Sentence]:
        return self._label(examples, with_loss=False)[0]

    def _label(self, examples: Sequence[Example], with_loss: bool) -> tuple[list[Sentence], Tensor]:
        """The predicted sentences and the SRL loss."""
        results = [example.sentence for example in examples]
        loss = torch.zeros((), device=self.format_version.device)
        active = [index for index, example in enumerate(examples) if self._has_work(example)]
        if self.training and not active:
            active = [0]  # distributed training needs a gradient, if only a zero, for each weight
        if not active:
            return results, loss

        batch = self.words(examples[index] for index in active)
        layout, offsets = batch.layout, batch.layout.starts.tolist()
        sentences = [results[index] for index in active]
        search = np.array([self._searches(examples[index]) for index in active])
        known = {
            o + f.predicate: f for s, o in zip(sentences, offsets, strict=True) for f in s.frames
        }
        given = np.zeros(len(layout.sentence), dtype=bool)
        given[list(known)] = True
        given &= ~search[layout.sentence]

        states = self.encode(batch)
        gold = gold_rows(known, self.role_ids) if with_loss else None
        pairs = self.ranker(states, layout, given, search, gold)
        candidates = candidates_by_predicate(pairs)
        predicates = sorted({*given.nonzero()[0].tolist(), *candidates})
        if gold is not None:
            loss, reached = pairs.loss(gold)
            self.means("pruning_recall", reached, len(gold))

        senses: Sequence[str | None] = [None] * len(predicates)
        if self.senses is not None:
            words = list(chain(*batch.sentences))
            senses = self.senses.predict(states, words, predicates)
            if with_loss:
                loss = loss + self.senses.loss(
                    states, words, {at: f.sense for at, f in known.items()}
                )

        frames: list[list[Frame]] = [[] for _ in active]
        for at, sense in zip(predicates, senses, strict=True):
            row = layout.sentence[at]
            blank = known[at] if given[at] else Frame(at - offsets[row])
            frame = decode_frame(blank, candidates.get(at, ()), offsets[row], self.roles, sense)
            if given[at] or frame.arguments:  # a predicate is found by having an argument
                frames[row].append(frame)
        for index, found in zip(active, frames, strict=True):
            results[index] = replace(results[index], frames=tuple(found))
        return results, loss

    def parser_loss(self, treebank: Sequence[Example]) -> Tensor:
        assert self.trees is not None
        batch, trees = self.words(treebank), self.trees
        arcs = trees(self.syntax.parser_input(batch, self.embed, self.encode), batch.layout)
        if not self.training:
            self.attachment(treebank, trees.decode(arcs, batch.layout))
        loss = trees.loss(arcs, batch.layout, treebank)
        self.means("dependency_loss", loss.item())
        return loss

    def prepare(
        self, train: Sequence[Example], treebank: Sequence[Example], dev: Sequence[Example]
    ) -> None:
        for name, examples in (("training", train), ("dev", dev)):
            self.checks.check(examples)
            self.checks.report(name, examples)
        if self.bert is not None:
            read = [
                *filter(self._has_work, [*train, *dev]),
                *(treebank if self.syntax.shares_encoder or self.parser_reads_bert else ()),
            ]
            self.bert.prepare(example.sentence.words for example in read)

    def answer(self, sentence: Sentence) -> dict[str, Any]:
        return answer(sentence)

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        parts = (self.scores, self.means, self.attachment)
        return {name: value for part in parts for name, value in part.get_metric(reset).items()}
