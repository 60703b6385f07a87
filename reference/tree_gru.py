"""The Tree-GRU by recursion over one tree, on the weights of a real `TreeGru`."""

import torch
from torch import Tensor

from srl_iir.modules.tree_gru import TreeGru


def tree_gru(module: TreeGru, inputs: Tensor, heads: list[int]) -> Tensor:
    zero = torch.zeros(inputs.shape[1])

    def up(word: int) -> Tensor:
        children = [child for child, head in enumerate(heads) if head == word]
        left = sum((up(child) for child in children if child < word), zero)
        right = sum((up(child) for child in children if child > word), zero)
        gates = module.up.gates(torch.cat([inputs[word], left, right])).sigmoid()
        r_left, r_right, z_left, z_right, z = gates.chunk(5)
        c = module.up.candidate(torch.cat([inputs[word], r_left * left, r_right * right])).tanh()
        return z_left * left + z_right * right + z * c

    def down(word: int) -> Tensor:
        parent = zero if heads[word] < 0 else down(heads[word])
        left, right = (parent, zero) if word < heads[word] else (zero, parent)
        r, z_parent, z = (
            module.down.gates(torch.cat([inputs[word], left, right])).sigmoid().chunk(3)
        )
        c = module.down.candidate(torch.cat([inputs[word], r * left, r * right])).tanh()
        return z_parent * (left + right) + z * c

    return module.output(torch.stack([torch.cat([up(w), down(w)]) for w in range(len(heads))]))
