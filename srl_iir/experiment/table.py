"""The comparison of systems over seeds."""

import re
from collections.abc import Mapping, Sequence
from statistics import mean, stdev
from typing import Any

from srl_iir.scoring import Counts
from srl_iir.scoring.significance import compare

Seeds = Sequence[Sequence[Counts]]
"""For each seed, each sentence's counts."""


def score_cells(systems: Mapping[str, Seeds]) -> dict[str, list[str]]:
    """For each system: mean P, mean R, mean F1 with its deviation, and p against the first.

    The test shuffles sentences, each with its counts summed over the seeds.
    """
    pooled = {
        name: [sum(counts, Counts()) for counts in zip(*seeds, strict=True)]
        for name, seeds in systems.items()
    }
    first = next(iter(systems))
    cells = {}
    for name, seeds in systems.items():
        totals = [sum(sentences, Counts()) for sentences in seeds]
        p, r, f1 = (
            [100 * getattr(t, key) for t in totals] for key in ("precision", "recall", "f1")
        )
        spread = f" ± {stdev(f1):.2f}" if len(f1) > 1 else ""
        test = "" if name == first else f"{compare(pooled[first], pooled[name])['f1'].p:.4f}"
        cells[name] = [f"{mean(p):.2f}", f"{mean(r):.2f}", f"{mean(f1):.2f}{spread}", test]
    return cells


def markdown(
    splits: Mapping[str, Mapping[str, Seeds]], records: Mapping[str, Sequence[Mapping[str, Any]]]
) -> str:
    scores = [score_cells(systems) for systems in splits.values()]
    header = [
        "System",
        *(f"{s} {c}" for s in splits for c in ("P", "R", "F1", "p")),
        "Steps",
        "Minutes",
    ]
    rows = [header, ["---"] * len(header)]
    for name, runs in records.items():
        seconds = [run["seconds"] for run in runs if run["seconds"] is not None]
        cost = [
            f"{mean(run['steps'] for run in runs):,.0f}",
            f"{mean(seconds) / 60:.1f}" if seconds else "",
        ]
        text = re.sub(r"[\\|<>*`\[\]]", r"\\\g<0>", name)
        rows.append([text, *(cell for split in scores for cell in split[name]), *cost])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)
