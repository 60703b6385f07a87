"""Arguments that cannot share one column of tags."""

from dataclasses import replace

from srl_iir.sentence import Argument, Frame, Sentence


def separate(frame: Frame) -> tuple[list[Argument], list[Argument]]:
    """The arguments that fit beside the predicate and each other, and the rest.

    Of two that overlap, the one with the higher score fits, or else the one that comes first.
    """
    taken = {word for start, end in frame.verb_spans for word in range(start, end)}
    fitting: list[Argument] = []
    overlapping: list[Argument] = []
    for argument in sorted(frame.arguments, key=lambda argument: -(argument.score or 0)):
        words = range(argument.start, argument.end)
        if taken.isdisjoint(words):
            taken.update(words)
            fitting.append(argument)
        else:
            overlapping.append(argument)
    return fitting, overlapping


def without_overlaps(sentence: Sentence) -> Sentence:
    """The sentence with only the arguments that props and BIO can hold."""
    frames = (replace(frame, arguments=tuple(separate(frame)[0])) for frame in sentence.frames)
    return replace(sentence, frames=tuple(frames))
