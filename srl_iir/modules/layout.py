"""Where the sentences of a batch lie on the `words` axis."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor


def ranges(starts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """`arange(start, start + count)` for each start and count, end to end."""
    return np.arange(counts.sum()) + np.repeat(starts - offsets(counts), counts)


def offsets(counts: np.ndarray) -> np.ndarray:
    """Where each of these runs starts when they are laid end to end."""
    return np.cumsum(counts) - counts


class Steps(NamedTuple):
    """The order in which a BiLSTM reads a batch.

    Step t is a block of rows, (2 directions, `sizes[t]` sentences), the longest sentence first,
    so the sentences still running at a step are a prefix of those at the step before.
    """

    sizes: list[int]
    order: Tensor
    """For each row, `2 * word + direction`."""
    inverse: Tensor
    previous: Tensor
    """For each row, the row before it in time, counting a first block of initial states."""


class Layout:
    """Index arithmetic stays in numpy; `tensor` moves a result to the model's device."""

    def __init__(self, lengths: Sequence[int], device: torch.device | str = "cpu") -> None:
        self.lengths = np.asarray(lengths, dtype=np.int64)
        self.device = device
        self.starts = offsets(self.lengths)
        self.sentence = np.repeat(np.arange(len(lengths)), self.lengths)  # (words)
        self.position = np.arange(len(self.sentence)) - self.starts[self.sentence]  # (words)

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.device)

    def select(self, rows: Tensor, index: np.ndarray) -> Tensor:
        # Unlike `rows[index]`, this has a backward pass that is fast and repeatable on a CPU.
        return rows.index_select(0, self.tensor(index))

    def pad(self, rows: Tensor, value: float = 0.0) -> Tensor:
        """(words, dim) to (sentences, longest, dim)."""
        padded = rows.new_full((len(self.lengths) * self.lengths.max(), rows.shape[1]), value)
        padded = padded.index_copy(0, self.tensor(self._slots), rows)
        return padded.view(len(self.lengths), -1, rows.shape[1])

    def unpad(self, padded: Tensor) -> Tensor:
        """(sentences, longest, dim) to (words, dim)."""
        return self.select(padded.flatten(0, 1), self._slots)

    @cached_property
    def _slots(self) -> np.ndarray:
        return self.sentence * self.lengths.max() + self.position

    @cached_property
    def room(self) -> np.ndarray:
        """For each word, the width of the widest span that starts at it."""
        return self.lengths[self.sentence] - self.position

    @cached_property
    def steps(self) -> Steps:
        rank = np.argsort(np.argsort(-self.lengths, kind="stable"))[self.sentence, None]
        time = np.stack([self.position, self.room - 1], axis=1)  # (words, 2)
        sizes = np.bincount(self.position)

        def rows(sizes: np.ndarray) -> np.ndarray:
            return (2 * offsets(sizes)[time] + sizes[time] * np.arange(2) + rank).ravel()

        inverse = rows(sizes)
        order = np.argsort(inverse)
        previous = rows(np.concatenate([sizes[:1], sizes]))[order]
        return Steps(sizes.tolist(), *map(self.tensor, (order, inverse, previous)))
