"""Test whether two systems differ by more than chance.

This is Bikel's randomised test: the systems' results are swapped at random, sentence by sentence,
and p is the share of rounds that give at least the observed difference, in its direction.
"""

import argparse
import json

from srl_iir.scoring.evaluation import evaluate
from srl_iir.scoring.options import add_scoring_options, add_test_options
from srl_iir.scoring.significance import METRICS, compare
from srl_iir.scoring.tables import p_value, table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="the right answers")
    parser.add_argument("a", metavar="SYSTEM_A", help="the baseline's file")
    parser.add_argument("b", metavar="SYSTEM_B", help="the other system's file")
    parser.add_argument(
        "--json", action="store_true", help="print JSON, with unrounded percentages"
    )
    add_scoring_options(parser)
    add_test_options(parser)


def run(args: argparse.Namespace) -> None:
    evaluation = evaluate(
        args.gold, [args.a, args.b], senses=args.senses, match_roles=args.match_roles
    )
    a, b = evaluation.systems
    differences = compare(a.counts, b.counts, args.rounds, args.seed)
    if args.json:
        fields = {
            **{
                metric: {"a": 100 * d.a, "b": 100 * d.b, "difference": 100 * d.gain, "p": d.p}
                for metric, d in differences.items()
            },
            "scorer": evaluation.scorer,
            "senses_included": evaluation.senses,
            "sentences": len(evaluation.gold),
            "rounds": args.rounds,
            "seed": args.seed,
            "warnings": evaluation.warnings,
        }
        print(json.dumps(fields, ensure_ascii=False, indent=2))
        return
    rows = [
        [
            METRICS[metric],
            f"{100 * d.a:.2f}",
            f"{100 * d.b:.2f}",
            f"{100 * d.gain:+.2f}",
            p_value(d.p),
        ]
        for metric, d in differences.items()
    ]
    print(f"{evaluation.rules}.\nA: {a.name}\nB: {b.name}\n")
    print(table([["", "A", "B", "B - A", "p"], *rows]))
    print(f"\nOne-sided p from {args.rounds:,} shuffles, seed {args.seed}.")
