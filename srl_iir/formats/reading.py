"""From a location to its sentences, whatever the format."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from srl_iir.errors import InputError
from srl_iir.formats import (
    conll09,
    conll2012,
    conllup,
    jsonl,
    ldc,
    pku,
    predictions,
    props,
    treebank,
)
from srl_iir.formats.corpus import Corpus
from srl_iir.formats.location import Location, PathLike
from srl_iir.formats.recognition import recognise
from srl_iir.formats.source import Source
from srl_iir.formats.spreadsheet import SEPARATORS, with_tabs
from srl_iir.sentence import Sentence

_READERS: dict[str, tuple[Callable[[Source], Corpus], tuple[str, ...]]] = {
    "jsonl": (jsonl.read, ("offsets",)),
    "predictions": (predictions.read, ()),
    "props": (props.read, ("words", "word_column", "target_column")),
    "pku": (pku.read, ()),
    "ldc": (ldc.read, ("trees", "split")),
    "conll2012": (conll2012.read, ()),
    "conllup": (conllup.read, ("words", "arguments")),
    "conll09": (conll09.read, ("senses",)),
}
"""Each format's reader, and the options that it takes."""


def read_corpus(location: PathLike) -> Corpus:
    """Read SRL data from a file, a folder or a pattern, with any `?option=value`."""
    parts = []
    for source, format in _sources(location):
        if format == "treebank":
            raise source.error(
                source.head[0][0],
                "this is a dependency treebank, with no predicates or roles; give it as the "
                "dependency data (train_data_path.dep), and an SRL file here",
            )
        parts.append(_read(source, format))
    # A file without predicates has no answers to withhold, so it goes with either kind.
    first = next((part for part in parts if _has_frames(part)), parts[0])
    for part in parts:
        if (part.head_words, part.has_words) != (first.head_words, first.has_words) or (
            part.blind != first.blind and _has_frames(part)
        ):
            raise InputError(
                f"{part.location}: cannot be one corpus with {first.location}, as only one has "
                "spans, words or answers; name the files with a pattern, such as 'FOLDER/*.jsonl'"
            )
    return replace(
        first,
        sentences=tuple(sentence for part in parts for sentence in part.sentences),
        location=Location.parse(location).text,
        format="+".join(dict.fromkeys(part.format for part in parts)),
    )


def read_treebank(
    location: PathLike, *, min_probability: float = 0.8, from_srl: bool = False
) -> tuple[Sentence, ...]:
    """Read dependency trees; with `from_srl`, also those that an SRL file holds.

    A `?min_probability=` in the location wins over the keyword.
    """
    sentences: list[Sentence] = []
    for source, format in _sources(location):
        if format == "treebank":
            _check_options(source, format, ("min_probability",))
            value = source.location.options.get("min_probability", min_probability)
            sentences += treebank.read(source, _probability(source, value)).sentences
        elif from_srl:
            sentences += _read(source, format).sentences
        else:
            raise source.error(
                source.head[0][0],
                f"this is SRL data ({format}), not a dependency treebank; give a CoNLL-X or "
                "CoNLL-U file, or take out its trees, if any, with srl-iir convert --to conllx",
            )
    if not any(any(sentence.tree.labels) for sentence in sentences if sentence.tree):
        raise InputError(
            f"{location}: no word has a head; give a file with trees, or lower min_probability"
        )
    return tuple(sentences)


def _sources(text: PathLike) -> Iterator[tuple[Source, str]]:
    location = Location.parse(text)
    for path in location.files():
        source = Source(path, location)
        if "separator" in location.options:
            separator = SEPARATORS[source.choice("separator", tuple(SEPARATORS))]
            source.rewrite(partial(with_tabs, path, separator=separator))
        if "format" in location.options:
            yield source, source.choice("format", (*_READERS, "treebank"))
        else:
            yield source, recognise(source)


def _read(source: Source, format: str) -> Corpus:
    read, options = _READERS[format]
    _check_options(source, format, options)
    return read(source)


def _check_options(source: Source, format: str, options: Sequence[str]) -> None:
    known = (*options, "encoding", "format", "separator")
    for option in source.location.options:
        if option not in known:
            raise InputError(
                f"{source.path}: a {format} file has no option {option!r}; "
                f"its options are {', '.join(known)}"
            )


def _has_frames(corpus: Corpus) -> bool:
    return any(sentence.frames for sentence in corpus.sentences)


def _probability(source: Source, value: str | float) -> float:
    try:
        if 0 <= float(value) <= 1:
            return float(value)
    except ValueError:
        pass
    raise InputError(f"{source.path}: min_probability is {value}; give a number from 0 to 1")
