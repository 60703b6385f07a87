"""The predictor's JSON lines: its answers, and the input that asks for them."""

from collections.abc import Sequence
from typing import Any

from srl_iir.formats.corpus import Corpus
from srl_iir.formats.overlaps import separate
from srl_iir.formats.records import Record, list_of, records, render_record, row_of, take
from srl_iir.formats.source import Source
from srl_iir.formats.spans import bio_tags, spans_of
from srl_iir.sentence import Argument, Frame, Sentence


def answer(sentence: Sentence) -> dict[str, Any]:
    """The predictor's answer for a sentence.

    `arguments` is complete. `tags` and `description` leave out an argument that overlaps the
    predicate or a better argument.
    """
    words = sentence.words
    verbs = [_verb(frame, words) for frame in sentence.frames]
    return _with_id(sentence, {"words": list(words), "verbs": verbs})


def join_words(words: Sequence[str]) -> str:
    """Words as Chinese is written: no spaces, but for one where ASCII letters or digits meet."""
    pieces, last = [], ""
    for word in words:
        if last.isascii() and last.isalnum() and word[:1].isascii() and word[:1].isalnum():
            pieces.append(" ")
        pieces.append(word)
        last = word[-1:] or last
    return "".join(pieces)


def _with_id(sentence: Sentence, record: Record) -> Record:
    return record if sentence.id is None else {"id": sentence.id, **record}


def _verb(frame: Frame, words: Sequence[str]) -> Record:
    spans = spans_of(frame, separate(frame)[0])
    description = list(words)
    for label, start, end in spans:
        description[start] = f"[{label}: {description[start]}"
        description[end - 1] += "]"
    verb = {
        "verb": words[frame.predicate],
        "index": frame.predicate,
        "sense": frame.sense,
        "description": " ".join(description),
        "tags": bio_tags(spans, len(words)),
        "arguments": [
            {
                "role": argument.role,
                "text": join_words(words[argument.start : argument.end]),
                "start": argument.start,
                "end": argument.end,
                "score": argument.score,
            }
            for argument in frame.arguments
        ],
    }
    if frame.verb_spans != ((frame.predicate, frame.predicate + 1),):
        verb["verb_spans"] = [list(span) for span in frame.verb_spans]
    return verb


def read(source: Source) -> Corpus:
    sentences = []
    blind = None
    for line, record in records(source):
        with source.checking(line, "give the predictor's output as it was written"):
            if blind is None:
                blind = "predicates" in record and "verbs" not in record
            is_article = "sentences" in record and "words" not in record
            parts = list_of(record["sentences"], '"sentences"', dict) if is_article else [record]
            for index, part in enumerate(parts):
                id = None if record.get("id") is None else str(record["id"])
                if id is not None and is_article:
                    id = f"{id}:{index}"
                words = list_of(part.get("words"), '"words"', str)
                frames = (
                    map(Frame, list_of(part.get("predicates"), '"predicates"', int))
                    if blind
                    else map(_frame, list_of(part.get("verbs"), '"verbs"', dict))
                )
                sentences.append(source.sentence(line, words, list(frames), id=id))
    return source.corpus(
        sentences, "predictor-input" if blind else "predictions", blind=bool(blind)
    )


def _frame(verb: Record) -> Frame:
    arguments = dict.fromkeys(
        Argument(
            take(argument, "role", str),
            take(argument, "start", int),
            take(argument, "end", int),
            take(argument, "score", float, int, type(None)),
        )
        for argument in list_of(verb.get("arguments"), '"arguments"', dict)
    )
    pieces = take(verb, "verb_spans", list, type(None)) or ()
    return Frame(
        take(verb, "index", int),
        tuple(arguments),
        take(verb, "sense", str, type(None)),
        verb_spans=tuple({tuple(row_of(piece, "[start, end]", int, int)) for piece in pieces}),
    )


def render(sentence: Sentence) -> str:
    return render_record(answer(sentence))


def render_input(sentence: Sentence) -> str:
    request = {"words": sentence.words, "predicates": sentence.predicates}
    return render_record(_with_id(sentence, request))
