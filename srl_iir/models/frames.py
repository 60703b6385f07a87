"""Between a batch's frames and indices on its `words` axis."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from srl_iir.modules.decoder import Candidate, best_disjoint
from srl_iir.sentence import Argument, Frame, Sentence


def gold_rows(
    sentences: Sequence[Sentence], offsets: Sequence[int], role_ids: Mapping[str, int]
) -> np.ndarray:
    """(arguments, 4): predicate, start, end and role, which is -1 where the model lacks it."""
    rows = [
        (offset + frame.predicate, offset + a.start, offset + a.end, role_ids.get(a.role, -1))
        for sentence, offset in zip(sentences, offsets, strict=True)
        for frame in sentence.frames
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
