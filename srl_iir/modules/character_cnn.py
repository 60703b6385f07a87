"""The character CNN of section 2.1."""

from collections.abc import Sequence

import numpy as np
import torch
from allennlp.common import FromParams
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from srl_iir.modules.feedforward import linear
from srl_iir.modules.layout import offsets, ranges


class CharacterCnn(nn.Module, FromParams):
    """Convolutions, ReLU and a maximum over positions. Character 0 is a zero vector.

    A word is padded to the widest filter and no further, so its neighbours cannot change it.
    """

    def __init__(
        self,
        num_characters: int,
        embedding_dim: int = 100,
        num_filters: int = 100,
        widths: Sequence[int] = (3, 4, 5),
    ) -> None:
        super().__init__()
        self.widths = tuple(widths)
        self.output_dim = num_filters * len(widths)
        self.embedding = nn.Embedding(num_characters, embedding_dim, padding_idx=0)
        nn.init.xavier_uniform_(self.embedding.weight[1:])
        self.filters = nn.ModuleList(linear(width * embedding_dim, num_filters) for width in widths)

    def forward(self, characters: np.ndarray, lengths: np.ndarray) -> Tensor:
        """The words' characters end to end, and each word's length, to (words, output_dim)."""
        device = self.embedding.weight.device
        room = np.maximum(lengths, max(self.widths))
        padded = np.zeros(room.sum(), dtype=np.int64)
        padded[ranges(offsets(room), lengths)] = characters

        maxima = []
        for width, filters in zip(self.widths, self.filters, strict=True):
            counts = room - width + 1
            windows = padded[ranges(offsets(room), counts)[:, None] + np.arange(width)]
            features = filters(self.embedding(torch.as_tensor(windows, device=device)).flatten(1))
            rows = torch.arange(len(windows), device=device)
            firsts = torch.as_tensor(offsets(counts), device=device)
            maxima.append(
                embedding_bag(rows, features.to(self.embedding.weight.dtype), firsts, mode="max")
            )
        return torch.cat(maxima, dim=1).relu_()
