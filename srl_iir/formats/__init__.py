"""Files to sentences and back. `docs/formats.md` describes each format."""

from srl_iir.formats.corpus import MAX_WORDS, Corpus
from srl_iir.formats.files import atomic_output, read_lines, refuse_overwrite
from srl_iir.formats.overlaps import without_overlaps
from srl_iir.formats.predictions import answer
from srl_iir.formats.reading import read_corpus, read_treebank
from srl_iir.formats.writing import WRITERS, write_corpus, write_treebank

__all__ = [
    "MAX_WORDS",
    "WRITERS",
    "Corpus",
    "answer",
    "atomic_output",
    "read_corpus",
    "read_lines",
    "read_treebank",
    "refuse_overwrite",
    "without_overlaps",
    "write_corpus",
    "write_treebank",
]
