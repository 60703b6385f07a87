"""The highway BiLSTM of section 2.2."""

import torch
from allennlp.common import FromParams
from torch import Tensor, nn
from torch.nn.functional import dropout

from srl_iir.modules.feedforward import linear
from srl_iir.modules.layout import Layout
from srl_iir.modules.recurrence import CoupledRecurrence, recur


class BiLstm(nn.Module):
    """One layer, with learned initial states and a recurrent dropout mask for each sentence."""

    def __init__(self, input_dim: int, hidden_dim: int, recurrent_dropout: float) -> None:
        super().__init__()
        self.recurrent_dropout = recurrent_dropout
        # Each gate's matrix over [x; h] is orthogonal.
        blocks = [
            nn.init.orthogonal_(torch.empty(hidden_dim, input_dim + hidden_dim)) for _ in range(6)
        ]
        from_input, from_state = torch.cat(blocks).split([input_dim, hidden_dim], dim=1)
        self.input = linear(input_dim, 6 * hidden_dim)
        self.input.weight = nn.Parameter(from_input.contiguous())
        self.recurrent = nn.Parameter(from_state.view(2, -1, hidden_dim).mT.contiguous())
        self.initial = nn.Parameter(
            nn.init.xavier_uniform_(torch.empty(4, hidden_dim)).view(2, 2, -1)
        )

    def forward(self, inputs: Tensor, layout: Layout) -> Tensor:
        # Under mixed precision the states stay in the weights' own precision.
        dtype = self.recurrent.dtype
        if not self.training and not torch.is_grad_enabled():
            projected = (inputs @ self.input.weight.T).to(dtype)
            return recur(projected, self.input.bias, self.recurrent, self.initial, layout.steps)
        mask = None
        if self.training and self.recurrent_dropout:
            ones = self.initial.new_ones(2, len(layout.lengths), self.initial.shape[2])
            mask = dropout(ones, self.recurrent_dropout)
        projected = self.input(inputs).to(dtype)
        return CoupledRecurrence.apply(projected, self.recurrent, self.initial, mask, layout.steps)


class HighwayLstm(nn.Module, FromParams):
    """Stacked BiLSTMs. An upper layer gives `g * y + (1 - g) * input`, `g` a gate on its `y`."""

    def __init__(
        self,
        input_dim: int,
        hidden_dim: int = 200,
        num_layers: int = 3,
        dropout: float = 0.4,
        recurrent_dropout: float = 0.4,
    ) -> None:
        super().__init__()
        self.output_dim = 2 * hidden_dim
        input_dims = [input_dim] + [self.output_dim] * (num_layers - 1)
        self.layers = nn.ModuleList(
            BiLstm(dim, hidden_dim, recurrent_dropout) for dim in input_dims
        )
        self.gates = nn.ModuleList(linear(dim, dim) for dim in input_dims[1:])
        self.dropout = nn.Dropout(dropout)

    def forward(self, inputs: Tensor, layout: Layout) -> list[Tensor]:
        """(words, input_dim) to every layer's (words, output_dim)."""
        first, *upper = self.layers
        outputs = [self.dropout(first(inputs, layout))]
        for layer, gate in zip(upper, self.gates, strict=True):
            states = self.dropout(layer(outputs[-1], layout))
            outputs.append(
                torch.lerp(outputs[-1], states, gate(states).sigmoid_().to(states.dtype))
            )
        return outputs
