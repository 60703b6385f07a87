"""Copy the training configs, and the data that they name, into a folder to run them from."""

import argparse
from pathlib import Path

from srl_iir.errors import InputError
from srl_iir.formats import atomic_output
from srl_iir.resources import project_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)


def run(args: argparse.Namespace) -> None:
    files = {
        args.folder / name / path.relative_to(project_folder(name)): path.read_bytes()
        for name in ("training_config", "fixtures/small", "fixtures/starter")
        for path in sorted(project_folder(name).iterdir())
        if path.is_file()
    }
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise InputError(
                f"{path}: this file differs from ours; move it, or choose another folder"
            )
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_output(path, binary=True) as output:
            output.write(content)
    print(
        f"From {args.folder}, run:\n  allennlp train training_config/cpb_iir.jsonnet "
        "-s runs/iir --include-package srl_iir"
    )
