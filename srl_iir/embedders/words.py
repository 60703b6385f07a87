"""The input that the parser and the SRL model share."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from allennlp.data import Vocabulary
from torch import Tensor, nn

from srl_iir.embedders.vectors import WordVectors
from srl_iir.example import CHARACTERS
from srl_iir.modules.character_cnn import CharacterCnn
from srl_iir.modules.layout import Layout


class Words:
    """A batch of sentences, none of them empty."""

    def __init__(
        self, sentences: Sequence[Sequence[str]], device: torch.device | str = "cpu"
    ) -> None:
        self.sentences = sentences
        self.layout = Layout([len(words) for words in sentences], device)


class WordEmbedder(nn.Module):
    """[character CNN; word vector], computed once for each distinct word of a batch."""

    def __init__(
        self,
        vocab: Vocabulary,
        characters: CharacterCnn,
        vectors: WordVectors | None,
        dropout: float,
    ) -> None:
        super().__init__()
        self.character_ids = vocab.get_token_to_index_vocabulary(CHARACTERS)
        self.characters = characters
        self.vectors = vectors
        self.dropout = nn.Dropout(dropout)
        self.output_dim = characters.output_dim + (vectors.output_dim if vectors else 0)

    def forward(self, batch: Words) -> Tensor:
        distinct: dict[str, int] = {}
        rows = [distinct.setdefault(word, len(distinct)) for word in chain(*batch.sentences)]
        # An unknown character is the zero vector: the vocabulary's own entry is never trained.
        ids = [self.character_ids.get(character, 0) for character in "".join(distinct)]
        embedded = self.characters(np.array(ids), np.array([len(word) for word in distinct]))
        if self.vectors is not None:
            embedded = torch.cat([embedded, self.vectors(list(distinct))], dim=1)
        return self.dropout(batch.layout.select(embedded, np.array(rows)))
