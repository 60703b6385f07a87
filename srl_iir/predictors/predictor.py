"""JSON lines in, JSON lines out."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from allennlp.data import DatasetReader, Instance
from allennlp.predictors import Predictor

from srl_iir.dataset_readers.fields import to_examples
from srl_iir.errors import InputError
from srl_iir.models.base import SentenceModel
from srl_iir.sentence import Sentence
from srl_iir.text.dictionary import Dictionary, dictionary_words
from srl_iir.text.requests import Json, Request, parse_json
from srl_iir.text.segmenter import Segmenter


@Predictor.register("srl_iir")
@Predictor.register("codt_parser")
class SentencePredictor(Predictor):
    """Answers `words`, `sentence` and `text` lines; `docs/labelling.md` has their shapes.

    An argument whose probability is under `threshold` is left out.
    """

    _model: SentenceModel

    def __init__(
        self,
        model: SentenceModel,
        dataset_reader: DatasetReader,
        frozen: bool = True,
        dictionary: Dictionary = (),
        threshold: float = 0.0,
        precision: str = "float32",
    ) -> None:
        super().__init__(model, dataset_reader, frozen)
        if not 0 <= threshold <= 1:
            raise InputError(f"the threshold is a probability; give 0 to 1, not {threshold}")
        self.threshold = threshold
        model.set_precision(precision)
        words = dictionary_words(dictionary)
        self._segmenter = cache(lambda: Segmenter(words))  # slow to load, and only text needs it
        self._lines_read = 0

    def request(self, line: object) -> Request:
        """Raises `InputError` for all that can be wrong with a line."""
        request = Request.parse(line, self._segmenter)
        for example in request.examples:
            self._model.check(example)
        return request

    def answers(self, requests: Sequence[Request]) -> list[Json]:
        examples = [example for request in requests for example in request.examples]
        answers = (
            self._model.answer(self._confident(sentence, bool(example.given_predicates)))
            for example, sentence in zip(examples, self._model.annotate(examples), strict=True)
        )
        return [
            request.answer(list(islice(answers, len(request.examples)))) for request in requests
        ]

    def _confident(self, sentence: Sentence, given_predicates: bool) -> Sentence:
        if not self.threshold:
            return sentence
        frames = (
            replace(f, arguments=tuple(a for a in f.arguments if (a.score or 0) >= self.threshold))
            for f in sentence.frames
        )
        return replace(sentence, frames=tuple(f for f in frames if f.arguments or given_predicates))

    def predict_json(self, inputs: Json) -> Json:
        return self.predict_batch_json([inputs])[0]

    def predict_batch_json(self, inputs: list[Json]) -> list[Json]:
        return self.answers([self.request(line) for line in inputs])

    def predict_instance(self, instance: Instance) -> Json:
        return self.predict_batch_instance([instance])[0]

    def predict_batch_instance(self, instances: list[Instance]) -> list[Json]:
        examples = to_examples(instances)
        return self.answers([Request({"words": e.sentence.words}, [e]) for e in examples])

    def load_line(self, line: str) -> Json:
        # `allennlp predict` passes on neither the file's name nor its blank lines.
        self._lines_read += 1
        try:
            inputs = parse_json(line.removeprefix("\ufeff"))
            self.request(inputs)
        except InputError as error:
            raise InputError(f"input line {self._lines_read}: {error}") from None
        return inputs

    def dump_line(self, outputs: Json) -> str:
        return json.dumps(outputs, ensure_ascii=False) + "\n"
