"""What reading gives."""

from dataclasses import dataclass, field

from srl_iir.sentence import Sentence

MAX_WORDS = 5_000
"""The longest sentence that is read. The longest in the Chinese PropBank has 240 words."""


@dataclass(frozen=True)
class Corpus:
    """Sentences, and what their files can tell."""

    sentences: tuple[Sentence, ...] = field(repr=False)
    location: str
    format: str
    head_words: bool = False
    """Each argument is its head word alone, as in CoNLL-2009."""
    has_words: bool = True
    """False for a bare props file, whose words are placeholders."""
    blind: bool = False
    """Predicates are marked, but the answers are withheld."""
