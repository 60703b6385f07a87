"""One config with one seed: trained, resumed or found finished."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from srl_iir.errors import InputError
from srl_iir.formats import atomic_output

_RECORD = "finished.json"


@dataclass(frozen=True)
class Run:
    config: Path
    overrides: Mapping[str, Any]
    folder: Path

    @property
    def archive(self) -> Path:
        return self.folder / "model.tar.gz"

    def train(self) -> None:
        """In a process of its own, which gives its memory back."""
        from allennlp.common import Params

        try:
            settings = Params.from_file(self.config, dict(self.overrides)).as_dict(quiet=True)
        except (ValueError, RuntimeError) as error:
            raise InputError(f"{self.config}: {error}") from None
        started = self.folder / "config.json"
        if started.exists() and json.loads(started.read_bytes()) != settings:
            raise InputError(
                f"{self.folder} was started with other settings; choose another folder"
            )
        if (self.folder / _RECORD).exists():
            return

        command = [
            sys.executable,
            "-m",
            "allennlp",
            "train",
            str(self.config),
            "-s",
            str(self.folder),
        ]
        command += ["--include-package", "srl_iir", "-o", json.dumps(self.overrides)]
        command += ["--file-friendly-logging", *(["--recover"] if started.exists() else [])]
        log = self.folder.with_suffix(".log")
        log.parent.mkdir(parents=True, exist_ok=True)
        print(f"Training {self.folder}; the log is {log}", file=sys.stderr)
        resumed, start = started.exists(), time.monotonic()
        with log.open("ab") as output:
            if subprocess.run(command, stdout=output, stderr=output).returncode:
                last = log.read_text("utf-8", "replace").strip().splitlines()[-3:]
                raise InputError("\n".join([f"training failed; {log} ends with:", *last]))
        steps = json.loads((self.folder / "metrics.json").read_bytes())["steps"]
        with atomic_output(self.folder / _RECORD) as output:
            json.dump(
                {"steps": steps, "seconds": None if resumed else time.monotonic() - start}, output
            )

    def record(self) -> dict[str, Any]:
        """Its `steps`, and its `seconds` unless it was interrupted."""
        return json.loads((self.folder / _RECORD).read_bytes())

    def predictions(self, split: str, location: str) -> Path:
        """The model's output for a corpus, made once."""
        path = self.folder / f"{split}.predicted"
        if not path.exists():
            from srl_iir.archive import load_model
            from srl_iir.dataset_readers.readers import corpus_examples
            from srl_iir.formats import read_corpus, write_corpus
            from srl_iir.models.srl import SrlModel

            corpus = read_corpus(location)
            sentences = load_model(self.folder, SrlModel).annotate(corpus_examples(corpus, None))
            without_trees = (replace(sentence, tree=None) for sentence in sentences)
            write_corpus(without_trees, path, "conll09" if corpus.head_words else "jsonl")
        return path
