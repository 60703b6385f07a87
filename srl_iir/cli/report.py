"""Write an HTML page that analyses one or more systems.

The page is one file and needs no network. With several systems, the first is the baseline.
"""

import argparse
import sys

from srl_iir.formats import atomic_output, refuse_overwrite
from srl_iir.report.page import MAX_SENTENCES, report_page
from srl_iir.scoring.evaluation import evaluate
from srl_iir.scoring.options import add_scoring_options, add_test_options, at_least


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="the right answers")
    parser.add_argument("systems", metavar="SYSTEM", nargs="+", help="one file for each system")
    parser.add_argument(
        "-o", "--output", default="report.html", help="the page to write (default: %(default)s)"
    )
    parser.add_argument(
        "--max-sentences",
        metavar="N",
        type=at_least(0),
        default=MAX_SENTENCES,
        help="how many differing sentences to draw (default: %(default)s)",
    )
    add_scoring_options(parser)
    add_test_options(parser)


def run(args: argparse.Namespace) -> None:
    refuse_overwrite(args.output, args.gold, *args.systems)
    evaluation = evaluate(args.gold, args.systems, senses=args.senses, match_roles=args.match_roles)
    page = report_page(evaluation, args.rounds, args.seed, args.max_sentences)
    with atomic_output(args.output, binary=True) as output:
        output.write(page.encode(errors="replace"))  # a file's name may not be valid UTF-8
    print(f"Wrote {args.output}", file=sys.stderr)
