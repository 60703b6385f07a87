"""Download openly licensed Chinese training data.

The data is Universal Propositions 2.0 with the words and trees of Universal Dependencies 2.9.
Files that are already there and pass their checks are kept.
"""

import argparse
import json
import shlex
from pathlib import Path

from srl_iir import open_data
from srl_iir.errors import InputError

UNPINNED = """\
No hash is on record for the unpinned files. They were checked only for their published number of
sentences, and for the same sentence IDs and lengths in the roles and the words."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=Path("data"),
        help="where the files go (default: %(default)s)",
    )
    parser.add_argument(
        "--mirror",
        metavar="URL",
        default=open_data.GITHUB,
        help="a server with the same paths as %(default)s, or with the six files in one folder",
    )


def run(args: argparse.Namespace) -> None:
    if reserved := set(str(args.folder)) & set(",?&"):
        raise InputError(
            f"{args.folder}: the training command could not name files in a folder with "
            f"{min(reserved)!r} in its path. Choose another folder."
        )
    for fetched in open_data.download(args.folder, args.mirror):
        print(f"{'Kept' if fetched.kept else 'Downloaded'} {args.folder / fetched.file.name}")
        status = "matches the pinned hash" if fetched.file.sha256 else "unpinned"
        print(f"  SHA-256 {fetched.sha256} ({status})", flush=True)
    print(f"\n{UNPINNED}\n")
    for source in open_data.PROPOSITIONS, open_data.TREEBANK:
        print(source.credit)
        print(f"  https://github.com/{source.repository} at {source.revision}")
        print(f"  Licence: {source.licence}")
    print("\nThe roles were projected automatically from English, so scores on them are not")
    print(f"comparable with the paper's. To train:\n\n{training_command(args.folder)}")


def training_command(folder: Path) -> str:
    def location(split: str) -> str:
        roles, words = open_data.SPLITS[split]
        return f"{folder / roles.name}?words={folder / words.name}"

    overrides = {
        "train_data_path.srl": location("train"),
        "train_data_path.dep": str(folder / open_data.SPLITS["train"][1].name),
        "validation_data_path": location("dev"),
        "test_data_path": location("test"),
    }
    return (
        "allennlp train training_config/cpb_iir.jsonnet -s runs/open --include-package srl_iir "
        f"-o {shlex.quote(json.dumps(overrides, ensure_ascii=False))}"
    )
