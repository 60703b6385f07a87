"""Attachment scores of dependency trees."""

import unicodedata
from dataclasses import dataclass

from srl_iir.scoring.counts import Additive, ratio
from srl_iir.sentence import Sentence


@dataclass(frozen=True)
class AttachmentScore(Additive):
    words: int = 0
    attached: int = 0
    """Words with the right head."""
    labeled: int = 0
    """Words with the right head and the right label."""

    @property
    def uas(self) -> float:
        return ratio(self.attached, self.words)

    @property
    def las(self) -> float:
        return ratio(self.labeled, self.words)


def is_punctuation(word: str) -> bool:
    """The test of `eval09.pl -p`."""
    return all(unicodedata.category(character).startswith("P") for character in word)


def score_tree(gold: Sentence, system: Sentence, punctuation: bool = True) -> AttachmentScore:
    """Score the words that have a gold head. A system without a tree gets them all wrong."""
    expected, found = gold.tree, system.tree
    if expected is None:
        return AttachmentScore()
    scored = [
        i
        for i, head in enumerate(expected.heads)
        if head is not None and (punctuation or not is_punctuation(gold.words[i]))
    ]
    if found is None:
        return AttachmentScore(len(scored))
    attached = [i for i in scored if found.heads[i] == expected.heads[i]]
    labeled = sum(found.labels[i] == expected.labels[i] for i in attached)
    return AttachmentScore(len(scored), len(attached), labeled)
