"""Interleaved timing, so that both sides of a ratio meet the same machine."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

Job = Callable[[], object]


def seconds(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def interleaved(jobs: Mapping[str, Job], rounds: int) -> dict[str, list[float]]:
    """Each job's time in each round. The caller has warmed them."""
    times = [{name: seconds(job) for name, job in jobs.items()} for _ in range(rounds)]
    return {name: [round_[name] for round_ in times] for name in jobs}


def best_size(job: Callable[[int], object], sizes: Sequence[int]) -> int:
    """The batch size at which `job` is fastest, after a run to warm it."""
    job(sizes[len(sizes) // 2])
    return min(sizes, key=lambda size: seconds(partial(job, size)))


def summary(values: Iterable[float]) -> dict[str, float]:
    values = sorted(values)
    figures = {"median": statistics.median(values), "min": values[0], "max": values[-1]}
    return {name: float(f"{value:.4g}") for name, value in figures.items()}


def ratio(numerators: Iterable[float], denominators: Iterable[float]) -> dict[str, float]:
    return summary(a / b for a, b in zip(numerators, denominators, strict=True))
