"""Beam pruning of arguments and predicates (section 2.4)."""

import numpy as np
import torch
from torch import Tensor

from srl_iir.modules.layout import Layout


def prune(scores: Tensor, layout: Layout, ratio: float) -> np.ndarray:
    """Which of the (words, k) candidates are among the best `max(1, floor(ratio * n))` of their
    sentence of n words. A score of -inf marks no candidate, and ties go to the earlier one."""
    padded = layout.pad(scores.detach(), -torch.inf).flatten(1)
    ranking = padded.sort(dim=1, descending=True, stable=True)
    quotas = np.maximum(1, np.floor(ratio * layout.lengths + 1e-9).astype(np.int64))
    best, slots = (part[:, : quotas.max()].cpu() for part in ranking)
    chosen = (np.arange(best.shape[1]) < quotas[:, None]) & (best > -torch.inf).numpy()
    kept = np.zeros(scores.shape, dtype=bool)
    kept.flat[(slots.numpy() + scores.shape[1] * layout.starts[:, None])[chosen]] = True
    return kept
