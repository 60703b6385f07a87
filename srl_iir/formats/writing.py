"""From sentences to a file, with no silent loss."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from srl_iir.errors import InputError
from srl_iir.formats import conll09, jsonl, predictions, props, treebank
from srl_iir.formats.files import atomic_output
from srl_iir.formats.location import PathLike
from srl_iir.formats.spans import VERB_LABELS
from srl_iir.sentence import Sentence

logger = logging.getLogger(__name__)

_LAYERS: dict[str, Callable[[Sentence], object]] = {
    "senses": lambda sentence: any(frame.sense for frame in sentence.frames),
    "lemmas": lambda sentence: any(frame.lemma for frame in sentence.frames),
    "trees": lambda sentence: sentence.tree,
    "parts of speech": lambda sentence: sentence.tags,
}


@dataclass(frozen=True)
class Writer:
    render: Callable[[Sentence], str]
    """One sentence's text. Raises `ValueError` with what it cannot hold, and the remedy."""
    omits: tuple[str, ...] = ()
    """The layers that it has no place for, and that a user might expect to find."""


_NOT_IN_PROPS = ("senses", "trees", "parts of speech")

WRITERS = {
    "jsonl": Writer(jsonl.render),
    "props": Writer(props.render, _NOT_IN_PROPS),
    "props-only": Writer(props.render_without_words),
    "bio": Writer(props.render_bio, _NOT_IN_PROPS),
    "conll09": Writer(conll09.render, ("lemmas",)),
    "predictions": Writer(predictions.render, ("lemmas", "trees", "parts of speech")),
    "predictor-input": Writer(predictions.render_input),
}


def write_corpus(sentences: Iterable[Sentence], path: PathLike, format: str) -> None:
    """Write one of `WRITERS`, a sentence at a time. `-` is standard output."""
    if format not in WRITERS:
        raise InputError(f"{path}: there is no format {format!r}; use one of {', '.join(WRITERS)}")
    if format == "jsonl":  # other tools need a doc_key
        sentences = (replace(s, id=f"S{n}") if s.id is None else s for n, s in enumerate(sentences))
    _write(sentences, path, format, WRITERS[format])


def write_treebank(sentences: Iterable[Sentence], path: PathLike) -> None:
    """Write words, tags and trees as CoNLL-X. `-` is standard output."""
    _write(sentences, path, "conllx", Writer(treebank.render))


def _write(sentences: Iterable[Sentence], path: PathLike, format: str, writer: Writer) -> None:
    omitted = dict.fromkeys(writer.omits, 0)
    with atomic_output(path) as output:
        for number, sentence in enumerate(sentences, 1):
            try:
                _check_roles(sentence)
                output.write(writer.render(sentence))
            except ValueError as error:
                place = sentence.origin or f"sentence {number}"
                raise InputError(f"{place}: {format} cannot hold {error}") from None
            for layer in omitted:
                omitted[layer] += bool(_LAYERS[layer](sentence))
    if losses := [f"{layer} ({count:,})" for layer, count in omitted.items() if count]:
        logger.warning("%s has no place for the sentences' %s", format, ", ".join(losses))


def _check_roles(sentence: Sentence) -> None:
    for frame in sentence.frames:
        for argument in frame.arguments:
            if argument.role in VERB_LABELS:
                raise ValueError(f"the role {argument.role}, which marks a predicate; rename it")
