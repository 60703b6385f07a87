"""Bytes to lines, and output that appears whole or not at all."""

import codecs
import gzip
import io
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from srl_iir.errors import InputError
from srl_iir.formats.location import FILE_OPTIONS, STANDARD_STREAM, Location, PathLike, expand

MAX_LINE_LENGTH = 10_000_000
"""In characters: a long novel on one line."""

_ENCODINGS = ["utf_8", "utf_16", "gb18030"]
_SAMPLE = 1 << 20
_GZIP_MAGIC = b"\x1f\x8b"

# No valid text decodes to a lone surrogate. Marking bad bytes lets the lines before them through.
_UNDECODABLE = "\udc80"
codecs.register_error("srl_iir.mark", lambda error: (_UNDECODABLE, error.end))


def read_lines(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """Stream a text file's lines without their ends. It may be gzipped; `-` is standard input."""
    number = 1
    try:
        with _open_text(path, encoding) as text:
            while line := text.readline(MAX_LINE_LENGTH + 1):
                line = line.removesuffix("\n")
                if fault := _fault_of(line):
                    raise InputError.at(path, number, fault)
                yield line.removeprefix("\ufeff") if number == 1 else line
                number += 1
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        message = f"the gzip data is damaged ({error}); copy or download the file again"
        raise InputError.at(path, number, message) from None
    except (LookupError, UnicodeError) as error:
        message = f"cannot read it as {encoding} ({error}); name an encoding such as utf-16-le"
        raise InputError.at(path, number, message) from None
    except OSError as error:
        raise InputError(f"{path}: cannot read it ({error.strerror}); check the path") from None


@contextmanager
def _open_text(path: PathLike, encoding: str | None) -> Iterator[IO[str]]:
    with ExitStack() as stack:
        is_file = path != STANDARD_STREAM
        stream: Any = (
            stack.enter_context(open(path, "rb", _SAMPLE)) if is_file else sys.stdin.buffer
        )
        if stream.peek().startswith(_GZIP_MAGIC):
            stream = io.BufferedReader(stack.enter_context(gzip.open(stream)), _SAMPLE)
        text = io.TextIOWrapper(stream, encoding or _encoding_of(stream.peek()), "srl_iir.mark")
        stack.callback(text.detach)  # so that standard input stays open
        yield text


def _encoding_of(start: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import

    # A full buffer may end within a character, so take whole lines, in whole UTF-16 units.
    end = start.rfind(b"\n")
    sample = start[: end + end % 2] if len(start) % 4096 == 0 < end else start
    # Columns of tags look like noise to the library, so no reading is ruled out for its looks.
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    return min((match.encoding for match in matches), key=_ENCODINGS.index, default="utf_8")


def _fault_of(line: str) -> str | None:
    if len(line) > MAX_LINE_LENGTH:
        return f"the line is over the limit of {MAX_LINE_LENGTH:,} characters; split it"
    if _UNDECODABLE in line or "\0" in line:
        return (
            "these bytes are not text in the file's encoding, or the file is not UTF-8, GB18030 "
            "or UTF-16 with a byte-order mark; mend the line, save the file as UTF-8 text, or "
            "name its encoding (FILE?encoding=big5)"
        )
    return None


@contextmanager
def atomic_output(path: PathLike, binary: bool = False) -> Iterator[IO[Any]]:
    """A stream that becomes `path` when the block ends without an error; `-` is standard output.

    Text is UTF-8 with `\\n` line ends on every system, and gzipped if the name ends in `.gz`.
    """
    with ExitStack() as stack:
        stream: Any
        if path != STANDARD_STREAM:
            stream = stack.enter_context(_replacing(path))
        elif hasattr(sys.stdout, "buffer"):
            sys.stdout.flush()
            stream = sys.stdout.buffer
            stack.callback(stream.flush)
        else:  # a notebook, or `redirect_stdout`
            yield sys.stdout
            return
        if not binary:
            if os.fspath(path).endswith(".gz"):
                stream = stack.enter_context(gzip.GzipFile("", "wb", fileobj=stream, mtime=0))
            stream = codecs.getwriter("utf-8")(stream)  # unlike TextIOWrapper, never closes stdout
        yield stream


@contextmanager
def _replacing(path: PathLike) -> Iterator[IO[bytes]]:
    # A device or a pipe cannot be replaced, and a folder fails to open.
    in_place = os.path.exists(path) and not os.path.isfile(path)
    folder, name = os.path.split(target := os.path.realpath(path))
    draft = os.path.join(folder, f".{name[:50]}.{os.urandom(4).hex()}.part")
    try:
        stream = open(path, "wb") if in_place else open(draft, "xb")  # noqa: SIM115
    except OSError as error:
        raise InputError(
            f"{path}: cannot write it ({error.strerror}); name a file in a folder that exists "
            "and that you may write to"
        ) from None
    try:
        with stream:
            yield stream
        if not in_place:
            with open(draft, "r+b") as written:
                os.fsync(written.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)


def refuse_overwrite(output: PathLike, *input_locations: PathLike) -> None:
    """Raise if `output` is a file that one of the locations reads, under any of its names."""
    if output == STANDARD_STREAM or not os.path.isfile(output):
        return
    for location in map(Location.parse, input_locations):
        paths = [location.path]
        for option in location.options.keys() & FILE_OPTIONS:
            paths += location.candidates(option)
        if any(os.path.samefile(output, file) for path in paths for file in expand(path)):
            raise InputError(f"{output}: this is also an input; choose another name for the output")
