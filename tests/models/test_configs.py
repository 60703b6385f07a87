import shutil

import pytest
from allennlp.commands.evaluate import evaluate_from_archive
from allennlp.common import Params
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from srl_iir import InputError
from srl_iir.archive import load_model
from srl_iir.export import export
from srl_iir.models.base import SentenceModel
from tests.support import ROOT, SMALL, TRAIN, build, metrics_of, train

PAPER = [
    *(f"cpb_{syntax}" for syntax in ("baseline", "tree_gru", "fir", "hps", "iir")),
    *(f"cpb_{syntax}_bert" for syntax in ("baseline", "hps", "iir")),
    *(
        f"{a}_{b}{c}"
        for a in ("cpb_e2e", "conll09")
        for b in ("baseline", "iir")
        for c in ("", "_bert")
    ),
    "codt_parser",
]


@pytest.mark.parametrize("config", [*PAPER, "cpb_best"])
def test_the_archive_is_all_that_is_needed(config, bert, parser, tmp_path):
    """Train, remove every input, then evaluate and predict as the model in memory does."""
    gone = tmp_path / "gone"
    data, bert = shutil.copytree(SMALL, gone / "data"), shutil.copytree(bert, gone / "bert")
    (data / "vectors.txt").write_text("2 3\n的 1 2 2\n鲲鹏 0 3 4\n", "utf-8")
    dev = "dev." + (
        "conll" if config == "codt_parser" else "conll09" if "conll09" in config else "jsonl"
    )
    model = train(
        config,
        gone / "run",
        data=data,
        bert=bert,
        parser=shutil.copy(parser, gone),
        model__vectors=str(data / "vectors.txt"),
        test_data_path=str(data / dev),
    ).eval()
    trained, archive = metrics_of(gone / "run"), shutil.copy(gone / "run/model.tar.gz", tmp_path)
    shutil.rmtree(gone)

    evaluated = evaluate_from_archive(archive, str(SMALL / dev))
    assert evaluated["loss"] > 0
    for name, value in evaluated.items():
        assert value == pytest.approx(trained[f"best_validation_{name}"], rel=1e-4)
        assert value == pytest.approx(trained[f"test_{name}"], rel=1e-4)

    loaded = load_archive(archive)
    line = {"words": ["鲲鹏", "飞", "了"], "predicates": [1]}
    expected = type(Predictor.from_archive(loaded))(model, loaded.dataset_reader).predict_json(line)
    assert Predictor.from_archive(loaded).predict_json(line) == expected
    assert load_model(archive, SentenceModel).annotate(TRAIN) == model.annotate(TRAIN)

    export(archive, str(tmp_path / "small.tar.gz"))
    exported = evaluate_from_archive(tmp_path / "small.tar.gz", str(SMALL / dev))
    assert exported["loss"] == pytest.approx(evaluated["loss"], rel=0.05)


@pytest.mark.parametrize("config", PAPER)
def test_a_config_has_the_papers_budget_and_data_that_exists(config):
    params = Params.from_file(ROOT / "training_config" / f"{config}.jsonnet").as_dict(quiet=True)
    assert params["trainer"]["num_epochs"] is None
    assert params["trainer"]["max_steps"] == (180_000 if "baseline" in config else 100_000)
    for path in filter(None, [*params["train_data_path"].values(), params["validation_data_path"]]):
        assert (ROOT / path).is_file()


def test_the_default_sizes_are_the_authors(tmp_path):
    (tmp_path / "vectors.txt").write_text("的" + " 1" * 300, "utf-8")
    model = build(
        "cpb_iir",
        model__vectors=str(tmp_path / "vectors.txt"),
        model__characters={},
        model__encoder={},
        model__syntax__encoder={},
        model__parser={},
        model__ranker__hidden_dim=150,
    )
    assert [layer.input.in_features for layer in model.encoder.layers] == [1000, 400, 400]
    assert model.ranker.argument_scorer.first.in_features == 1220
    assert model.ranker.pair_scorer.first.in_features == 1620
    assert model.trees.biaffine.dims == [500, 100]


@pytest.mark.parametrize("config", ["cpb_fir", "cpb_tree_gru"])
def test_a_missing_parser_names_the_command_that_makes_it(config, tmp_path):
    with pytest.raises(InputError, match=r"allennlp train training_config/codt_parser\.jsonnet"):
        build(config, parser=tmp_path / "none.tar.gz")
