"""Word vectors as text: a word and its numbers a line, after an optional `count width` line."""

import logging

import numpy as np

from srl_iir.errors import InputError
from srl_iir.formats.files import read_lines

logger = logging.getLogger(__name__)


def read_vectors(path: str) -> dict[str, np.ndarray]:
    vectors: dict[str, np.ndarray] = {}
    count = width = rows = 0
    for number, line in enumerate(read_lines(path), start=1):
        # Other white space, such as the ideographic space, can be a word.
        cells = [cell for cell in line.replace("\t", " ").split(" ") if cell]
        if not cells:
            continue
        word, *values = cells
        if not width and len(values) == 1 and word.isdecimal() and values[0].isdecimal():
            count, width = int(word), int(values[0])
            continue
        width = width or len(values)
        if not values or len(values) != width:
            remedy = "give each line one word and the same count of numbers, with spaces between"
            found = f"{word!r} has {len(values)} numbers" + (f", not {width}" if width else "")
            raise InputError.at(path, number, f"{found}; {remedy}")
        try:
            vector = np.asarray_chkfinite(values, dtype=np.float32)
        except ValueError as error:
            raise InputError.at(path, number, f"{error}; mend or remove the line") from None
        vectors.setdefault(word, vector)
        rows += 1

    if not vectors:
        raise InputError(f"{path}: no vectors; give a word2vec file in its text form")
    if count and count != rows:
        raise InputError.at(
            path, 1, f"{count} vectors are announced and {rows} follow; mend or remove this line"
        )
    if rows > len(vectors):
        logger.warning("%s: %d repeated words keep their first vector", path, rows - len(vectors))
    return vectors
