"""What an installed copy has with it, and what it may lack."""

import warnings
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from srl_iir.errors import InputError

PACKAGE = Path(__file__).parent
BUNDLED_MODEL = PACKAGE / "bundled" / "starter.tar.gz"
BUNDLED_SEGMENTER = PACKAGE / "bundled" / "words.crfsuite"


def project_folder(name: str) -> Path:
    """`training_config` or `fixtures`: inside the package in a wheel, beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


def require_allennlp() -> None:
    """Import it, without the warnings about torch that its age draws."""
    if find_spec("allennlp") is None:
        raise InputError(
            "AllenNLP is missing. Its own pins stop at Python 3.10, so install it without them:\n"
            "  pip install --no-deps allennlp==2.10.1 allennlp-models==2.10.1"
        )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)
        import_module("allennlp.models")
