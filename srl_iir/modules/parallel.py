"""Several batches at once on a CPU."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import torch

Batch = TypeVar("Batch")
Result = TypeVar("Result")

MAX_WORKERS = 4  # about a fifth of a batch's time is in Python, which they cannot share


def map_batches(work: Callable[[Batch], Result], batches: Sequence[Batch]) -> list[Result]:
    """Divide torch's threads among workers that each take whole batches.

    With all the threads on one batch, all but one would wait through its indexing and decoding.
    """
    threads = torch.get_num_threads()
    workers = max(n for n in range(1, MAX_WORKERS + 1) if threads % n == 0)
    if workers == 1 or len(batches) < 2 * workers:
        return list(map(work, batches))

    def take_share() -> None:
        torch.get_num_threads()  # a thread's first use of torch would undo the next line
        torch.set_num_threads(threads // workers)

    try:
        with ThreadPoolExecutor(workers, initializer=take_share) as pool:
            return list(pool.map(work, batches))
    finally:
        torch.set_num_threads(threads)
