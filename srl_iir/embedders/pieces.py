"""From words to the word pieces and windows that a transformer reads."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

_PLAIN_MARKS = str.maketrans("“”‘’—–―", "\"\"''---")


class Window(NamedTuple):
    """The transformer reads `pieces[start:end]`, and `pieces[keep_start:keep_end]` is used."""

    start: int
    end: int
    keep_start: int
    keep_end: int


def windows(count: int, size: int) -> Iterator[Window]:
    """Cover `count` pieces so that each has a quarter of a window on both sides, where there is."""
    margin, done = size // 4, 0
    while done < count:
        start = max(0, min(done - margin, count - size))
        end = min(start + size, count)
        keep_end = end if end == count else end - margin
        yield Window(start, end, done, keep_end)
        done = keep_end


class PieceSplitter:
    """Splits each word by itself, into at least one piece."""

    def __init__(self, tokenizer: Any) -> None:
        self.tokenizer = tokenizer
        self.split = lru_cache(maxsize=1 << 17)(self._split)

    def _split(self, word: str) -> tuple[int, ...]:
        # Chinese BERT knows no capitals, curly quotes or ellipsis; a cased model keeps its case.
        plain = unicodedata.normalize("NFKC", word).translate(_PLAIN_MARKS)
        unknown = self.tokenizer.unk_token_id
        attempts = []
        for spelling in dict.fromkeys([word, plain, plain.lower()]):
            encoded = self.tokenizer(
                [spelling], is_split_into_words=True, add_special_tokens=False, verbose=False
            )
            attempts.append(tuple(encoded["input_ids"]) or (unknown,))
            if unknown not in attempts[-1]:
                break
        return min(attempts, key=lambda pieces: pieces.count(unknown))
