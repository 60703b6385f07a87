"""Locations: a file, a folder or a pattern, then `?option=value&option=value`."""

import glob
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from srl_iir.errors import InputError

PathLike = str | os.PathLike[str]

STANDARD_STREAM = "-"
FILE_OPTIONS = ("words", "senses", "trees")


@dataclass(frozen=True)
class Location:
    text: str
    path: str
    options: Mapping[str, str]

    @classmethod
    def parse(cls, location: PathLike) -> "Location":
        text = os.fspath(location)
        path, _, query = text.partition("?")
        if not query or os.path.exists(text):
            return cls(text, text if os.path.exists(text) else path, {})
        options: dict[str, str] = {}
        for item in query.split("&"):
            name, _, value = item.partition("=")
            if not value or name in options:
                raise InputError(
                    f"{text}: the option {name!r} has no value or is given twice; "
                    "write FILE?name=value&name=value, in quotes"
                )
            options[name] = value
        return cls(text, path, options)

    def files(self) -> list[str]:
        """The files named, in the order of their names."""
        if self.path == STANDARD_STREAM:
            return [self.path]
        files = expand(self.path)
        if not files:
            cause = "the folder is empty" if os.path.isdir(self.path) else "no such file"
            raise InputError(f"{self.path}: {cause}; check the path")
        return files

    def candidates(self, option: str) -> list[str]:
        """What exists under an option's name, beside the main file or from the current folder."""
        name = os.path.expanduser(self.options[option])
        beside = os.path.join(os.path.dirname(os.path.expanduser(self.path)), name)
        return list({os.path.realpath(p): p for p in (beside, name) if os.path.exists(p)}.values())

    def companion(self, option: str) -> str:
        """The one file or folder that an option names."""
        found = self.candidates(option)
        if len(found) != 1:
            cause = f"could be {' or '.join(found)}" if found else "does not exist"
            raise InputError(
                f"{self.path}: {option}={self.options[option]} {cause}; give its full path"
            )
        return found[0]


def expand(path: str) -> list[str]:
    """A file, the visible files below a folder, or the files that match a pattern."""
    path = os.path.expanduser(path)
    if os.path.isdir(path):
        path = os.path.join(glob.escape(path), "**")
    elif os.path.exists(path):
        return [path]
    return sorted(str(Path(p)) for p in glob.glob(path, recursive=True) if os.path.isfile(p))
