"""A run that dies at any point, even while it saves, recovers to the result of an unbroken one."""

import os
from pathlib import Path

import pytest
import torch
from allennlp.training import gradient_descent_trainer

from srl_iir.training.optimization import FusedAdam
from tests.support import metrics_of, train

# By `+loss` the first epoch stays the best, and by `-loss` the last one is.
RUN = {"trainer__num_epochs": 3}


class Killed(BaseException):
    pass


def dying(function, call, damage=None):
    calls = iter(range(1, 1000))

    def wrapper(*args, **kwargs):
        if next(calls) == call:
            if damage:
                damage(*args)
            raise Killed
        return function(*args, **kwargs)

    return wrapper


@pytest.fixture(scope="module", params=["+loss", "-loss"])
def unbroken(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    train("cpb_iir", folder, trainer__validation_metric=request.param, **RUN)
    assert metrics_of(folder)["best_epoch"] == {"+loss": 0, "-loss": 2}[request.param]
    return request.param, folder


@pytest.mark.parametrize(
    ("owner", "name", "call"),
    [
        *((torch, "save", call) for call in (1, 2, 3, 6)),
        (Path, "replace", 4),
        (os, "remove", 2),
        (gradient_descent_trainer, "hardlink_or_copy", 1),
        (FusedAdam, "step", 4),
    ],
)
def test_recovery(unbroken, owner, name, call, tmp_path, monkeypatch):
    metric, expected = unbroken
    half_written = (lambda state, file: file.write(b"PK")) if name == "save" else None
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(owner, name, dying(getattr(owner, name), call, half_written))
        train("cpb_iir", tmp_path, trainer__validation_metric=metric, **RUN)

    train("cpb_iir", tmp_path, recover=True, trainer__validation_metric=metric, **RUN)
    for key in ("best_epoch", "best_validation_loss", "steps"):
        assert metrics_of(tmp_path)[key] == metrics_of(expected)[key]
    torch.testing.assert_close(
        *(torch.load(f / "best.th") for f in (tmp_path, expected)), atol=0, rtol=0
    )


def test_a_moving_average_goes_on_after_recovery(tmp_path, monkeypatch):
    options = {
        "trainer__moving_average": "exponential",
        "trainer__validation_metric": "-loss",
        **RUN,
    }
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(FusedAdam, "step", dying(FusedAdam.step, 4))
        train("cpb_iir", tmp_path / "broken", **options)
    train("cpb_iir", tmp_path / "broken", recover=True, **options)
    train("cpb_iir", tmp_path / "whole", **options)
    weights = (torch.load(tmp_path / name / "best.th") for name in ("broken", "whole"))
    torch.testing.assert_close(*weights, atol=0, rtol=0)


def test_recovery_after_bert_has_thawed(bert, tmp_path, monkeypatch):
    options = {"bert": bert, "trainer__num_epochs": 3, "trainer__validation_metric": "-loss"}
    train("cpb_best", tmp_path / "whole", **options)
    last_step = metrics_of(tmp_path / "whole")["steps"]
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(FusedAdam, "step", dying(FusedAdam.step, last_step))
        train("cpb_best", tmp_path / "broken", **options)
    train("cpb_best", tmp_path / "broken", recover=True, **options)
    assert metrics_of(tmp_path / "whole")["best_epoch"] == 2
    weights = (torch.load(tmp_path / name / "best.th") for name in ("broken", "whole"))
    torch.testing.assert_close(*weights, atol=0, rtol=0)
