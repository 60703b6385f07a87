"""A callback through which each rank shows what it saw."""

from pathlib import Path

import torch
from allennlp.training import TrainerCallback


@TrainerCallback.register("spy")
class Spy(TrainerCallback):
    def on_start(self, trainer, **kwargs):
        self.seen = []

    def on_batch(self, trainer, batches, *args, is_training, **kwargs):
        if is_training:
            self.seen += [example.sentence.id for example in batches[0]["examples"]]

    def on_end(self, trainer, metrics, **kwargs):
        report = (self.seen, trainer.model.state_dict(), metrics["validation_loss"])
        torch.save(report, Path(self.serialization_dir, f"rank{trainer._rank}.th"))
