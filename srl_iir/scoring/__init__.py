"""The official scores, one sentence at a time. Scores add up to those of a corpus."""

from srl_iir.scoring.counts import Counts
from srl_iir.scoring.heads import HeadScore, score_heads
from srl_iir.scoring.spans import SpanScore, score_spans
from srl_iir.scoring.trees import AttachmentScore, score_tree

__all__ = [
    "AttachmentScore",
    "Counts",
    "HeadScore",
    "SpanScore",
    "score_heads",
    "score_spans",
    "score_tree",
]
