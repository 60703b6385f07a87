"""The input side of `srl-iir label`."""

import logging
from collections import deque
from collections.abc import Iterator
from typing import Any

from more_itertools import peekable

from srl_iir.errors import InputError
from srl_iir.formats import read_lines
from srl_iir.formats.location import Location
from srl_iir.labeler import Labeler

logger = logging.getLogger(__name__)
Json = dict[str, Any]


class Job:
    """Feeds the lines of some files to a labeler, and remembers where each came from."""

    def __init__(self, locations: list[str], encoding: str | None, json_input: bool) -> None:
        self.files = [
            (path, location.options.get("encoding", encoding))
            for location in map(Location.parse, locations)
            for path in location.files()
        ]
        self.json_input = json_input
        self.failures = 0
        self._origins: deque[tuple[str, int]] = deque()
        self._lines = peekable(self._read())
        if not self._lines:  # before the model is loaded
            raise InputError(f"{', '.join(locations)}: there is no text to label")

    def _read(self) -> Iterator[Json | str]:
        for path, encoding in self.files:
            try:
                for number, line in enumerate(read_lines(path, encoding), start=1):
                    if line.strip():
                        self._origins.append((path, number))
                        yield line if self.json_input else {"text": line}
            except InputError as error:
                self._fail(f"{error}. The rest of this file is not labelled.")

    def _fail(self, message: str) -> None:
        logger.error("%s", message)
        self.failures += 1

    def answers(self, labeler: Labeler, characters_at_once: int) -> Iterator[Json]:
        """One for each predictor line, or for each sentence of raw text."""
        for answer in labeler.stream(self._lines, characters_at_once):
            path, number = self._origins.popleft()
            origin = {"file": path, "line": number} if len(self.files) > 1 else {"line": number}
            if "error" in answer:
                self._fail(f"{path}:{number}: {answer['error']}")
                yield {**origin, **answer}
            elif self.json_input:
                yield answer
            else:
                yield from ({**origin, **sentence} for sentence in answer["sentences"])
