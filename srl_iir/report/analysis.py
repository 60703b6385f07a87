"""The numbers behind the plots and the confusion tables (section 5 of the paper)."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import zip_longest

from srl_iir.scoring import Counts
from srl_iir.scoring.evaluation import Evaluation, System

LENGTH_STEP = 10
LENGTH_GROUPS = 7


@dataclass(frozen=True)
class Group:
    """A part of the data, with each system's counts on it."""

    name: str
    counts: list[Counts]

    @property
    def gold(self) -> int:
        return self.counts[0].gold


def by_length(evaluation: Evaluation) -> list[Group]:
    """Figure 4. Lengths at which there is nothing to score are left out."""
    members = defaultdict(list)
    for i, sentence in enumerate(evaluation.gold):
        members[min((len(sentence.words) - 1) // LENGTH_STEP, LENGTH_GROUPS - 1)].append(i)
    groups = []
    for step, indices in sorted(members.items()):
        low = step * LENGTH_STEP + 1
        name = f"{low}+" if step == LENGTH_GROUPS - 1 else f"{low}–{low + LENGTH_STEP - 1}"
        counts = [sum((s.scores[i].overall for i in indices), Counts()) for s in evaluation.systems]
        groups.append(Group(name, counts))
    return [group for group in groups if any(counts != Counts() for counts in group.counts)]


def by_role(evaluation: Evaluation) -> list[Group]:
    """Figure 5, the commonest role first."""
    tables = [system.total.by_role for system in evaluation.systems]
    roles = {role for table in tables for role in table}
    groups = (Group(role, [table.get(role, Counts()) for table in tables]) for role in roles)
    return sorted(groups, key=lambda group: (-group.gold, group.name))


def sentence_f1(counts: Counts) -> float:
    """To predict nothing where there is nothing is right, though the corpus rule would give 0."""
    return 1.0 if counts == Counts() else counts.f1


def sentence_scores(*systems: System) -> Counter[tuple[float, ...]]:
    """Figure 6: how many sentences get each tuple of F1, of those with something to score."""
    rows = zip(*(system.counts for system in systems), strict=True)
    return Counter(tuple(map(sentence_f1, row)) for row in rows if set(row) != {Counts()})


def confusions(evaluation: Evaluation, system: System) -> Counter[tuple[str | None, str | None]]:
    """Pairs of gold and system role on the same words of one predicate; None where it has none."""
    pairs: Counter[tuple[str | None, str | None]] = Counter()
    for sides in zip(evaluation.gold, system.sentences, strict=True):
        roles: defaultdict[object, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
        for side, sentence in enumerate(sides):
            for frame in sentence.frames:
                for item in evaluation.items(frame):
                    roles[item.predicate, item.pieces][side].add(item.role)
        for expected, found in roles.values():
            pairs.update((role, role) for role in expected & found)
            pairs.update(zip_longest(sorted(expected - found), sorted(found - expected)))
    return pairs
