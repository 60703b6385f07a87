import pytest
import torch
from allennlp.commands.evaluate import evaluate_from_archive

from tests.support import SMALL, TRAIN, metrics_of, train


def test_two_ranks_split_the_data_share_weights_and_score_as_one(bert, tmp_path):
    train(
        "cpb_e2e_iir_bert",
        tmp_path,
        bert=bert,
        distributed={"cuda_devices": [-1, -1]},
        data_loader__batch_size=8,
        validation_data_loader__max_words=70,  # three batches, which two ranks cannot share evenly
        trainer__optimizer__lr=1e-5,  # so that it still predicts something
        trainer__callbacks=[{"type": "tests.training.spy.Spy"}],
    )
    seen, weights, losses = zip(
        *(torch.load(tmp_path / f"rank{n}.th") for n in (0, 1)), strict=True
    )
    assert len(seen[0]) == len(seen[1])
    assert sorted(seen[0] + seen[1]) == sorted(example.sentence.id for example in TRAIN)
    torch.testing.assert_close(*weights, atol=0, rtol=0)

    alone = evaluate_from_archive(tmp_path / "model.tar.gz", str(SMALL / "dev.jsonl"))
    assert losses == pytest.approx([alone["loss"]] * 2, rel=1e-4)
    assert alone["excess"] > 0
    for name in ("f1", "correct", "excess", "missed"):
        assert metrics_of(tmp_path)[f"best_validation_{name}"] == alone[name]


def test_ranks_stay_in_step_while_bert_thaws(bert, tmp_path):
    train(
        "cpb_best",
        tmp_path,
        bert=bert,
        distributed={"cuda_devices": [-1, -1]},
        model__bert__frozen_share=0.5,
        trainer__num_epochs=2,
        trainer__callbacks=[{"type": "tests.training.spy.Spy"}],
    )
    weights = (torch.load(tmp_path / f"rank{n}.th")[1] for n in (0, 1))
    torch.testing.assert_close(*weights, atol=0, rtol=0)
