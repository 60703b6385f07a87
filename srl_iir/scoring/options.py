"""Command-line options that `score`, `compare` and `report` share."""

import argparse
from collections.abc import Callable

from srl_iir.scoring.significance import ROUNDS


def at_least(minimum: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < minimum:
            raise argparse.ArgumentTypeError(f"must be at least {minimum}")
        return int(text)

    return number


def add_scoring_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-senses",
        dest="senses",
        action="store_false",
        help="score CoNLL-2009 arguments alone (the official score includes senses)",
    )
    parser.add_argument(
        "--match-roles",
        action="store_true",
        help="read the system's roles in the gold spelling: A0 or ARG0; TMP, AM-TMP or ARGM-TMP",
    )


def add_test_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rounds",
        type=at_least(1),
        default=ROUNDS,
        help="shuffles in the significance test (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", type=at_least(0), default=0, help="seed of the shuffles (default: %(default)s)"
    )
