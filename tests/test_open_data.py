import hashlib
import json
import shlex
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from srl_iir import open_data
from srl_iir.cli import main
from srl_iir.formats import read_corpus, read_treebank

ROLES = (
    b"# global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS\n"
    b"# sent_id = s1\n1\t_\t_\t_\n2\tgo.01\tA0:1\tA0:1-1\n\n"
    b"# sent_id = s2\n1\t_\t_\t_\n\n"
)
WORDS = (
    "# sent_id = s1\n1\t他\t他\tPRON\tPN\t_\t2\tnsubj\t_\t_\n"
    "2\t走\t走\tVERB\tVV\t_\t0\troot\t_\t_\n\n"
    "# sent_id = s2\n1\t完\t完\tVERB\tVV\t_\t0\troot\t_\t_\n\n"
).encode()
TRAIN_WORDS, DEV_WORDS = (open_data.SPLITS[split][1].name for split in ("train", "dev"))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.files.get(self.path[1:])
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body) + self.server.shortfall))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A mirror with two sentences in each file, and a catalogue that expects them."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.shortfall = {}, [], 0
        server.command = ["download", "--mirror", f"http://127.0.0.1:{server.server_port}/"]
        for split, pair in open_data.SPLITS.items():
            files = []
            for file, data in zip(pair, (ROLES, WORDS), strict=True):
                server.files[file.name] = data
                pinned = file.sha256 and hashlib.sha256(data).hexdigest()
                files.append(replace(file, sentences=2, sha256=pinned))
            monkeypatch.setitem(open_data.SPLITS, split, tuple(files))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def saved():
    return {path.name: path.read_bytes() for path in Path("data").iterdir()}


def test_printed_command_names_data_that_can_be_read(server, capsys):
    assert main([*server.command, "李's 数据"]) == 0
    output = capsys.readouterr().out
    assert output.count("(unpinned)") == 4
    assert output.count(hashlib.sha256(WORDS).hexdigest()) == 3
    assert output.count("CC BY-SA 4.0") == 2
    overrides = json.loads(shlex.split(output.splitlines()[-1])[-1])
    assert len(read_treebank(overrides.pop("train_data_path.dep"))) == 2
    assert list(overrides) == ["train_data_path.srl", "validation_data_path", "test_data_path"]
    for split, location in zip(open_data.SPLITS, overrides.values(), strict=True):
        assert location.count(split) == 2
        assert read_corpus(location).sentences[0].words == ("他", "走")


def test_mirror_with_the_paths_of_github(server):
    expected = server.files
    folders = {
        "conllup": "UniversalPropositions/UP_Chinese-GSD/9aca56bccdfd65079fa5fcca71bacb90eaf5a8fe",
        "conllu": "UniversalDependencies/UD_Chinese-GSDSimp/r2.9",
    }
    server.files = {
        f"{folders[name.split('.')[1]]}/{name}": data for name, data in expected.items()
    }
    assert main(server.command) == 0
    assert saved() == expected


@pytest.mark.parametrize(
    ("name", "damaged"),
    [
        (DEV_WORDS, WORDS + b"\n"),
        (TRAIN_WORDS, WORDS[:-9]),
        (TRAIN_WORDS, WORDS.replace(b"s2", b"s3")),
    ],
    ids=["hash", "cut short", "other sentences"],
)
def test_good_files_are_kept_and_damaged_ones_replaced(server, name, damaged):
    main(server.command)
    server.requests.clear()
    assert (main(server.command), server.requests) == (0, [])
    Path("data", name).write_bytes(damaged)
    assert main(server.command) == 0
    assert saved() == server.files
    assert not any("test" in path for path in server.requests)


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        (DEV_WORDS, WORDS.replace(b"PRON", b"NOUN"), "has the SHA-256"),
        (TRAIN_WORDS, b"<html>Please sign in</html>", "has 0 sentences, not the published 2"),
        (TRAIN_WORDS, WORDS.replace(b"\n2\t", b"\n2.1\t"), "differ at sentence s1"),
        (TRAIN_WORDS, WORDS * 20, "is larger than"),
        (TRAIN_WORDS, None, "the server has no"),
    ],
    ids=["hash", "web page", "misaligned", "too large", "missing"],
)
def test_bad_file_is_not_saved(server, capsys, monkeypatch, name, body, message):
    monkeypatch.setattr(open_data, "MAX_BYTES", 1000)
    server.files[name] = body
    assert main(server.command) == 1
    assert message in capsys.readouterr().err
    assert len(saved()) == (2 if name == DEV_WORDS else 0)


def test_broken_transfer(server, capsys):
    server.shortfall = 1
    assert main(server.command) == 1
    assert "broke off" in capsys.readouterr().err
    assert not saved()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["a,b"], "another folder"), (["taken"], "is a file"), (["--mirror", "x"], "http://")],
)
def test_mistakes_are_refused_before_any_request(server, capsys, arguments, message):
    Path("taken").touch()
    assert (main(server.command + arguments), server.requests) == (1, [])
    assert message in capsys.readouterr().err
