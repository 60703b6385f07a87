from srl_iir.scoring import AttachmentScore, score_tree
from srl_iir.sentence import ROOT, Sentence, Tree

WORDS = ("他", "修", "旧", "车", "～", "。")
GOLD = Sentence(WORDS, tree=Tree((1, ROOT, None, 1, 1, 1), ("s", "r", None, "o", "p", "p")))
SYSTEM = Sentence(WORDS, tree=Tree((1, ROOT, None, 1, 3, 3), ("s", "r", None, "s", "p", "p")))


def test_unannotated_words_are_left_out():
    score = score_tree(GOLD, SYSTEM)
    assert (score.uas, score.las) == (3 / 5, 2 / 5)


def test_symbols_are_not_punctuation():
    assert score_tree(GOLD, SYSTEM, punctuation=False) == AttachmentScore(4, 3, 2)


def test_missing_trees():
    bare = Sentence(WORDS)
    assert score_tree(GOLD, bare) + score_tree(bare, SYSTEM) == AttachmentScore(5, 0, 0)
