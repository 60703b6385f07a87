"""Each search against enumeration."""

import random
from itertools import combinations, pairwise, product

import numpy as np
import pytest
import torch

from srl_iir import Frame
from srl_iir.models.frames import decode_frame
from srl_iir.modules.decoder import candidates_by_predicate
from srl_iir.modules.layout import Layout
from srl_iir.modules.pruning import prune
from srl_iir.modules.span_ranker import Pairs
from srl_iir.modules.spanning_tree import best_tree


@pytest.mark.parametrize("min_probability", [None, 0.2, 0.6])
def test_the_decoder_finds_the_best_labelling(min_probability):
    rng, roles = random.Random(0), ["A0", "A1"]
    torch.manual_seed(0)
    for _ in range(200):
        predicate = rng.randrange(7)
        spans = sorted(rng.sample(list(combinations(range(8), 2)), 6))
        scores = torch.randn(len(spans), len(roles))
        pairs = Pairs(np.full(len(spans), predicate), *np.array(spans).T, scores)

        table, labellings = scores.tolist(), []
        if min_probability:
            table = (scores.exp() / (1 + scores.exp().sum(1, True)) - min_probability).tolist()
        for choice in product([None, 0, 1], repeat=len(spans)):
            chosen = [
                (*spans[i], roles[r], table[i][r]) for i, r in enumerate(choice) if r is not None
            ]
            taken = sorted([(predicate, predicate + 1), *(c[:2] for c in chosen)])
            if all(a[1] <= b[0] for a, b in pairwise(taken)):
                labellings.append((sum(c[3] for c in chosen), [c[:3] for c in chosen]))

        candidates = candidates_by_predicate(pairs, min_probability).get(predicate, [])
        frame = decode_frame(Frame(predicate), candidates, 0, roles, None)
        assert [(a.start, a.end, a.role) for a in frame.arguments] == max(labellings)[1]
        for a in frame.arguments:
            probabilities = torch.tensor([0, *scores[spans.index((a.start, a.end))]]).softmax(0)
            assert a.score == pytest.approx(probabilities[1 + roles.index(a.role)].item(), abs=1e-5)


def is_tree(columns):
    heads = [0, *columns]
    reached = range(len(heads))
    for _ in columns:
        reached = [heads[node] for node in reached]
    return list(columns).count(0) == 1 and not any(reached)


@pytest.mark.parametrize("count", range(1, 7))
def test_the_tree_is_the_best_with_one_root(count):
    trees = np.array([c for c in product(range(count + 1), repeat=count) if is_tree(c)])
    rng, words = np.random.default_rng(count), np.arange(count)
    for _ in range(150):
        scores = rng.normal(size=(count, count + 1))
        scores[:, 0] += rng.choice([-3, 0, 3])
        assert best_tree(scores).tolist() == trees[scores[words, trees].sum(1).argmax()].tolist()


def test_a_long_sentence_full_of_ties_gets_a_tree():
    assert is_tree(best_tree(np.random.default_rng(0).integers(3, size=(300, 301)).astype(float)))


def test_each_sentence_is_pruned_by_its_own_length():
    lengths, quotas = [1, 15, 4, 35], [1, 12, 3, 28]
    layout = Layout(lengths)
    scores = torch.randn(sum(lengths), 3, generator=torch.Generator().manual_seed(0))
    scores[layout.room[:, None] <= np.arange(3)] = -torch.inf
    kept = torch.from_numpy(prune(scores, layout, 0.8))
    for own, mine, quota in zip(scores.split(lengths), kept.split(lengths), quotas, strict=True):
        assert sorted(own[mine].tolist()) == sorted(own.flatten().tolist())[-quota:]
    assert (prune(scores, layout, 10) == scores.isfinite().numpy()).all()
