"""Argument representations (section 2.3)."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, linear

from srl_iir.modules.feedforward import Scorer
from srl_iir.modules.layout import Layout, offsets, ranges


class SpanVectors(nn.Module):
    """The mean of a span's states (equation 3).

    With `endpoints` it is [mean; first state; last state; width embedding], as in the code that
    produced the published numbers.
    """

    def __init__(
        self, input_dim: int, max_width: int, endpoints: bool, width_dim: int, dropout: float
    ) -> None:
        super().__init__()
        self.max_width = max_width
        self.output_dim = 3 * input_dim + width_dim if endpoints else input_dim
        self.widths = nn.Embedding(max_width, width_dim) if endpoints else None
        if self.widths is not None:
            nn.init.xavier_uniform_(self.widths.weight)
        self.dropout = nn.Dropout(dropout)

    def forward(
        self, states: Tensor, layout: Layout, starts: np.ndarray, widths: np.ndarray
    ) -> Tensor:
        """(spans, output_dim) for the spans asked for."""
        inside, firsts = layout.tensor(ranges(starts, widths)), layout.tensor(offsets(widths))
        mean = embedding_bag(inside, states, firsts, mode="mean")
        if self.widths is None:
            return mean
        first, last = layout.select(states, starts), layout.select(states, starts + widths - 1)
        width = self.dropout(self.widths(layout.tensor(widths - 1)))
        return torch.cat([mean, first, last, width], dim=1)

    @torch.no_grad()
    def score_all(self, states: Tensor, layout: Layout, scorer: Scorer) -> Tensor:
        """`scorer(self(span))` for every span, without dropout, and without building the vectors.

        The result is (words, max_width), by first word and width, and -inf past a sentence's end.
        Each word is projected once, and a span's sum extends that of the span one word narrower.
        """
        weights = scorer.first.weight.split(states.shape[1], dim=1)
        # With the starts that have most room first, those that fit a width are a prefix.
        starts = layout.tensor(np.argsort(-layout.room, kind="stable"))
        summands = linear(states, weights[0], scorer.first.bias).to(states.dtype)
        if self.widths is not None:
            firsts = linear(states, weights[1]).index_select(0, starts)
            lasts = linear(states, weights[2])
            by_width = linear(self.widths.weight, scorer.first.weight[:, 3 * states.shape[1] :])

        scores = states.new_full((len(states), self.max_width), -torch.inf)
        sums = torch.zeros_like(summands)
        for width in range(1, min(self.max_width, layout.lengths.max()) + 1):
            count = np.count_nonzero(layout.room >= width)
            ends = starts[:count] + (width - 1)
            hidden = sums[:count].add_(summands.index_select(0, ends)) * (1 / width)
            if self.widths is not None:
                hidden.add_(firsts[:count]).add_(lasts.index_select(0, ends)).add_(
                    by_width[width - 1]
                )
            scores[starts[:count], width - 1] = scorer.finish(hidden, noisy=False)[:, 0].to(
                scores.dtype
            )
        return scores
