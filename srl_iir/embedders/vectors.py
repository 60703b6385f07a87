"""Frozen word vectors."""

import json
import logging
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from srl_iir.formats.vectors import read_vectors
from srl_iir.modules.frozen import Frozen, keep_copy, kept_copy

logger = logging.getLogger(__name__)


class WordVectors(nn.Module):
    """Every vector of a file at unit length, whether or not training meets its word.

    Any other word is the zero vector.
    """

    def __init__(self, path: str, serialization_dir: str | None = None) -> None:
        super().__init__()
        if folder := kept_copy(serialization_dir, "vectors"):
            words = json.loads((folder / "words.json").read_text("utf-8"))
            table = np.load(folder / "table.npy")
        else:
            words, table = _read(path)

            def write(folder: Path) -> None:
                (folder / "words.json").write_text(json.dumps(words), "utf-8")
                np.save(folder / "table.npy", table)

            keep_copy(serialization_dir, "vectors", write)
        self.rows = {word: row for row, word in enumerate(words, start=1)}
        self.table = Frozen(nn.Embedding.from_pretrained(torch.from_numpy(table).float()))
        self.output_dim = table.shape[1]

    def forward(self, words: list[str]) -> Tensor:
        table = self.table.part
        rows = [self.rows.get(word, 0) for word in words]
        return table(torch.tensor(rows, device=table.weight.device))


def _read(path: str) -> tuple[list[str], np.ndarray]:
    vectors = read_vectors(path)
    table = np.stack([np.zeros_like(next(iter(vectors.values()))), *vectors.values()])
    table /= np.linalg.norm(table, axis=1, keepdims=True).clip(min=1e-12)
    logger.info("%s: %d word vectors of width %d", path, len(vectors), table.shape[1])
    return list(vectors), table
