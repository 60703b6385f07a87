"""Sentences as AllenNLP instances.

An instance carries its `Example` whole. Models index a batch in one go, which is much faster than
padding a field at a time, and lets a frozen parser keep a vocabulary of its own.
"""

from collections.abc import Iterable, Iterator
from typing import cast

from allennlp.data import Instance
from allennlp.data.fields import MetadataField

from srl_iir.example import CHARACTERS, RELATIONS, ROLES, SENSES, Example


class ExampleField(MetadataField):
    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        for namespace, token in _vocabulary(self.metadata):
            counter[namespace][token] += 1

    def __str__(self) -> str:
        return " ".join(self.metadata.sentence.words)


def _vocabulary(example: Example) -> Iterator[tuple[str, str]]:
    sentence = example.sentence
    # A vocabulary file has one entry a line.
    yield from ((CHARACTERS, c) for c in "".join(sentence.words) if c not in "\r\n")
    for frame in sentence.frames:
        yield from ((ROLES, argument.role) for argument in frame.arguments)
        if frame.sense:
            yield SENSES, f"{sentence.words[frame.predicate]}\t{frame.sense}"
    if sentence.tree and example.treebank:
        yield from ((RELATIONS, label) for label in sentence.tree.labels if label)


def to_instance(example: Example) -> Instance:
    return Instance({"examples": ExampleField(example)})


def to_examples(instances: Iterable[Instance]) -> list[Example]:
    return [cast(ExampleField, instance["examples"]).metadata for instance in instances]
