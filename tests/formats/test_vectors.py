import pytest

from srl_iir import InputError
from srl_iir.formats.vectors import read_vectors


@pytest.mark.parametrize("header", ["", "2 3\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030"])
def test_vectors_with_or_without_a_header(header, encoding, tmp_path):
    (tmp_path / "v.txt").write_bytes(
        f"{header}工程师 1 2 3 \r\n\r\n\u3000\t4 5 -6e-1".encode(encoding)
    )
    vectors = {word: list(row) for word, row in read_vectors(str(tmp_path / "v.txt")).items()}
    assert vectors == {"工程师": [1, 2, 3], "\u3000": pytest.approx([4, 5, -0.6])}


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("a 1 2\nb 1 2 3\n", r"v\.txt:2: 'b' has 3 numbers, not 2"),
        ("1 300\na 1 2\n", r"v\.txt:2: 'a' has 2 numbers, not 300"),
        ("3 2\na 1 2\n", r"v\.txt:1: 3 vectors are announced and 1 follow"),
        ("a 1 nan\n", r"v\.txt:1: .*mend or remove"),
        ("a 1,5 2\n", r"v\.txt:1: .*1,5"),
        ("", r"v\.txt: no vectors"),
    ],
)
def test_bad_vectors_get_advice(text, advice, tmp_path):
    (tmp_path / "v.txt").write_text(text)
    with pytest.raises(InputError, match=advice):
        read_vectors(str(tmp_path / "v.txt"))
