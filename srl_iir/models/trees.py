"""Dependency trees from encoder states: the loss, and decoding."""

from collections.abc import Sequence

import numpy as np
from allennlp.common import Lazy
from allennlp.data import Vocabulary
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from srl_iir.errors import InputError
from srl_iir.example import RELATIONS, Example
from srl_iir.modules.biaffine import Arcs, Biaffine
from srl_iir.modules.layout import Layout
from srl_iir.modules.spanning_tree import best_tree
from srl_iir.sentence import Tree


class TreeScorer(nn.Module):
    def __init__(self, vocab: Vocabulary, input_dim: int, biaffine: Lazy[Biaffine]) -> None:
        super().__init__()
        self.labels = list(vocab.get_token_to_index_vocabulary(RELATIONS))
        self.label_ids: dict[str | None, int] = {label: i for i, label in enumerate(self.labels)}
        if not self.labels:
            raise InputError(
                "this system trains a parser, and has no labelled arcs to learn from; name a "
                "treebank in train_data_path.dep"
            )
        self.biaffine = biaffine.construct(input_dim=input_dim, num_labels=len(self.labels))

    def forward(self, states: Tensor, layout: Layout) -> Arcs:
        return self.biaffine(states, layout)

    def loss(self, arcs: Arcs, layout: Layout, examples: Sequence[Example]) -> Tensor:
        """Head and label cross-entropy, summed over the annotated words."""
        trees = [example.sentence.tree for example in examples if example.sentence.tree]
        heads = np.array(
            [-1 if head is None else head + 1 for tree in trees for head in tree.heads]
        )
        labels = np.array(
            [self.label_ids.get(label, -1) for tree in trees for label in tree.labels]
        )
        words = ((heads >= 0) & (labels >= 0)).nonzero()[0]
        label_scores = self.biaffine.label_scores(arcs, layout, words, heads[words])
        head_loss = cross_entropy(
            arcs.scores, layout.tensor(heads), ignore_index=-1, reduction="sum"
        )
        return head_loss + cross_entropy(
            label_scores, layout.tensor(labels[words]), reduction="sum"
        )

    def decode(self, arcs: Arcs, layout: Layout) -> list[Tree]:
        scores = np.split(arcs.scores.detach().cpu().numpy(), layout.starts[1:])
        heads = [best_tree(rows[:, : len(rows) + 1]) for rows in scores]
        everyone = np.arange(len(arcs.scores))
        label_scores = self.biaffine.label_scores(arcs, layout, everyone, np.concatenate(heads))
        labels = np.split(label_scores.argmax(dim=1).cpu().numpy(), layout.starts[1:])
        return [
            Tree(tuple((columns - 1).tolist()), tuple(self.labels[i] for i in ids))
            for columns, ids in zip(heads, labels, strict=True)
        ]
