"""Sentences and their annotation. Words count from 0 and spans are half-open."""

from dataclasses import dataclass, field

Span = tuple[int, int]

ROOT = -1
"""The head of a tree's root word."""


@dataclass(frozen=True)
class Argument:
    """`words[start:end]` in one role. A `C-X` argument continues the latest `X` before it."""

    role: str
    start: int
    end: int
    score: float | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if self.role.split() != [self.role]:
            raise ValueError(f"the role {self.role!r} is empty or holds white space")
        if not 0 <= self.start < self.end:
            raise ValueError(f"{self.role} has the empty or negative span {self.start}:{self.end}")


@dataclass(frozen=True)
class Frame:
    """One predicate with its arguments, which are kept in sentence order and may overlap."""

    predicate: int
    arguments: tuple[Argument, ...] = ()
    sense: str | None = None
    """The whole roleset, such as `修理.01`."""
    lemma: str | None = None
    """The target of a props file, where it is not the predicate's word."""
    verb_spans: tuple[Span, ...] = ()
    """All the words of the predicate. Left out, it is the one word."""
    outside_sense: str | None = field(default=None, compare=False)
    """A sense that another tool predicted, to be used in place of the model's."""

    def __post_init__(self) -> None:
        in_order = sorted(self.arguments, key=lambda a: (a.start, a.end, a.role))
        verb_spans = sorted(self.verb_spans) or [(self.predicate, self.predicate + 1)]
        object.__setattr__(self, "arguments", tuple(in_order))
        object.__setattr__(self, "verb_spans", tuple(verb_spans))
        if self.predicate < 0 or any(not 0 <= start < end for start, end in verb_spans):
            raise ValueError(f"the predicate at {self.predicate} has an empty or negative span")


@dataclass(frozen=True)
class Tree:
    """A head (a word's index, or `ROOT`) and a label for each word; `None` where unannotated."""

    heads: tuple[int | None, ...]
    labels: tuple[str | None, ...]

    def __post_init__(self) -> None:
        if len(self.heads) != len(self.labels):
            raise ValueError(f"{len(self.heads)} heads come with {len(self.labels)} labels")
        for word, head in enumerate(self.heads):
            if head is not None and (head == word or not ROOT <= head < len(self.heads)):
                raise ValueError(f"word {word + 1} has the impossible head {head + 1}")


@dataclass(frozen=True)
class Sentence:
    """Words, with one frame for each predicate, in sentence order."""

    words: tuple[str, ...]
    frames: tuple[Frame, ...] = ()
    tree: Tree | None = None
    tags: tuple[str, ...] | None = None
    """Parts of speech. No model reads them; they are kept for the files that are written."""
    id: str | None = field(default=None, compare=False)
    origin: str = field(default="", compare=False)
    """Where it was read, as `file:line`, for messages."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "frames", tuple(sorted(self.frames, key=lambda f: f.predicate)))
        length = len(self.words)
        if len(set(self.predicates)) != len(self.frames):
            raise ValueError("two frames have the same predicate")
        for frame in self.frames:
            if max(frame.predicate + 1, *(end for _, end in frame.verb_spans)) > length:
                raise ValueError(f"the predicate at {frame.predicate} lies past the {length} words")
            for argument in frame.arguments:
                if argument.end > length:
                    raise ValueError(f"{argument.role} ends past the {length} words")
        if self.tree is not None and len(self.tree.heads) != length:
            raise ValueError(f"{length} words come with {len(self.tree.heads)} heads")
        if self.tags is not None and len(self.tags) != length:
            raise ValueError(f"{length} words come with {len(self.tags)} tags")

    @property
    def predicates(self) -> tuple[int, ...]:
        return tuple(frame.predicate for frame in self.frames)
