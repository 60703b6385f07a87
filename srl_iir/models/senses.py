"""Predicate senses, for which the paper used mate-tools."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from allennlp.data import Vocabulary
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding

from srl_iir.example import SENSES
from srl_iir.modules.feedforward import Scorer


class SenseClassifier(nn.Module):
    """Chooses among the rolesets that training showed for a word. A new word gets `word.01`."""

    def __init__(
        self, vocab: Vocabulary, input_dim: int, dim: int = 100, dropout: float = 0.2
    ) -> None:
        super().__init__()
        # The vocabulary is in order of frequency, so an untrained choice is the commonest.
        self.rolesets: dict[str, dict[str, int]] = defaultdict(dict)
        for token, index in vocab.get_token_to_index_vocabulary(SENSES).items():
            word, _, roleset = token.rpartition("\t")
            self.rolesets[word][roleset] = index
        self.context = Scorer(input_dim, dim, dim, 1, dropout)
        self.embedding = nn.Parameter(torch.zeros(max(1, vocab.get_vocab_size(SENSES)), dim))

    def forward(self, states: Tensor, words: Sequence[str], predicates: Sequence[int]) -> Tensor:
        """(predicates, choices), which is -inf past the rolesets of a predicate's word."""
        choices = [list(self.rolesets.get(words[at], {}).values()) or [0] for at in predicates]
        ids = np.full((len(choices), max(map(len, choices), default=1)), -1)
        for row, indices in zip(ids, choices, strict=True):
            row[: len(indices)] = indices
        table = torch.as_tensor(ids, device=states.device)
        context = self.context(states.index_select(0, table.new_tensor(predicates)))
        scores = (embedding(table.clamp(min=0), self.embedding) * context.unsqueeze(1)).sum(2)
        return scores.masked_fill(table < 0, -torch.inf)

    def loss(self, states: Tensor, words: Sequence[str], gold: Mapping[int, str | None]) -> Tensor:
        known = {at: list(self.rolesets.get(words[at], ())) for at in gold}
        targets = {at: known[at].index(s) for at, s in gold.items() if s and s in known[at]}
        scores = self(states, words, list(targets))
        target = torch.tensor(list(targets.values()), dtype=torch.long, device=scores.device)
        return cross_entropy(scores, target, reduction="sum")

    def predict(self, states: Tensor, words: Sequence[str], predicates: Sequence[int]) -> list[str]:
        best = self(states, words, predicates).argmax(dim=1).tolist()
        return [self._choices(words[at])[i] for at, i in zip(predicates, best, strict=True)]

    def _choices(self, word: str) -> list[str]:
        # eval09.pl finds no sense number in a roleset with two dots.
        return list(self.rolesets.get(word, [f"{word.replace('.', '') or 'x'}.01"]))
