"""A predictor's input line, and the shape of its answer."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from srl_iir.errors import InputError
from srl_iir.example import Example
from srl_iir.formats import MAX_WORDS
from srl_iir.sentence import Frame, Sentence, Span
from srl_iir.text.segmenter import Segmenter
from srl_iir.text.sentences import split_sentences

Json = dict[str, Any]
_KINDS = ("words", "sentence", "text")


def parse_json(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f'not JSON ({error}); give one object a line, such as {{"text": "..."}}'
        ) from None


@dataclass(frozen=True)
class Request:
    line: Json
    examples: Sequence[Example]
    places: Sequence[Sequence[Span]] = ()
    """For raw text, where each word of each example lies in it."""

    @classmethod
    def parse(cls, line: object, segmenter: Callable[[], Segmenter]) -> "Request":
        kinds = [kind for kind in _KINDS if kind in line] if isinstance(line, dict) else []
        if not isinstance(line, dict) or not kinds:
            raise InputError('give an object with "words" (a list), "sentence" or "text"')
        try:
            json.dumps([line.get("id"), line[kinds[0]]], ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise InputError("the text holds half of a surrogate pair; remove it") from None
        if kinds[0] == "words":
            return cls(line, [_example(line["words"], line.get("predicates"))])
        if len(kinds) > 1:
            raise InputError('give "sentence" or "text", not both')
        text = line[kinds[0]]
        if not isinstance(text, str):
            raise InputError(f'"{kinds[0]}" must be a string; a list of words goes in "words"')
        if line.get("predicates") is not None:
            raise InputError('"predicates" count words, so give "words" with them')
        words = segmenter().words(text)
        places = list(split_sentences(text, words)) if "text" in line else [words]
        return cls(
            line, [_example([text[s:e] for s, e in spans], None) for spans in places], places
        )

    def answer(self, answers: Sequence[Json]) -> Json:
        """From the model's answer for each example."""
        echo = {"id": self.line["id"]} if "id" in self.line else {}
        if "words" in self.line:
            return {**echo, **answers[0]}
        text = self.line["text" if "text" in self.line else "sentence"]
        placed = [_place(a, text, spans) for a, spans in zip(answers, self.places, strict=True)]
        return {**echo, "sentences": placed} if "text" in self.line else {**echo, **placed[0]}


def _example(words: object, predicates: object) -> Example:
    if not isinstance(words, list | tuple) or not all(isinstance(w, str) and w for w in words):
        raise InputError('"words" must be a list of strings, none empty; raw text goes in "text"')
    if len(words) > MAX_WORDS:
        raise InputError(
            f"{len(words):,} words are over the limit of {MAX_WORDS:,} a sentence; "
            'split it, or give it as "text"'
        )
    if predicates is None:
        return Example(Sentence(tuple(words)), given_predicates=False)
    if not isinstance(predicates, list | tuple) or not all(type(p) is int for p in predicates):
        raise InputError('"predicates" must be a list of word indices, such as [1]')
    if outside := [p for p in predicates if not 0 <= p < len(words)]:
        raise InputError(
            f"predicate {outside[0]} is not among the {len(words)} words; count them from 0"
        )
    return Example(
        Sentence(tuple(words), tuple(map(Frame, set(predicates)))), given_predicates=True
    )


def _place(answer: Json, text: str, words: Sequence[Span]) -> Json:
    """Add character offsets to an answer."""

    def between(first: int, end: int) -> Json:
        start, stop = (words[first][0], words[end - 1][1]) if words else (0, 0)
        return {"text": text[start:stop], "char_start": start, "char_end": stop}

    for verb in answer.get("verbs", ()):
        verb["char_start"], verb["char_end"] = words[verb["index"]]
        for argument in verb["arguments"]:
            argument.update(between(argument["start"], argument["end"]))
    return {**between(0, len(words)), **answer}
