"""Tallies that add up over sentences."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass
from operator import add
from typing import NamedTuple, TypeVar

from srl_iir.sentence import Span

T = TypeVar("T", bound="Additive")


def ratio(part: int, whole: int) -> float:
    return part / whole if whole else 0.0


class Additive:
    """A dataclass that adds field by field: `sum(scores, SpanScore())` scores a corpus."""

    def __add__(self: T, other: T) -> T:
        if type(other) is not type(self):
            return NotImplemented
        return type(self)(*map(add, vars(self).values(), vars(other).values()))


@dataclass(frozen=True)
class Counts(Additive):
    """Precision, recall and F1 are fractions, and 0 where there is nothing to divide by."""

    correct: int = 0
    predicted: int = 0
    gold: int = 0

    @classmethod
    def of(cls, gold: Set[object], system: Set[object]) -> "Counts":
        return cls(len(gold & system), len(system), len(gold))

    @property
    def excess(self) -> int:
        return self.predicted - self.correct

    @property
    def missed(self) -> int:
        return self.gold - self.correct

    @property
    def precision(self) -> float:
        return ratio(self.correct, self.predicted)

    @property
    def recall(self) -> float:
        return ratio(self.correct, self.gold)

    @property
    def f1(self) -> float:
        return ratio(2 * self.correct, self.predicted + self.gold)


class Item(NamedTuple):
    """One argument as a scorer sees it. It is correct when the gold sentence has its equal."""

    predicate: int
    pieces: tuple[Span, ...]
    role: str


class RoleCounts(dict[str, Counts]):
    """Counts for each role that either side uses."""

    @classmethod
    def of(cls, gold: Set[Item], system: Set[Item]) -> "RoleCounts":
        sides = [Counter(item.role for item in side) for side in (gold & system, system, gold)]
        roles = sorted({*sides[1], *sides[2]})
        return cls((role, Counts(*(side[role] for side in sides))) for role in roles)

    def __add__(self, other: "RoleCounts") -> "RoleCounts":
        total = RoleCounts(self)
        for role, counts in other.items():
            total[role] = total[role] + counts if role in total else counts
        return total
