import importlib.util
import random
import shutil
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest

from srl_iir.scoring import Counts, SpanScore, score_spans
from srl_iir.sentence import Argument, Frame, Sentence

ROLES = ["A0", "A1", "A1", "AM-TMP", "C-A0", "C-A1", "C-A1", "R-A0", "C-R-A0", "C-C-A1", "C-V"]

needs_perl = pytest.mark.skipif(not shutil.which("perl"), reason="srl-eval.pl needs perl")


def sentence(arguments, lemma=None):
    """`A0 0 1, A1 3 5` as the arguments of word 2."""
    parts = map(str.split, arguments.split(","))
    frame = Frame(2, tuple(Argument(r, int(s), int(e)) for r, s, e in parts), lemma=lemma)
    return Sentence(tuple("abcde"), (frame,))


@pytest.mark.parametrize(
    ("gold", "system", "expected"),
    [
        ("A0 0 1, A1 3 5", "A1 0 1, A1 3 5", (1, 1, 1)),
        ("A0 0 1, A1 3 5", "A0 0 1, C-A1 3 5", (2, 0, 0)),
        ("A0 0 1, A1 3 5", "A0 0 1, A1 3 4, C-A1 4 5", (1, 1, 1)),
        ("A1 0 1, C-A1 3 5", "A1 0 1", (0, 1, 1)),
        ("A1 0 1, C-A1 3 5", "A1 0 1, A1 3 5", (0, 2, 1)),
        ("A0 0 2, A1 1 2", "A0 0 2, A0 0 2, A1 1 2", (2, 0, 0)),
    ],
)
def test_correct_excess_missed(gold, system, expected):
    counts = score_spans(sentence(gold), sentence(system)).overall
    assert (counts.correct, counts.excess, counts.missed) == expected


@pytest.mark.parametrize(
    ("gold", "system", "expected"),
    [("x", "y", Counts(0, 0, 1)), ("x", None, Counts(1, 1, 1)), (None, "y", Counts(1, 1, 1))],
)
def test_spelling_matters_only_where_both_state_a_lemma(gold, system, expected):
    assert score_spans(sentence("A0 0 1", gold), sentence("A0 0 1", system)).overall == expected


def test_false_predicate_costs_precision():
    gold = sentence("A0 0 1, A1 3 5")
    system = Sentence(gold.words, (*gold.frames, Frame(4, (Argument("A0", 0, 1),))))
    counts = score_spans(gold, system).overall
    assert (counts.precision, counts.recall, counts.f1) == (2 / 3, 1, 0.8)


def test_adding_changes_neither_side():
    score = score_spans(sentence("A0 0 1"), sentence("A0 0 1, A1 3 5"))
    assert (SpanScore() + score + score).by_role == {"A0": Counts(2, 2, 2), "A1": Counts(0, 2, 0)}
    assert score.by_role == {"A0": Counts(1, 1, 1), "A1": Counts(0, 1, 0)}
    assert (SpanScore().by_role, SpanScore().overall.f1) == ({}, 0)


def random_pair(rng, misspell):
    length = rng.randint(1, 14)
    gold, system = [], []
    for predicate in rng.sample(range(length), min(length, rng.randint(0, 3))):
        cuts = sorted({0, length, predicate, predicate + 1, *rng.choices(range(length), k=4)})
        spans = [span for span in pairwise(cuts) if span[0] != predicate]
        ours = [Argument(rng.choice(ROLES), *span) for span in spans if rng.random() < 0.7]
        theirs = []
        for a in ours:
            relabelled = Argument(rng.choice(ROLES), a.start, a.end)
            shortened = Argument(a.role, a.start, a.start + 1)
            theirs += rng.choices([[a], [relabelled], [shortened], []], [7, 1, 1, 1])[0]
        if rng.random() < 0.85:
            gold.append(Frame(predicate, tuple(ours), lemma="x"))
        if rng.random() < 0.85:
            system.append(Frame(predicate, tuple(theirs), lemma="xy"[rng.random() < misspell]))
    return Sentence(("w",) * length, tuple(gold)), Sentence(("w",) * length, tuple(system))


def props(sentence):
    """Written here, so that the oracle does not rest on the package's own writer."""
    rows = [["-"] + ["*"] * len(sentence.frames) for _ in sentence.words]
    for column, frame in enumerate(sentence.frames, 1):
        rows[frame.predicate][0] = frame.lemma
        for a in (*frame.arguments, Argument("V", frame.predicate, frame.predicate + 1)):
            rows[a.start][column] = f"({a.role}*"
            rows[a.end - 1][column] += ")"
    return "".join(" ".join(row) + "\n" for row in rows) + "\n"


def srl_eval(folder, gold, system):
    """The script's counts for each line of its table, and its percentage of perfect props."""
    package = Path(importlib.util.find_spec("allennlp_models").origin).parent
    for name, sentences in ("gold", gold), ("system", system):
        (folder / name).write_text("".join(map(props, sentences)))
    command = ["perl", package / "structured_prediction/tools/srl-eval.pl", "gold", "system"]
    lines = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    rows = [line.split() for line in lines.stdout.splitlines()]
    table = {row[0]: map(int, row[1:4]) for row in rows if len(row) == 7 and row[0] != "V"}
    counts = {
        name: Counts(c, c + excess, c + missed) for name, (c, excess, missed) in table.items()
    }
    return counts, rows[2][-1]


@needs_perl
@pytest.mark.parametrize("seed", range(3))
def test_equals_the_script_run_both_ways(tmp_path, seed):
    rng = random.Random(seed)
    gold, system = zip(*(random_pair(rng, misspell=0) for _ in range(400)), strict=True)
    score = sum(map(score_spans, gold, system), SpanScore())
    forward, _ = srl_eval(tmp_path, gold, system)
    backward, _ = srl_eval(tmp_path, system, gold)
    assert backward["Overall"].gold > forward["Overall"].predicted, "no false predicates were drawn"
    assert {"Overall": score.overall, **score.by_role} == {
        name: Counts(counts.correct, backward[name].gold, counts.gold)
        for name, counts in forward.items()
    }


@needs_perl
def test_equals_the_script_when_no_predicate_is_false(tmp_path):
    rng = random.Random(3)
    pairs = (random_pair(rng, misspell=0.1) for _ in range(600))
    gold, system = zip(*(p for p in pairs if {*p[1].predicates} <= {*p[0].predicates}), strict=True)
    score = sum(map(score_spans, gold, system), SpanScore())
    counts, perfect = srl_eval(tmp_path, gold, system)
    assert {"Overall": score.overall, **score.by_role} == counts
    assert f"{100 * score.perfect / score.predicates.gold:.2f}" == perfect
