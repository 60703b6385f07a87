import random
from dataclasses import replace

import numpy as np
import pytest
import torch

from reference import plain
from reference.tree_gru import tree_gru
from srl_iir import Tree
from srl_iir.modules.highway_lstm import BiLstm
from srl_iir.modules.layout import Layout
from srl_iir.modules.recurrence import CoupledRecurrence
from srl_iir.modules.tree_gru import TreeGru
from tests.support import TRAIN, TREES, build


def assert_same_gradients(ours, theirs, inputs, tolerance):
    pairs = zip(*(torch.autograd.grad(loss, inputs) for loss in (ours, theirs)), strict=True)
    for actual, expected in pairs:
        torch.testing.assert_close(actual, expected, atol=tolerance, rtol=tolerance)


def partly_annotated(example):
    tree = example.sentence.tree
    heads, labels = (
        [None if i % 3 == 0 else x for i, x in enumerate(c)] for c in (tree.heads, tree.labels)
    )
    return replace(
        example, sentence=replace(example.sentence, tree=Tree(tuple(heads), tuple(labels)))
    )


@pytest.mark.parametrize("config", ["cpb_iir", "cpb_e2e_iir"])
@pytest.mark.parametrize(("endpoints", "max_width"), [(True, 30), (False, 4)])
def test_the_loss_and_every_gradient_equal_the_plain_model(config, endpoints, max_width):
    torch.manual_seed(0)
    model = build(
        config,
        model__alpha=0.3,
        model__ranker__endpoints=endpoints,
        model__ranker__max_width=max_width,
    ).double()
    with torch.no_grad():
        for weight in model.parameters():
            weight += 0.2 * torch.randn_like(weight)
        model.embedder.characters.embedding.weight[0] = 0
    for module in model.modules():  # training's code path, without its noise
        for name in ("p", "dropout", "recurrent_dropout"):
            if isinstance(getattr(module, name, None), float):
                setattr(module, name, 0.0)
    examples, treebank = TRAIN[::3], [*TREES[:6], *map(partly_annotated, TREES[6:12])]

    ours = model(examples, treebank)["loss"]
    theirs = plain.loss(model, *([e.sentence for e in part] for part in (examples, treebank)))

    assert model.get_metrics()["pruning_recall"] > 0
    torch.testing.assert_close(ours, theirs)
    assert_same_gradients(ours, theirs, list(model.parameters()), 1e-7)
    with torch.no_grad():  # prediction has its own path
        torch.testing.assert_close(model.eval()(examples, treebank)["loss"], theirs)


@pytest.mark.parametrize("lengths", [[1], [5, 5], [3, 7, 1, 7, 2]])
def test_the_recurrence_with_a_dropout_mask_for_each_sentence(lengths):
    torch.manual_seed(0)
    layer, layout = BiLstm(3, 4, 0.5).double(), Layout(lengths)
    inputs = torch.randn(sum(lengths), 3, dtype=torch.double, requires_grad=True)
    masks = 2.0 * torch.randint(2, (2, len(lengths), 4)).double()
    longest_first = np.argsort(-layout.lengths, kind="stable")

    ours = CoupledRecurrence.apply(
        layer.input(inputs), layer.recurrent, layer.initial, masks[:, longest_first], layout.steps
    )
    real = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
    theirs = torch.cat(
        [plain.lstm(layer, d, layout.pad(inputs), real, masks[d]) for d in (0, 1)], dim=2
    )[real]

    torch.testing.assert_close(ours, theirs)
    direction = torch.randn_like(ours)
    losses = ((states * direction).sum() for states in (ours, theirs))
    assert_same_gradients(*losses, [inputs, *layer.parameters()], 1e-9)


def random_heads(rng, count):
    order = rng.sample(range(count), count)
    heads = {word: rng.choice(order[:n]) if n else -1 for n, word in enumerate(order)}
    return [heads[word] for word in range(count)]


@pytest.mark.parametrize("seed", range(5))
def test_the_tree_gru_equals_recursion(seed):
    rng = random.Random(seed)
    torch.manual_seed(seed)
    trees = [random_heads(rng, rng.randint(1, 12)) for _ in range(4)]
    module, layout = TreeGru(5), Layout([len(heads) for heads in trees])
    inputs = torch.randn(len(layout.sentence), 5, requires_grad=True)
    heads = np.concatenate(trees)

    ours = module(inputs, layout, np.where(heads < 0, -1, heads + layout.starts[layout.sentence]))
    rows = inputs.split(layout.lengths.tolist())
    theirs = torch.cat([tree_gru(module, x, tree) for x, tree in zip(rows, trees, strict=True)])

    torch.testing.assert_close(ours, theirs)
    assert_same_gradients(ours.square().sum(), theirs.square().sum(), [inputs], 1e-4)
