"""Pretrained parts that training never changes."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from torch import nn

FOLDER = "frozen"
Part = TypeVar("Part", bound=nn.Module)


class Frozen(nn.Module, Generic[Part]):
    """Holds a module that follows its owner to a device, but stays out of its parameters, its
    checkpoints and its training mode."""

    def __init__(self, part: Part) -> None:
        super().__init__()
        self._hidden = (part.eval().requires_grad_(False),)

    @property
    def part(self) -> Part:
        return self._hidden[0]

    def _apply(self, *args: Any, **kwargs: Any) -> "Frozen[Part]":
        self.part._apply(*args, **kwargs)
        return self


def kept_copy(serialization_dir: str | None, name: str) -> Path | None:
    """The folder in which a run or an unpacked archive holds a frozen part, if it does."""
    folder = Path(serialization_dir or "", FOLDER, name)
    return folder if serialization_dir and folder.is_dir() else None


def keep_copy(serialization_dir: str | None, name: str, write: Callable[[Path], None]) -> None:
    """Have `write` fill that folder, which appears whole or not at all."""
    if not serialization_dir:
        return
    folder = Path(serialization_dir, FOLDER, name)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=serialization_dir) as scratch:
        draft = Path(scratch, name)
        draft.mkdir()
        write(draft)
        try:
            os.rename(draft, folder)
        except OSError:
            if not folder.is_dir():  # otherwise another rank was first
                raise
