"""BERT as in section 4.1: frozen, with a learned mix of its last layers."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
import torch.distributed as dist
from allennlp.common import FromParams, Tqdm
from allennlp.common.util import is_distributed
from allennlp.modules import ScalarMix
from torch import Tensor, nn

from srl_iir.embedders.feature_store import FeatureStore, default_folder
from srl_iir.embedders.transformer import Pieces, Transformer
from srl_iir.embedders.words import Words
from srl_iir.example import batch_indices
from srl_iir.modules.frozen import Frozen, keep_copy, kept_copy

FROM_HUB = "hub_name.txt"
"""Marks a kept copy that can be fetched again."""


class Bert(nn.Module, FromParams):
    """Features are rounded to half precision, so stored and fresh ones are the same.

    With `tuned_layers`, which the paper does not use, that many top layers train too, and they
    alone are among the model's weights. They wait out the first `frozen_share` of the epochs, in
    which the rest of the model learns from stored features at a fraction of the cost.
    """

    def __init__(
        self,
        model_name: str = "google-bert/bert-base-chinese",
        num_layers: int = 4,
        tuned_layers: int = 0,
        dropout: float = 0.5,
        cache_dir: str | None = None,
        serialization_dir: str | None = None,
        frozen_share: float = 0.0,
    ) -> None:
        super().__init__()
        if folder := kept_copy(serialization_dir, "bert"):
            transformer = Transformer.load(folder, num_layers)
        else:
            transformer = Transformer.fetch(model_name, num_layers)
        self.model_name = model_name
        self.transformer = Frozen(transformer)
        self.tuned = transformer.top_layers(tuned_layers).requires_grad_()
        self.frozen_share = frozen_share
        self._thawed = bool(tuned_layers)
        self.output_dim = transformer.shape[1]
        self.mix = ScalarMix(num_layers)
        self.dropout = nn.Dropout(dropout)
        self._cache_dir = Path(cache_dir) if cache_dir else default_folder()
        self._serialization_dir = serialization_dir
        self._store: FeatureStore | None = None
        self._this_step: dict[Pieces, Tensor] = {}

    def prepare(self, sentences: Iterable[Sequence[str]]) -> None:
        """Before training: put the encoder beside the run, and these sentences in the store."""
        transformer = self.transformer.part
        if not kept_copy(self._serialization_dir, "bert"):
            keep_copy(self._serialization_dir, "bert", self._save)
        if self.tuned and not self.frozen_share:
            return
        self._store = FeatureStore(self._cache_dir, transformer.fingerprint)
        rank, ranks = (dist.get_rank(), dist.get_world_size()) if is_distributed() else (0, 1)
        share = list(dict.fromkeys(map(transformer.split, sentences)))[rank::ranks]
        missing = [pieces for pieces in share if pieces and pieces not in self._store]
        lengths = [sum(map(len, pieces)) for pieces in missing]
        order = sorted(range(len(missing)), key=lengths.__getitem__)
        for indices in Tqdm.tqdm(list(batch_indices(lengths, order, 4096)), desc="BERT features"):
            batch = [missing[index] for index in indices]
            features = self._frozen_features(batch).cpu().split(list(map(len, batch)))
            self._store.add(zip(batch, (f.numpy().tobytes() for f in features), strict=True))
        if ranks > 1:
            dist.barrier()

    def _save(self, folder: Path) -> None:
        self.transformer.part.save(folder)
        if not Path(self.model_name).is_dir():
            (folder / FROM_HUB).write_text(self.model_name, "utf-8")

    def forward(self, batch: Words) -> Tensor:
        features = self._features([self.transformer.part.split(words) for words in batch.sentences])
        return self.dropout(self.mix(features.to(self.mix.gamma).unbind(1)))

    def _features(self, sentences: list[Pieces]) -> Tensor:
        """(words, num_layers, dim)."""
        transformer = self.transformer.part
        if self._thawed:
            return self._tuned_features(sentences) if self.training else transformer(sentences)
        if self._store is not None:
            stored = [value for value in map(self._store.get, sentences) if value is not None]
            if len(stored) == len(sentences):
                values = np.frombuffer(bytearray().join(stored), dtype=np.float16)
                return torch.from_numpy(values).view(-1, *transformer.shape)
        return self._frozen_features(sentences)

    @torch.no_grad()
    def _frozen_features(self, sentences: list[Pieces]) -> Tensor:
        self.tuned.eval()  # the trainer switches their dropout on again with each epoch
        return self.transformer.part(sentences).half()

    def _tuned_features(self, sentences: list[Pieces]) -> Tensor:
        """A sentence that both tasks have in a step is read once."""
        if new := [pieces for pieces in dict.fromkeys(sentences) if pieces not in self._this_step]:
            # Each width is a pass of its own, with a gradient for every weight: train on few.
            features = self.transformer.part(new, pad_to=16).split(list(map(len, new)))
            self._this_step.update(zip(new, features, strict=True))
        return torch.cat([self._this_step[pieces] for pieces in sentences])

    def start_epoch(self, progress: float) -> None:
        self._thawed = bool(self.tuned) and progress > self.frozen_share

    def start_step(self) -> None:
        self._this_step.clear()
