"""What the SRL model and the parser have in common."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import torch
from allennlp.common import Lazy
from allennlp.data import Instance, Vocabulary
from allennlp.models import Model

from srl_iir.embedders.vectors import WordVectors
from srl_iir.embedders.words import WordEmbedder, Words
from srl_iir.errors import InputError
from srl_iir.example import CHARACTERS, Example, batch_indices
from srl_iir.modules.character_cnn import CharacterCnn
from srl_iir.modules.parallel import map_batches
from srl_iir.modules.precision import choose_precision
from srl_iir.sentence import Sentence

FORMAT_VERSION = 1
"""Stored with the weights. Raise it with any change that needs a migration."""

WORDS_AT_ONCE = 1500


def check_format_version(version: int, source: object) -> None:
    if version > FORMAT_VERSION:
        raise InputError(
            f"{source} has format version {version}, and this srl_iir reads up to "
            f"{FORMAT_VERSION}; upgrade srl_iir"
        )


class SentenceModel(Model):
    """A model that embeds words and returns each sentence with its annotation filled in."""

    format_version: torch.Tensor
    precision = "float32"
    thaws_late = False
    """Whether some of its weights get no gradient in the first epochs."""

    def __init__(
        self,
        vocab: Vocabulary,
        characters: Lazy[CharacterCnn] = Lazy(CharacterCnn),
        vectors: str | None = None,
        embedding_dropout: float = 0.5,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.embedder = WordEmbedder(
            vocab,
            characters.construct(num_characters=vocab.get_vocab_size(CHARACTERS)),
            WordVectors(vectors, self.serialization_dir) if vectors else None,
            embedding_dropout,
        )
        self.register_buffer("format_version", torch.tensor(FORMAT_VERSION))

    def prepare(
        self, train: Sequence[Example], treebank: Sequence[Example], dev: Sequence[Example]
    ) -> None:
        """Called once, with the data, before training starts."""

    def start_epoch(self, progress: float) -> None:
        """Called before each epoch, with the share of all epochs that is done when it ends."""

    def check(self, example: Example) -> None:
        """Raise `InputError` if the model cannot annotate this."""

    def set_precision(self, precision: str) -> None:
        """For prediction only, and once: `float32`, `int8`, `mixed`, or `auto` for the fastest."""
        self.precision = choose_precision(precision, self.format_version.device)

    def annotate(
        self, examples: Sequence[Example], words_at_once: int = WORDS_AT_ONCE
    ) -> list[Sentence]:
        """Any number of sentences, in batches of like length, answered in their order."""
        lengths = [len(example.sentence.words) for example in examples]
        order = sorted(range(len(examples)), key=lengths.__getitem__)
        batches = list(batch_indices(lengths, order, words_at_once))[::-1]  # the slowest first
        device = self.format_version.device.type

        def work(indices: list[int]) -> list[Sentence]:
            with torch.inference_mode(), torch.autocast(device, enabled=self.precision == "mixed"):
                return self._annotate_batch([examples[index] for index in indices])

        done = map_batches(work, batches) if device == "cpu" else map(work, batches)
        results = dict(zip(chain(*batches), chain(*done), strict=True))
        return [results[index] for index in range(len(examples))]

    def _annotate_batch(self, examples: Sequence[Example]) -> list[Sentence]:
        raise NotImplementedError

    def answer(self, sentence: Sentence) -> dict[str, Any]:
        """An annotated sentence as JSON."""
        raise NotImplementedError

    def forward_on_instances(self, instances: list[Instance]) -> list[dict[str, Any]]:
        examples = [instance["examples"].metadata for instance in instances]  # type: ignore[attr-defined]
        return [self.answer(sentence) for sentence in self.annotate(examples)]

    def make_output_human_readable(self, output_dict: dict[str, Any]) -> dict[str, Any]:
        return {"answers": [self.answer(sentence) for sentence in output_dict["sentences"]]}

    def words(self, examples: Iterable[Example]) -> Words:
        return Words([example.sentence.words for example in examples], self.format_version.device)

    def _load_from_state_dict(self, state_dict: dict[str, Any], prefix: str, *args: Any) -> None:
        check_format_version(int(state_dict.get(f"{prefix}format_version", 0)), "the stored model")
        super()._load_from_state_dict(state_dict, prefix, *args)
