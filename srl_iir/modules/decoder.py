"""The exact decoder: for each predicate, the best set of arguments that do not overlap."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from torch.nn.functional import pad

from srl_iir.modules.span_ranker import Pairs


class Candidate(NamedTuple):
    start: int
    end: int
    role: int
    weight: float
    """What the decoder gains by choosing it."""
    probability: float


def candidates_by_predicate(
    pairs: Pairs, min_probability: float | None = None
) -> dict[int, list[Candidate]]:
    """The spans whose best role beats null, or else `min_probability`, with that role.

    An argument raises the expected F1 when its probability is over half that F1 (Lipton et al.,
    2014), so a model that is often unsure does better to accept some that lose to null.
    """
    scores = pairs.scores.detach()
    if min_probability is None:
        gains = scores.amax(dim=1)
    else:
        gains = pad(scores, (1, 0)).softmax(dim=1)[:, 1:].amax(dim=1) - min_probability
    rows = (gains > 0).nonzero()[:, 0]
    best, roles = scores[rows].max(dim=1)
    probabilities = (best - pad(scores[rows], (1, 0)).logsumexp(dim=1)).exp()
    at = rows.cpu().numpy()
    columns = (pairs.starts[at], pairs.ends[at], roles, gains[rows], probabilities)
    candidates = map(Candidate, *(column.tolist() for column in columns))
    grouped = defaultdict(list)
    for predicate, candidate in zip(pairs.predicates[at].tolist(), candidates, strict=True):
        grouped[predicate].append(candidate)
    return grouped


def best_disjoint(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """Weighted interval scheduling, in sentence order. Of equal totals the first found stays."""
    ends, totals = [0], [0.0]
    choices: list[tuple[Candidate, ...]] = [()]
    for candidate in sorted(candidates, key=lambda c: (c.end, c.start)):
        before = bisect_right(ends, candidate.start) - 1
        if totals[before] + candidate.weight > totals[-1]:
            ends.append(candidate.end)
            totals.append(totals[before] + candidate.weight)
            choices.append((*choices[before], candidate))
    return choices[-1]
