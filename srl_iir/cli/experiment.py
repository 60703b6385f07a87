"""Train configs over seeds on your data, and write the table that compares them.

Run it again to resume. The first config is the one that the others are tested against. Where a
config needs a trained parser, codt_parser.jsonnet beside it is trained first.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from srl_iir.errors import InputError
from srl_iir.formats import atomic_output, read_corpus
from srl_iir.resources import require_allennlp


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("configs", metavar="CONFIG", nargs="+", type=Path)
    parser.add_argument(
        "-s", "--folder", required=True, type=Path, help="for the runs and table.md"
    )
    parser.add_argument("--train", required=True, help="SRL training data")
    parser.add_argument("--dev", required=True)
    parser.add_argument("--test")
    parser.add_argument("--treebank", help="dependency training data")
    parser.add_argument("--treebank-dev", help="for the parser of FIR and Tree-GRU")
    parser.add_argument("--vectors", help="word vectors, as word2vec text")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--max-steps", type=int, help="for each config that sets no epochs")
    parser.add_argument(
        "-o", "--overrides", type=json.loads, default={}, help="JSON, for every SRL config"
    )


def run(args: argparse.Namespace) -> None:
    splits = {name: path for name, path in (("Dev", args.dev), ("Test", args.test)) if path}
    for location in splits.values():
        read_corpus(location)  # a fault shows now, not after hours of training
    if len({config.stem for config in args.configs}) < len(args.configs):
        raise InputError("two configs have the same file name; rename one")
    require_allennlp()
    from srl_iir.experiment.plan import plan
    from srl_iir.experiment.table import markdown
    from srl_iir.scoring.evaluation import evaluate

    parsers, systems = plan(args)
    for job in [*parsers, *(job for jobs in zip(*systems.values(), strict=True) for job in jobs)]:
        job.train()

    scores: dict[str, dict[str, Any]] = {split: {} for split in splits}
    for split, gold in splits.items():
        for name, jobs in systems.items():
            outputs = [str(job.predictions(split.lower(), gold)) for job in jobs]
            scores[split][name] = [system.counts for system in evaluate(gold, outputs).systems]
    table = markdown(
        scores, {name: [job.record() for job in jobs] for name, jobs in systems.items()}
    )
    for path in (args.folder / "table.md", "-"):
        with atomic_output(path) as output:
            output.write(table)
