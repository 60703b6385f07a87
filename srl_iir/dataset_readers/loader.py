"""Batches that hold both kinds of sentence (section 4.1)."""

import logging
from collections.abc import Iterator
from itertools import chain, count, cycle, islice, repeat, zip_longest
from typing import Any, Optional

import numpy as np
import torch
import torch.distributed as dist
from allennlp.common.util import is_distributed
from allennlp.data import DataLoader, DatasetReader, Instance, Vocabulary

from srl_iir.dataset_readers.fields import to_examples, to_instance
from srl_iir.errors import InputError
from srl_iir.example import Example, batch_indices

logger = logging.getLogger(__name__)


@DataLoader.register("mixed")
class MixedLoader(DataLoader):
    """Each batch has `examples` from `reader` and, given a `treebank_reader`, a `treebank` batch.

    With `shuffle` it feeds training: an epoch is one pass over the examples, shared out among the
    ranks, and the treebank is drawn afresh for each. Without, every rank sees all of both, once.
    `docs/configuration.md` describes the other parameters.
    """

    def __init__(
        self,
        reader: DatasetReader,
        data_path: Any,
        treebank_reader: Optional[DatasetReader] = None,
        shuffle: bool = False,
        by_length: bool = False,
        own_trees: bool = False,
        batch_size: int | None = None,
        max_words: int = 700,
        max_length: int | None = None,
    ) -> None:
        task = getattr(reader, "task", "srl")
        paths = data_path if hasattr(data_path, "keys") else {task: data_path}
        if not paths.get(task, None) or not set(paths) <= {"srl", "dep"}:
            raise InputError(
                f'a data path is a file or {{"srl": FILE, "dep": FILE}}, '
                f'with "{task}" set; got {dict(paths)}'
            )
        self.shuffle, self.batch_size, self.max_words = shuffle, batch_size, max_words
        self.by_length = by_length
        self.examples = _read(reader, paths[task], max_length)
        self.treebank: list[Example] = []
        if task == "srl" and paths.get("dep", None):
            if treebank_reader is None:
                logger.warning("%s is not read: this system trains no parser", paths["dep"])
            else:
                self.treebank = _read(treebank_reader, paths["dep"], max_length)

        self._trees = {e.sentence.words: e for e in self.treebank} if own_trees else {}
        self.max_batches: int | None = None
        """Where set, the loader runs dry after this many batches in all."""
        self._seed = torch.initial_seed()  # the config's, and the same on every rank
        self._rank, self._ranks = (
            (dist.get_rank(), dist.get_world_size()) if shuffle and is_distributed() else (0, 1)
        )
        self._epoch = self._served = 0

    def __iter__(self) -> Iterator[dict[str, Any]]:
        # The trainer asks for the length after the iterator, so the epoch ends with the last batch.
        steps = self._steps(self._epoch)
        for examples, treebank in steps:
            batch = {"examples": [self.examples[index] for index in examples]}
            words = (example.sentence.words for example in batch["examples"])
            own = [self._trees[key] for key in words if key in self._trees]
            if 2 * len(own) > len(examples):
                batch["treebank"] = own
            elif treebank:
                batch["treebank"] = [self.treebank[index] for index in treebank]
            yield batch
        self._epoch += 1
        self._served += len(steps)

    def __len__(self) -> int:
        return len(self._steps(self._epoch))

    def epochs_for(self, batches: int) -> int:
        """How many epochs it takes to serve this many batches."""
        epochs = 0
        while batches > 0:
            batches -= -(-len(self._batches(0, epochs)) // self._ranks)
            epochs += 1
        return epochs

    def _steps(self, epoch: int) -> list[tuple[list[int], list[int]]]:
        batches = self._batches(0, epoch)
        if not self.shuffle:
            return list(zip_longest(batches, self._batches(1, epoch), fillvalue=[]))
        # Ranks must take equally many steps, so a few batches may come twice.
        batches = list(islice(cycle(batches), len(batches) + -len(batches) % self._ranks))
        passes = (self._batches(1, epoch, turn) for turn in count())
        trees = chain.from_iterable(passes) if self.treebank else repeat([])
        steps = list(zip(batches, trees, strict=False))[self._rank :: self._ranks]
        return steps if self.max_batches is None else steps[: self.max_batches - self._served]

    def _batches(self, part: int, epoch: int, turn: int = 0) -> list[list[int]]:
        lengths = [len(example.sentence.words) for example in (self.examples, self.treebank)[part]]
        random = np.random.default_rng([self._seed, part, epoch, turn])
        order = random.permutation(len(lengths)).tolist() if self.shuffle else range(len(lengths))
        if self.by_length or not self.shuffle:
            order = sorted(order, key=lengths.__getitem__)
        batches = list(batch_indices(lengths, order, self.max_words, self.batch_size))
        if self.by_length and self.shuffle:
            random.shuffle(batches)
        return batches

    def iter_instances(self) -> Iterator[Instance]:
        return map(to_instance, chain(self.examples, self.treebank))

    def index_with(self, vocab: Vocabulary) -> None:
        """Models index their own batches."""

    def set_target_device(self, device: torch.device) -> None:
        """Batches hold no tensors."""


def _read(reader: DatasetReader, path: Any, max_length: int | None) -> list[Example]:
    examples = to_examples(reader.read(path))
    if max_length is None:
        return examples
    kept = [example for example in examples if 0 < len(example.sentence.words) <= max_length]
    if not kept:
        raise InputError(
            f"{path}: no sentence has at most {max_length} words; raise data_loader.max_length"
        )
    if len(kept) < len(examples):
        logger.warning(
            "%s: training skips %d of %d sentences, which are empty or over %d words "
            "(data_loader.max_length)",
            path,
            len(examples) - len(kept),
            len(examples),
            max_length,
        )
    return kept
