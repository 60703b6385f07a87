"""Loading an archive that someone else made.

AllenNLP's own `load_archive` trusts its input: it unpacks to any path, evaluates the config as
Jsonnet, imports any class named there and, on old versions of torch, unpickles anything.
"""

import gzip
import json
import os
import pickle
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar

import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.models.archival import CONFIG_NAME, get_weights_path

from srl_iir.errors import InputError
from srl_iir.models.base import SentenceModel, check_format_version

MAX_BYTES = 16 << 30
MAX_FILES = 1000
M = TypeVar("M", bound=SentenceModel)
_DAMAGE = (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError)


@contextmanager
def unpacked(archive: str | os.PathLike[str]) -> Iterator[Path]:
    """The archive as a folder. A folder, such as a training run's, is taken as it is."""
    if Path(archive).is_dir():
        yield Path(archive)
        return
    if not Path(archive).is_file():
        raise InputError(f"{archive}: no such archive; give the model.tar.gz of a training run")
    with tempfile.TemporaryDirectory() as folder:
        try:
            with gzip.open(archive) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
                _extract(tar, Path(folder).resolve(), archive)
                stream.read(1 << 20)  # the checksum is at the very end
        except _DAMAGE as error:
            raise InputError(
                f"{archive}: not a whole .tar.gz archive ({error}); copy it again"
            ) from None
        try:
            yield Path(folder)
        except InputError as error:
            raise InputError(str(error).replace(folder, str(archive))) from None


def _extract(tar: tarfile.TarFile, folder: Path, archive: object) -> None:
    size = 0
    for count, member in enumerate(tar, start=1):
        size += member.size
        if size > MAX_BYTES or count > MAX_FILES:
            raise InputError(
                f"{archive}: refused, as it unpacks to over {MAX_BYTES >> 30} GiB "
                f"or {MAX_FILES} files"
            )
        target = (folder / member.name).resolve()
        if not (member.isfile() or member.isdir()) or not target.is_relative_to(folder):
            raise InputError(
                f"{archive}: refused, as {member.name!r} is not a plain file within it"
            )
        if source := tar.extractfile(member):
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("wb") as output:
                shutil.copyfileobj(source, output, 1 << 20)


def load_model(archive: str | os.PathLike[str], kind: type[M], device: str = "cpu") -> M:
    """The model alone, ready to predict."""
    for module in ("srl", "parser"):  # registers them; they import this module in turn
        import_module(f"srl_iir.models.{module}")
    with unpacked(archive) as folder:
        weights = read_weights(folder)
        try:
            params = Params(_inert(read_config(folder)["model"], folder))
            name = params.pop("type")
            found: Any = Model.by_name(name) if name in Model.list_available() else object
            if not issubclass(found, kind):
                wanted = kind.default_predictor or "srl_iir"
                raise InputError(f"{folder}: this is a {name!r} model; give one of type {wanted!r}")
            vocab = Vocabulary.from_files(folder / "vocabulary")
            model = found.from_params(params, vocab=vocab, serialization_dir=str(folder))
            model.load_state_dict(weights)
        except (ConfigurationError, KeyError, TypeError, RuntimeError) as error:
            raise InputError(f"{folder}: the config does not fit the weights: {error}") from None
    try:
        return model.to(device).eval()
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"cannot use the device {device!r} ({error}); use cpu") from None


def read_config(folder: Path) -> dict[str, Any]:
    try:
        return json.loads((folder / CONFIG_NAME).read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"{folder}: no readable {CONFIG_NAME} ({error}); is it a model?") from None


def _inert(config: Any, folder: Path) -> Any:
    """A config without what only training needs, checked to name no code and no other archive."""
    if not isinstance(config, dict):
        return config
    names = [config.get("type"), config.get("syntax")]
    if "_pretrained" in config or any(isinstance(name, str) and "." in name for name in names):
        raise InputError(
            f"{folder}: refused, as its config loads outside code; if you trust it, "
            "use `allennlp predict`"
        )
    training_only = ("initializer", "regularizer", "ddp_accelerator", "serialization_dir", "vocab")
    return {key: _inert(value, folder) for key, value in config.items() if key not in training_only}


def read_weights(folder: Path) -> dict[str, torch.Tensor]:
    path = get_weights_path(folder)
    if not zipfile.is_zipfile(path):
        raise InputError(
            f"{folder}: no weights, or damaged ones; give the archive of a finished run"
        )
    try:
        weights = torch.load(path, map_location="cpu", **_TENSORS_ONLY)
    except (pickle.UnpicklingError, RuntimeError):
        raise InputError(
            f"{folder}: refused, as its weights hold something other than tensors"
        ) from None
    if not isinstance(weights, dict) or "format_version" not in weights:
        raise InputError(f"{folder}: not a model of srl_iir")
    check_format_version(int(weights["format_version"]), folder)
    return weights


class _TensorUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if f"{module}.{name}" not in ("collections.OrderedDict", "torch._utils._rebuild_tensor_v2"):
            raise pickle.UnpicklingError(name)
        return super().find_class(module, name)


# Before 2.6, torch's `weights_only` is missing or can be got round (CVE-2025-32434).
_TENSORS_ONLY: dict[str, Any] = (
    {"weights_only": True}
    if torch.__version__ >= "2.6"
    else {"pickle_module": SimpleNamespace(__name__="pickle", Unpickler=_TensorUnpickler)}
)
