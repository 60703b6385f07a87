"""The time loop of a BiLSTM with coupled input and forget gates.

    [o; i; u] = W_x x_t + b + W_h (m * h_(t-1))
    c_t = (1 - sigmoid(i)) * c_(t-1) + sigmoid(i) * tanh(u)
    h_t = sigmoid(o) * tanh(c_t)

Torch's fused LSTM can compute this too, but with a fourth gate, over padding, and without a
dropout mask `m` for each sentence. Here the loop holds only what is sequential, both directions
share one batched product, and the backward pass is written out so that it has the same economy.
"""

from typing import Any

import torch
from torch import Tensor

from srl_iir.modules.layout import Steps


def _blocks(rows: Tensor, sizes: list[int]) -> list[Tensor]:
    """Views of each step's rows as (2, sentences, ...)."""
    blocks = rows.split([2 * size for size in sizes])
    return [block.view(2, -1, *rows.shape[1:]) for block in blocks]


def _cell(gate: Tensor, last_c: Tensor, h: Tensor, c: Tensor) -> None:
    """Squash `gate` in place, and write the new states to `h` and `c`."""
    o, i, u = gate.chunk(3, dim=2)
    gate[..., : 2 * c.shape[2]].sigmoid_()
    u.copy_(h.copy_(u).tanh_())  # tanh is slow on strided memory
    torch.addcmul(last_c, i, h.sub_(last_c), out=c)
    torch.tanh(c, out=h).mul_(o)


def recur(inputs: Tensor, bias: Tensor, weight: Tensor, initial: Tensor, steps: Steps) -> Tensor:
    """`CoupledRecurrence` for prediction. With no history to keep, a step stays in the cache."""
    dim, bias = weight.shape[1], bias.view(2, 1, -1)
    inputs = inputs.view(-1, 3 * dim)
    output = inputs.new_empty(len(inputs), dim)
    h, c = initial.unsqueeze(2).repeat(1, 1, steps.sizes[0], 1)
    for size, rows in zip(
        steps.sizes, steps.order.split([2 * n for n in steps.sizes]), strict=True
    ):
        if size < h.shape[1]:
            h, c = h[:, :size].contiguous(), c[:, :size].contiguous()
        gate = inputs.index_select(0, rows).view(2, size, -1).add_(bias)
        _cell(gate.baddbmm_(h, weight), c, h, c)
        output.index_copy_(0, rows, h.flatten(0, 1))
    return output.view(-1, 2 * dim)


class CoupledRecurrence(torch.autograd.Function):
    """From `W_x x + b` to `h`.

    Shapes: `inputs` (words, 2 * 3 * dim), `weight` (2, dim, 3 * dim), `initial` (h and c, 2, dim),
    `mask` (2, sentences, dim) with the longest sentence first; the result is (words, 2 * dim).
    """

    @staticmethod
    def forward(
        ctx: Any, inputs: Tensor, weight: Tensor, initial: Tensor, mask: Tensor | None, steps: Steps
    ) -> Tensor:
        dim, sizes = weight.shape[1], steps.sizes
        gates = inputs.view(-1, 3 * dim).index_select(0, steps.order)
        hidden, cells = (gates.new_empty(2 * sizes[0] + len(gates), dim) for _ in range(2))
        h, c = (_blocks(rows, sizes[:1] + sizes) for rows in (hidden, cells))
        h[0][:], c[0][:] = initial.unsqueeze(2)

        for t, (size, gate) in enumerate(zip(sizes, _blocks(gates, sizes), strict=True)):
            read = h[t][:, :size] if mask is None else h[t][:, :size] * mask[:, :size]
            _cell(gate.baddbmm_(read, weight), c[t][:, :size], h[t + 1], c[t + 1])

        ctx.save_for_backward(gates, hidden, cells, weight, mask)
        ctx.steps = steps
        return hidden[2 * sizes[0] :].index_select(0, steps.inverse).view(-1, 2 * dim)

    @staticmethod
    def backward(ctx: Any, d_output: Tensor) -> tuple[Tensor | None, ...]:
        gates, hidden, cells, weight, mask = ctx.saved_tensors
        steps: Steps = ctx.steps
        dim, sizes, first = weight.shape[1], steps.sizes, 2 * steps.sizes[0]

        # Every local derivative, for all steps at once.
        o, i, u = gates.chunk(3, dim=1)
        h, squashed, forget = hidden[first:], cells[first:].tanh(), 1 - i
        c_change = cells[first:] - cells.index_select(0, steps.previous)
        d_gates = torch.stack([h * (1 - o), c_change * forget, i * (1 - u * u)], dim=1)
        h_by_c = o - h * squashed

        d_hidden, d_cells = torch.zeros_like(hidden), torch.zeros_like(cells)
        torch.index_select(d_output.reshape(-1, dim), 0, steps.order, out=d_hidden[first:])
        dh, dc = (_blocks(rows, sizes[:1] + sizes) for rows in (d_hidden, d_cells))
        d_gate, through, kept = (_blocks(rows, sizes) for rows in (d_gates, h_by_c, forget))
        transposed = weight.transpose(1, 2).contiguous()
        for t, size in reversed(list(enumerate(sizes))):
            dc[t + 1].addcmul_(dh[t + 1], through[t])
            d_gate[t][:, :, 0].mul_(dh[t + 1])
            d_gate[t][:, :, 1:].mul_(dc[t + 1].unsqueeze(2))
            carried = torch.bmm(d_gate[t].flatten(2), transposed)
            dh[t][:, :size].add_(carried if mask is None else carried.mul_(mask[:, :size]))
            torch.mul(dc[t + 1], kept[t], out=dc[t][:, :size])

        d_inputs = d_gates.index_select(0, steps.inverse).view(-1, 2, 3 * dim)
        if mask is not None:
            hidden = hidden * torch.cat([mask[:, :n].flatten(0, 1) for n in sizes[:1] + sizes])
        read = hidden.index_select(0, steps.previous[steps.inverse]).view(-1, 2, dim)
        d_weight = torch.bmm(read.permute(1, 2, 0), d_inputs.transpose(0, 1))
        return d_inputs.flatten(1), d_weight, torch.stack([dh[0], dc[0]]).sum(2), None, None
