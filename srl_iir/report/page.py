"""Put the report together."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from srl_iir.report import analysis, differences, plots
from srl_iir.report.rendering import template
from srl_iir.scoring.evaluation import Evaluation, System
from srl_iir.scoring.significance import METRICS, ROUNDS, compare
from srl_iir.scoring.tables import p_value
from srl_iir.version import __version__

MAX_ROLES = 12
MAX_SENTENCES = 100
OTHER = "other roles"  # no role has a space in its name


@dataclass(frozen=True)
class Matrix:
    """Role confusions, with the rare roles pooled. The last role is None."""

    roles: list[str | None]
    errors: Counter[tuple[str | None, str | None]]
    right: Counter[str | None]


def report_page(
    evaluation: Evaluation, rounds: int = ROUNDS, seed: int = 0, max_sentences: int = MAX_SENTENCES
) -> str:
    """With several systems, the first is the baseline against which the others are tested."""
    baseline, *others = evaluation.systems
    lengths, roles = analysis.by_length(evaluation), analysis.by_role(evaluation)
    common = roles[:MAX_ROLES]
    differing = differences.differing(evaluation)
    return template("report").render(
        evaluation=evaluation,
        systems=evaluation.systems,
        tests=[compare(baseline.counts, system.counts, rounds, seed) for system in others],
        lengths=lengths,
        length_plot=plots.length_plot(lengths),
        roles=roles,
        role_plot=plots.role_plot(common),
        duels=[duel(evaluation, i) for i in range(1, len(evaluation.systems))],
        histogram="" if others else plots.histogram_plot(analysis.sentence_scores(baseline)),
        matrices=[matrix(evaluation, s, [g.name for g in common]) for s in evaluation.systems],
        differing=len(differing),
        examples=[differences.example(evaluation, i) for i in differing[:max_sentences]],
        rounds=rounds,
        seed=seed,
        metrics=METRICS,
        colour=plots.colour,
        p_value=p_value,
        version=__version__,
    )


def duel(evaluation: Evaluation, i: int) -> dict[str, Any]:
    baseline, system = evaluation.systems[0], evaluation.systems[i]
    points = analysis.sentence_scores(baseline, system)
    signs = Counter((y > x) - (y < x) for x, y in points.elements())
    plot = plots.scatter_plot(points, [baseline.name, system.name], i)
    return {"plot": plot, "better": signs[1], "worse": signs[-1], "level": signs[0]}


def matrix(evaluation: Evaluation, system: System, common: list[str]) -> Matrix:
    errors: Counter[tuple[str | None, str | None]] = Counter()
    right: Counter[str | None] = Counter()
    for pair, count in analysis.confusions(evaluation, system).items():
        row, column = (role if role is None or role in common else OTHER for role in pair)
        if pair[0] == pair[1]:
            right[row] += count
        else:
            errors[row, column] += count
    pooled = [OTHER] if OTHER in right or any(OTHER in pair for pair in errors) else []
    return Matrix([*common, *pooled, None], errors, right)
