import random
import tracemalloc
from fractions import Fraction
from itertools import product

import pytest

from srl_iir.scoring import Counts
from srl_iir.scoring.significance import compare


def random_systems(seed, sentences, most=3):
    rng = random.Random(seed)

    def counts(gold):
        correct = rng.randint(0, gold)
        return Counts(correct, correct + rng.randint(0, most), gold)

    golds = [rng.randint(0, most) for _ in range(sentences)]
    return [*map(counts, golds)], [*map(counts, golds)]


def exact_p(a, b, metric):
    """Every way to swap, in exact fractions."""

    def value(sentences):
        c = sum(sentences, Counts())
        whole = {"precision": 2 * c.predicted, "recall": 2 * c.gold, "f1": c.predicted + c.gold}
        return Fraction(2 * c.correct, whole[metric] or 1)

    worlds = product(*([pair, pair[::-1]] for pair in zip(a, b, strict=True)))
    gains = [value(y for _, y in world) - value(x for x, _ in world) for world in worlds]
    observed = value(b) - value(a)
    return sum(g >= observed if observed >= 0 else g <= observed for g in gains) / len(gains)


@pytest.mark.parametrize("seed", range(8))
def test_agrees_with_enumeration(seed):
    a, b = random_systems(seed, sentences=1 + seed, most=1 + seed % 3)
    for metric, difference in compare(a, b, rounds=60_000).items():
        assert difference.p == pytest.approx(exact_p(a, b, metric), abs=0.008)
        assert difference.a == getattr(sum(a, Counts()), metric)
        assert difference.b == getattr(sum(b, Counts()), metric)


@pytest.mark.parametrize("system", [[], [Counts()], [Counts(1, 2, 3)] * 5])
def test_identical_systems_give_one(system):
    assert {d.p for d in compare(system, system).values()} == {1}


def test_least_p_in_either_direction():
    bad, good = [Counts(0, 1, 1)] * 60, [Counts(1, 1, 1)] * 60
    assert compare(bad, good)["f1"].p == compare(good, bad)["f1"].p == 1 / 10_001


def test_seed_decides_the_result():
    a, b = random_systems(0, sentences=50)
    assert compare(a, b, 999, seed=1) == compare(a, b, 999, seed=1) != compare(a, b, 999, seed=2)


def test_memory_does_not_grow_with_the_rounds():
    a, b = random_systems(0, sentences=2000, most=12)
    compare(a, b, rounds=1)  # imports are not what is measured
    tracemalloc.start()
    compare(a, b, rounds=10_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * 2**20
