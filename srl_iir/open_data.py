"""Fetch the openly licensed Chinese corpora, and check them before they are kept."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from srl_iir.errors import InputError
from srl_iir.formats import atomic_output

GITHUB = "https://raw.githubusercontent.com"
MAX_BYTES = 50 * 2**20  # the largest file has about 6 MB
TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Source:
    credit: str
    repository: str
    revision: str
    licence: str = "CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/"


@dataclass(frozen=True)
class File:
    source: Source
    name: str
    sentences: int
    sha256: str | None = None


@dataclass(frozen=True)
class Fetched:
    file: File
    sha256: str
    kept: bool
    """It was already there, and passed its checks."""


PROPOSITIONS = Source(
    "Semantic roles: Universal Propositions 2.0, Chinese-GSD, by that project's authors",
    "UniversalPropositions/UP_Chinese-GSD",
    "9aca56bccdfd65079fa5fcca71bacb90eaf5a8fe",
)
TREEBANK = Source(
    "Words and trees: Universal Dependencies 2.9, Chinese-GSDSimp, by the treebank's contributors",
    "UniversalDependencies/UD_Chinese-GSDSimp",
    "r2.9",
)
SPLITS = {
    "train": (
        File(PROPOSITIONS, "zh_gsd-up-train.conllup", 3997),
        File(TREEBANK, "zh_gsdsimp-ud-train.conllu", 3997),
    ),
    "dev": (
        File(
            PROPOSITIONS,
            "zh_gsd-up-dev.conllup",
            500,
            "3e45684814bd1c7c2ffad4ca90968776936de655deb533ff3dda753caade8d9c",
        ),
        File(
            TREEBANK,
            "zh_gsdsimp-ud-dev.conllu",
            500,
            "b92b55277de910f4f7034e1fb668e5288507d905e5d60e29db38476fe4a5a32a",
        ),
    ),
    "test": (
        File(PROPOSITIONS, "zh_gsd-up-test.conllup", 500),
        File(TREEBANK, "zh_gsdsimp-ud-test.conllu", 500),
    ),
}
"""The roles and the words of each split."""


def download(folder: Path, mirror: str = GITHUB) -> Iterator[Fetched]:
    """Complete the folder split by split. Nothing of a split is written until both files pass."""
    if not re.match(r"https?://[^/]", mirror):
        raise InputError(f"{mirror}: a mirror's address must start with http:// or https://.")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file. Name a folder for the data.")
    folder.mkdir(parents=True, exist_ok=True)
    for pair in SPLITS.values():
        present = {f: (folder / f.name).read_bytes() for f in pair if (folder / f.name).is_file()}
        kept = {file: data for file, data in present.items() if not find_fault(file, data)}
        contents = [kept.get(file) or fetch(file, mirror) for file in pair]
        if kept and find_mismatch(*contents):  # there is no telling which file is wrong
            contents = [
                fetch(f, mirror) if f in kept else d for f, d in zip(pair, contents, strict=True)
            ]
        if mismatch := find_mismatch(*contents):
            raise InputError(
                f"{mirror}: {pair[0].name} and {pair[1].name} differ at sentence {mismatch}, so "
                "neither was saved. Try another --mirror."
            )
        for file, data in zip(pair, contents, strict=True):
            unchanged = kept.get(file) == data
            if not unchanged:
                with atomic_output(folder / file.name, binary=True) as output:
                    output.write(data)
            yield Fetched(file, hashlib.sha256(data).hexdigest(), unchanged)


def fetch(file: File, mirror: str) -> bytes:
    """A mirror has either GitHub's paths or all the files in one folder."""
    base = mirror.rstrip("/")
    url = f"{base}/{file.source.repository}/{file.source.revision}/{file.name}"
    data = read_url(url)
    if data is None and base != GITHUB:
        data = read_url(f"{base}/{file.name}")
    if data is None:
        raise InputError(
            f"{url}: the server has no {file.name}. Check the address, or try another --mirror."
        )
    if fault := find_fault(file, data):
        raise InputError(
            f"{base}: {file.name} {fault}, so it was not saved. Try again, or try another --mirror."
        )
    return data


def read_url(url: str) -> bytes | None:
    """The body, or None where the server has no such file."""
    from http.client import HTTPException
    from urllib.error import HTTPError
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            data = response.read(MAX_BYTES + 1)
            if response.length and len(data) <= MAX_BYTES:
                raise ConnectionError("the transfer broke off")
            return data
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(error, HTTPError) and error.code == 404:
            return None
        raise InputError(
            f"{url}: the download failed ({error}). Run the command again, which keeps the "
            "finished files, or name another server with --mirror."
        ) from error


def find_fault(file: File, data: bytes) -> str | None:
    if len(data) > MAX_BYTES:
        return f"is larger than {MAX_BYTES // 2**20} MiB"
    if file.sha256:
        found = hashlib.sha256(data).hexdigest()
        return None if found == file.sha256 else f"has the SHA-256 {found}, not {file.sha256}"
    if (count := len(outline(data))) != file.sentences:
        return f"has {count} sentences, not the published {file.sentences}"
    return None


def find_mismatch(roles: bytes, words: bytes) -> str | None:
    """The ID of the first sentence that the words' file lacks, or has with another length."""
    lengths = outline(words)
    return next((id for id, length in outline(roles).items() if lengths.get(id) != length), None)


def outline(data: bytes) -> dict[str, int]:
    """The number of words of each sentence that has an ID and a last line."""
    lengths = {}
    for block in re.split(r"\n\n|\n\Z", data.decode(errors="replace").replace("\r\n", "\n"))[:-1]:
        if match := re.search(r"^# sent_id = (\S+)", block, re.MULTILINE):
            lengths[match[1]] = len(re.findall(r"^\d+\t", block, re.MULTILINE))
    return lengths
