"""The JSON lines of lsgn and HanLP: one document a line, with inclusive ends."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from srl_iir.formats.corpus import Corpus
from srl_iir.formats.records import Record, list_of, records, render_record, row_of
from srl_iir.formats.source import Source, quote
from srl_iir.formats.spans import Labelled, frame_from, spans_of
from srl_iir.sentence import Frame, Sentence, Tree


def read(source: Source) -> Corpus:
    by_document = source.choice("offsets", ("document", "sentence"), "document") == "document"
    sentences: list[Sentence] = []
    for line, record in records(source):
        with source.checking(line):
            sentences += _sentences(source, line, record, by_document)
    return source.corpus(sentences, "jsonl")


def _sentences(source: Source, line: int, record: Record, by_document: bool) -> Iterator[Sentence]:
    texts = list_of(record.get("sentences"), '"sentences"', list)
    layers = {}
    for key in ("srl", *record.keys() & {"senses", "targets", "pos", "heads", "deprels"}):
        layers[key] = list_of(record.get(key), f'"{key}"', list)
        if len(layers[key]) != len(texts):
            raise ValueError(
                f'{len(texts)} sentences come with {len(layers[key])} lists in "{key}"'
            )
    offset, name = 0, record.get("doc_key")
    for index, text in enumerate(texts):
        words = list_of(text, "a sentence", str)
        layer = {key: values[index] for key, values in layers.items()}
        frames = _frames(layer, range(offset, offset + len(words)))
        tags = tuple(list_of(layer["pos"], '"pos"', str)) if "pos" in layer else None
        id = None if name is None else f"{name}:{index}" if len(texts) > 1 else str(name)
        yield source.sentence(line, words, frames, tree=_tree(layer), tags=tags, id=id)
        offset += len(words) * by_document


def _frames(layer: Record, words: range) -> list[Frame]:
    spans: dict[int, list[Labelled]] = defaultdict(list)
    for row in layer["srl"]:
        predicate, first, last, label = row_of(
            row, "[predicate, start, end, label]", int, int, int, str
        )
        if not (predicate in words and first in words and last in words):
            hint = " (if each sentence counts from 0, add ?offsets=sentence)" if words.start else ""
            raise ValueError(
                f"{quote(row)} lies outside its sentence, which is words {words.start} to "
                f"{words.stop - 1} with the end included{hint}"
            )
        spans[predicate].append((label, first - words.start, last + 1 - words.start))
    senses, targets = (
        dict(row_of(row, "[predicate, text]", int, str) for row in layer.get(key, ()))
        for key in ("senses", "targets")
    )
    for word in (senses.keys() | targets.keys()) - spans.keys():
        raise ValueError(f'word {word} has a sense or a target, but no row in "srl"')
    return [frame_from(p - words.start, spans[p], senses.get(p), targets.get(p)) for p in spans]


def _tree(layer: Record) -> Tree | None:
    if "heads" not in layer:
        return None
    heads = list_of(layer["heads"], '"heads"', int, type(None))
    return Tree(tuple(heads), tuple(list_of(layer.get("deprels"), '"deprels"', str, type(None))))


def render(sentence: Sentence) -> str:
    frames, tree = sentence.frames, sentence.tree
    rows = [
        [frame.predicate, start, end - 1, label]
        for frame in frames
        for label, start, end in spans_of(frame, frame.arguments)
    ]
    extras: dict[str, Any] = {
        "senses": [[frame.predicate, frame.sense] for frame in frames if frame.sense],
        "targets": [[frame.predicate, frame.lemma] for frame in frames if frame.lemma],
        "pos": sentence.tags,
        "heads": tree and tree.heads,
        "deprels": tree and tree.labels,
    }
    record = {"doc_key": sentence.id, "sentences": [sentence.words], "srl": [rows]}
    return render_record(record | {key: [value] for key, value in extras.items() if value})
