import os

import pytest

os.environ["HF_HUB_OFFLINE"] = os.environ["TRANSFORMERS_OFFLINE"] = "1"
os.environ["TOKENIZERS_PARALLELISM"] = "false"
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the layers are too small to share out


@pytest.fixture(scope="session", autouse=True)
def feature_cache(tmp_path_factory):
    os.environ["SRL_IIR_CACHE"] = str(tmp_path_factory.mktemp("features"))


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    from tests.support import make_tiny_bert

    return make_tiny_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def parser(tmp_path_factory):
    from tests.support import train

    folder = tmp_path_factory.mktemp("parser")
    train("codt_parser", folder)
    return folder / "model.tar.gz"


def fit(config, folder, data, epochs, **options):
    """Train without dropout until the training sentences are learnt."""
    from tests.support import SMALL, train

    encoder = {"hidden_dim": 32, "num_layers": 2, "dropout": 0, "recurrent_dropout": 0}
    train(
        config,
        folder,
        validation_data_path=str(SMALL / data),
        data_loader__batch_size=8,
        model__characters={"embedding_dim": 32, "num_filters": 24},
        model__embedding_dropout=0,
        model__encoder=encoder,
        model__syntax__encoder=encoder,
        model__ranker__hidden_dim=64,
        model__ranker__dropout=0,
        model__ranker__argument_ratio=1.5,
        model__ranker__predicate_ratio=0.6,
        trainer__optimizer__lr=0.005,
        trainer__num_epochs=epochs,
        **options,
    )
    return folder / "model.tar.gz"


@pytest.fixture(scope="session")
def fitted(tmp_path_factory):
    """The archive of an IIR model for given predicates."""
    return fit("cpb_iir", tmp_path_factory.mktemp("fitted"), "train.jsonl", 40)


@pytest.fixture(scope="session")
def fitted_end_to_end(tmp_path_factory):
    return fit("cpb_e2e_iir", tmp_path_factory.mktemp("e2e"), "train.jsonl", 40)


@pytest.fixture(scope="session")
def fitted_heads(tmp_path_factory):
    return fit("conll09_iir", tmp_path_factory.mktemp("heads"), "train.conll09", 30)
