"""Readers for the paper's three corpora. Each recognises a file's format from its content."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from allennlp.data import DatasetReader, Instance

from srl_iir.dataset_readers.fields import to_instance
from srl_iir.errors import InputError
from srl_iir.example import Example
from srl_iir.formats import Corpus, read_corpus, read_treebank
from srl_iir.sentence import Frame, Sentence

logger = logging.getLogger(__name__)


class SentenceReader(DatasetReader):
    task: str
    """The key of its data in a path such as `{"srl": ..., "dep": ...}`."""

    def __init__(self, max_instances: int | None = None) -> None:
        # Every rank reads everything; the loader shares out the training batches.
        super().__init__(max_instances, manual_distributed_sharding=True)
        self._set_distributed_info(None)

    def text_to_instance(
        self, words: Sequence[str], predicates: Sequence[int] | None = None
    ) -> Instance:
        sentence = Sentence(tuple(words), tuple(map(Frame, predicates or ())))
        return to_instance(Example(sentence, given_predicates=predicates is not None))


@DatasetReader.register("cpb")
@DatasetReader.register("conll2009")
class SrlReader(SentenceReader):
    """Spans, or head words and senses. `given_predicates` tells them to an end-to-end model."""

    task = "srl"

    def __init__(self, given_predicates: bool | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.given_predicates = given_predicates

    def _read(self, file_path: str) -> Iterator[Instance]:
        return map(to_instance, corpus_examples(read_corpus(file_path), self.given_predicates))


@DatasetReader.register("codt")
class TreebankReader(SentenceReader):
    """Dependency trees. An arc whose probability is under `min_probability` is unannotated."""

    task = "dep"

    def __init__(self, min_probability: float = 0.8, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.min_probability = min_probability

    def _read(self, file_path: str | list[str]) -> Iterator[Instance]:
        for path in file_path if isinstance(file_path, list) else [file_path]:
            for sentence in read_treebank(path, min_probability=self.min_probability):
                yield to_instance(Example(sentence, labelled=True, treebank=True))


def corpus_examples(corpus: Corpus, given_predicates: bool | None) -> list[Example]:
    if not corpus.has_words:
        raise InputError(
            f"{corpus.location}: this props file has no words; add ?words=FILE to its path"
        )
    frames = [frame for sentence in corpus.sentences for frame in sentence.frames]
    if frames and all(f.outside_sense and f.outside_sense == f.sense for f in frames):
        logger.warning("%s: these are the gold senses, which inflate the score", corpus.location)
    given = True if corpus.blind else given_predicates
    return [Example(s, not corpus.blind, corpus.head_words, given) for s in corpus.sentences]
