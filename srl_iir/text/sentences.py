"""Sentence splitting, by sentencex."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise

import sentencex

from srl_iir.sentence import Span

LONGEST = 150
"""Text that runs on for more words than this is cut, after a comma where there is one."""

_PAUSES = frozenset("，；：,;")


def split_sentences(text: str, words: list[Span]) -> Iterator[list[Span]]:
    """Group a text's words into sentences. A line break always ends one."""
    starts = [start for start, _ in words]
    cuts = {0, len(words), *(bisect_left(starts, end) for end in _ends(text))}
    for first, last in pairwise(sorted(cuts)):
        while last - first > LONGEST:
            pauses = (
                i for i in range(first + LONGEST, first, -1) if text[starts[i - 1]] in _PAUSES
            )
            cut = next(pauses, first + LONGEST)
            yield words[first:cut]
            first = cut
        yield words[first:last]


def _ends(text: str) -> Iterator[int]:
    lines = text.splitlines(keepends=True)
    for line, end in zip(lines, accumulate(map(len, lines)), strict=True):
        for sentence in sentencex.get_sentence_boundaries("zh", line):
            yield end - len(line) + sentence["end_index"]
        yield end
