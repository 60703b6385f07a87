"""Between a batch's frames and indices on its `words` axis."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from srl_iir.modules.decoder import Candidate, best_disjoint
from srl_iir.sentence import Argument, Frame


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
