import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from srl_iir.cli import main
from srl_iir.formats import write_corpus, write_treebank
from srl_iir.scoring.evaluation import short_names
from srl_iir.sentence import ROOT, Argument, Frame, Sentence, Tree

WORDS = ("小林", "昨天", "修理", "旧", "单车")
NOTHING = Sentence(("（", "完", "）"))


def labelled(*roles, width=1, **frame):
    """The roles of words 0, 1 and 4, of which the last may reach back by `width`."""
    spans = [(0, 1), (1, 2), (5 - width, 5)]
    arguments = [Argument(role, *span) for role, span in zip(roles, spans, strict=True) if role]
    return Sentence(WORDS, (Frame(2, tuple(arguments), **frame),))


SPANS = labelled("A0", "AM-TMP", "A1", width=2)
HEADS = labelled("A0", "TMP", "A1", sense="修理.01")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Write `name.format` for each keyword and run a command: its output, or else its error."""
    monkeypatch.chdir(tmp_path)

    def run(command, fails=False, **corpora):
        for name in command.split():
            stem, _, format = name.partition(".")
            if stem in corpora:
                write_corpus(corpora[stem], name, format)
        assert main(command.split()) == fails
        out, err = capsys.readouterr()
        return err if fails else json.loads(out) if "--json" in command else out

    return run


@pytest.mark.parametrize("format", ["jsonl", "props", "props-only", "predictions"])
def test_spans_in_any_format(run, format):
    system = [NOTHING, labelled("A0", "", "A2", width=2)]
    score = run(f"score g.jsonl s.{format} --json", g=[NOTHING, SPANS], s=system)
    assert [score[key] for key in ("correct", "excess", "missed")] == [1, 1, 2]
    assert [score[key] for key in ("precision", "recall", "f1")] == pytest.approx([50, 100 / 3, 40])
    assert {role: c["f1"] for role, c in score["by_role"].items() if c["f1"]} == {"A0": 100}
    assert (score["scorer"], score["warnings"]) == ("srl-eval.pl", [])


def test_heads_with_and_without_senses(run):
    system = [labelled("A0", "", "A1", sense="修理.02")]
    table = " ".join(run("score g.conll09 s.conll09", g=[HEADS], s=system).split())
    assert "eval09.pl, senses included" in table
    assert "Overall 2 1 2 66.67 50.00 57.14 arguments 2 0 1 100.00 66.67 80.00" in table
    assert run("score g.conll09 s.conll09 --no-senses --json")["f1"] == 80


@pytest.mark.parametrize("format", ["conll09", "predictions"])
def test_system_without_senses(run, caplog, format):
    score = run(f"score g.conll09 s.{format} --json", g=[HEADS], s=[labelled("A0", "TMP", "A1")])
    assert (score["precision"], score["recall"], score["arguments"]["f1"]) == (75, 75, 100)
    assert "--no-senses" in score["warnings"][0]
    assert "--no-senses" in caplog.text


def test_gold_without_senses_gives_no_free_credit(run):
    gold, system = labelled("A0", "", ""), labelled("A1", "", "")
    score = run("score g.conll09 s.conll09 --json", g=[gold], s=[system])
    assert (score["f1"], score["senses_included"]) == (0, False)


@pytest.mark.parametrize(
    ("system", "parts"),
    [
        ([SPANS], ["g.jsonl:2: s.jsonl ends", "has 1 sentences and g.jsonl has 2"]),
        ([SPANS, NOTHING, SPANS], ["s.jsonl:3: g.jsonl ends"]),
        ([NOTHING], ["s.jsonl:1: sentence 1 has 3 words, but 5 at g.jsonl:1", "has 1 sentences"]),
        ([SPANS, Sentence(tuple("（终）"))], ["s.jsonl:2: word 2", "'终', but '完' at g.jsonl:2"]),
    ],
)
def test_files_that_do_not_line_up(run, system, parts):
    error = run("score g.jsonl s.jsonl", fails=True, g=[SPANS, NOTHING], s=system)
    assert all(part in error for part in parts), error


@pytest.mark.parametrize("roles", [("ARG0", "ARGM-TMP", "ARG1"), ("a0", "TMP", "C-ARG1")])
def test_roles_in_another_spelling(run, roles):
    error = run("score g.jsonl s.jsonl", fails=True, g=[SPANS], s=[labelled(*roles, width=2)])
    assert f"writes {roles[0]} where g.jsonl writes A0" in error
    assert run("score g.jsonl s.jsonl --match-roles --json")["f1"] == 100


def test_one_stray_spelling_only_warns(run):
    system = [SPANS] * 4 + [labelled("A0", "TMP", "A1", width=2)]
    score = run("score g.jsonl s.jsonl --json", g=[SPANS] * 5, s=system)
    assert score["excess"] == 1
    assert "writes TMP" in score["warnings"][0]


def test_spans_against_head_words(run):
    for files in "h.conll09 s.jsonl", "s.jsonl h.conll09":
        error = run(f"score {files}", fails=True, h=[HEADS], s=[SPANS])
        assert "s.jsonl:1: an argument spans several words, but h.conll09" in error
    heads = [labelled("A0", "AM-TMP", "A1")] * 20
    score = run("score s.jsonl h.jsonl --json", s=[SPANS] * 20, h=heads)
    assert "every argument in h.jsonl is one word" in score["warnings"][0]


def test_blind_gold(run):
    Path("blind.txt").write_text("1\t走" + "\t_" * 10 + "\tY\n\n", encoding="utf-8")
    assert "blind.txt: this is a blind" in run("score blind.txt s.conll09", fails=True, s=[HEADS])


def test_misspelt_target_is_explained(run):
    gold, system = (labelled("A0", "", "", lemma=lemma) for lemma in "xy")
    score = run("score g.props s.props --json", g=[gold], s=[system])
    assert (score["correct"], score["excess"], score["missed"]) == (0, 0, 1)
    assert "s.props:1: a target is not spelt" in score["warnings"][0]


def test_trees(run):
    gold = Sentence(("他", "走", "。"), tree=Tree((1, ROOT, 1), ("subj", "root", "punc")))
    write_treebank([gold], "g.conll")
    write_treebank([replace(gold, tree=Tree((1, ROOT, 0), ("obj", "root", "punc")))], "s.conll")
    assert "UAS  66.67\nLAS  33.33" in run("score g.conll s.conll --trees")
    score = run("score g.conll s.conll --trees --no-punctuation --json")
    assert score == {"uas": 100, "las": 50, "words": 2, "punctuation": False}
    assert "--trees" in run("score g.conll s.conll", fails=True)


def test_compare(run):
    gold, worse = [SPANS] * 3, [labelled("A0", "", "A1", width=2)] * 3
    result = run("compare g.jsonl a.jsonl b.props --json", g=gold, a=worse, b=gold)
    p = pytest.approx(1 / 2**3, abs=0.01)
    assert result["f1"] == {"a": 80, "b": 100, "difference": pytest.approx(20), "p": p}
    assert result["precision"]["p"] == 1
    assert "F1 100.00 80.00 -20.00 0.1" in " ".join(run("compare g.jsonl b.props a.jsonl").split())


def test_short_names():
    assert short_names(["x/a.props?words=y/w", "x/b.props"]) == ["a.props", "b.props"]
    assert short_names(["runs/a/dev", "runs/b/dev"]) == [str(Path("a/dev")), str(Path("b/dev"))]
    assert short_names(["a", "a"]) == ["a (1)", "a (2)"]


def test_scoring_and_drawing_import_nothing_heavy(tmp_path):
    write_corpus([SPANS], gold := tmp_path / "g.jsonl", "jsonl")
    script = (
        "import sys; from srl_iir import cli, report, sentence;"
        "cli.main(['score', sys.argv[1], sys.argv[1]]); assert 'jinja2' not in sys.modules;"
        "report.frames_html(sentence.Sentence(()));"
        "assert not {'numpy', 'matplotlib', 'torch', 'allennlp'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", script, gold], check=True, cwd=Path(__file__).parents[2])
