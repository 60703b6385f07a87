import io
import json
import subprocess
import sys

import pytest
from wcwidth import wcswidth

from srl_iir import Argument, Frame, Sentence, resources
from srl_iir.cli import main
from srl_iir.formats import read_corpus, read_treebank
from srl_iir.report.terminal import frames_text
from tests.support import ROOT, SMALL, TRAIN

TEXTS = ["".join(example.sentence.words) for example in TRAIN[:3]]


@pytest.fixture
def label(fitted_end_to_end, capsys):
    def run(*arguments):
        capsys.readouterr()
        status = main(["label", "--model", str(fitted_end_to_end), *map(str, arguments)])
        return status, capsys.readouterr().out

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_offsets_count_from_the_start_of_the_line(label, encoding, tmp_path):
    lines = [TEXTS[0] + TEXTS[1], "", "  " + TEXTS[2]]
    (tmp_path / "text.txt").write_bytes("\r\n".join(lines).encode(encoding))
    status, output = label(tmp_path / "text.txt", "--format", "jsonl")
    answers = [json.loads(line) for line in output.splitlines()]
    assert (status, [answer["line"] for answer in answers]) == (0, [1, 1, 3])
    assert [lines[a["line"] - 1][a["char_start"] : a["char_end"]] for a in answers] == TEXTS


def test_standard_input_and_a_page(label, monkeypatch, tmp_path):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(TEXTS[0].encode())))
    )
    assert label("-o", tmp_path / "page.html")[0] == 0
    assert TRAIN[0].sentence.frames[0].arguments[0].role in (tmp_path / "page.html").read_text(
        "utf-8"
    )


def test_a_bad_line_is_named_and_costs_no_other(label, tmp_path, caplog):
    good = json.dumps({"id": "a", "sentence": TEXTS[0]})
    (tmp_path / "in.jsonl").write_text(f'{good}\n\n{{"id": "b", "words": 1}}\n{good}\n')
    status, _ = label(tmp_path / "in.jsonl", "--json-input", "-o", tmp_path / "out")
    first, bad, last = map(json.loads, (tmp_path / "out").read_text("utf-8").splitlines())
    assert (status, bad["id"], bad["line"]) == (1, "b", 3)
    assert first["verbs"] and last["text"] == TEXTS[0]
    assert "in.jsonl:3:" in caplog.text


def test_bad_bytes_cost_no_earlier_line(label, tmp_path, caplog):
    (tmp_path / "text.txt").write_bytes(TEXTS[0].encode() + b"\n\xff\xff\n")
    status, output = label(tmp_path / "text.txt", "--format", "jsonl")
    assert (status, json.loads(output.splitlines()[0])["text"]) == (1, TEXTS[0])
    assert "text.txt:2:" in caplog.text


@pytest.mark.parametrize("content", [None, b"", b"\xef\xbb\xbf"])
def test_no_text_is_an_error_before_any_model_is_loaded(content, tmp_path, capsys):
    if content is not None:
        (tmp_path / "text.txt").write_bytes(content)
    assert main(["label", "--model", "no-such-model", str(tmp_path / "text.txt")]) == 1
    assert "text.txt" in capsys.readouterr().err


def test_an_input_is_never_overwritten(label, tmp_path):
    (tmp_path / "text.txt").write_text("他走了。", "utf-8")
    assert label(tmp_path / "text.txt", "-o", tmp_path / "text.txt")[0] == 1
    assert (tmp_path / "text.txt").read_text("utf-8") == "他走了。"


def test_the_terminal_view_is_aligned_and_holds_no_control_codes():
    frames = (Frame(1, (Argument("A0", 0, 1, 0.5),)), Frame(2, (Argument("AM-TMP", 0, 1, 0.5),)))
    text = frames_text(Sentence(("\x1b[2J", "走", "OK了吧"), frames))
    assert "\x1b" not in text
    assert len({wcswidth(row.partition("0.50")[0]) for row in text.splitlines()[1:]}) == 1


def test_a_blind_file_is_filled_in(fitted_heads, tmp_path):
    blind = ROOT / "fixtures/formats/blind.conll09"
    assert main(["predict", str(fitted_heads), str(blind), "-o", str(tmp_path / "out")]) == 0
    given, written = (read_corpus(path) for path in (blind, tmp_path / "out"))
    assert (written.format, written.blind) == ("conll09", False)
    assert [(s.words, s.predicates) for s in written.sentences] == [
        (s.words, s.predicates) for s in given.sentences
    ]


def test_a_parser_writes_trees(parser, tmp_path):
    assert (
        main(["predict", str(parser), str(SMALL / "dev.conll"), "-o", str(tmp_path / "out")]) == 0
    )
    gold, parsed = (read_treebank(path) for path in (SMALL / "dev.conll", tmp_path / "out"))
    assert [s.words for s in parsed] == [s.words for s in gold]
    assert [s.tree for s in parsed] != [s.tree for s in gold]
    assert {s.tree.heads.count(-1) for s in parsed} == {1}


def test_init_copies_configs_and_data_and_keeps_the_users_edits(tmp_path):
    assert main(["init", str(tmp_path)]) == main(["init", str(tmp_path)]) == 0
    assert (tmp_path / "fixtures/starter/train.jsonl").is_file()
    (tmp_path / "training_config/base.libsonnet").write_text("mine")
    assert main(["init", str(tmp_path)]) == 1
    assert (tmp_path / "training_config/base.libsonnet").read_text() == "mine"


def test_without_allennlp_the_install_line_is_printed(monkeypatch, capsys):
    monkeypatch.setattr(resources, "find_spec", lambda name: None)
    assert main(["export", "a", "b"]) == 1
    assert "pip install --no-deps allennlp==2.10.1" in capsys.readouterr().err


def test_the_package_and_its_command_start_without_torch():
    code = "import sys, srl_iir.cli as c; c.build_parser(); "
    code += "print(*{'torch', 'numpy'} & {*sys.modules})"
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not result.stdout.strip()
