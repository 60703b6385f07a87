import pytest
import torch

from srl_iir import InputError, Labeler
from srl_iir.formats import read_corpus
from tests.support import SMALL, train


def test_fine_tuning_starts_from_the_archive_and_takes_new_roles(bert, tmp_path):
    old = train("starter", tmp_path / "old", bert=bert)
    archive = tmp_path / "old" / "model.tar.gz"
    own = tmp_path / "own.jsonl"
    own.write_text((SMALL / "dev.jsonl").read_text("utf-8").replace('"A1"', '"THEME"'), "utf-8")
    options = {
        "bert": bert,
        "train_data_path__srl": str(own),
        "vocabulary__archive": str(archive),
        "model__initializer__regexes__0__1__archive": str(archive),
        "trainer__optimizer__lr": 1e-7,
    }
    new = train("fine_tune", tmp_path / "new", **options)

    assert new.roles == [*old.roles, "THEME"]
    for name, weight in old.named_parameters():
        torch.testing.assert_close(
            new.get_parameter(name)[: len(weight)], weight, atol=1e-4, rtol=0
        )
    with pytest.raises(InputError, match="does not fit the archive's"):
        train("fine_tune", tmp_path / "wider", model__ranker__hidden_dim=9, **options)
    archive.unlink()
    words = read_corpus(own).sentences[0].words
    assert Labeler(tmp_path / "new" / "model.tar.gz")([words])[0].words == words
