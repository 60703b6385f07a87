from itertools import pairwise
from pathlib import Path

import pytest

from srl_iir.cli import main
from srl_iir.formats import write_corpus
from srl_iir.report import analysis, differences
from srl_iir.scoring import Counts
from srl_iir.scoring.evaluation import evaluate
from srl_iir.sentence import Argument, Frame, Sentence

ODD_NAME = "_模型$\\frac$<b>.jsonl"
ODD_ROLE = "$<i>$"


def sentence(length, *arguments):
    frames = (Frame(0, tuple(Argument(*a) for a in arguments)),) if arguments else ()
    return Sentence(("看", "<u>", *"字" * (length - 2)), frames)


GOLD = [
    sentence(10, ("A0", 1, 2), ("A1", 2, 4)),
    sentence(11, ("A1", 1, 2), ("C-A1", 3, 4), (ODD_ROLE, 5, 6)),
    sentence(25),
    sentence(90, ("A0", 1, 2)),
]
BASELINE = [
    sentence(10, ("A1", 1, 2), ("A1", 2, 3)),
    sentence(11, ("A1", 1, 2), (ODD_ROLE, 5, 6)),
    sentence(25),
    sentence(90),
]
BETTER = [GOLD[0], BASELINE[1], GOLD[2], GOLD[3]]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, sentences in {"gold.jsonl": GOLD, "a.jsonl": BASELINE, ODD_NAME: BETTER}.items():
        write_corpus(sentences, name, "jsonl")


def report(*arguments):
    assert main(["report", *arguments, "-o", "report.html"]) == 0
    return Path("report.html").read_text(encoding="utf-8")


def rows(page, selector):
    return [" ".join(text.split()) for text in page.locator(f"{selector} tr").all_inner_texts()]


def test_analyses():
    evaluation = evaluate("gold.jsonl", ["a.jsonl", ODD_NAME])
    assert {group.name: group.counts for group in analysis.by_length(evaluation)} == {
        "1–10": [Counts(0, 2, 2), Counts(2, 2, 2)],
        "11–20": [Counts(1, 2, 2), Counts(1, 2, 2)],
        "61+": [Counts(0, 0, 1), Counts(1, 1, 1)],
    }
    assert [(g.name, g.gold) for g in analysis.by_role(evaluation)] == [
        ("A0", 2),
        ("A1", 2),
        (ODD_ROLE, 1),
    ]
    assert analysis.sentence_scores(*evaluation.systems) == {(0, 1): 2, (0.5, 0.5): 1}
    assert analysis.confusions(evaluation, evaluation.systems[0]) == {
        ("A0", "A1"): 1,
        ("A0", None): 1,
        ("A1", None): 2,
        (None, "A1"): 2,
        (ODD_ROLE, ODD_ROLE): 1,
    }
    assert differences.differing(evaluation) == [0, 3]
    assert differences.differing(evaluate("gold.jsonl", [ODD_NAME])) == [1]


@pytest.mark.filterwarnings("error::UserWarning")
def test_two_systems(show):
    page = show(report("gold.jsonl", "a.jsonl", ODD_NAME))
    assert rows(page, "#scores")[1:] == [
        "a.jsonl 25.00 20.00 22.22 80.00 1 3 4",
        f"{ODD_NAME} 80.00 80.00 80.00 100.00 4 1 1",
    ]
    *_, gain, p = rows(page, "#significance")[1].split()
    assert (gain, float(p)) == ("+57.78", pytest.approx(1 / 4, abs=0.02))
    assert rows(page, ".matrix")[1:5] == ["A0 0 1 1", "A1 0 2", f"{ODD_ROLE} 1", "no match 2"]
    assert "better on 2, worse on 0 and level on 1" in page.inner_text("#sentences")
    assert page.locator(".srl-sentence .srl-wrong").all_inner_texts() == ["A1", "A1"]
    assert page.locator(".srl-none").count() == 1

    assert page.locator("svg").count() == 3
    assert {ODD_ROLE, f"F1 of {ODD_NAME}"} <= {*page.locator("svg text").all_text_contents()}
    assert page.locator("u, .system b, th i").count() == 0

    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_one_system_with_words_from_its_own_file(show):
    write_corpus(GOLD, "gold.props", "props-only")
    page = show(report("gold.props", "a.jsonl", "--max-sentences", "1"))
    assert page.locator("#significance").count() == 0
    assert "On 3 of 4 sentences. Here are 1" in page.inner_text("#differences")
    assert page.locator(".srl-text").all_inner_texts() == [" ".join(GOLD[0].words)]


def test_many_roles_are_pooled_and_their_names_do_not_collide(show):
    roles = [f"ARGM-M{letter}R" for letter in "ABCDEFGHIJKLNO"]
    for name, order in {"gold.jsonl": roles, "a.jsonl": [*roles[:-2], *roles[:-3:-1]]}.items():
        arguments = [(role, i, i + 1) for i, role in enumerate(order, 1)]
        write_corpus([sentence(15, *arguments)], name, "jsonl")
    page = show(report("gold.jsonl", "a.jsonl"))
    assert rows(page, ".matrix")[-2] == "other roles 0 2"
    labels = [t.bounding_box() for t in page.locator("#roles text", has_text="ARGM").all()]
    assert len(labels) == 12
    assert all(a["x"] + a["width"] < b["x"] for a, b in pairwise(labels))


def test_nothing_to_score():
    write_corpus([sentence(3)], "gold.jsonl", "jsonl")
    page = report("gold.jsonl", "gold.jsonl", "gold.jsonl")
    assert "gold.jsonl has no arguments" in page
    assert page == report("gold.jsonl", "gold.jsonl", "gold.jsonl")


def test_an_input_is_never_overwritten():
    before = Path("a.jsonl").read_bytes()
    assert main(["report", "gold.jsonl", "a.jsonl", "-o", "a.jsonl"]) == 1
    assert Path("a.jsonl").read_bytes() == before
