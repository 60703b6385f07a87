"""Scores of (predicate, argument, role) tuples: equations 1 and 4."""

from dataclasses import dataclass

import numpy as np
import torch
from allennlp.common import FromParams
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear, pad

from srl_iir.modules.feedforward import Scorer
from srl_iir.modules.layout import Layout, offsets, ranges
from srl_iir.modules.pruning import prune
from srl_iir.modules.span_vectors import SpanVectors

PAIRS_AT_ONCE = 4096  # few enough that their hidden layers stay in the cache


@dataclass(frozen=True)
class Pairs:
    """The pairs that survive pruning, sorted, as indices on the `words` axis."""

    predicates: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    scores: Tensor
    """(pairs, roles). The null role, whose score is 0, has no column."""

    def loss(self, gold: np.ndarray) -> tuple[Tensor, int]:
        """The summed cross-entropy, and how many of the gold arguments are among the pairs.

        A row of `gold` is (predicate, start, end, role); a role of -1 is trained as null.
        """
        base = 1 + max(gold.max(initial=0), self.ends.max(initial=0))
        keys = (self.predicates * base + self.starts) * base + self.ends
        gold_keys = (gold[:, 0] * base + gold[:, 1]) * base + gold[:, 2]
        _, rows, reached = np.intersect1d(keys, gold_keys, return_indices=True)
        targets = np.zeros(len(keys), dtype=np.int64)
        targets[rows] = gold[reached, 3] + 1
        logits = pad(self.scores, (1, 0))
        loss = cross_entropy(
            logits, torch.as_tensor(targets, device=logits.device), reduction="sum"
        )
        return loss, len(rows)


class SpanRanker(nn.Module, FromParams):
    """`phi(p, a, r) = phi_p(p) + phi_a(a) + phi_r(p, a)` over a pruned beam.

    Only a ranker that is `end_to_end` has `phi_p` and can find predicates. With
    `gold_in_beam`, which the paper does not use, training never prunes a right answer.
    """

    def __init__(
        self,
        input_dim: int,
        num_roles: int,
        end_to_end: bool = False,
        max_width: int = 30,
        endpoints: bool = True,
        width_dim: int = 20,
        argument_ratio: float = 0.8,
        predicate_ratio: float = 0.4,
        gold_in_beam: bool = False,
        hidden_dim: int = 150,
        num_layers: int = 2,
        dropout: float = 0.2,
    ) -> None:
        super().__init__()
        self.end_to_end = end_to_end
        self.max_width = max_width
        self.argument_ratio = argument_ratio
        self.predicate_ratio = predicate_ratio
        self.gold_in_beam = gold_in_beam
        self.spans = SpanVectors(input_dim, max_width, endpoints, width_dim, dropout)
        sizes = (hidden_dim, num_layers, dropout)
        self.argument_scorer = Scorer(self.spans.output_dim, 1, *sizes)
        self.predicate_scorer = Scorer(input_dim, 1, *sizes) if end_to_end else None
        self.pair_scorer = Scorer(input_dim + self.spans.output_dim, num_roles, *sizes)

    def forward(
        self,
        states: Tensor,
        layout: Layout,
        given: np.ndarray,
        search: np.ndarray,
        gold: np.ndarray | None = None,
    ) -> Pairs:
        """`given` (words) marks known predicates, and `search` (sentences) where to find them."""
        all_scores = self.spans.score_all(states, layout, self.argument_scorer)
        torch.clear_autocast_cache()  # or the weights cast just now would stay without a gradient
        beam = prune(all_scores, layout, self.argument_ratio)
        forced = given.copy()
        if self.training and self.gold_in_beam and gold is not None:
            predicates, starts, ends, _ = gold[gold[:, 2] - gold[:, 1] <= self.max_width].T
            beam[starts, ends - starts - 1] = True
            forced[predicates] = True
        predicates, predicate_scores = self._predicates(states, layout, given, search, forced)

        # A pruned span has no loss, so only the kept ones are scored again with a gradient.
        starts, extra_words = beam.nonzero()
        widths = extra_words + 1
        spans = self.spans(states, layout, starts, widths)
        if torch.is_grad_enabled():
            span_scores = self.argument_scorer(spans)
        else:
            span_scores = layout.select(
                all_scores.view(-1, 1), starts * self.max_width + extra_words
            )

        # Every predicate meets every kept span of its sentence.
        kept = np.bincount(layout.sentence[starts], minlength=len(layout.lengths))
        sentences = layout.sentence[predicates]
        p = np.repeat(np.arange(len(predicates)), kept[sentences])
        a = ranges(offsets(kept)[sentences], kept[sentences])

        # W [p; a] = W_p p + W_a a
        first, dim = self.pair_scorer.first, states.shape[1]
        from_predicate = linear(
            layout.select(states, predicates), first.weight[:, :dim], first.bias
        )
        from_span = linear(spans, first.weight[:, dim:])
        scores = []
        for ps, spans_at in zip(
            *(layout.tensor(i).split(PAIRS_AT_ONCE) for i in (p, a)), strict=True
        ):
            hidden = from_predicate.index_select(0, ps).add_(from_span.index_select(0, spans_at))
            unary = predicate_scores.index_select(0, ps) + span_scores.index_select(0, spans_at)
            scores.append(self.pair_scorer.finish(hidden).to(states.dtype) + unary)
        return Pairs(predicates[p], starts[a], (starts + widths)[a], torch.cat(scores))

    def _predicates(
        self,
        states: Tensor,
        layout: Layout,
        given: np.ndarray,
        search: np.ndarray,
        forced: np.ndarray,
    ) -> tuple[np.ndarray, Tensor]:
        if self.predicate_scorer is None:
            return given.nonzero()[0], states.new_zeros(int(given.sum()), 1)
        scores = self.predicate_scorer(states)
        found = prune(scores, layout, self.predicate_ratio)[:, 0] & search[layout.sentence]
        predicates = (found | forced).nonzero()[0]
        # A given predicate scores 0, as it does in a model without this scorer.
        return predicates, layout.select(scores * layout.tensor(~given[:, None]), predicates)
