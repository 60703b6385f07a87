import os
import subprocess
import sys

import pytest

from srl_iir.cli import main
from srl_iir.errors import InputError
from srl_iir.formats import answer, read_corpus, without_overlaps, write_corpus
from srl_iir.sentence import Argument, Frame, Sentence

OVERLAPPING = (
    '{"sentences": [["雨", "停", "了"]], '
    '"srl": [[[1, 0, 0, "A0"], [1, 0, 2, "A1"], [1, 1, 1, "A2"]]]}'
)


@pytest.mark.parametrize(
    ("source", "format", "expected"),
    [
        ("sample.jsonl", "props", "sample.props"),
        ("sample.conll2012", "props-only", "bare.props"),
        ("bare.props", "props-only", "bare.props"),
        ("sample.props", "bio", "sample.bio"),
        ("sample.conll09", "conll09", "sample.conll09"),
    ],
)
def test_written_files_match_the_samples(samples, tmp_path, source, format, expected):
    assert main(["convert", str(samples / source), str(tmp_path / "out"), "--to", format]) == 0
    assert (tmp_path / "out").read_bytes() == (samples / expected).read_bytes()


def test_a_predicate_of_two_words(write, capsys):
    text = "公司\t-\t(A0*)\n研究\t研发\t(V*\n开发\t-\t*)\n\n"
    sentences = read_corpus(write(text)).sentences
    assert sentences[0].predicates == (1,)
    write_corpus(sentences, "-", "props")
    assert capsys.readouterr().out == text


def test_jsonl_has_inclusive_ends_and_plain_chinese(capsys):
    write_corpus([Sentence(("大", "雨", "停"), (Frame(2, (Argument("A0", 0, 2),)),))], "-", "jsonl")
    assert capsys.readouterr().out == (
        '{"doc_key": "S0", "sentences": [["大", "雨", "停"]], '
        '"srl": [[[2, 2, 2, "V"], [2, 0, 1, "A0"]]]}\n'
    )


@pytest.mark.parametrize(
    ("format", "words", "frame", "message"),
    [
        ("props", "甲乙丙", Frame(2, (Argument("A0", 0, 2), Argument("A1", 1, 2))), "overlaps"),
        ("bio", "甲乙丙", Frame(2, (Argument("A0", 2, 3),)), "overlaps"),
        ("props", "甲乙丙", Frame(2, verb_spans=((0, 1),)), "miss it"),
        ("props", "甲乙丙", Frame(2, (Argument("A(0)", 0, 1),)), "the role"),
        ("jsonl", "甲乙丙", Frame(2, (Argument("V", 0, 1),)), "the role"),
        ("conll09", "甲乙丙", Frame(2, (Argument("A|B", 0, 1),)), "the role"),
        ("conll09", "甲乙丙", Frame(2, (Argument("A0", 0, 2),)), "a span of 2 words"),
        ("conll09", "甲乙丙", Frame(1, verb_spans=((1, 3),)), "several words"),
        ("conll09", ["New York"], Frame(0), "white space"),
        ("props", ["甲", "\u3000"], Frame(0), "white space"),
        ("props", ["甲", ""], Frame(0), "empty"),
        ("props-only", [], None, "without words"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(tmp_path, format, words, frame, message):
    bad = Sentence(tuple(words), (frame,) if frame else (), origin="in:7")
    with pytest.raises(InputError, match=f"^in:7: {format} cannot hold .*{message}.*; "):
        write_corpus([Sentence(("好",)), bad], tmp_path / "out", format)
    assert not list(tmp_path.iterdir())


def test_layers_that_are_left_out_are_counted(samples, tmp_path, caplog):
    write_corpus(read_corpus(samples / "sample.conll09").sentences, tmp_path / "out", "props")
    assert "senses (2), trees (3)" in caplog.text


def test_dropping_overlaps_has_to_be_asked_for(write, capsys, caplog):
    command = ["convert", write(OVERLAPPING), "-", "--to", "props-only"]
    assert main(command) == 1
    assert "--drop-overlaps" in capsys.readouterr().err
    assert main([*command, "--drop-overlaps"]) == 0
    assert capsys.readouterr().out == "-\t(A0*)\n停\t(V*)\n-\t*\n\n"
    assert "dropped 2 of 3 arguments" in caplog.text


def test_convert_keeps_its_input_and_invents_no_words(samples, write, capsys):
    path = write(OVERLAPPING)
    assert main(["convert", path, path, "--to", "jsonl"]) == 1
    assert "also an input" in capsys.readouterr().err
    assert main(["convert", str(samples / "bare.props"), "-", "--to", "jsonl"]) == 1
    assert "?words=" in capsys.readouterr().err


def test_convert_takes_out_trees(samples, capsys):
    assert main(["convert", str(samples / "sample.conll09"), "-", "--to", "conllx"]) == 0
    assert capsys.readouterr().out.startswith("1\t阿芳\t_\tNR\tNR\t_\t3\tSBJ\t_\t_\n")


def test_convert_in_a_pipe_whatever_the_locale(samples):
    output = subprocess.check_output(
        [sys.executable, "-m", "srl_iir", "convert", "-", "-", "--to", "props"],
        input=(samples / "sample.bio").read_text("utf-8").encode("utf-16"),
        env=os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"},
    )
    assert output == (samples / "sample.props").read_bytes()


def test_the_answer():
    arguments = (Argument("A0", 0, 1, 0.5), Argument("A1", 2, 7, 0.25))
    words = ("阿芳", "买", "iPhone", "15", "和", "A", "+")
    result = answer(Sentence(words, (Frame(1, arguments, "买.01"),), id="x"))
    assert list(result) == ["id", "words", "verbs"]
    assert result["verbs"] == [
        {
            "verb": "买",
            "index": 1,
            "sense": "买.01",
            "description": "[A0: 阿芳] [V: 买] [A1: iPhone 15 和 A +]",
            "tags": ["B-A0", "B-V", "B-A1", "I-A1", "I-A1", "I-A1", "I-A1"],
            "arguments": [
                {"role": "A0", "text": "阿芳", "start": 0, "end": 1, "score": 0.5},
                {"role": "A1", "text": "iPhone 15和A+", "start": 2, "end": 7, "score": 0.25},
            ],
        }
    ]
    assert answer(Sentence(())) == {"words": [], "verbs": []}


def test_of_overlapping_arguments_the_best_is_tagged_and_all_are_listed():
    best = Argument("A1", 1, 2, 0.8)
    frame = Frame(2, (Argument("A0", 0, 2, 0.6), best, Argument("A2", 2, 3, 0.9)))
    sentence = Sentence(("大", "雨", "停"), (frame,))
    (verb,) = answer(sentence)["verbs"]
    assert (verb["tags"], verb["description"]) == (["O", "B-A1", "B-V"], "大 [A1: 雨] [V: 停]")
    assert [argument["role"] for argument in verb["arguments"]] == ["A0", "A1", "A2"]
    assert without_overlaps(sentence).frames == (Frame(2, (best,)),)
