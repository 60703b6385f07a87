import json
import subprocess
from types import SimpleNamespace

import pytest
from allennlp.commands.train import train_model_from_file

from srl_iir.cli import main
from srl_iir.experiment.table import score_cells
from srl_iir.scoring import Counts
from tests.support import ROOT, SMALL, metrics_of, own_logging


def test_means_spread_and_significance():
    weak, strong = (
        [[Counts(correct, 10, 10)] * 20 for correct in seeds] for seeds in ((4, 6), (8, 8))
    )
    cells = score_cells({"weak": weak, "strong": strong, "same": weak})
    assert cells["weak"] == ["50.00", "50.00", "50.00 ± 14.14", ""]
    assert (cells["strong"][2:], cells["same"][3]) == (["80.00 ± 0.00", "0.0001"], "1.0000")


def test_an_experiment_trains_the_parser_first_and_resumes(tmp_path, monkeypatch, capsys):
    started = []

    def in_process(command, **streams):
        """The fourth run is killed as it ends."""
        config, folder, overrides = (
            command[command.index(flag) + 1] for flag in ("train", "-s", "-o")
        )
        started.append((folder.removeprefix(f"{tmp_path}/"), "--recover" in command))
        with own_logging():
            train_model_from_file(config, folder, overrides, recover="--recover" in command)
        return SimpleNamespace(returncode=len(started) == 4)

    monkeypatch.setattr(
        subprocess,
        "run",
        lambda command, run=subprocess.run, **k: (
            in_process(command) if "train" in command else run(command, **k)
        ),
    )
    files = {
        "train": "dev.jsonl",
        "dev": "dev.jsonl",
        "treebank": "dev.conll",
        "treebank-dev": "dev.conll",
    }
    command = [
        "experiment",
        *(str(ROOT / f"training_config/cpb_{c}.jsonnet") for c in ("baseline", "fir")),
    ]
    command += [f"--{name}={SMALL / file}" for name, file in files.items()]
    command += ["-s", str(tmp_path), "--seeds", "1", "2", "--max-steps", "1"]
    command += [
        "-o",
        json.dumps(
            {
                "model.encoder.hidden_dim": 4,
                "model.ranker.max_width": 2,
                "trainer.optimizer.lr": 1e-6,
            }
        ),
    ]

    assert (main(command), main(command), main(command)) == (1, 0, 0)
    assert started == [
        ("codt_parser", False),
        ("cpb_baseline/seed1", False),
        ("cpb_fir/seed1", False),
        ("cpb_baseline/seed2", False),
        ("cpb_baseline/seed2", True),
        ("cpb_fir/seed2", False),
    ]
    row = (tmp_path / "table.md").read_text("utf-8").splitlines()[3].split(" | ")
    recalls = [metrics_of(tmp_path / f"cpb_fir/seed{n}")["best_validation_recall"] for n in (1, 2)]
    assert float(row[2]) == pytest.approx(50 * sum(recalls), abs=0.01)
    assert sum(recalls) > 0

    capsys.readouterr()
    assert main([*command, "--max-steps", "2"]) == 1
    assert "other settings" in capsys.readouterr().err
