"""The MLP scorers of equation 4."""

from torch import Tensor, nn


def linear(input_dim: int, output_dim: int, bias: bool = True) -> nn.Linear:
    layer = nn.Linear(input_dim, output_dim, bias)
    nn.init.xavier_uniform_(layer.weight)
    if bias:
        nn.init.zeros_(layer.bias)
    return layer


class Scorer(nn.Module):
    """ReLU layers and a linear output.

    The first layer stands apart. It is linear, so a caller whose inputs are sums or concatenations
    of shared parts can project each part once, add, and hand the result to `finish`.
    """

    def __init__(
        self, input_dim: int, output_dim: int, hidden_dim: int, num_layers: int, dropout: float
    ) -> None:
        super().__init__()
        self.first = linear(input_dim, hidden_dim)
        dims = [hidden_dim] * (num_layers - 1) + [output_dim]
        self.rest = nn.ModuleList(linear(hidden_dim, dim) for dim in dims)
        self.dropout = nn.Dropout(dropout)

    def forward(self, inputs: Tensor) -> Tensor:
        return self.finish(self.first(inputs))

    def finish(self, hidden: Tensor, noisy: bool = True) -> Tensor:
        """From the first layer's output, which is overwritten, to scores."""
        for layer in self.rest:
            hidden = layer(self.dropout(hidden.relu_()) if noisy else hidden.relu_())
        return hidden
