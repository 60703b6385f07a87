"""Write a smaller archive: weights in half precision, and BERT by its name on the hub."""

import argparse

from srl_iir.formats import refuse_overwrite
from srl_iir.resources import require_allennlp


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", metavar="ARCHIVE")
    parser.add_argument("output", metavar="OUTPUT", help="such as small.tar.gz")


def run(args: argparse.Namespace) -> None:
    refuse_overwrite(args.output, args.archive)
    require_allennlp()
    from srl_iir.export import export

    export(args.archive, args.output)
