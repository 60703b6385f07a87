"""Scores as JSON fields and as plain-text tables."""

import unicodedata
from collections.abc import Mapping, Sequence

from srl_iir.scoring.counts import Counts


def counts_json(counts: Counts) -> dict[str, float]:
    return {
        "precision": 100 * counts.precision,
        "recall": 100 * counts.recall,
        "f1": 100 * counts.f1,
        "correct": counts.correct,
        "excess": counts.excess,
        "missed": counts.missed,
    }


def p_value(p: float) -> str:
    return "< 0.0001" if p < 0.0001 else f"{p:.4f}"


def counts_table(*sections: Mapping[str, Counts]) -> str:
    rows = [["", "correct", "excess", "missed", "precision", "recall", "F1"]]
    for section in filter(None, sections):
        for name, c in section.items():
            percents = (f"{100 * value:.2f}" for value in (c.precision, c.recall, c.f1))
            rows.append([name, str(c.correct), str(c.excess), str(c.missed), *percents])
        rows.append([""] * len(rows[0]))
    return table(rows[:-1])


def table(rows: Sequence[Sequence[str]]) -> str:
    """Align the first column left and the others right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (full - width(cell)) for cell, full in zip(row, widths, strict=True)]
        numbers = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        lines.append("   ".join([row[0] + gaps[0], *numbers]).rstrip())
    return "\n".join(lines)


def width(text: str) -> int:
    """Columns of a terminal, where a Chinese character takes two."""
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
