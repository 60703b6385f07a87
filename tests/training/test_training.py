import json
from collections import Counter
from itertools import chain

import pytest
import torch
from tensorboardX import SummaryWriter

from srl_iir import InputError
from srl_iir.dataset_readers.loader import MixedLoader
from srl_iir.dataset_readers.readers import SrlReader, TreebankReader
from srl_iir.training.optimization import LinearWithGroupWarmup, StepwiseDecay
from tests.support import SMALL, TRAIN, TREES, metrics_of, train

PATHS = {"srl": str(SMALL / "train.jsonl"), "dep": str(SMALL / "dev.conll")}


def test_an_epoch_is_one_pass_and_every_step_has_both_kinds():
    loader = MixedLoader(SrlReader(), PATHS, TreebankReader(), True, batch_size=6, max_words=60)
    first, second = list(loader), list(loader)
    assert first != second
    for epoch in (first, second):
        assert Counter(e for batch in epoch for e in batch["examples"]) == Counter(TRAIN)
        for part in (batch[key] for batch in epoch for key in ("examples", "treebank")):
            assert 0 < len(part) <= 6
            assert sum(len(example.sentence.words) for example in part) < 60


def test_batches_by_length_come_in_random_order():
    loader = MixedLoader(SrlReader(), PATHS["srl"], shuffle=True, by_length=True, batch_size=6)
    batches = [[len(e.sentence.words) for e in batch["examples"]] for batch in loader]
    assert batches != sorted(batches)
    assert list(chain(*sorted(batches))) == sorted(len(e.sentence.words) for e in TRAIN)


@pytest.mark.parametrize(("treebank", "same"), [("train.conll", True), ("dev.conll", False)])
def test_a_step_takes_its_own_trees_where_the_treebank_has_them(treebank, same):
    paths = {**PATHS, "dep": str(SMALL / treebank)}
    loader = MixedLoader(SrlReader(), paths, TreebankReader(), True, own_trees=True, batch_size=6)
    for batch in loader:
        sentences, trees = ([e.sentence.words for e in part] for part in batch.values())
        assert trees and (sentences == trees) == same


def test_bfloat16_changes_only_the_rounding(tmp_path):
    losses = []
    for on in (False, True):
        train("cpb_iir", tmp_path / str(on), trainer__bfloat16=on)
        losses.append(metrics_of(tmp_path / str(on))["training_loss"])
    assert losses[0] != losses[1] == pytest.approx(losses[0], rel=0.05)


def test_long_sentences_are_counted(caplog):
    loader = MixedLoader(SrlReader(), PATHS["srl"], shuffle=True, max_length=30)
    assert len(loader.examples) == 77
    assert "training skips 3 of 80 sentences" in caplog.text


def test_several_treebanks_at_once():
    paths = {**PATHS, "dep": [str(SMALL / "train.conll"), str(SMALL / "dev.conll")]}
    assert len(MixedLoader(SrlReader(), paths, TreebankReader()).treebank) == len(TREES) + 20


def test_a_joint_system_without_trees_says_so(tmp_path):
    with pytest.raises(InputError, match=r"train_data_path\.dep"):
        train("cpb_iir", tmp_path, train_data_path__dep=None)


def test_the_rate_falls_by_a_thousandth_every_hundred_steps():
    optimizer = torch.optim.Adam([torch.nn.Parameter(torch.zeros(1))], lr=0.001)
    schedule = StepwiseDecay(optimizer)
    for step, decays in [(1, 0), (100, 0), (101, 1), (100_001, 1000)]:
        schedule.step_batch(step)
        schedule.step()  # the end of an epoch changes nothing
        assert optimizer.param_groups[0]["lr"] == pytest.approx(0.001 * 0.999**decays)


@pytest.mark.parametrize(("epochs", "steps"), [(None, 5), (4, 8)])
def test_training_ends_at_the_step_budget_unless_epochs_are_given(epochs, steps, tmp_path):
    train(
        "cpb_baseline",
        tmp_path,
        trainer__max_steps=5,
        trainer__num_epochs=epochs,
        data_loader__max_words=9999,
    )
    assert metrics_of(tmp_path)["steps"] == steps


def test_a_seed_reproduces_a_run(tmp_path):
    runs = [
        train("cpb_iir", tmp_path / str(n), pytorch_seed=seed).state_dict()
        for n, seed in enumerate([1, 1, 2])
    ]
    torch.testing.assert_close(runs[0], runs[1], atol=0, rtol=0)
    assert not torch.equal(*(run["encoder.layers.0.recurrent"] for run in runs[1:]))


def test_each_epoch_reports_scores_losses_and_the_mix(tmp_path, monkeypatch):
    logged = {}
    monkeypatch.setattr(
        SummaryWriter, "add_scalar", lambda _, name, value, step: logged.update({name: value})
    )
    train("cpb_iir", tmp_path)
    metrics = json.loads((tmp_path / "metrics_epoch_0.json").read_text())
    for name in ("precision", "recall", "f1", "srl_loss", "pruning_recall"):
        assert {f"training_{name}", f"validation_{name}"} <= metrics.keys()
    assert metrics["training_loss"] == pytest.approx(
        metrics["training_srl_loss"] + metrics["training_dependency_loss"]
    )
    assert logged["syntax.mix/layer_1"] + logged["syntax.mix/layer_2"] == pytest.approx(1)


def test_the_vocabulary_is_from_training_alone(tmp_path):
    vocab = train("conll09_baseline", tmp_path).vocab
    characters = set(vocab.get_token_to_index_vocabulary("characters")) - {
        "@@PADDING@@",
        "@@UNKNOWN@@",
    }
    assert characters == {c for example in TRAIN for word in example.sentence.words for c in word}


def test_a_group_that_joins_late_has_its_own_warm_up():
    early, late = (torch.nn.Parameter(torch.zeros(1)) for _ in range(2))
    optimizer = torch.optim.Adam([{"params": [early]}, {"params": [late]}], lr=1)
    schedule = LinearWithGroupWarmup(optimizer, num_epochs=2, num_steps_per_epoch=5, warmup_steps=1)
    rates = []
    for step in range(1, 6):
        (early + late if step > 3 else early).backward()
        schedule.step_batch(step)
        rates.append([group["lr"] for group in optimizer.param_groups])
        optimizer.step()
    expected = [[0.45, 0.45], [0.8, 0.4], [0.7, 0.35], [0.6, 0.3], [0.5, 0.5]]
    assert rates == [pytest.approx(pair) for pair in expected]
