"""The Chinese PropBank as the LDC ships it: pointers into the Chinese Treebank."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from srl_iir.errors import InputError
from srl_iir.formats.bracketed import Parse, read_parses
from srl_iir.formats.corpus import Corpus
from srl_iir.formats.location import expand
from srl_iir.formats.overlaps import separate
from srl_iir.formats.source import Source, quote
from srl_iir.formats.spans import Labelled, frame_from
from srl_iir.sentence import Frame, Sentence, Span

SPLITS = {
    "train": [range(81, 900)],
    "dev": [range(41, 81)],
    "test": [range(1, 41), range(900, 932)],
    "all": [range(10_000)],
}
"""File numbers, after Xue (2008)."""

MAX_MISFITS = 0.1
"""The share of propositions that may miss their verb before the trees are taken to be wrong."""

PROPOSITION = re.compile(
    r"\S*chtb_(\d{1,4})\S*\s+(\d{1,9})\s+(\d{1,9})\s+\S+\s+(\S+)\s+\S+\s+(\d.*)", re.I | re.A
)
_ITEM = re.compile(r"(\d{1,9}:\d{1,9}(?:[*,;]\d{1,9}:\d{1,9})*)-(\S+)", re.A)
_TREE_FILE = re.compile(r"chtb_(\d+)(\.[a-z]+)?(\.gz)?", re.I)
_CORE_ROLE = re.compile(r"ARG\d(?=-)|rel(?=-)")


@dataclass(frozen=True)
class Proposition:
    line: int
    sentence: int
    terminal: int
    frameset: str
    items: list[tuple[str, str]]
    """Pointers with their labels."""


def read(source: Source) -> Corpus:
    if "trees" not in source.location.options:
        raise source.error(
            source.head[0][0],
            "a pointer file has no words; add ?trees=FOLDER&split=train to its path, with the "
            "folder of the treebank's chtb_*.fid files",
        )
    split = source.choice("split", tuple(SPLITS))
    folder = source.location.companion("trees")
    tree_files = defaultdict(list)
    for path in expand(folder):
        if match := _TREE_FILE.fullmatch(os.path.basename(path)):
            tree_files[int(match[1])].append(path)
    by_file = _propositions(source, SPLITS[split])
    if not by_file:
        raise InputError(f"{source.path}: no proposition is in split={split}; choose another split")

    sentences: list[Sentence] = []
    misfits: list[int] = []
    for number, propositions in sorted(by_file.items()):
        if len(tree_files[number]) != 1:
            raise source.error(
                propositions[0].line,
                f"{folder} has {len(tree_files[number])} files numbered chtb_{number:03}; "
                "give trees= the treebank's folder of bracketed files",
            )
        trees = Source(tree_files[number][0], source.location)
        parses = list(read_parses(trees))
        frames = _frames(source, propositions, parses, misfits)
        for index, parse in enumerate(parses):
            trees.count(parse.line, "trees without words dropped", not parse.words)
            if parse.words:
                fields = {"tags": tuple(parse.tags), "id": f"chtb_{number:03}:{index}"}
                sentences.append(
                    trees.sentence(parse.line, parse.words, frames[index].values(), **fields)
                )
        trees.report()
    total = sum(map(len, by_file.values()))
    if len(misfits) > MAX_MISFITS * total:
        raise source.error(
            min(misfits),
            f"{len(misfits)} of {total} propositions, from this one on, do not fit the trees in "
            f"{folder}; use the treebank release that they were made for (5.1 for CPB 1.0)",
        )
    return source.corpus(sentences, "ldc")


def _propositions(source: Source, split: list[range]) -> dict[int, list[Proposition]]:
    by_file = defaultdict(list)
    for line, text in source.lines():
        match = PROPOSITION.fullmatch(text)
        if not match:
            message = "not a proposition; write FILE SENTENCE TERMINAL gold FRAMESET ----- POINTERS"
            raise source.error(line, message)
        items = []
        for item in match[5].split():
            if not (parts := _ITEM.fullmatch(item)):
                raise source.error(line, f"cannot read {quote(item)}; write it like 3:1-ARG0")
            items.append((parts[1], parts[2]))
        if any(int(match[1]) in numbers for numbers in split):
            proposition = Proposition(line, int(match[2]), int(match[3]), match[4], items)
            by_file[int(match[1])].append(proposition)
    return by_file


def _frames(
    source: Source, propositions: list[Proposition], parses: list[Parse], misfits: list[int]
) -> dict[int, dict[int, Frame]]:
    """Each sentence's frames by predicate. Lines that do not fit the trees join `misfits`."""
    frames: dict[int, dict[int, Frame]] = defaultdict(dict)
    for proposition in propositions:
        line = proposition.line
        try:
            parse = parses[proposition.sentence]
            frame = _frame(source, proposition, parse)
        except IndexError:
            source.count(line, "propositions dropped for pointing outside their tree")
            misfits.append(line)
            continue
        verb = "".join(word for start, end in frame.verb_spans for word in parse.words[start:end])
        if proposition.frameset.rpartition(".")[0] not in (verb, parse.words[frame.predicate]):
            source.count(line, "propositions kept though their word is not their frameset's")
            misfits.append(line)
        if frames[proposition.sentence].setdefault(frame.predicate, frame) is not frame:
            source.count(line, "propositions dropped for repeating a predicate")
    return frames


def _frame(source: Source, proposition: Proposition, parse: Parse) -> Frame:
    predicate, end = parse.span(proposition.terminal, 0)
    if predicate == end:
        raise IndexError("an empty element")
    spans: list[Labelled] = []
    for pointer, label in proposition.items:
        role = match[0] if (match := _CORE_ROLE.match(label)) else label
        pieces = _resolve(pointer, parse, predicate)
        source.count(proposition.line, "arguments dropped for having no words", not pieces)
        if role != "rel" or any(start <= predicate < end for start, end in pieces):
            spans += [(role, start, end) for start, end in pieces]
        elif pieces:
            source.count(proposition.line, "rel pointers dropped for missing the predicate")
    frame = frame_from(predicate, spans, proposition.frameset)
    fitting, overlapping = separate(frame)
    source.count(proposition.line, "arguments dropped for overlapping", len(overlapping))
    return replace(frame, arguments=tuple(fitting))


def _resolve(pointer: str, parse: Parse, predicate: int) -> list[Span]:
    """The pieces of the chain's member that has words and is nearest to the predicate."""
    members = []
    for member in pointer.split("*"):
        nodes = (node.split(":") for node in re.split("[,;]", member))
        members.append(_merged(parse.span(int(leaf), int(height)) for leaf, height in nodes))
    return min(
        filter(None, members),
        key=lambda pieces: min(
            max(start - predicate, predicate + 1 - end) for start, end in pieces
        ),
        default=[],
    )


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        elif start < end:
            merged.append((start, end))
    return merged
