"""Frozen BERT's features on disk, so that it reads each training sentence once."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from srl_iir.embedders.transformer import Pieces


def default_folder() -> Path:
    return Path(os.environ.get("SRL_IIR_CACHE") or Path.home() / ".cache" / "srl_iir")


class FeatureStore:
    """One SQLite file for each encoder, keyed by a sentence's pieces.

    Transactions keep it whole when a run is killed, and let runs and ranks share it.
    """

    def __init__(self, folder: Path, fingerprint: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._database = sqlite3.connect(
            folder / f"features-{fingerprint[:32]}.sqlite", timeout=600, check_same_thread=False
        )
        self._database.execute("PRAGMA page_size = 32768")
        self._database.execute(
            "CREATE TABLE IF NOT EXISTS features (key BLOB PRIMARY KEY, value BLOB)"
        )

    def __contains__(self, pieces: Pieces) -> bool:
        query = "SELECT 1 FROM features WHERE key = ?"
        return bool(self._database.execute(query, [_key(pieces)]).fetchall())

    def get(self, pieces: Pieces) -> bytes | None:
        query = "SELECT value FROM features WHERE key = ?"
        rows = self._database.execute(query, [_key(pieces)]).fetchall()
        return rows[0][0] if rows else None

    def add(self, entries: Iterable[tuple[Pieces, bytes]]) -> None:
        with self._database:
            rows = ((_key(pieces), value) for pieces, value in entries)
            self._database.executemany("INSERT OR IGNORE INTO features VALUES (?, ?)", rows)


def _key(pieces: Pieces) -> bytes:
    return hashlib.sha256(repr(pieces).encode()).digest()
