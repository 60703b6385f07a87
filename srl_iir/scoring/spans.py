"""Span scores by the rules of CoNLL-2005's `srl-eval.pl`."""

from dataclasses import dataclass, field

from srl_iir.scoring.counts import Additive, Counts, Item, RoleCounts
from srl_iir.sentence import Frame, Sentence, Span


@dataclass(frozen=True)
class SpanScore(Additive):
    overall: Counts = field(default_factory=Counts)
    by_role: RoleCounts = field(default_factory=RoleCounts)
    predicates: Counts = field(default_factory=Counts)
    perfect: int = 0
    """Gold propositions with no excess and no missed argument."""

    @property
    def arguments(self) -> Counts:
        return self.overall


def span_items(frame: Frame) -> list[Item]:
    """The arguments, each `C-X` joined to the latest `X` or else taken for one. `V` is none."""
    arguments: list[tuple[str, list[Span]]] = []
    latest: dict[str, list[Span]] = {}
    for argument in dict.fromkeys(frame.arguments):
        role = argument.role.removeprefix("C-")
        if role == argument.role or role not in latest:
            latest[role] = []
            arguments.append((role, latest[role]))
        latest[role].append((argument.start, argument.end))
    return [Item(frame.predicate, tuple(pieces), role) for role, pieces in arguments if role != "V"]


def misspelt_targets(gold: Sentence, system: Sentence) -> set[int]:
    """The predicates for which both sides state a lemma, but not the same one."""
    lemmas = {frame.predicate: frame.lemma for frame in gold.frames if frame.lemma}
    return {
        f.predicate
        for f in system.frames
        if f.lemma and lemmas.get(f.predicate, f.lemma) != f.lemma
    }


def score_spans(gold: Sentence, system: Sentence) -> SpanScore:
    """Score one sentence.

    The script skips a predicate that gold lacks. Here its arguments are excess, which is what
    end-to-end work gets by running the script in both directions.
    """
    misspelt = misspelt_targets(gold, system)
    frames = [frame for frame in system.frames if frame.predicate not in misspelt]
    expected = {item for frame in gold.frames for item in span_items(frame)}
    found = {item for frame in frames for item in span_items(frame)}
    predicates = set(gold.predicates)
    return SpanScore(
        overall=Counts.of(expected, found),
        by_role=RoleCounts.of(expected, found),
        predicates=Counts.of(predicates, {frame.predicate for frame in frames}),
        perfect=len(predicates - {item.predicate for item in expected ^ found}),
    )
