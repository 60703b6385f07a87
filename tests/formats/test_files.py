import gzip
import io
import os
import stat
import subprocess
import sys
import tracemalloc

import pytest

from srl_iir.errors import InputError
from srl_iir.formats import atomic_output, files, read_lines, refuse_overwrite

ENCODINGS = ["utf-8", "utf-8-sig", "gb18030", "utf-16"]


def test_lines_end_only_at_cr_and_lf(write):
    path = write("甲\r\n乙\r丙\u2028丁\x0c\x85戊\n\n 己 ")
    assert list(read_lines(path)) == ["甲", "乙", "丙\u2028丁\x0c\x85戊", "", " 己 "]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["雨", "他走了。", "园丁\t-\t(A0*)", "𠮷田👨‍👩‍👧买了🍎。", "“…”"])
def test_short_files(write, text, encoding):
    assert list(read_lines(write(text.encode(encoding)))) == [text]


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-16-be"])
@pytest.mark.parametrize("shift", range(4))
def test_characters_and_line_ends_across_blocks(write, encoding, shift):
    lines = ["x" * shift] + ["桂花上午开了🍎"] * 12_000
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    assert list(read_lines(write((mark + "\r\n".join(lines)).encode(encoding)))) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_chinese_that_starts_late(write, encoding):
    lines = ["plain words"] * 50_000 + ["桂花开了"]
    assert list(read_lines(write("\n".join(lines).encode(encoding)))) == lines


def test_a_named_encoding(write):
    path = write("園丁種花".encode("big5"))
    assert list(read_lines(path, "big5")) == ["園丁種花"]
    for name in ("klingon", "zip"):
        with pytest.raises(InputError, match=f"data:1: cannot read it as {name}"):
            list(read_lines(path, name))


@pytest.mark.parametrize("good_lines", [2, 30_000])
def test_a_bad_byte_does_not_cost_the_lines_before_it(write, good_lines):
    lines = []
    with pytest.raises(InputError, match=f"data:{good_lines + 1}: these bytes"):
        lines.extend(read_lines(write("下雨了\n".encode() * good_lines + b"\xff\n")))
    assert lines == ["下雨了"] * good_lines


def test_utf16_without_its_mark_has_to_be_named(write):
    path = write("雨\t-\n".encode("utf-16-le"))
    with pytest.raises(InputError, match="name its encoding"):
        list(read_lines(path))
    assert list(read_lines(path, "utf-16-le")) == ["雨\t-"]


def test_a_cut_gzip_file(write):
    with pytest.raises(InputError, match="gzip data is damaged"):
        list(read_lines(write(gzip.compress(b"rain\n" * 100)[:-10])))


def test_an_endless_line_is_refused_in_bounded_memory(write, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_LENGTH", 100_000)
    path = write(gzip.compress(b"rain\n" * 20_000 + b"x" * 20_000_000, 1))
    tracemalloc.start()
    with pytest.raises(InputError, match="data:20001: the line is over the limit of 100,000"):
        sum(1 for _ in read_lines(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6_000_000


def test_standard_input(monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO("下雨了\n".encode("gb18030"))))
    )
    assert list(read_lines("-")) == ["下雨了"]


def test_a_failed_write_leaves_the_old_file_alone(write, tmp_path):
    path = write("old")
    with pytest.raises(KeyboardInterrupt), atomic_output(path) as output:
        output.write("new" * 10_000)
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_output_keeps_links_and_permissions(write, tmp_path):
    os.chmod(write("old"), 0o640)
    (tmp_path / "link").symlink_to("data")
    with atomic_output(tmp_path / "link") as output:
        output.write("新\n")
    assert (tmp_path / "data").read_bytes() == "新\n".encode()
    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o640


def test_only_text_is_gzipped(tmp_path):
    with atomic_output(tmp_path / "a.gz") as text, atomic_output(tmp_path / "b.gz", True) as data:
        text.write("雨")
        data.write(b"raw")
    assert gzip.decompress((tmp_path / "a.gz").read_bytes()) == "雨".encode()
    assert (tmp_path / "b.gz").read_bytes() == b"raw"


@pytest.mark.parametrize("name", ["", "missing/out"])
def test_an_output_that_cannot_be_written(tmp_path, name):
    with pytest.raises(InputError, match="cannot write it"), atomic_output(tmp_path / name):
        pass


@pytest.mark.parametrize(
    "location", ["in/a", "in/../in/a", "in", "in/*", "b?words=in/a", "in/b?senses=a", "b?trees=in"]
)
def test_an_input_is_never_the_output(write, tmp_path, monkeypatch, location):
    monkeypatch.chdir(tmp_path)
    output = write("", "in/a")
    refuse_overwrite(write("", "other"), location)
    with pytest.raises(InputError, match="also an input"):
        refuse_overwrite(output, "missing", location)


def test_importing_loads_nothing_slow():
    code = "import sys, srl_iir.formats; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "numpy", "allennlp", "charset_normalizer"}.intersection(modules)
