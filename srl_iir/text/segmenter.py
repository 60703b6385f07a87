"""Word segmentation: jieba's words, re-cut to the Chinese Treebank's standard by a CRF.

jieba alone joins much that the treebank parts, such as 不是 and 一个, and an argument or a
predicate inside one of its words is lost. `docs/model-card.md` has the measurements.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import pycrfsuite
import regex
import rjieba

from srl_iir.resources import BUNDLED_SEGMENTER
from srl_iir.sentence import Span
from srl_iir.text.word_features import shape_of, word_features

# Zero-width spaces and stray byte-order marks part words as spaces do. A long run is taken in
# parts, each to a pause if it has one.
_INK = r"[^\s\x00-\x1f\u200b\u2060\ufeff]"
_RUN = regex.compile(rf"{_INK}{{1,500}}(?:(?!{_INK})|(?<=[，。！？；]))|{_INK}{{1,500}}")
_UNBREAKABLE = regex.compile(r"[Aa]+\p{M}*|0+(?:\.0+)*|\X")  # over shapes; \X keeps 👨‍👩‍👧 whole


class Segmenter:
    """Words of the user's `dictionary` are kept whole wherever they stand, the longest first."""

    def __init__(self, dictionary: Iterable[str] = ()) -> None:
        self._jieba = rjieba.Jieba()
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(BUNDLED_SEGMENTER))
        words = [word for word in dictionary if word]
        self._own_words = regex.compile(r"\L<words>", words=words) if words else None

    def words(self, text: str) -> list[Span]:
        """Where each word lies. White space belongs to none, and every other character to one."""
        spans: list[Span] = []
        done = 0
        for match in self._own_words.finditer(text) if self._own_words else ():
            spans += [*self._between(text, done, match.start()), match.span()]
            done = match.end()
        return [*spans, *self._between(text, done, len(text))]

    def _between(self, text: str, start: int, end: int) -> Iterator[Span]:
        for run in _RUN.finditer(text, start, end):
            tags = self._tagger.tag(word_features(run[0], self._jieba))
            allowed = (unit.start() for unit in _UNBREAKABLE.finditer(shape_of(run[0])))
            cuts = [run.start() + i for i in allowed if i == 0 or tags[i] in "BS"]
            yield from pairwise([*cuts, run.end()])
