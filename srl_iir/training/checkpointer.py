"""Checkpoints that survive a kill at any moment."""

import os
from pathlib import Path
from typing import Any

import torch
from allennlp.training import Checkpointer, Trainer


def save_whole(state: Any, path: str) -> None:
    """Write under one fixed name first, so that killed runs leave no pile of drafts."""
    draft = Path(path).with_name(".draft")
    with draft.open("wb") as file:
        torch.save(state, file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


@Checkpointer.register("atomic")
class AtomicCheckpointer(Checkpointer):
    """A checkpoint is found by its model file, so that one is put in place last."""

    def save_checkpoint(self, trainer: Trainer) -> None:
        state = trainer.get_checkpoint_state()
        if state is not None:
            moment = [
                state.trainer_state[key]
                for key in ("epochs_completed", "batches_in_epoch_completed")
            ]
            save_whole(state.trainer_state, self._training_state_path(*moment))
            save_whole(state.model_state, self._model_state_path(*moment))
        super().save_checkpoint(trainer)  # finds both files there, and clears away older ones
