import random
from collections import Counter

import pytest

from srl_iir.scoring import Counts, HeadScore, score_heads
from srl_iir.sentence import Argument, Frame, Sentence


def sentence(frames):
    """From `{predicate: (sense, {word: "A0|A1"})}`."""
    return Sentence(
        tuple("abcde"),
        tuple(
            Frame(
                p, tuple(Argument(r, w, w + 1) for w in cells for r in cells[w].split("|")), sense
            )
            for p, (sense, cells) in frames.items()
        ),
    )


def test_arguments_stay_correct_under_a_wrong_sense():
    gold = sentence({2: ("c.01", {0: "A0", 1: "TMP", 3: "A1"})})
    score = score_heads(gold, sentence({2: ("c.02", {0: "A0", 3: "A1"})}))
    assert (score.overall, score.arguments) == (Counts(2, 3, 4), Counts(2, 2, 3))
    assert score.by_role["TMP"] == Counts(0, 0, 1)


@pytest.mark.parametrize(
    ("gold", "system", "equal"),
    [
        ("修理.01", "x.1", True),
        ("修理.01", "01", True),
        ("修理.XX", "x.XX", True),
        ("修理.01", "修理.10", False),
        ("修理.01", "a.b.01", False),
        ("修理.01", ".01", False),
        ("修理.01", "修理.０１", False),
        ("修理.01", None, False),
        (None, None, True),
    ],
)
def test_senses(gold, system, equal):
    score = score_heads(sentence({0: (gold, {})}), sentence({0: (system, {})}))
    assert score.senses == Counts(equal, 1, 1)


def reference(gold, system):
    """What is correct in one sentence, counted cell by cell."""
    correct = Counter()
    for predicate in gold.keys() & system.keys():
        (gold_sense, gold_cells), (sense, cells) = gold[predicate], system[predicate]
        correct["predicates"] += 1
        correct["senses"] += sense == gold_sense
        correct["propositions"] += sense == gold_sense and cells == gold_cells
        for word in gold_cells.keys() & cells.keys():
            expected, found = gold_cells[word].split("|"), cells[word].split("|")
            correct["arguments"] += sum(role in expected for role in found)
            correct["unlabeled_arguments"] += min(len(expected), len(found))
    return correct


def test_equals_a_plain_reference():
    rng = random.Random(0)

    def frames():
        def cells():
            labels = ["A0", "C-A0", "A0|A1"]
            return {word: rng.choice(labels) for word in range(2) if rng.random() < 0.5}

        return {p: (rng.choice(["a.01", "a.02"]), cells()) for p in range(2) if rng.random() < 0.6}

    pairs = [(frames(), frames()) for _ in range(1000)]
    score = sum((score_heads(*map(sentence, pair)) for pair in pairs), HeadScore())
    correct = sum((reference(*pair) for pair in pairs), Counter())
    assert len(correct) == 5
    for name in correct:
        sizes = [
            sum(
                sum(len(cell.split("|")) for cell in cells.values()) if "arguments" in name else 1
                for pair in pairs
                for _, cells in pair[side].values()
            )
            for side in (1, 0)
        ]
        assert getattr(score, name) == Counts(correct[name], *sizes), name
    assert (score.exact, score.sentences) == (sum(a == b for a, b in pairs), 1000)
