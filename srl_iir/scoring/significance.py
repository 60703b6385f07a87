"""Bikel's randomised comparison of two systems on the same sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from srl_iir.scoring.counts import Counts

METRICS = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
ROUNDS = 10_000
CELLS_AT_ONCE = 2**18
ROUNDING = 1e-14  # equal differences of unequal fractions must still count as ties


@dataclass(frozen=True)
class Difference:
    """One metric of systems A and B, as fractions."""

    a: float
    b: float
    p: float
    """One-sided, in the direction that was observed."""

    @property
    def gain(self) -> float:
        return self.b - self.a


def compare(
    a: Sequence[Counts], b: Sequence[Counts], rounds: int = ROUNDS, seed: int = 0
) -> dict[str, Difference]:
    """Test each of `METRICS`, given each system's counts for each sentence.

    A round swaps the systems on each sentence with probability 1/2. Sentences on which a swap
    moves the same counts are interchangeable, so one binomial draw stands for all of them.
    """
    import numpy as np

    def row(counts: Counts) -> tuple[int, int, int]:
        return counts.correct, counts.predicted, counts.gold

    def metrics(totals: Any) -> Any:
        correct, predicted, gold = totals.T
        wholes = np.stack([predicted, gold, (predicted + gold) / 2], axis=-1)
        return correct[..., None] / np.where(wholes > 0, wholes, 1)

    if len(a) != len(b):
        raise ValueError(f"system A has {len(a)} sentences and system B has {len(b)}")
    rows_a, rows_b = (np.array([*map(row, side)], np.int64).reshape(-1, 3) for side in (a, b))
    moves, sizes = np.unique(rows_b - rows_a, axis=0, return_counts=True)
    total_a, total_b = rows_a.sum(axis=0), rows_b.sum(axis=0)
    observed = metrics(total_b) - metrics(total_a)
    direction = np.where(observed >= 0, 1, -1)

    generator = np.random.default_rng(seed)
    extreme = np.zeros(len(METRICS), np.int64)
    step = max(1, CELLS_AT_ONCE // (len(sizes) + len(METRICS)))
    for done in range(0, rounds, step):
        moved = generator.binomial(sizes, 0.5, (min(step, rounds - done), len(sizes))) @ moves
        shuffled = metrics(total_b - moved) - metrics(total_a + moved)
        extreme += (direction * (shuffled - observed) >= -ROUNDING).sum(axis=0)

    columns = np.stack([metrics(total_a), metrics(total_b), (extreme + 1) / (rounds + 1)], axis=1)
    return {
        name: Difference(*values) for name, values in zip(METRICS, columns.tolist(), strict=True)
    }
