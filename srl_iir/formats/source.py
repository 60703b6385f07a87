"""One open file, with what every reader needs: numbered lines, options, errors and warnings."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from srl_iir.errors import InputError
from srl_iir.formats.corpus import MAX_WORDS, Corpus
from srl_iir.formats.files import read_lines
from srl_iir.formats.location import Location
from srl_iir.sentence import Frame, Sentence

logger = logging.getLogger(__name__)

Line = tuple[int, str]
"""A line's number, from 1, and its text without the spaces around it."""

_HEAD_LINES = 200


class Source:
    """A file that is read once, so that it may be a pipe. `head` is a preview of its lines."""

    def __init__(self, path: str, location: Location) -> None:
        self.path = path
        self.location = location
        self._counts: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}
        self._preview(self._read())

    def _preview(self, lines: Iterator[Line]) -> None:
        self._rest = lines
        self.head = list(islice(lines, _HEAD_LINES))
        if not self.head:
            raise InputError(f"{self.path}: the file is empty; give one that holds sentences")

    def _read(self) -> Iterator[Line]:
        lines = read_lines(self.path, self.location.options.get("encoding"))
        for number, line in enumerate(lines, 1):
            # Files that were joined keep their byte-order marks, and DOS ended a file with ^Z.
            text = line.lstrip("\ufeff").strip(" \t\x1a")
            if text and not text.isspace():
                yield number, text

    def lines(self) -> Iterator[Line]:
        """The lines that are not blank."""
        return chain(self.head, self._rest)

    def rewrite(self, change: Callable[[Iterable[Line]], Iterator[Line]]) -> None:
        """Read the lines through `change` from now on."""
        self._preview(change(self.lines()))

    def companion(self, option: str) -> "Source":
        return Source(self.location.companion(option), self.location)

    def choice(self, option: str, choices: Sequence[str], default: str | None = None) -> str:
        value = self.location.options.get(option, default)
        if value is None or value not in choices:
            raise InputError(f"{self.path}: set the option {option}= to {' or '.join(choices)}")
        return value

    def error(self, line: int, message: str) -> InputError:
        return InputError.at(self.path, line, message)

    @contextmanager
    def checking(self, line: int, remedy: str = "correct the annotation") -> Iterator[None]:
        """Give a place to the complaints of the types that validate themselves."""
        try:
            yield
        except InputError:
            raise
        except ValueError as error:
            raise self.error(line, f"{error}; {remedy}") from None

    def sentence(
        self, line: int, words: Sequence[str], frames: Iterable[Frame] = (), **fields: Any
    ) -> Sentence:
        self.check_length(line, len(words))
        with self.checking(line):
            return Sentence(tuple(words), tuple(frames), origin=f"{self.path}:{line}", **fields)

    def check_length(self, line: int, length: int) -> None:
        if length > MAX_WORDS:
            message = f"the sentence is over the limit of {MAX_WORDS:,} words; split it"
            raise self.error(line, message)

    def count(self, line: int, what: str, number: int = 1) -> None:
        """Note something that was dropped or mended, for `report`."""
        if number:
            self._counts[what] += number
            self._first_lines.setdefault(what, line)

    def report(self) -> None:
        for what, count in self._counts.items():
            first = self._first_lines[what]
            logger.warning("%s: %s: %d (the first at line %d)", self.path, what, count, first)

    def corpus(self, sentences: Iterable[Sentence], format: str, **facts: bool) -> Corpus:
        corpus = Corpus(tuple(sentences), self.path, format, **facts)
        if not corpus.sentences:
            raise InputError(f"{self.path}: there are no sentences; give a file that holds some")
        self.report()
        _warn_of_letter_case(corpus.sentences)
        return corpus


def _warn_of_letter_case(sentences: Iterable[Sentence]) -> None:
    origins = {a.role: s.origin for s in sentences for f in s.frames for a in f.arguments}
    for role, origin in origins.items():
        if role != role.upper() and role.upper() in origins:
            logger.warning("%s: %s and %s count as two roles", origin, role, role.upper())


def quote(value: object) -> str:
    """A value for a message, cut short."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."
