"""The SRL model of section 2, with the multi-task objective of section 3."""

import logging
from collections.abc import Sequence
from dataclasses import replace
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
from srl_iir.models.frames import Row, decode_frame, gold_rows, in_turns
from srl_iir.models.metrics import AttachmentMetric, Means, SrlMetric
from srl_iir.models.senses import SenseClassifier
from srl_iir.models.trees import TreeScorer
from srl_iir.modules.biaffine import Biaffine
from srl_iir.modules.decoder import candidates_by_predicate
from srl_iir.modules.focus import Focus
from srl_iir.modules.highway_lstm import HighwayLstm
from srl_iir.modules.layout import Layout
from srl_iir.modules.precision import quantize
from srl_iir.modules.span_ranker import SpanRanker
from srl_iir.sentence import Frame, Sentence
from srl_iir.syntax import Syntax

logger = logging.getLogger(__name__)


@Model.register("srl_iir")
class SrlModel(SentenceModel):
    """Every system of the paper. Without `focus`, a sentence is encoded once for all predicates.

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
        focus: Optional[Lazy[Focus]] = None,
        min_probability: float | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.role_ids = vocab.get_token_to_index_vocabulary(ROLES)
        self.roles = list(self.role_ids)
        if not self.roles:
            raise InputError("the training data has no arguments; check train_data_path.srl")

        self.bert = bert
        self.thaws_late = bool(bert and bert.tuned and bert.frozen_share)
        self.parser_reads_bert = parser_reads_bert
        shared = (self.embedder, bert if parser_reads_bert else None)
        self.syntax = syntax.construct(input_dim=sum(part.output_dim for part in shared if part))
        input_dim = sum(part.output_dim for part in (self.embedder, bert, self.syntax) if part)
        self.encoder = encoder.construct(input_dim=input_dim)
        dim = self.encoder.output_dim
        self.ranker = ranker.construct(input_dim=dim, num_roles=len(self.roles))
        self.senses = SenseClassifier(vocab, dim) if senses else None
        parser_dim = self.syntax.parser_input_dim(dim)
        self.trees = TreeScorer(vocab, parser_dim, parser) if parser_dim else None
        self.alpha = alpha
        self.min_probability = min_probability
        if focus is not None and (self.ranker.end_to_end or self.syntax.shares_encoder):
            logger.warning("model.focus is not used: this encoder reads text without predicates")
            focus = None
        self.focus = focus.construct(input_dim=input_dim) if focus else None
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
        """(words, dim): the highway BiLSTM's states."""
        return self.encoder(self._inputs(batch), batch.layout)[-1]

    def _inputs(self, batch: Words) -> Tensor:
        """(words, dim): equation 2."""
        embedded = self.embed(batch)
        inputs = [embedded, self.syntax(batch, embedded)]
        if self.bert is not None and not self.parser_reads_bert:
            inputs.append(self.bert(batch))
        return torch.cat(inputs, dim=1)

    def _read(self, examples: Sequence[Example]) -> tuple[Tensor, Layout, list[Row]]:
        """The encoder's states, with a row for each sentence or, under `focus`, each frame."""
        batch = self.words(examples)
        rows = [Row(index, example.sentence.frames) for index, example in enumerate(examples)]
        if self.focus is None:
            return self.encode(batch), batch.layout, rows
        rows = [Row(index, (frame,)) for index, frames in rows for frame in frames] or rows
        at = [batch.layout.starts[i] + (frames[0].predicate if frames else 0) for i, frames in rows]
        inputs, layout = self.focus(self._inputs(batch), batch.layout, np.array(at))
        return self.encoder(inputs, layout)[-1], layout, rows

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
        if self.focus is None:
            return self._label(examples, with_loss=False)[0]
        turns = [self._label(turn, with_loss=False)[0] for turn in in_turns(examples)]
        return [
            replace(parts[0], frames=tuple(frame for part in parts for frame in part.frames))
            for parts in zip(*turns, strict=True)
        ]

    def _label(self, examples: Sequence[Example], with_loss: bool) -> tuple[list[Sentence], Tensor]:
        """The predicted sentences and the SRL loss."""
        results = [example.sentence for example in examples]
        loss = torch.zeros((), device=self.format_version.device)
        active = [index for index, example in enumerate(examples) if self._has_work(example)]
        if self.training and not active:
            active = [0]  # distributed training needs a gradient, if only a zero, for each weight
        if not active:
            return results, loss

        examples = [examples[index] for index in active]
        states, layout, rows = self._read(examples)
        offsets = layout.starts.tolist()
        search = np.array([self._searches(examples[row.example]) for row in rows])
        known = {o + f.predicate: f for r, o in zip(rows, offsets, strict=True) for f in r.frames}
        given = np.zeros(len(layout.sentence), dtype=bool)
        given[list(known)] = True
        given &= ~search[layout.sentence]

        gold = gold_rows(known, self.role_ids) if with_loss else None
        pairs = self.ranker(states, layout, given, search, gold)
        candidates = candidates_by_predicate(pairs, self.min_probability)
        predicates = sorted({*given.nonzero()[0].tolist(), *candidates})
        if gold is not None:
            loss, reached = pairs.loss(gold)
            self.means("pruning_recall", reached, len(gold))

        senses: Sequence[str | None] = [None] * len(predicates)
        if self.senses is not None:
            words = [word for row in rows for word in examples[row.example].sentence.words]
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
                frames[rows[row].example].append(frame)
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

    def start_epoch(self, progress: float) -> None:
        if self.bert is not None:
            self.bert.start_epoch(progress)

    def answer(self, sentence: Sentence) -> dict[str, Any]:
        return answer(sentence)

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        parts = (self.scores, self.means, self.attachment)
        return {name: value for part in parts for name, value in part.get_metric(reset).items()}
