"""What tells the five systems apart."""

import pytest
import torch

from srl_iir import Tree
from srl_iir.archive import load_model
from srl_iir.embedders.words import Words
from srl_iir.models.parser import DependencyParser
from srl_iir.modules.highway_lstm import HighwayLstm
from tests.support import TRAIN, TREES, build, train


def moved_by(loss, module):
    weights = list(module.parameters())
    gradients = torch.autograd.grad(loss, weights, retain_graph=True, allow_unused=True)
    return {gradient is not None and bool(gradient.any()) for gradient in gradients}


def losses(model):
    return model(TRAIN[:20])["loss"], model.parser_loss(TREES[:20])


def test_iir_has_two_encoders_and_the_srl_gradient_crosses_over():
    model = build("cpb_iir").eval()
    srl, dependency = losses(model)
    assert moved_by(srl, model.syntax) == moved_by(dependency, model.syntax.encoder) == {True}
    assert moved_by(dependency, model.encoder) == moved_by(srl, model.trees) == {False}
    assert moved_by(srl, model.embedder) == moved_by(dependency, model.embedder) == {True}


def test_hps_has_one_encoder_that_both_losses_move():
    model = build("cpb_hps").eval()
    assert [m for m in model.modules() if isinstance(m, HighwayLstm)] == [model.encoder]
    assert [moved_by(loss, model.encoder) for loss in losses(model)] == [{True}, {True}]


def test_the_baseline_has_no_parser():
    model = build("cpb_baseline")
    assert model.trees is None
    assert model.encoder.layers[0].input.in_features == model.embedder.output_dim


@pytest.mark.parametrize("config", ["cpb_fir", "cpb_tree_gru"])
def test_a_pretrained_parser_never_changes(config, parser, tmp_path):
    model = train(config, tmp_path, parser=parser, trainer__num_epochs=2).train()
    inner = model.syntax.parser.part
    torch.testing.assert_close(
        inner.state_dict(), load_model(parser, DependencyParser).state_dict(), atol=0, rtol=0
    )
    assert not inner.training
    assert moved_by(model.eval()(TRAIN[:20])["loss"], model.syntax) == {True}


def test_the_tree_gru_follows_the_tree(parser, monkeypatch):
    syntax = build("cpb_tree_gru", parser=parser).syntax.eval()

    def output(words, heads, labels=("subj", "root", "obj")):
        monkeypatch.setattr(syntax.parser.part, "parse", lambda batch: [Tree(heads, labels)])
        return syntax(Words([words]), None)

    first = output("他吃饭", (1, -1, 1))
    assert torch.equal(first, output("我看书", (1, -1, 1)))
    assert not torch.allclose(first, output("他吃饭", (2, -1, 1)))
    assert not torch.allclose(first, output("他吃饭", (1, -1, 1), ("obj", "root", "obj")))


@pytest.mark.parametrize("config", ["cpb_hps_bert", "cpb_e2e_iir_bert", "cpb_tree_gru"])
def test_mixed_precision_gives_nearly_the_same_loss_and_finite_gradients(config, bert, parser):
    if torch.__version__ < "2":
        pytest.skip("this torch lacks bfloat16 kernels for the CPU")
    model = build(
        config,
        bert=bert,
        parser=parser,
        model__ranker__argument_ratio=30,
        model__ranker__predicate_ratio=1,
    ).eval()
    with torch.autocast("cpu", torch.bfloat16):
        loss = model(TRAIN[:8], TREES[:8])["loss"]
    assert loss.item() == pytest.approx(model(TRAIN[:8], TREES[:8])["loss"].item(), rel=0.05)
    loss.backward()
    assert all(weight.grad.isfinite().all() for weight in model.parameters())
