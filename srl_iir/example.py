"""What passes from readers and predictors to models."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from srl_iir.sentence import Sentence

# Vocabulary namespaces. AllenNLP gives those that end in "labels" no padding or unknown entry.
CHARACTERS = "characters"
ROLES = "role_labels"
SENSES = "sense_labels"  # "word<tab>roleset"
RELATIONS = "dependency_labels"


@dataclass(frozen=True)
class Example:
    sentence: Sentence
    labelled: bool = False
    """The sentence holds the right answers, for the loss and the scores."""
    head_words: bool = False
    """Arguments are head words, to be scored as in CoNLL-2009."""
    given_predicates: bool | None = None
    """Whether the model is told the predicates. `None` is as the model was trained."""
    treebank: bool = False
    """The answer is the sentence's tree, not its frames."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self.sentence)


def batch_indices(
    lengths: Sequence[int], order: Sequence[int], max_words: int, max_sentences: int | None = None
) -> Iterator[list[int]]:
    """Cut `order` into batches. One closes when full, or before it would reach `max_words`."""
    batch: list[int] = []
    words = 0
    for index in order:
        if batch and (len(batch) == max_sentences or words + lengths[index] >= max_words):
            yield batch
            batch, words = [], 0
        batch.append(index)
        words += lengths[index]
    if batch:
        yield batch
