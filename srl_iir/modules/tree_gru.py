"""The bidirectional Tree-GRU of Xia et al. (AAAI 2019), a level of a whole batch at a time."""

from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from srl_iir.modules.feedforward import linear
from srl_iir.modules.layout import Layout


class TreeCell(nn.Module):
    """A GRU cell with a left and a right state, each with its own gates or both with the same.

    c = tanh(W x + b + U_L (r_L * L) + U_R (r_R * R)),  h = z_L * L + z_R * R + z * c
    """

    def __init__(self, dim: int, shared_gates: bool) -> None:
        super().__init__()
        self.gate_order = [0, 0, 1, 1, 2] if shared_gates else [0, 1, 2, 3, 4]
        self.gates = linear(3 * dim, (self.gate_order[-1] + 1) * dim)
        self.candidate = linear(3 * dim, dim)

    def forward(self, inputs: Tensor, left: Tensor, right: Tensor) -> Tensor:
        gates = (
            self.gates(torch.cat([inputs, left, right], dim=1))
            .sigmoid()
            .split(left.shape[1], dim=1)
        )
        r_left, r_right, z_left, z_right, z = (gates[i] for i in self.gate_order)
        candidate = self.candidate(
            torch.cat([inputs, r_left * left, r_right * right], dim=1)
        ).tanh()
        return z_left * left + z_right * right + z * candidate


class TreeGru(nn.Module):
    def __init__(self, dim: int) -> None:
        super().__init__()
        self.up = TreeCell(dim, shared_gates=False)
        self.down = TreeCell(dim, shared_gates=True)
        self.output = linear(2 * dim, dim, bias=False)

    def forward(self, inputs: Tensor, layout: Layout, parents: np.ndarray) -> Tensor:
        """(words, dim) to (words, dim). `parents` are indices on the `words` axis, -1 at a root."""
        count, dim = inputs.shape
        levels = [(parents < 0).nonzero()[0]]
        while len(children := np.isin(parents, levels[-1]).nonzero()[0]):
            levels.append(children)
        is_right = np.arange(count) > parents

        # Row 2w holds the sum of word w's left children, and row 2w + 1 that of its right ones.
        sums = inputs.new_zeros(2 * count, dim, dtype=self.output.weight.dtype)
        up = []
        for words in reversed(levels):
            sides = (layout.select(sums, 2 * words + side) for side in (0, 1))
            up.append(self.up(layout.select(inputs, words), *sides))
            if words is not levels[0]:
                sums = sums.index_add(
                    0, layout.tensor(2 * parents[words] + is_right[words]), up[-1]
                )

        nothing = sums.new_zeros(len(levels[0]), dim)
        down = [self.down(layout.select(inputs, levels[0]), nothing, nothing)]
        for above, words in pairwise(levels):
            parent = layout.select(down[-1], np.searchsorted(above, parents[words]))
            right = layout.tensor(is_right[words, None])
            down.append(self.down(layout.select(inputs, words), parent * ~right, parent * right))

        by_level = torch.cat([torch.cat(up[::-1]), torch.cat(down)], dim=1)
        return self.output(layout.select(by_level, np.argsort(np.concatenate(levels))))
