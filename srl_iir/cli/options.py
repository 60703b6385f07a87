"""Options that several commands share."""

import argparse


def add_runtime_options(parser: argparse.ArgumentParser, precision: str) -> None:
    parser.add_argument("--device", default="cpu", help="such as cuda:0 (default: cpu)")
    parser.add_argument(
        "--precision",
        choices=["auto", "float32", "int8", "mixed"],
        default=precision,
        help=f"auto is int8 on a CPU that gains from it, and mixed on a GPU (default: {precision})",
    )
