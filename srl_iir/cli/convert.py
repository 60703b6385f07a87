"""Write a corpus in another format.

The input's format is recognised from its content. Put a path that has options in quotes:
'dev.props?words=dev.words'.
"""

import argparse
import logging
from collections.abc import Sequence

from srl_iir import formats
from srl_iir.errors import InputError
from srl_iir.sentence import Sentence

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT", help="a file, a folder or a pattern")
    parser.add_argument("output", metavar="OUTPUT", help="a file, or - for standard output")
    parser.add_argument(
        "--to",
        required=True,
        choices=[*formats.WRITERS, "conllx"],
        help="the output's format; conllx takes the trees of a corpus or a treebank",
    )
    parser.add_argument(
        "--drop-overlaps",
        action="store_true",
        help="drop and count the arguments that overlap their predicate or another argument, "
        "which props and bio cannot hold",
    )


def run(args: argparse.Namespace) -> None:
    formats.refuse_overwrite(args.output, args.input)
    if args.to == "conllx":
        formats.write_treebank(formats.read_treebank(args.input, from_srl=True), args.output)
        return
    corpus = formats.read_corpus(args.input)
    if not corpus.has_words and args.to != "props-only":
        raise InputError(f"{args.input}: the file has no words; add ?words=FILE to its path")
    if corpus.blind and args.to != "predictor-input":
        logger.warning("%s: the file has no answers, so no predicate has arguments", args.input)
    sentences = corpus.sentences
    if args.drop_overlaps:
        sentences = tuple(map(formats.without_overlaps, sentences))
        total = _count_arguments(corpus.sentences)
        dropped = total - _count_arguments(sentences)
        logger.warning("dropped %d of %d arguments for overlapping", dropped, total)
    formats.write_corpus(sentences, args.output, args.to)


def _count_arguments(sentences: Sequence[Sentence]) -> int:
    return sum(len(frame.arguments) for sentence in sentences for frame in sentence.frames)
