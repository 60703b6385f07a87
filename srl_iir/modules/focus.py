"""Not in the paper: a copy of the sentence for each predicate, which the encoder reads apart."""

import numpy as np
from allennlp.common import FromParams
from torch import Tensor, nn

from srl_iir.modules.layout import Layout, ranges


class Focus(nn.Module, FromParams):
    """Marks each word of a copy with its offset from the predicate, up to `reach` words."""

    def __init__(self, input_dim: int, reach: int = 4) -> None:
        super().__init__()
        self.reach = reach
        self.offsets = nn.Embedding(2 * reach + 1, input_dim)
        nn.init.normal_(self.offsets.weight, std=0.15)

    def forward(
        self, inputs: Tensor, layout: Layout, predicates: np.ndarray
    ) -> tuple[Tensor, Layout]:
        """The copies' (words, input_dim) and layout, for these places in `layout`."""
        sentences = layout.sentence[predicates]
        copies = Layout(layout.lengths[sentences].tolist(), layout.device)
        words = ranges(layout.starts[sentences], copies.lengths)
        offsets = (words - predicates[copies.sentence]).clip(-self.reach, self.reach)
        marks = self.offsets(copies.tensor(offsets + self.reach))
        return layout.select(inputs, words) + marks, copies
