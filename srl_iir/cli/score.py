"""Score a system's file against the gold file.

CoNLL-2009 gold data is scored by the rules of eval09.pl, senses included, and any other by those
of srl-eval.pl. The two files may be in different formats.
"""

import argparse
import json
from typing import Any

from srl_iir.errors import InputError
from srl_iir.formats import Corpus, read_treebank
from srl_iir.scoring import AttachmentScore, HeadScore, checks, score_tree
from srl_iir.scoring.counts import ratio
from srl_iir.scoring.evaluation import evaluate
from srl_iir.scoring.options import add_scoring_options
from srl_iir.scoring.tables import counts_json, counts_table

Result = tuple[dict[str, Any], str]
"""The same scores as JSON and as text."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="the right answers")
    parser.add_argument("system", metavar="SYSTEM", help="the same sentences, labelled by a system")
    parser.add_argument(
        "--json", action="store_true", help="print JSON, with unrounded percentages"
    )
    add_scoring_options(parser)
    parser.add_argument("--trees", action="store_true", help="score dependency trees: UAS and LAS")
    parser.add_argument(
        "--no-punctuation",
        dest="punctuation",
        action="store_false",
        help="with --trees, leave out words that are all punctuation",
    )


def run(args: argparse.Namespace) -> None:
    if not args.trees and not args.punctuation:
        raise InputError(
            "--no-punctuation applies to dependency trees only. Add --trees, or drop it."
        )
    try:
        fields, text = score_trees(args) if args.trees else score_roles(args)
    except InputError:
        if not args.trees and is_treebank(args.gold):
            raise InputError(
                f"{args.gold}: this is a dependency treebank. Add --trees to get UAS and LAS."
            ) from None
        raise
    print(json.dumps(fields, ensure_ascii=False, indent=2) if args.json else text)


def is_treebank(location: str) -> bool:
    try:
        return location != "-" and bool(read_treebank(location))
    except InputError:
        return False


def score_roles(args: argparse.Namespace) -> Result:
    evaluation = evaluate(
        args.gold, [args.system], senses=args.senses, match_roles=args.match_roles
    )
    score, sentences = evaluation.systems[0].total, len(evaluation.gold)
    if isinstance(score, HeadScore):
        parts = {"arguments": score.arguments, "senses": score.senses} if evaluation.senses else {}
        unlabeled = score.unlabeled if evaluation.senses else score.unlabeled_arguments
        others = {"unlabeled": unlabeled, "propositions": score.propositions}
        share, percent = "exact_match", 100 * ratio(score.exact, sentences)
    else:
        parts, others = {}, {}
        share, percent = "perfect_propositions", 100 * ratio(score.perfect, score.predicates.gold)
    others["predicates"] = score.predicates
    by_role = dict(sorted(score.by_role.items()))

    fields = {
        **counts_json(score.overall),
        "scorer": evaluation.scorer,
        "senses_included": evaluation.senses,
        "sentences": sentences,
        share: percent,
        **{
            name: counts_json(c)
            for name, c in {"arguments": score.arguments, **parts, **others}.items()
        },
        "by_role": {role: counts_json(counts) for role, counts in by_role.items()},
        "warnings": evaluation.warnings,
    }
    return fields, (
        f"{evaluation.rules}.\n"
        f"Sentences: {sentences}. {share.replace('_', ' ').capitalize()}: {percent:.2f}%.\n\n"
        + counts_table({"Overall": score.overall, **parts}, by_role, others)
    )


def score_trees(args: argparse.Namespace) -> Result:
    gold = Corpus(read_treebank(args.gold, from_srl=True), args.gold, "treebank")
    # A parser's unsure arcs are its answers too.
    parsed = read_treebank(args.system, min_probability=0, from_srl=True)
    system = Corpus(parsed, args.system, "treebank")
    checks.check_lined_up(gold, system)
    pairs = zip(gold.sentences, system.sentences, strict=True)
    score = sum((score_tree(*pair, args.punctuation) for pair in pairs), AttachmentScore())
    uas, las = 100 * score.uas, 100 * score.las
    return {"uas": uas, "las": las, "words": score.words, "punctuation": args.punctuation}, (
        f"Dependency trees: {score.words} words with a gold head, punctuation "
        f"{'included' if args.punctuation else 'left out'}.\n\nUAS {uas:6.2f}\nLAS {las:6.2f}"
    )
