"""The IIR model as one would first write it, on the weights of a real `SrlModel`.

Batches are padded, the LSTM is a loop over its equations, every span's words are gathered, and
every pair is concatenated. Axes: B sentences, N words, W widths, K kept spans, P predicates.
"""

import math

import torch
from torch import Tensor
from torch.nn import functional as F

from srl_iir import Sentence
from srl_iir.embedders.words import WordEmbedder
from srl_iir.models.srl import SrlModel
from srl_iir.modules.feedforward import Scorer
from srl_iir.modules.highway_lstm import BiLstm, HighwayLstm


def padded(rows: list[list[int]], value: int = 0) -> Tensor:
    longest = max(1, *map(len, rows))
    return torch.tensor([row + [value] * (longest - len(row)) for row in rows])


def embed(embedder: WordEmbedder, sentences: list[Sentence]) -> tuple[Tensor, Tensor]:
    """(B, N, dim) and the mask (B, N)."""
    longest = max(len(s.words) for s in sentences)
    words = [word for s in sentences for word in (*s.words, *[""] * (longest - len(s.words)))]
    cnn = embedder.characters
    ids = [[embedder.character_ids.get(c, 0) for c in word] for word in words]
    ids = [row + [0] * (max(cnn.widths) - len(row)) for row in ids]
    characters = cnn.embedding(padded(ids)).transpose(1, 2)
    lengths = torch.tensor([len(row) for row in ids])
    parts = []
    for width, layer in zip(cnn.widths, cnn.filters, strict=True):
        kernel = layer.weight.view(len(layer.weight), width, -1).transpose(1, 2)
        features = F.conv1d(characters, kernel, layer.bias).relu()
        inside = torch.arange(features.shape[2]) + width <= lengths[:, None]
        parts.append((features * inside[:, None]).max(dim=2).values)
    if embedder.vectors is not None:
        parts.append(embedder.vectors(words))
    mask = torch.arange(longest) < torch.tensor([[len(s.words)] for s in sentences])
    return embedder.dropout(torch.cat(parts, dim=1).view(len(sentences), longest, -1)), mask


def lstm(layer: BiLstm, direction: int, inputs: Tensor, mask: Tensor, m: Tensor) -> Tensor:
    """One direction, with the recurrent dropout mask `m` (B, dim)."""
    weight = torch.cat(
        [layer.input.weight.chunk(2)[direction], layer.recurrent[direction].T], dim=1
    )
    bias = layer.input.bias.chunk(2)[direction]
    h, c = (state.expand(len(inputs), -1) for state in layer.initial[:, direction])
    outputs = {}
    columns = inputs.unbind(1)
    for t in range(len(columns))[:: -1 if direction else 1]:
        o, i, u = F.linear(torch.cat([columns[t], m * h], dim=1), weight, bias).chunk(3, dim=1)
        new_c = (1 - i.sigmoid()) * c + i.sigmoid() * u.tanh()
        new_h = o.sigmoid() * new_c.tanh()
        h, c = torch.where(mask[:, t, None], new_h, h), torch.where(mask[:, t, None], new_c, c)
        outputs[t] = h
    return torch.stack([outputs[t] for t in sorted(outputs)], dim=1)


def highway(encoder: HighwayLstm, inputs: Tensor, mask: Tensor) -> list[Tensor]:
    outputs = []
    for layer, gate in zip(encoder.layers, [None, *encoder.gates], strict=True):
        ones = torch.ones(2, len(inputs), encoder.output_dim // 2)
        m = F.dropout(ones, layer.recurrent_dropout, layer.training)
        y = encoder.dropout(torch.cat([lstm(layer, d, inputs, mask, m[d]) for d in (0, 1)], dim=2))
        g = 1 if gate is None else gate(y).sigmoid()
        inputs = y if gate is None else g * y + (1 - g) * inputs
        outputs.append(inputs)
    return outputs


def mlp(scorer: Scorer, inputs: Tensor) -> Tensor:
    hidden = scorer.first(inputs)
    for layer in scorer.rest:
        hidden = layer(scorer.dropout(hidden.relu()))
    return hidden


def best(scores: Tensor, valid: Tensor, ratio: float, mask: Tensor) -> tuple[Tensor, Tensor]:
    """Indices (B, K) of each sentence's best candidates, and which of them are within its quota."""
    quotas = torch.tensor([max(1, math.floor(ratio * n + 1e-9)) for n in mask.sum(1).tolist()])
    order = scores.masked_fill(~valid, -math.inf).sort(dim=1, descending=True, stable=True).indices
    order = order[:, : quotas.max()]
    return order, torch.arange(order.shape[1]) < quotas[:, None]


def srl_loss(model: SrlModel, sentences: list[Sentence]) -> Tensor:
    ranker = model.ranker
    embedded, mask = embed(model.embedder, sentences)
    layers = highway(model.syntax.encoder, embedded, mask)
    weights = torch.cat(list(model.syntax.mix.scalar_parameters)).softmax(0)
    syntax = model.syntax.mix.gamma * sum(
        a * h for a, h in zip(weights, layers, strict=True)
    )  # (5)
    states = highway(model.encoder, torch.cat([embedded, syntax], dim=2), mask)[-1]
    batch, longest, _ = states.shape
    rows = torch.arange(batch)[:, None]

    width = min(ranker.max_width, longest)
    bounds = [(s, e) for s in range(longest) for e in range(s + 1, min(s + width, longest) + 1)]
    starts, ends = torch.tensor(bounds).T
    inside = starts[:, None] + torch.arange(width)
    gathered = states.index_select(1, inside.clamp(max=longest - 1).flatten())
    gathered = gathered.view(batch, len(bounds), width, -1) * (inside < ends[:, None])[..., None]
    spans = gathered.sum(2) / (ends - starts)[:, None]  # (3)
    if ranker.spans.widths is not None:
        widths = ranker.spans.dropout(ranker.spans.widths(ends - starts - 1).expand(batch, -1, -1))
        spans = torch.cat([spans, states[:, starts], states[:, ends - 1], widths], dim=2)
    phi_a = mlp(ranker.argument_scorer, spans)[..., 0]
    kept, is_span = best(phi_a, ends <= mask.sum(1, keepdim=True), ranker.argument_ratio, mask)

    if ranker.end_to_end:
        phi_p = mlp(ranker.predicate_scorer, states)[..., 0]
        predicates, is_predicate = best(phi_p, mask, ranker.predicate_ratio, mask)
    else:
        phi_p = torch.zeros(batch, longest)
        predicates = padded([list(s.predicates) for s in sentences], -1)
        is_predicate = predicates >= 0

    shape = (batch, predicates.shape[1], kept.shape[1], -1)
    p, a = states[rows, predicates][:, :, None], spans[rows, kept][:, None]
    phi_r = mlp(ranker.pair_scorer, torch.cat([p.expand(shape), a.expand(shape)], dim=3))
    phi = phi_r + phi_p[rows, predicates][:, :, None, None] + phi_a[rows, kept][:, None, :, None]
    phi = torch.cat([torch.zeros_like(phi[..., :1]), phi], dim=3)  # null

    targets = []
    for sentence, ps, ks in zip(sentences, predicates.tolist(), kept.tolist(), strict=True):
        gold = {
            (frame.predicate, (x.start, x.end)): 1 + model.role_ids[x.role]
            for frame in sentence.frames
            for x in frame.arguments
        }
        targets.append([[gold.get((p, bounds[k]), 0) for k in ks] for p in ps])
    real = is_predicate[:, :, None] & is_span[:, None]
    return F.cross_entropy(phi[real], torch.tensor(targets)[real], reduction="sum")  # (1)


def dependency_loss(model: SrlModel, sentences: list[Sentence]) -> Tensor:
    scorer = model.trees.biaffine

    def drop(x: Tensor) -> Tensor:
        return x * F.dropout(torch.ones_like(x[:, :1]), scorer.dropout, scorer.training)

    embedded, mask = embed(model.embedder, sentences)
    states = drop(highway(model.syntax.encoder, embedded, mask)[-1])
    batch, longest, _ = states.shape
    with_root = torch.cat([scorer.root.expand(batch, 1, -1), states], dim=1)
    arc_d, label_d = drop(F.leaky_relu(scorer.as_dependent(states), 0.1)).split(scorer.dims, dim=2)
    arc_h, label_h = drop(F.leaky_relu(scorer.as_head(with_root), 0.1)).split(scorer.dims, dim=2)

    arc_matrix = torch.cat([scorer.arc.weight.T, scorer.arc.bias[None]])
    arcs = F.pad(arc_d, (0, 1), value=1) @ arc_matrix @ arc_h.transpose(1, 2)  # (B, N, 1 + N)
    itself = torch.arange(longest)[:, None] + 1 == torch.arange(longest + 1)
    arcs = arcs.masked_fill(~F.pad(mask, (1, 0), value=True)[:, None] | itself, -math.inf)

    heads = padded([[-1 if h is None else h + 1 for h in s.tree.heads] for s in sentences], -1)
    labels = padded([[model.trees.label_ids.get(x, 0) for x in s.tree.labels] for s in sentences])
    annotated = heads >= 0
    head = F.pad(label_h[torch.arange(batch)[:, None], heads], (0, 1), value=1)
    matrices = scorer.label.weight.view(-1, head.shape[2], head.shape[2])
    label_scores = torch.einsum("bnj,lij->bnli", F.pad(label_d, (0, 1), value=1), matrices)
    label_scores = (label_scores * head[:, :, None]).sum(3)
    return sum(
        F.cross_entropy(scores[annotated], gold[annotated], reduction="sum")
        for scores, gold in ((arcs, heads), (label_scores, labels))
    )


def loss(model: SrlModel, sentences: list[Sentence], treebank: list[Sentence]) -> Tensor:
    return srl_loss(model, sentences) + model.alpha * dependency_loss(model, treebank)  # (6)
