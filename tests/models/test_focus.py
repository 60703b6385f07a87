from dataclasses import replace

import numpy as np
import pytest
import torch

from srl_iir import Frame, Sentence
from srl_iir.archive import load_model
from srl_iir.example import Example
from srl_iir.models import frames
from srl_iir.models.srl import SrlModel
from srl_iir.modules.focus import Focus
from srl_iir.modules.layout import Layout
from tests.conftest import fit
from tests.support import TRAIN, build, metrics_of


@pytest.fixture(scope="module")
def focused(tmp_path_factory):
    return fit(
        "conll09_iir", tmp_path_factory.mktemp("focus"), "train.conll09", 25, model__focus={}
    )


def test_each_predicate_gets_its_own_marked_copy():
    focus, inputs = Focus(3, reach=2), torch.randn(9, 3)
    marked, copies = focus(inputs, Layout([5, 1, 3]), np.array([0, 3, 7]))
    words = [0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 6, 7, 8]
    offsets = torch.tensor([0, 1, 2, 2, 2, -2, -2, -1, 0, 1, -1, 0, 1])
    assert copies.lengths.tolist() == [5, 5, 3]
    assert torch.equal(marked, inputs[words] + focus.offsets(offsets + 2))


def test_it_fits_roles_and_senses(focused):
    assert metrics_of(focused.parent)["best_validation_f1"] > 0.95


def test_a_frame_does_not_depend_on_the_other_predicates(focused):
    model = load_model(focused, SrlModel)
    sentences = [example.sentence for example in TRAIN]
    apart = [Example(replace(s, frames=(frame,))) for s in sentences for frame in s.frames]
    together = [frame for s in model.annotate(TRAIN) for frame in s.frames]
    assert any(len(s.frames) > 1 for s in sentences)
    assert together == [s.frames[0] for s in model.annotate(apart, words_at_once=1)]


def test_many_predicates_are_read_in_turns(focused, monkeypatch):
    model = load_model(focused, SrlModel)
    words = sum((example.sentence.words for example in TRAIN[:3]), ())
    crowded = [Example(Sentence(words, tuple(map(Frame, range(len(words))))))]
    at_once, sizes = model.annotate(crowded), []
    model.encoder.register_forward_pre_hook(lambda _, inputs: sizes.append(len(inputs[0])))
    monkeypatch.setattr(frames, "COPIED_WORDS_AT_ONCE", 3 * len(words))
    assert model.annotate(crowded) == at_once
    assert (max(sizes), sum(sizes)) == (3 * len(words), len(words) ** 2)


def test_a_batch_without_predicates_still_gives_every_weight_a_gradient():
    model = build("cpb_baseline", model__focus={})
    model([Example(Sentence(("本报讯",)), labelled=True)])["loss"].backward()
    assert all(weight.grad is not None and not weight.grad.any() for weight in model.parameters())


@pytest.mark.parametrize("config", ["cpb_e2e_iir", "cpb_hps"])
def test_a_system_that_cannot_use_it_says_so(config, caplog):
    assert build(config, model__focus={}).focus is None
    assert "model.focus is not used" in caplog.text
