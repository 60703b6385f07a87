import io
import json
import os
import tarfile

import pytest
import torch

from srl_iir import InputError, Labeler, archive
from srl_iir.cli import main
from tests.support import ROOT

STORED = ROOT / "fixtures" / "archives"


@pytest.mark.parametrize("name", sorted(path.name for path in STORED.glob("*.tar.gz")))
def test_a_stored_archive_still_gives_its_answers(name):
    lines = (STORED / name.replace(".tar.gz", ".jsonl")).read_text("utf-8").splitlines()
    expected = [json.loads(line) for line in lines]
    requests = [
        {"words": e["words"], "predicates": [v["index"] for v in e["verbs"]]} for e in expected
    ]
    answers = list(Labeler(STORED / name, precision="float32").stream(requests))

    def scores(results):
        return [a.pop("score") for r in results for v in r["verbs"] for a in v["arguments"]]

    assert len(stored := scores(expected)) > 10
    assert scores(answers) == pytest.approx(stored, abs=1e-3)
    assert answers == expected


def altered(source, target, name, content=b"", **attributes):
    """A copy of an archive in which one member is added or replaced."""
    with tarfile.open(source) as old, tarfile.open(target, "w:gz") as new:
        for member in old:
            if member.name != name:
                new.addfile(member, old.extractfile(member))
        member = tarfile.TarInfo(name)
        member.size = len(content)
        for key, value in attributes.items():
            setattr(member, key, value)
        new.addfile(member, io.BytesIO(content))
    return target


def saved(weights):
    torch.save(weights, buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("how", ["absolute", "parent", "symlink", "hardlink"])
def test_an_archive_cannot_write_outside_its_folder(how, fitted, tmp_path):
    outside = tmp_path / "outside"
    name, attributes = {
        "absolute": (str(outside), {}),
        "parent": ("../" * 20 + str(outside), {}),
        "symlink": ("link", {"type": tarfile.SYMTYPE, "linkname": str(tmp_path)}),
        "hardlink": ("link", {"type": tarfile.LNKTYPE, "linkname": str(fitted)}),
    }[how]
    with pytest.raises(InputError, match="not a plain file within it"):
        Labeler(altered(fitted, tmp_path / "bad.tar.gz", name, **attributes))
    assert not outside.exists()


def test_pickled_code_is_not_run(fitted, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    bad = altered(fitted, tmp_path / "bad.tar.gz", "weights.th", saved({"x": MakesFolder()}))
    with pytest.raises(InputError, match=r"bad\.tar\.gz: refused.*other than tensors"):
        Labeler(bad)
    assert main(["export", str(bad), str(tmp_path / "out.tar.gz")]) == 1
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "part",
    [{"syntax": "os.system"}, {"syntax": {"type": "os.system"}}, {"bert": {"_pretrained": {}}}],
)
def test_a_config_cannot_name_code(part, fitted, tmp_path):
    config = json.loads((fitted.parent / "config.json").read_text())
    config["model"].update(part)
    with pytest.raises(InputError, match="loads outside code"):
        Labeler(
            altered(fitted, tmp_path / "bad.tar.gz", "config.json", json.dumps(config).encode())
        )


def test_a_newer_format_is_refused_by_name(fitted, tmp_path):
    weights = saved({"format_version": torch.tensor(99)})
    with pytest.raises(InputError, match=r"new\.tar\.gz has format version 99.*upgrade"):
        Labeler(altered(fitted, tmp_path / "new.tar.gz", "weights.th", weights))


def test_the_size_limit(fitted, monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to over"):
        Labeler(fitted)


@pytest.mark.parametrize("damage", ["empty", "text", "half", "flipped"])
def test_a_damaged_archive_is_named(damage, fitted, tmp_path):
    data = fitted.read_bytes()
    middle = len(data) // 2
    flipped = data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]
    path = tmp_path / "model.tar.gz"
    path.write_bytes(
        {"empty": b"", "text": b"hello", "half": data[:middle], "flipped": flipped}[damage]
    )
    with pytest.raises(InputError, match=r"model\.tar\.gz: not a whole"):
        Labeler(path)


def test_a_parser_is_not_an_srl_model(parser):
    with pytest.raises(InputError, match="this is a 'codt_parser' model"):
        Labeler(parser)
