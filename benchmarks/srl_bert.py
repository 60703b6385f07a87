"""allennlp-models' `srl_bert` on our corpora, as a peer for accuracy.

allennlp train benchmarks/srl_bert.jsonnet -s RUN --include-package benchmarks.srl_bert
python -m benchmarks.srl_bert RUN/model.tar.gz CORPUS OUTPUT.jsonl
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain

import torch
from allennlp.data import DatasetReader, Instance, Token
from allennlp.data.dataset_readers.dataset_utils import bio_tags_to_spans
from allennlp.models import Model, load_archive
from allennlp_models.structured_prediction import SrlBert, SrlReader
from transformers import AutoTokenizer

from srl_iir import Frame, Sentence
from srl_iir.embedders.pieces import PieceSplitter
from srl_iir.formats import read_corpus, write_corpus
from srl_iir.formats.spans import bio_tags, frame_from, spans_of
from srl_iir.training import optimization  # noqa: F401  (registers fused_adam)


@DatasetReader.register("srl_bert_corpus")
class CorpusReader(SrlReader):
    """Gives the peer the word pieces that our models get.

    Its own would be 单 ##车, which Chinese BERT never saw, and [UNK] for any word with a capital.
    """

    def __init__(self, bert_model_name: str, **kwargs) -> None:
        super().__init__(bert_model_name=bert_model_name, **kwargs)
        self.splitter = PieceSplitter(AutoTokenizer.from_pretrained(bert_model_name))

    def _wordpiece_tokenize_input(self, tokens: list[str]) -> tuple[list, list, list]:
        words = [self.splitter.split(token) for token in tokens]
        pieces = self.bert_tokenizer.convert_ids_to_tokens(list(chain(*words)))
        ends = list(accumulate(map(len, words)))
        return ["[CLS]", *pieces, "[SEP]"], ends, [1 + end for end in [0, *ends[:-1]]]

    def _read(self, file_path: str) -> Iterator[Instance]:
        for sentence in read_corpus(file_path).sentences:
            yield from (self.instance(sentence, frame) for frame in sentence.frames)

    def instance(self, sentence: Sentence, frame: Frame) -> Instance:
        length = len(sentence.words)
        return self.text_to_instance(
            [Token(word) for word in sentence.words],
            [int(index == frame.predicate) for index in range(length)],
            bio_tags(spans_of(frame, frame.arguments), length),
        )


@Model.register("srl_bert_bfloat16")
class Bfloat16SrlBert(SrlBert):
    """The same model, with BERT's products in bfloat16 while it trains on a CPU."""

    def train(self, mode: bool = True) -> "Bfloat16SrlBert":
        encoder = self.bert_model.encoder
        autocast = torch.autocast("cpu", torch.bfloat16, enabled=mode)
        encoder.forward = autocast(type(encoder).forward.__get__(encoder))
        return super().train(mode)


def main(archive_path: str, corpus: str, output: str) -> None:
    archive = load_archive(archive_path)
    reader, model = archive.dataset_reader, archive.model.eval()

    def label(sentence: Sentence, frame: Frame) -> Frame:
        tags = model.forward_on_instance(reader.instance(sentence, frame))["tags"]
        spans = [(role, start, end + 1) for role, (start, end) in bio_tags_to_spans(tags)]
        return frame_from(frame.predicate, [span for span in spans if span[0] != "V"])

    sentences = read_corpus(corpus).sentences
    labelled = (replace(s, frames=tuple(label(s, frame) for frame in s.frames)) for s in sentences)
    write_corpus(labelled, output, "jsonl")


if __name__ == "__main__":
    main(*sys.argv[1:])
