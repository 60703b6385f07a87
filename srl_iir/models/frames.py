"""Between a batch's frames and indices on its `words` axis."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from srl_iir.example import Example
from srl_iir.modules.decoder import Candidate, best_disjoint
from srl_iir.sentence import Argument, Frame

COPIED_WORDS_AT_ONCE = 20_000


class Row(NamedTuple):
    """A sentence as the encoder reads it: its place in the batch, and the frames it is read for."""

    example: int
    frames: Sequence[Frame]


def in_turns(examples: Sequence[Example]) -> Iterator[list[Example]]:
    """The batch, each time with so few of its frames that a copy for each fits in memory."""
    sentences = [example.sentence for example in examples]
    step = max(1, COPIED_WORDS_AT_ONCE // max(1, sum(len(s.words) for s in sentences)))
    for start in range(0, max(1, *(len(s.frames) for s in sentences)), step):
        yield [
            replace(example, sentence=replace(s, frames=s.frames[start : start + step]))
            for example, s in zip(examples, sentences, strict=True)
        ]


def gold_rows(frames: Mapping[int, Frame], role_ids: Mapping[str, int]) -> np.ndarray:
    """The rows of `Pairs.loss`, from frames keyed by their predicate's place in the batch."""
    rows = [
        (at, at - frame.predicate + a.start, at - frame.predicate + a.end, role_ids.get(a.role, -1))
        for at, frame in frames.items()
        for a in frame.arguments
    ]
    return np.array(rows, dtype=np.int64).reshape(-1, 4)


def decode_frame(
    frame: Frame,
    candidates: Sequence[Candidate],
    offset: int,
    roles: Sequence[str],
    sense: str | None,
) -> Frame:
    """The predicate of `frame`, with its best arguments and nothing of any gold answer."""
    for start, end in frame.verb_spans:
        candidates = [c for c in candidates if c.end <= offset + start or c.start >= offset + end]
    arguments = tuple(
        Argument(roles[c.role], c.start - offset, c.end - offset, c.probability)
        for c in best_disjoint(candidates)
    )
    return replace(frame, arguments=arguments, sense=frame.outside_sense or sense)
