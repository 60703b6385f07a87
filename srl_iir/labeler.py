"""The Python API."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, overload

from srl_iir.errors import InputError
from srl_iir.resources import BUNDLED_MODEL, require_allennlp
from srl_iir.results import LabeledSentence, LabeledText

CHARACTERS_AT_ONCE = 50_000
"""Enough to find sentences of like length for each batch."""


class Labeler:
    """Finds who did what to whom. Threads may share one.

        labeler = Labeler.load()
        for verb in labeler("小林昨天把旧单车修好了。").verbs:
            print(verb.verb, [(argument.role, argument.text) for argument in verb.arguments])

    `model` is an archive, by default the bundled one. `dictionary` lists words to keep whole, or
    names a file of them. Arguments with a probability under `threshold` are left out. `precision`
    is `auto`, `float32`, `int8` or `mixed`, and `device` is torch's, such as `cuda:0`.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        *,
        dictionary: str | os.PathLike[str] | Iterable[str] = (),
        threshold: float = 0.0,
        precision: str = "auto",
        device: str = "cpu",
    ) -> None:
        require_allennlp()
        from srl_iir.archive import load_model
        from srl_iir.dataset_readers.readers import SrlReader
        from srl_iir.models.srl import SrlModel
        from srl_iir.predictors.predictor import SentencePredictor

        self._predictor = SentencePredictor(
            load_model(model or BUNDLED_MODEL, SrlModel, device),
            SrlReader(),
            dictionary=dictionary,
            threshold=threshold,
            precision=precision,
        )
        self._lock = threading.Lock()  # torch already spreads one call over all the cores

    @classmethod
    def load(cls, model: str | os.PathLike[str] | None = None, **options: Any) -> "Labeler":
        return cls(model, **options)

    @overload
    def __call__(self, inputs: str) -> LabeledText: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, inputs: Iterable[str]) -> list[LabeledText]: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(
        self,
        inputs: Iterable[Sequence[str]],
        predicates: Iterable[Sequence[int] | None] | None = None,
    ) -> list[LabeledSentence]: ...

    def __call__(self, inputs: Any, predicates: Any = None) -> Any:
        """Label a text, several texts, or lists of words, with their `predicates` if known."""
        items = [inputs] if isinstance(inputs, str) else list(inputs)
        known = [None] * len(items) if predicates is None else list(predicates)
        if len(known) != len(items):
            raise InputError(f"give one list of predicates for each of the {len(items)} sentences")
        lines = (
            {"text" if isinstance(item, str) else "words": item, "predicates": indices}
            for item, indices in zip(items, known, strict=True)
        )
        results: list[LabeledText | LabeledSentence] = []
        for item, answer in zip(items, self.stream(lines), strict=True):
            if "error" in answer:
                raise InputError(f"input {len(results)}: {answer['error']}")
            sentences = tuple(map(LabeledSentence.from_json, answer.get("sentences", [answer])))
            results.append(LabeledText(item, sentences) if isinstance(item, str) else sentences[0])
        return results[0] if isinstance(inputs, str) else results

    def stream(
        self, lines: Iterable[dict[str, Any] | str], characters_at_once: int = CHARACTERS_AT_ONCE
    ) -> Iterator[dict[str, Any]]:
        """The JSON answer to each predictor line (an object, or its text), in constant memory.

        A bad line is answered with `{"error": ...}`, and the rest go on.
        """
        from srl_iir.text.requests import Request, parse_json

        def answers(waiting: list[Request | dict[str, Any]]) -> list[dict[str, Any]]:
            with self._lock:
                good = iter(self._predictor.answers([r for r in waiting if isinstance(r, Request)]))
            return [next(good) if isinstance(r, Request) else r for r in waiting]

        waiting: list[Request | dict[str, Any]] = []
        size = 0
        for line in lines:
            try:
                line = parse_json(line) if isinstance(line, str) else line
                with self._lock:
                    request = self._predictor.request(line)
                waiting.append(request)
                size += sum(len(word) for e in request.examples for word in e.sentence.words)
            except InputError as error:
                echo = {"id": line["id"]} if isinstance(line, dict) and "id" in line else {}
                waiting.append({**echo, "error": str(error)})
            if size + len(waiting) >= characters_at_once:
                yield from answers(waiting)
                waiting, size = [], 0
        yield from answers(waiting)
