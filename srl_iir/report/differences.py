"""The sentences on which systems differ from each other, or a single system from gold."""

from dataclasses import dataclass

from srl_iir.report.analysis import sentence_f1
from srl_iir.report.diagram import Bar, Diagram, Row, lay_out, verb_bars
from srl_iir.scoring.evaluation import Evaluation
from srl_iir.scoring.heads import sense_key
from srl_iir.sentence import Frame, Sentence


@dataclass(frozen=True)
class Example:
    number: int
    sentence: Sentence
    f1: list[float]
    diagrams: list[Diagram]


def differing(evaluation: Evaluation) -> list[int]:
    """Their indices: the widest gap in the number of errors first, then the shortest."""

    def rank(i: int) -> tuple[int, int]:
        counts = [system.scores[i].overall for system in evaluation.systems]
        errors = [c.excess + c.missed for c in counts]
        best = min(errors) if len(errors) > 1 else 0
        return best - max(errors), len(evaluation.gold[i].words)

    return sorted((i for i in range(len(evaluation.gold)) if disputed(evaluation, i)), key=rank)


def example(evaluation: Evaluation, i: int) -> Example:
    names = ["Gold", *(system.name for system in evaluation.systems)]
    diagrams = []
    for frames in disputed(evaluation, i):
        bars = (judged_bars(evaluation, frame, gold=frames[0]) for frame in frames)
        diagrams.append(lay_out(evaluation.gold[i].words, list(map(Row, names, bars))))
    f1 = [sentence_f1(system.scores[i].overall) for system in evaluation.systems]
    return Example(i + 1, evaluation.gold[i], f1, diagrams)


def disputed(evaluation: Evaluation, i: int) -> list[list[Frame | None]]:
    """For each predicate in dispute, the gold frame and then each system's."""
    sentences = [evaluation.gold[i], *(system.sentences[i] for system in evaluation.systems)]
    sides = [{frame.predicate: frame for frame in sentence.frames} for sentence in sentences]
    first = 1 if len(evaluation.systems) > 1 else 0
    candidates = ([side.get(p) for side in sides] for p in sorted(set().union(*sides)))
    return [
        frames
        for frames in candidates
        if len({f and (sense(f), frozenset(evaluation.items(f))) for f in frames[first:]}) > 1
    ]


def sense(frame: Frame) -> str | None:
    return frame.sense and sense_key(frame.sense)


def judged_bars(evaluation: Evaluation, frame: Frame | None, gold: Frame | None) -> list[Bar]:
    if frame is None:
        return []
    expected = evaluation.items(gold) if gold else []
    return verb_bars(frame, wrong=gold is None or sense(gold) != sense(frame)) + [
        Bar(*piece, f"C-{item.role}" if number else item.role, wrong=item not in expected)
        for item in evaluation.items(frame)
        for number, piece in enumerate(item.pieces)
    ]
