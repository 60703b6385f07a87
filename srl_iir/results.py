"""What `Labeler` returns. The fields are those of the JSON output.

`char_start` and `char_end` point into the text as given, and are `None` where words were given.
"""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from srl_iir.sentence import Argument, Frame, Sentence


@dataclass(frozen=True)
class LabeledArgument:
    role: str
    text: str
    start: int
    end: int
    score: float
    char_start: int | None = None
    char_end: int | None = None


@dataclass(frozen=True)
class LabeledVerb:
    verb: str
    index: int
    sense: str | None
    description: str
    tags: tuple[str, ...]
    arguments: tuple[LabeledArgument, ...]
    char_start: int | None = None
    char_end: int | None = None

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True)
class LabeledSentence:
    words: tuple[str, ...]
    verbs: tuple[LabeledVerb, ...]
    text: str | None = None
    char_start: int | None = None
    char_end: int | None = None

    @classmethod
    def from_json(cls, answer: dict[str, Any]) -> "LabeledSentence":
        def verb(fields: dict[str, Any]) -> LabeledVerb:
            arguments = tuple(LabeledArgument(**argument) for argument in fields["arguments"])
            return LabeledVerb(**{**fields, "tags": tuple(fields["tags"]), "arguments": arguments})

        place = (answer.get(key) for key in ("text", "char_start", "char_end"))
        return cls(tuple(answer["words"]), tuple(map(verb, answer["verbs"])), *place)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def to_sentence(self) -> Sentence:
        frames = (
            Frame(
                v.index,
                tuple(Argument(a.role, a.start, a.end, a.score) for a in v.arguments),
                v.sense,
            )
            for v in self.verbs
        )
        return Sentence(self.words, tuple(frames))

    def __str__(self) -> str:
        from srl_iir.report.terminal import frames_text

        return frames_text(self.to_sentence())

    def _repr_html_(self) -> str:
        from srl_iir.report import frames_html

        return frames_html(self.to_sentence())


@dataclass(frozen=True)
class LabeledText:
    text: str
    sentences: tuple[LabeledSentence, ...]

    def __iter__(self) -> Iterator[LabeledSentence]:
        return iter(self.sentences)

    def __len__(self) -> int:
        return len(self.sentences)

    def __getitem__(self, index: int) -> LabeledSentence:
        return self.sentences[index]

    @property
    def verbs(self) -> tuple[LabeledVerb, ...]:
        return tuple(verb for sentence in self for verb in sentence.verbs)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        return "\n".join(map(str, self))

    def _repr_html_(self) -> str:
        return "".join(sentence._repr_html_() for sentence in self)
