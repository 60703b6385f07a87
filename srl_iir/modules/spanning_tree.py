"""The best dependency tree with one root (Chu-Liu-Edmonds).

AllenNLP's `decode_mst` allows several roots, and recurses once for each cycle.
"""

import numpy as np


def best_tree(scores: np.ndarray) -> np.ndarray:
    """From (n, 1 + n) scores of each word's head, column 0 the root, to each word's column."""
    graph = np.vstack([np.zeros(len(scores) + 1), scores.astype(np.float64)])
    np.fill_diagonal(graph[1:, 1:], -np.inf)
    heads = _arborescence(graph)
    if np.count_nonzero(heads[1:] == 0) > 1:
        # Make a second root cost more than any tree can gain.
        graph[1:, 0] -= 1 + len(graph) * np.ptp(graph[np.isfinite(graph)])
        heads = _arborescence(graph)
    return heads[1:]


def _arborescence(graph: np.ndarray) -> np.ndarray:
    """`graph[dependent, head]` to heads. Each cycle is contracted into its first node."""
    graph = graph.copy()
    heads = graph.argmax(axis=1)
    contractions = []
    while (cycle := _find_cycle(heads)) is not None:
        node, inside = cycle[0], heads[cycle]
        gains = graph[cycle] - graph[cycle, inside, None]  # of entering the cycle at each node
        entries, exits = cycle[gains.argmax(axis=0)], cycle[graph[:, cycle].argmax(axis=1)]
        contractions.append((cycle, inside, entries, exits))
        entering, leaving = gains.max(axis=0), graph[:, cycle].max(axis=1)
        graph[node], graph[:, node] = entering, leaving
        graph[cycle[1:]] = graph[:, cycle[1:]] = graph[node, node] = -np.inf
        heads[np.isin(heads, cycle)] = node
        heads[cycle] = graph[cycle].argmax(axis=1)  # the absorbed nodes hang from the root

    for cycle, inside, entries, exits in reversed(contractions):
        outside = heads[cycle[0]]
        heads = np.where(heads == cycle[0], exits, heads)
        heads[cycle] = inside
        heads[entries[outside]] = outside
    return heads


def _find_cycle(heads: np.ndarray) -> np.ndarray | None:
    ancestors = heads
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    if not ancestors.any():
        return None
    cycle = [ancestors.max()]  # a walk longer than the graph ends at the root or on a cycle
    while heads[cycle[-1]] != cycle[0]:
        cycle.append(heads[cycle[-1]])
    return np.array(cycle)
