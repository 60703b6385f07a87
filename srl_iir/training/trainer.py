"""AllenNLP's trainer, with a budget in steps and an exact recovery."""

import os
from typing import Any

import torch
from allennlp.nn.parallel import TorchDdpAccelerator
from allennlp.training import GradientDescentTrainer, Trainer
from torch.nn.parallel import DistributedDataParallel

from srl_iir.dataset_readers.loader import MixedLoader
from srl_iir.models.base import SentenceModel
from srl_iir.training.checkpointer import save_whole


@Trainer.register("budgeted", constructor="from_partial_objects")
class BudgetedTrainer(GradientDescentTrainer):
    """Stops after exactly `max_steps` updates, unless `num_epochs` is set or patience runs out."""

    model: SentenceModel
    data_loader: MixedLoader
    _serialization_dir: str

    def __init__(
        self, *args: Any, max_steps: int = 100_000, bfloat16: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self._bfloat16 = bfloat16
        self._seed = torch.initial_seed()
        if self._num_epochs is None:
            self.data_loader.max_batches = max_steps * self._num_gradient_accumulation_steps
            self._num_epochs = self.data_loader.epochs_for(self.data_loader.max_batches)
        if isinstance(self._pytorch_model, DistributedDataParallel) and self.model.thaws_late:
            # Otherwise the ranks wait for the gradients of layers that are still frozen.
            ddp = TorchDdpAccelerator(find_unused_parameters=True, cuda_device=self.cuda_device)
            _, self._ddp_wrapped_model = ddp.wrap_model(self.model)

    def train(self) -> dict[str, Any]:
        dev = self._validation_data_loader
        loaders = [self.data_loader, *([dev] if isinstance(dev, MixedLoader) else [])]
        treebank = [example for loader in loaders for example in loader.treebank]
        self.model.prepare(self.data_loader.examples, treebank, getattr(dev, "examples", []))
        return {**super().train(), "steps": self._total_batches_completed}

    def batch_outputs(self, batch: Any, for_training: bool) -> dict[str, torch.Tensor]:
        if not (self._bfloat16 and for_training):
            return super().batch_outputs(batch, for_training)
        with torch.autocast(self.cuda_device.type, torch.bfloat16):  # `use_amp` refuses a CPU
            return super().batch_outputs(batch, for_training)

    def _train_epoch(self, epoch: int) -> dict[str, float]:
        # Each rank drops out different units, and a recovered run the same as an unbroken one.
        torch.manual_seed(hash((self._seed, epoch, self._rank)))
        self.model.start_epoch((epoch + 1) / self._num_epochs)
        return super()._train_epoch(epoch)

    def _save_model_state(self, path: str) -> None:
        save_whole(self.model.state_dict(), path)

    def _maybe_restore_checkpoint(self) -> None:
        average = self._moving_average
        parameters = list(average._parameters) if average else []
        super()._maybe_restore_checkpoint()
        if average:  # AllenNLP points it at the checkpoint's copies, which training never changes
            average._parameters = parameters
            for name, parameter in parameters:
                average._shadows[name] = average._shadows[name].to(parameter.device)
        if not self._start_after_epochs_completed:
            return
        # `best.th` is written after the checkpoint, so a kill between the two leaves it behind.
        self._best_model_filename = os.path.join(self._serialization_dir, "best.th")
        at_best = (
            self._metric_tracker.is_best_so_far()
            and not self._start_after_batches_in_epoch_completed
        )
        if at_best and self._primary:
            self._finalize_model()  # the averaged weights, if there are any
            self._save_model_state(self._best_model_filename)
            if average:
                average.restore()
        if self._metric_tracker.should_stop_early():
            self._num_epochs = self._start_after_epochs_completed
