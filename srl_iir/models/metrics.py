"""The official scorers as AllenNLP metrics.

They do not add up over ranks: in distributed training every rank scores the whole dev set.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from allennlp.training.metrics import Metric

from srl_iir.example import Example
from srl_iir.scoring import AttachmentScore, Counts, score_heads, score_spans, score_tree
from srl_iir.sentence import Sentence, Tree


class SrlMetric(Metric):
    """By the rules of `srl-eval.pl` for spans, and of `eval09.pl` for head words."""

    def __init__(self) -> None:
        self.reset()

    def __call__(self, examples: Sequence[Example], predicted: Sequence[Sentence]) -> None:  # type: ignore[override]
        for example, sentence in zip(examples, predicted, strict=True):
            if example.head_words:
                score = score_heads(example.sentence, sentence)
                self.arguments += score.arguments
                self.senses += score.senses
                self.gold_has_senses |= any(frame.sense for frame in example.sentence.frames)
            else:
                self.arguments += score_spans(example.sentence, sentence).overall

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        overall = self.arguments + self.senses if self.gold_has_senses else self.arguments
        names = ("precision", "recall", "f1", "correct", "excess", "missed")
        metrics = {name: getattr(overall, name) for name in names}
        if self.gold_has_senses:
            metrics.update(argument_f1=self.arguments.f1, sense_f1=self.senses.f1)
        if reset:
            self.reset()
        return metrics

    def reset(self) -> None:
        self.arguments = self.senses = Counts()
        self.gold_has_senses = False


class AttachmentMetric(Metric):
    """UAS and LAS, once there is something to report."""

    def __init__(self, punctuation: bool = True) -> None:
        self.punctuation = punctuation
        self.reset()

    def __call__(self, examples: Sequence[Example], trees: Sequence[Tree]) -> None:  # type: ignore[override]
        for example, tree in zip(examples, trees, strict=True):
            self.score += score_tree(
                example.sentence, replace(example.sentence, tree=tree), self.punctuation
            )

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        metrics = (
            {}
            if self.score == AttachmentScore()
            else {"uas": self.score.uas, "las": self.score.las}
        )
        if reset:
            self.reset()
        return metrics

    def reset(self) -> None:
        self.score = AttachmentScore()


class Means(Metric):
    """Named ratios, each a sum of parts over a sum of wholes."""

    def __init__(self) -> None:
        self.reset()

    def __call__(self, name: str, part: float, whole: int = 1) -> None:  # type: ignore[override]
        self.parts[name] = self.parts.get(name, 0.0) + part
        self.wholes[name] += whole

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        metrics = {name: part / max(1, self.wholes[name]) for name, part in self.parts.items()}
        if reset:
            self.reset()
        return metrics

    def reset(self) -> None:
        self.parts: dict[str, float] = {}
        self.wholes: Counter[str] = Counter()
