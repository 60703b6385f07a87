"""A Hugging Face encoder, read word by word."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import embedding_bag
from transformers import AutoConfig, AutoModel
from transformers.modeling_utils import no_init_weights
from transformers.utils import logging as hf_logging

from srl_iir.embedders.hub import WEIGHTS, load_pretrained, load_tokenizer
from srl_iir.embedders.pieces import PieceSplitter, windows
from srl_iir.errors import InputError
from srl_iir.modules.layout import offsets

Pieces = tuple[tuple[int, ...], ...]
"""A sentence: each word's piece ids."""

PIECES_AT_ONCE = 1024


class Transformer(nn.Module):
    """Gives each word the mean of its pieces, in each of the last `num_layers` layers."""

    def __init__(self, encoder: Any, tokenizer: Any, num_layers: int) -> None:
        super().__init__()
        if not 0 < num_layers <= encoder.config.num_hidden_layers + 1:
            raise InputError(
                f"the encoder has {encoder.config.num_hidden_layers} layers; "
                "lower model.bert.num_layers"
            )
        self.encoder = encoder
        self.splitter = PieceSplitter(tokenizer)
        self.shape = (num_layers, encoder.config.hidden_size)
        framed = tokenizer.build_inputs_with_special_tokens([-1])
        self.before, self.after = framed[: framed.index(-1)], framed[framed.index(-1) + 1 :]
        self.positions = min(
            tokenizer.model_max_length, getattr(encoder.config, "max_position_embeddings", 512)
        )

    @classmethod
    def fetch(cls, name: str, num_layers: int) -> "Transformer":
        """From the hub or a folder."""
        verbosity = hf_logging.get_verbosity()
        hf_logging.set_verbosity_error()  # or it lists every weight that it renames or leaves out
        try:
            return cls(*load_pretrained(name), num_layers)
        except OSError as error:
            raise InputError(
                f"cannot load the encoder {name!r}: {error}\nIt must be a folder, or a name on "
                "huggingface.co, which needs the network the first time."
            ) from None
        finally:
            hf_logging.set_verbosity(verbosity)

    @classmethod
    def load(cls, folder: Path, num_layers: int) -> "Transformer":
        """From what `save` wrote. No version of transformers is given the chance to unpickle."""
        with no_init_weights():
            encoder = AutoModel.from_config(
                AutoConfig.from_pretrained(folder, trust_remote_code=False), trust_remote_code=False
            )
        weights = {**dict(encoder.named_buffers()), **load_file(folder / WEIGHTS)}
        encoder.load_state_dict({name: weights[name] for name in encoder.state_dict()})
        return cls(encoder, load_tokenizer(str(folder)), num_layers)

    def save(self, folder: Path) -> None:
        self.encoder.config.save_pretrained(folder)
        self.splitter.tokenizer.save_pretrained(folder)
        weights = {name: weight.contiguous() for name, weight in self.encoder.state_dict().items()}
        save_file(weights, folder / WEIGHTS, metadata={"format": "pt"})

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that changes the features of the same pieces."""
        config = self.encoder.config.to_dict()
        settings = [
            config.get(key)
            for key in (
                "model_type",
                "hidden_act",
                "layer_norm_eps",
                "num_attention_heads",
                "position_embedding_type",
            )
        ]
        digest = hashlib.sha256(
            repr((settings, self.shape, self.positions, self.before, self.after)).encode()
        )
        for name, weight in self.encoder.named_parameters():
            if not name.startswith("pooler."):  # unused, and random where the checkpoint has none
                digest.update(weight.detach().cpu().contiguous().numpy().data)
        return digest.hexdigest()

    def top_layers(self, count: int) -> nn.ModuleList:
        depth = self.encoder.config.num_hidden_layers
        stacks = (m for m in self.encoder.modules() if isinstance(m, nn.ModuleList))
        layers = next((stack for stack in stacks if len(stack) == depth), nn.ModuleList())
        if not 0 <= count <= len(layers):
            raise InputError(
                f"the encoder has {len(layers)} layers to tune; lower model.bert.tuned_layers"
            )
        return nn.ModuleList(list(layers)[len(layers) - count :])

    def split(self, words: Sequence[str]) -> Pieces:
        return tuple(map(self.splitter.split, words))

    def forward(self, sentences: Sequence[Pieces], pad_to: int = 4) -> Tensor:
        """(words, num_layers, dim). Each row is padded to a multiple of `pad_to`."""
        rows, kept = [], []
        for sentence in sentences:
            pieces = list(chain(*sentence))
            for window in windows(len(pieces), self.positions - len(self.before) - len(self.after)):
                rows.append([*self.before, *pieces[window.start : window.end], *self.after])
                kept.append(
                    np.arange(window.keep_start, window.keep_end) + len(self.before) - window.start
                )

        layers, row_starts = self._encode(rows, pad_to)
        device = layers[0].device
        at = torch.as_tensor(
            np.concatenate([start + k for start, k in zip(row_starts, kept, strict=True)]),
            device=device,
        )
        firsts = torch.as_tensor(
            offsets(np.array([len(word) for word in chain(*sentences)])), device=device
        )
        return torch.stack(
            [embedding_bag(at, layer, firsts, mode="mean") for layer in layers], dim=1
        )

    def _encode(self, rows: list[list[int]], pad_to: int) -> tuple[list[Tensor], np.ndarray]:
        """Each layer's (positions, dim), and the position at which each row starts.

        A row's padding depends on its own length alone, so no neighbour can change its rounding.
        """
        by_width = defaultdict(list)
        for index, row in enumerate(rows):
            by_width[min(len(row) + -len(row) % pad_to, self.positions)].append(index)
        device, filler = self.encoder.device, self.splitter.tokenizer.pad_token_id or 0
        outputs, starts, done = [], np.zeros(len(rows), dtype=np.int64), 0
        for width, indices in by_width.items():
            for group in np.array_split(
                indices, min(len(indices), -(-len(indices) * width // PIECES_AT_ONCE))
            ):
                ids = torch.tensor([rows[i] + [filler] * (width - len(rows[i])) for i in group])
                mask = torch.arange(width) < torch.tensor([[len(rows[i])] for i in group])
                result = self.encoder(
                    ids.to(device), mask.long().to(device), output_hidden_states=True
                )
                outputs.append(
                    [layer.flatten(0, 1) for layer in result.hidden_states[-self.shape[0] :]]
                )
                starts[group] = done + width * np.arange(len(group))
                done += ids.numel()
        return [torch.cat(layer).float() for layer in zip(*outputs, strict=True)], starts
