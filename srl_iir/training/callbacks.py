"""TensorBoard, with the weights of each learned mix of layers."""

from typing import Any

import torch
from allennlp.modules import ScalarMix
from allennlp.training.callbacks import TensorBoardCallback, TrainerCallback


@TrainerCallback.register("tensorboard_with_mix")
class TensorBoardWithMix(TensorBoardCallback):
    def log_epoch(
        self, train_metrics: dict[str, Any], val_metrics: dict[str, Any], epoch: int
    ) -> None:
        super().log_epoch(train_metrics, val_metrics, epoch)
        assert self.trainer is not None
        for name, mix in self.trainer.model.named_modules():
            if isinstance(mix, ScalarMix):
                weights = torch.cat(list(mix.scalar_parameters)).softmax(0).tolist()
                scalars = {f"layer_{n}": weight for n, weight in enumerate(weights, start=1)}
                self.log_scalars({**scalars, "scale": mix.gamma.item()}, name, epoch)
