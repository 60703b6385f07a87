"""Encoders by name or folder, on both supported stacks."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download
from huggingface_hub.utils import EntryNotFoundError
from safetensors.torch import load_file
from transformers import AutoConfig, AutoModel, AutoTokenizer, utils

WEIGHTS = "model.safetensors"


def load_pretrained(name: str) -> tuple[Any, Any]:
    """The encoder and its tokenizer."""
    # transformers 4.20, which AllenNLP pins on Python 3.10, knows nothing of safetensors.
    if not hasattr(utils, "SAFE_WEIGHTS_NAME") and (folder := _safetensors_folder(name)):
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        encoder = AutoModel.from_pretrained(
            None, config=config, state_dict=load_file(folder / WEIGHTS), trust_remote_code=False
        )
        return encoder, load_tokenizer(str(folder))
    return AutoModel.from_pretrained(name, trust_remote_code=False), load_tokenizer(name)


def load_tokenizer(source: str) -> Any:
    # Byte-level vocabularies spell a word differently after a space.
    return AutoTokenizer.from_pretrained(source, add_prefix_space=True, trust_remote_code=False)


def _safetensors_folder(name: str) -> Path | None:
    folder = Path(name)
    if not folder.is_dir():
        for file in (WEIGHTS, "config.json", "tokenizer_config.json", "tokenizer.json"):
            with suppress(EntryNotFoundError):
                folder = Path(hf_hub_download(name, file)).parent
    return folder if (folder / WEIGHTS).exists() else None
