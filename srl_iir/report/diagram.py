"""Lay out one predicate as a grid: pieces of the sentence on top, rows of labelled bars below."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from srl_iir.scoring.roles import split_role
from srl_iir.sentence import Frame

CONTEXT_WORDS = 3
HUES = {"A0": 212, "A1": 145, "A2": 38, "A3": 275, "A4": 185}
OTHER_HUES = (55, 85, 170, 195, 240, 262, 300)  # no red, which marks errors


@dataclass(frozen=True)
class Bar:
    start: int
    end: int
    label: str
    verb: bool = False
    wrong: bool = False
    score: float | None = None

    @property
    def hue(self) -> int:
        _, role = split_role(self.label)
        return HUES.get(role, OTHER_HUES[zlib.crc32(ascii(role).encode()) % len(OTHER_HUES)])


@dataclass(frozen=True)
class Row:
    name: str
    bars: Sequence[Bar]

    @property
    def lanes(self) -> list[list[Bar]]:
        """The bars, spread over as few lines as keep them from overlapping."""
        lanes: list[list[Bar]] = [[]]
        for bar in sorted(self.bars, key=lambda bar: (bar.start, -bar.end)):
            free = next((lane for lane in lanes if not lane or lane[-1].end <= bar.start), None)
            if free is None:
                lanes.append([bar])
            else:
                free.append(bar)
        return lanes


@dataclass(frozen=True)
class Diagram:
    pieces: list[tuple[str, bool]]
    """The words of each column, and whether a bar lies under them."""
    columns: dict[int, int]
    """The column that starts at each end of a bar."""
    rows: Sequence[Row]


def verb_bars(frame: Frame, wrong: bool = False) -> list[Bar]:
    return [Bar(*span, frame.sense or "V", verb=True, wrong=wrong) for span in frame.verb_spans]


def lay_out(words: Sequence[str], rows: Sequence[Row]) -> Diagram:
    """Words far from every bar are left out, so that a long sentence is not repeated in full."""
    bars = [bar for row in rows for bar in row.bars]
    cuts = sorted({0, len(words), *(end for bar in bars for end in (bar.start, bar.end))})
    pieces = []
    for start, end in pairwise(cuts):
        labelled = any(bar.start <= start < bar.end for bar in bars)
        shown = words[start:end]
        if not labelled and len(shown) > 2 * CONTEXT_WORDS + 1:
            after_bar = shown[:CONTEXT_WORDS] if start > 0 else ()
            before_bar = shown[-CONTEXT_WORDS:] if end < len(words) else ()
            shown = [*after_bar, "…", *before_bar]
        pieces.append((" ".join(shown), labelled))
    return Diagram(pieces, {cut: column for column, cut in enumerate(cuts)}, rows)
