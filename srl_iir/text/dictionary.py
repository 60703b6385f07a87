"""A user's list of words that segmentation keeps whole."""

import os
import re
from collections.abc import Iterable

from srl_iir.formats import read_lines

Dictionary = str | os.PathLike[str] | Iterable[str]

_JIEBA_COLUMNS = re.compile(r"(\s+\d+)?(\s+[a-z]+)?$")


def dictionary_words(dictionary: Dictionary) -> list[str]:
    """The words themselves, or a file with one a line. jieba's frequency and tag may follow it."""
    if not isinstance(dictionary, str | os.PathLike):
        return list(dictionary)
    return [_JIEBA_COLUMNS.sub("", line.strip()) for line in read_lines(dictionary)]
