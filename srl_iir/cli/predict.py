"""Label a corpus file, and write what the official scorers read.

The input may be in any format, and blind. Its arguments and senses, if it has any, are not used.
With a parser's archive, it is a treebank and the output is CoNLL-X.
"""

import argparse
from dataclasses import replace

from srl_iir import formats
from srl_iir.cli.options import add_runtime_options
from srl_iir.formats.location import Location
from srl_iir.resources import require_allennlp


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", metavar="ARCHIVE")
    parser.add_argument("input", metavar="INPUT")
    parser.add_argument("-o", "--output", default="-", help="default: standard output")
    parser.add_argument(
        "--to",
        choices=formats.WRITERS,
        help="default: the input's format if it can be written, or else jsonl",
    )
    parser.add_argument(
        "--given-predicates",
        action="store_true",
        help="tell an end-to-end model the input's predicates",
    )
    add_runtime_options(parser, precision="float32")


def run(args: argparse.Namespace) -> None:
    formats.refuse_overwrite(args.output, args.input, args.archive)
    Location.parse(args.input).files()  # a missing file is named before the model is loaded
    require_allennlp()
    from srl_iir.archive import load_model
    from srl_iir.dataset_readers.readers import corpus_examples
    from srl_iir.example import Example
    from srl_iir.models.base import SentenceModel
    from srl_iir.models.srl import SrlModel

    model = load_model(args.archive, SentenceModel, args.device)
    model.set_precision(args.precision)
    if not isinstance(model, SrlModel):
        examples = [Example(sentence) for sentence in formats.read_treebank(args.input)]
        formats.write_treebank(model.annotate(examples), args.output)
        return
    corpus = formats.read_corpus(args.input)
    examples = corpus_examples(corpus, args.given_predicates or None)
    model.checks.check(examples)
    writable = corpus.format in formats.WRITERS and corpus.format != "predictor-input"
    # The input's tree is left out: in a system's file it would pass for the system's own.
    sentences = (replace(sentence, tree=None) for sentence in model.annotate(examples))
    formats.write_corpus(
        sentences, args.output, args.to or (corpus.format if writable else "jsonl")
    )
