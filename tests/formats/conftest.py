from pathlib import Path

import pytest

from srl_iir.formats import read_corpus, read_treebank


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[2] / "fixtures" / "formats"


@pytest.fixture
def write(tmp_path):
    """Save text or bytes, and give the path."""

    def write(content, name="data"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return write


@pytest.fixture(
    params=[
        "sample.jsonl",
        "predictions.jsonl",
        "sample.props",
        "sample.bio",
        "bare.props?words={}/bare.words",
        "sample.pku",
        "blind.pku",
        "ldc/cpb.txt?trees={}/ldc/bracketed&split=all",
        "sample.conll2012",
        "sample.conllup?words={}/sample.conllu",
        "sample.conll09",
        "blind.conll09",
        "sample.conllu",
        "codt.conll",
    ],
    ids=lambda location: location.partition("?")[0],
)
def sample(request, samples, write):
    """Each format's bytes, and a function that reads other bytes in their place."""
    name, mark, options = request.param.partition("?")

    def read(content):
        location = write(content) + mark + options.format(samples)
        if name.endswith((".conll", ".conllu")):
            return read_treebank(location)
        return read_corpus(location).sentences

    return (samples / name).read_bytes(), read
