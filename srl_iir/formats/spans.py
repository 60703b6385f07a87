"""One predicate's labelled spans: to and from a frame, brackets and BIO tags."""

import re
from collections.abc import Iterable, Sequence

from srl_iir.formats.source import Source, quote
from srl_iir.sentence import Argument, Frame

Labelled = tuple[str, int, int]
"""A label, a start and an end."""

VERB_LABELS = frozenset({"V", "C-V", "rel", "v", "c-v", "REL"})

_BRACKET = re.compile(r"(?:\(([^()*]+))?\*(?:([^()*]*)\))?")
BIO_TAG = re.compile(r"O|([BIES])-(.+)")


def frame_from(
    predicate: int, spans: Iterable[Labelled], sense: str | None = None, lemma: str | None = None
) -> Frame:
    """Spans that are listed twice count once."""
    distinct = set(spans)
    arguments = (Argument(*span) for span in distinct if span[0] not in VERB_LABELS)
    verb_spans = {(start, end) for label, start, end in distinct if label in VERB_LABELS}
    return Frame(predicate, tuple(arguments), sense, lemma, tuple(verb_spans))


def spans_of(frame: Frame, arguments: Iterable[Argument]) -> list[Labelled]:
    """The frame's predicate, then the given arguments."""
    verb = [("C-V" if piece else "V", *span) for piece, span in enumerate(frame.verb_spans)]
    return verb + [(argument.role, argument.start, argument.end) for argument in arguments]


def read_brackets(source: Source, cells: Sequence[str], lines: Sequence[int]) -> list[Labelled]:
    spans = []
    label, start = None, 0
    for word, cell in enumerate(cells):
        if cell == "*":
            continue
        match = _BRACKET.fullmatch(cell)
        if cell.count("(") > 1 or (label and cell.startswith("(")):
            message = f"{quote(cell)} nests one span in another; close each before the next opens"
            raise source.error(lines[word], message)
        if not match:
            raise source.error(lines[word], f"cannot read {quote(cell)}; write (X*, *, *) or (X*)")
        if match[1]:
            label, start = match[1], word
        if match[2] is not None:
            if not label or match[2] not in ("", label):
                message = f"{quote(cell)} closes a span that is not open; open it with (X*"
                raise source.error(lines[word], message)
            spans.append((label, start, word + 1))
            label = None
    if label:
        raise source.error(lines[start], f"({label}* is never closed; end the span with *)")
    return spans


def read_tags(source: Source, cells: Sequence[str], lines: Sequence[int]) -> list[Labelled]:
    """BIO or BIOES."""
    spans: list[Labelled] = []
    open_label = None
    for word, cell in enumerate(cells):
        match = BIO_TAG.fullmatch(cell)
        if not match:
            message = f"cannot read the tag {quote(cell)}; write O, or B-, I-, E- or S- and a role"
            raise source.error(lines[word], message)
        prefix, label = match.groups()
        if prefix in ("I", "E") and label == open_label:
            spans[-1] = (label, spans[-1][1], word + 1)
        elif prefix:
            source.count(lines[word], "spans that open without B-", prefix in ("I", "E"))
            spans.append((label, word, word + 1))
        open_label = label if prefix in ("B", "I") else None
    return spans


def brackets(spans: Iterable[Labelled], length: int) -> list[str]:
    cells = ["*"] * length
    for label, start, end in spans:
        cells[start] = f"({label}*"
        cells[end - 1] += ")"
    return cells


def bio_tags(spans: Iterable[Labelled], length: int) -> list[str]:
    cells = ["O"] * length
    for label, start, end in spans:
        cells[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
    return cells
