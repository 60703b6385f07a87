"""The biaffine scorer of section 3.1 (Dozat and Manning, 2017)."""

from typing import NamedTuple

import numpy as np
import torch
from allennlp.common import FromParams
from torch import Tensor, nn
from torch.nn.functional import dropout, leaky_relu, pad

from srl_iir.modules.feedforward import linear
from srl_iir.modules.layout import Layout


class Arcs(NamedTuple):
    scores: Tensor
    """(words, 1 + longest): each word's head. Column 0 is the root; an impossible head is -inf."""
    dependents: Tensor
    """(words, label_dim), for the label scorer."""
    heads: Tensor
    """(1 + words, label_dim), the root first."""


class Biaffine(nn.Module, FromParams):
    """The root is a learned state, so the encoder reads a treebank as it reads any other text."""

    def __init__(
        self,
        input_dim: int,
        num_labels: int,
        arc_dim: int = 500,
        label_dim: int = 100,
        dropout: float = 0.33,
    ) -> None:
        super().__init__()
        self.dims = [arc_dim, label_dim]
        self.dropout = dropout
        self.root = nn.Parameter(nn.init.xavier_uniform_(torch.empty(1, input_dim)))
        self.as_head = linear(input_dim, arc_dim + label_dim)
        self.as_dependent = linear(input_dim, arc_dim + label_dim)
        self.arc = linear(arc_dim, arc_dim)  # its bias is the head's own score
        self.label = linear(label_dim + 1, num_labels * (label_dim + 1), bias=False)

    def forward(self, states: Tensor, layout: Layout) -> Arcs:
        states = self._drop(states, layout)
        dependents = self._drop(leaky_relu(self.as_dependent(states), 0.1), layout)
        heads = self._drop(leaky_relu(self.as_head(states), 0.1), layout)
        heads = torch.cat([leaky_relu(self.as_head(self.root), 0.1), heads])
        arc_dependents, label_dependents = dependents.split(self.dims, dim=1)
        arc_heads, label_heads = heads.split(self.dims, dim=1)

        queries = self.arc(arc_dependents)
        to_words = layout.unpad(layout.pad(queries) @ layout.pad(arc_heads[1:]).mT)
        scores = torch.cat([queries @ arc_heads[:1].T, to_words], dim=1).to(states.dtype)
        head = np.arange(-1, to_words.shape[1])
        outside = head >= layout.lengths[layout.sentence, None]
        impossible = layout.tensor(outside | (head == layout.position[:, None]))
        return Arcs(scores.masked_fill(impossible, -torch.inf), label_dependents, label_heads)

    def label_scores(
        self, arcs: Arcs, layout: Layout, words: np.ndarray, heads: np.ndarray
    ) -> Tensor:
        """(len(words), labels) for the arcs to `words` from `heads`, as columns of `arcs`."""
        rows = np.where(heads > 0, layout.starts[layout.sentence[words]] + heads, 0)
        head = pad(layout.select(arcs.heads, rows), (0, 1), value=1.0)
        dependent = pad(layout.select(arcs.dependents, words), (0, 1), value=1.0)
        return (self.label(dependent).unflatten(1, (-1, head.shape[1])) * head.unsqueeze(1)).sum(2)

    def _drop(self, rows: Tensor, layout: Layout) -> Tensor:
        """Dropout with one mask for each sentence."""
        if not self.training:
            return rows
        masks = dropout(rows.new_ones(len(layout.lengths), rows.shape[1]), self.dropout)
        return rows * layout.select(masks, layout.sentence)
