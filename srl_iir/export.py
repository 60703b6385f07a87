"""A smaller archive, for sharing."""

import gzip
import json
import logging
import shutil
import tarfile
import tempfile
from pathlib import Path

import numpy as np
import torch
from allennlp.models.archival import CONFIG_NAME

from srl_iir.archive import read_config, read_weights, unpacked
from srl_iir.embedders.bert import FROM_HUB
from srl_iir.formats import atomic_output
from srl_iir.modules.frozen import FOLDER

logger = logging.getLogger(__name__)


def export(archive: str, output: str) -> None:
    with unpacked(archive) as source, tempfile.TemporaryDirectory() as target:
        _shrink(source, Path(target))
        with (
            atomic_output(output, binary=True) as stream,
            gzip.GzipFile("", "wb", fileobj=stream, mtime=0) as zipped,
            tarfile.open(fileobj=zipped, mode="w") as tar,
        ):
            for path in sorted(Path(target).iterdir()):
                tar.add(path, path.name, filter=_anonymous)


def _shrink(source: Path, target: Path) -> None:
    config, weights = read_config(source), read_weights(source)
    shutil.copytree(
        source / "vocabulary", target / "vocabulary", ignore=shutil.ignore_patterns(".*")
    )
    halved = {name: w.half() if w.is_floating_point() else w for name, w in weights.items()}
    torch.save(halved, target / "weights.th")
    (target / CONFIG_NAME).write_text(json.dumps(config, indent=1), "utf-8")

    for part in (source / FOLDER).glob("*"):
        copy = target / FOLDER / part.name
        if part.name == "parser":
            _shrink(part, copy)
        elif part.name == "vectors":
            shutil.copytree(part, copy)
            np.save(copy / "table.npy", np.load(part / "table.npy").astype(np.float16))
        elif not (part / FROM_HUB).exists():
            logger.warning("BERT came from a folder, not from the hub, so the archive keeps it")
            shutil.copytree(part, copy)


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member
