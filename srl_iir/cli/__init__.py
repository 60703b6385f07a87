"""The `srl-iir` command.

Each subcommand is a module with `add_arguments(parser)` and `run(args)`, and its docstring is its
help. Anything slow to import (torch, AllenNLP, numpy, plotting) is imported inside `run`.
"""

import argparse
import importlib
import logging
import os
import sys
from collections.abc import Sequence

from srl_iir.errors import InputError
from srl_iir.version import __version__

COMMANDS = (
    "label",
    "predict",
    "score",
    "compare",
    "report",
    "experiment",
    "convert",
    "download",
    "export",
    "init",
)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="srl-iir", description="Chinese semantic role labelling.")
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in COMMANDS:
        command = importlib.import_module(f"{__name__}.{name}")
        summary = (command.__doc__ or "").partition("\n")[0]
        subparser = subparsers.add_parser(name, help=summary, description=command.__doc__)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    logging.basicConfig(format="srl-iir: %(message)s", level=logging.WARNING)
    try:
        args.run(args)
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        print(f"srl-iir: {error}", file=sys.stderr)
        return 1
    return 0
