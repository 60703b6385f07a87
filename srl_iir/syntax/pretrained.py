"""Syntax from a parser that was trained beforehand and stays fixed."""

import shutil
from pathlib import Path

import numpy as np
from allennlp.modules import ScalarMix
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, pad_packed_sequence

from srl_iir.archive import load_model, unpacked
from srl_iir.embedders.words import Words
from srl_iir.errors import InputError
from srl_iir.models.parser import DependencyParser
from srl_iir.modules.feedforward import linear
from srl_iir.modules.frozen import Frozen, keep_copy, kept_copy
from srl_iir.modules.tree_gru import TreeGru
from srl_iir.sentence import ROOT, Tree
from srl_iir.syntax.base import Syntax


def load_parser(archive: str, serialization_dir: str | None) -> Frozen[DependencyParser]:
    """The run's own copy of the parser, which is made from `archive` the first time."""
    if folder := kept_copy(serialization_dir, "parser"):
        return Frozen(load_model(folder, DependencyParser))
    if not Path(archive).exists():
        raise InputError(
            f"{archive}: this system needs a trained parser. Run this first, or name another "
            "archive in model.syntax.parser_archive:\n  allennlp train "
            "training_config/codt_parser.jsonnet -s runs/codt_parser --include-package srl_iir"
        )
    with unpacked(archive) as source:
        parser = load_model(source, DependencyParser)

        def write(folder: Path) -> None:
            checkpoints = shutil.ignore_patterns("*_state_e*", "*.tar.gz", "log")
            shutil.copytree(source, folder, ignore=checkpoints, dirs_exist_ok=True)

        keep_copy(serialization_dir, "parser", write)
    return Frozen(parser)


@Syntax.register("fir")
class FixedRepresentations(Syntax):
    """Fixed implicit representations: a learned mix of the fixed parser's layers."""

    def __init__(self, parser_archive: str, serialization_dir: str | None = None) -> None:
        super().__init__()
        self.parser = load_parser(parser_archive, serialization_dir)
        self.mix = ScalarMix(len(self.parser.part.encoder.layers))
        self.output_dim = self.parser.part.encoder.output_dim

    def forward(self, batch: Words, embedded: Tensor) -> Tensor:
        return self.mix(self.parser.part.encode(batch))


@Syntax.register("tree_gru")
class TreeGruSyntax(Syntax):
    """A BiGRU over the labels of the fixed parser's tree, then a Tree-GRU over the tree."""

    def __init__(
        self,
        parser_archive: str,
        dim: int = 100,
        dropout: float = 0.1,
        serialization_dir: str | None = None,
    ) -> None:
        super().__init__()
        self.parser = load_parser(parser_archive, serialization_dir)
        self.labels = nn.Embedding(len(self.parser.part.trees.labels), dim)
        self.gru = nn.GRU(dim, dim, bidirectional=True)
        self.projection = linear(2 * dim, dim)
        self.tree_gru = TreeGru(dim)
        self.dropout = nn.Dropout(dropout)
        self.output_dim = dim
        self._training_trees: dict[tuple[str, ...], Tree] = {}

    def forward(self, batch: Words, embedded: Tensor) -> Tensor:
        layout, trees = batch.layout, self._trees(batch)
        label_ids = self.parser.part.trees.label_ids
        labels = np.array([label_ids[label] for tree in trees for label in tree.labels])
        heads = np.concatenate([np.array(tree.heads) for tree in trees])
        parents = np.where(heads == ROOT, -1, heads + layout.starts[layout.sentence])

        inputs = self.dropout(self.labels(layout.tensor(labels))).split(layout.lengths.tolist())
        states, _ = self.gru(pack_sequence(list(inputs), enforce_sorted=False))
        states = layout.unpad(pad_packed_sequence(states, batch_first=True)[0])
        return self.tree_gru(self.dropout(self.projection(states)), layout, parents)

    def _trees(self, batch: Words) -> list[Tree]:
        """Training parses each sentence once; prediction remembers nothing."""
        known = self._training_trees if self.training else {}
        sentences = [tuple(words) for words in batch.sentences]
        if new := [words for words in sentences if words not in known]:
            known.update(
                zip(new, self.parser.part.parse(Words(new, batch.layout.device)), strict=True)
            )
        return [known[words] for words in sentences]
