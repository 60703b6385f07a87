"""Head-word scores by the rules of CoNLL-2009's `eval09.pl`."""

import re
from collections import Counter
from dataclasses import dataclass, field

from srl_iir.scoring.counts import Additive, Counts, Item, RoleCounts
from srl_iir.sentence import Frame, Sentence


@dataclass(frozen=True)
class HeadScore(Additive):
    arguments: Counts = field(default_factory=Counts)
    senses: Counts = field(default_factory=Counts)
    by_role: RoleCounts = field(default_factory=RoleCounts)
    unlabeled_arguments: Counts = field(default_factory=Counts)
    predicates: Counts = field(default_factory=Counts)
    propositions: Counts = field(default_factory=Counts)
    """Predicates whose sense and whole set of arguments are right."""
    exact: int = 0
    """Sentences in which everything is right."""
    sentences: int = 0

    @property
    def overall(self) -> Counts:
        """The script's "Labeled" lines: the score that papers report."""
        return self.arguments + self.senses

    @property
    def unlabeled(self) -> Counts:
        return self.unlabeled_arguments + self.predicates


def head_items(frame: Frame) -> list[Item]:
    return [Item(frame.predicate, ((a.start, a.end),), a.role) for a in frame.arguments]


def sense_key(roleset: str) -> str:
    """What the script compares: the lemma and leading zeros do not count."""
    match = re.fullmatch(r"[^.]+\.([^.]+)", roleset)
    sense = match[1] if match else roleset
    return (sense.lstrip("0") or "0") if re.fullmatch("[0-9]+", sense) else sense


def score_heads(gold: Sentence, system: Sentence) -> HeadScore:
    """Score one sentence. A frame without a sense has its bare word for one, as in a file."""
    expected, found = (
        {item for frame in side.frames for item in head_items(frame)} for side in (gold, system)
    )
    gold_senses, system_senses = (
        {(f.predicate, sense_key(f.sense or gold.words[f.predicate])) for f in side.frames}
        for side in (gold, system)
    )
    gold_arcs, system_arcs = (
        Counter((item.predicate, item.pieces) for item in side) for side in (expected, found)
    )
    shared = set(gold.predicates) & set(system.predicates)
    faulty = {item.predicate for item in expected ^ found}
    faulty |= {predicate for predicate, _ in gold_senses ^ system_senses}
    propositions = Counts(len(shared - faulty), len(system.frames), len(gold.frames))
    return HeadScore(
        arguments=Counts.of(expected, found),
        senses=Counts.of(gold_senses, system_senses),
        by_role=RoleCounts.of(expected, found),
        unlabeled_arguments=Counts((gold_arcs & system_arcs).total(), len(found), len(expected)),
        predicates=Counts(len(shared), len(system.frames), len(gold.frames)),
        propositions=propositions,
        exact=int(propositions.excess == propositions.missed == 0),
        sentences=1,
    )
