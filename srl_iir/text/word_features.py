"""What the segmenter's CRF knows about each character: its neighbours, and jieba's opinions."""

import unicodedata
from collections.abc import Iterator

import rjieba

_NUMERALS = frozenset("零〇一二三四五六七八九十百千万亿两几半")
# Full and half width are alike, and so are all digits and all Latin letters of one case.
_SHAPES = {ord("％"): "%", ord("．"): "."} | {
    code + width: shape
    for shape, count in (("0", 10), ("A", 26), ("a", 26))
    for code in range(ord(shape), ord(shape) + count)
    for width in (0, 0xFEE0)
}


def shape_of(text: str) -> str:
    return text.translate(_SHAPES)


def position_tags(length: int) -> str:
    """Single; or beginning, middle and end."""
    return "S" if length == 1 else "B" + "M" * (length - 2) + "E"


def word_features(text: str, jieba: rjieba.Jieba) -> list[list[str]]:
    text = shape_of(text)
    padded = f"^^{text}$$"
    kinds = ["n" if c in _NUMERALS else unicodedata.category(c) for c in padded]
    guessed, listed = (list(_opinions(text, jieba, hmm)) for hmm in (True, False))
    tags = ["", *(opinion[0] for opinion in listed), ""]

    rows = []
    for i in range(len(text)):
        a, b, c, d, e = list(padded[i : i + 5])
        before, here, after = kinds[i + 1 : i + 4]
        characters = [a, b, c, d, e, a + b, b + c, c + d, d + e, f"{b == c}{a == c}"]
        classes = [before + here + after, before + c, b + here]
        sequence = [tags[i] + tags[i + 1], tags[i + 1] + tags[i + 2], tags[i] + c]
        agreement = guessed[i][0][0] + listed[i][0][0]
        values = [*characters, *classes, *sequence, agreement, *guessed[i], *listed[i]]
        rows.append([f"{n}:{value}" for n, value in enumerate(values) if value])

    for length in (2, 3, 4):
        for start in range(len(text) - length + 1):
            if jieba.has_word(text[start : start + length]):
                for k in range(length):
                    rows[start + k].append(f"in{length}{k}")
    return rows


def _opinions(text: str, jieba: rjieba.Jieba, hmm: bool) -> Iterator[tuple[str, ...]]:
    """For each character, jieba's word around it. With `hmm` it also guesses at unlisted words."""
    for word, tag in jieba.tag(text, hmm):
        for k, position in enumerate(position_tags(len(word))):
            place = f"{min(len(word), 5)}{min(k, 4)}"
            halves = ("", "", "")
            if k:
                left, right = word[:k], word[k:]
                halves = (f"{place}{jieba.has_word(left)}{jieba.has_word(right)}{tag}", left, right)
            yield (
                position + tag,
                position,
                place,
                place + tag,
                position + word[k],
                place + word,
                *halves,
            )
