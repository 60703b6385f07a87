"""Dependency trees: CoNLL-X, with CODT's partial annotation, and CoNLL-U."""

import re

from srl_iir.formats.corpus import Corpus
from srl_iir.formats.source import Source, quote
from srl_iir.formats.table import (
    Table,
    check_width,
    numbered_tables,
    render_table,
    split_at_tabs,
    unless_empty,
)
from srl_iir.sentence import Sentence, Tree

ID, FORM, LEMMA, TAG, FINE_TAG, FEATURES, HEAD, LABEL, _, PROBABILITY = range(10)

_UNANNOTATED = ("-1", "_", "-")
_LOOKS_NUMERIC = re.compile(r"[-+.,\d]*\d")


def read(source: Source, min_probability: float = 0.0) -> Corpus:
    sentences = []
    for table in numbered_tables(source, split_at_tabs):
        check_width(source, table, LABEL + 1)
        for row, line in zip(table.rows, table.lines, strict=True):
            if not row[FORM]:
                raise source.error(line, "the word is missing; fill in column 2")
            # Only CoNLL-U has sentence ids, and its last column is never a probability.
            if table.id is None and _probability(source, row, line) < min_probability:
                what = f"arcs left unannotated for a probability below {min_probability}"
                source.count(line, what, row[HEAD] not in _UNANNOTATED)
                row[HEAD] = "_"
        tree = read_tree(source, table, HEAD, LABEL)
        tags = unless_empty(table.column(TAG)) or unless_empty(table.column(FINE_TAG))
        words = table.column(FORM)
        sentences.append(source.sentence(table.line, words, tree=tree, tags=tags, id=table.id))
    return source.corpus(sentences, "treebank")


def _probability(source: Source, row: list[str], line: int) -> float:
    if len(row) != PROBABILITY + 1 or not _LOOKS_NUMERIC.match(row[PROBABILITY]):
        return 1.0
    with source.checking(line, "write the arc's probability like 0.95, or _"):
        probability = float(row[PROBABILITY])
        if not 0 <= probability <= 1.001:  # sums of rounded marginals pass 1
            raise ValueError(f"{probability} is not between 0 and 1")
    return probability


def read_tree(source: Source, table: Table, head_column: int, label_column: int) -> Tree:
    heads: list[int | None] = []
    labels: list[str | None] = []
    numbers = {str(number): number - 1 for number in range(len(table.rows) + 1)}
    for word, row in enumerate(table.rows):
        head = numbers.get(row[head_column])
        if head == word or (head is None and row[head_column] not in _UNANNOTATED):
            raise source.error(
                table.lines[word],
                f"{quote(row[head_column])} cannot be this word's head; in column "
                f"{head_column + 1}, write another word's number, 0 for the root or _ for none",
            )
        heads.append(head)
        labels.append(None if head is None else row[label_column] or "_")
    return Tree(tuple(heads), tuple(labels))


def syntax_columns(sentence: Sentence) -> tuple[list[str], list[str], list[str], list[str]]:
    """Numbers, tags, heads and labels, with `_` for what is not known."""
    length = len(sentence.words)
    tree = sentence.tree or Tree((None,) * length, (None,) * length)
    return (
        [str(word + 1) for word in range(length)],
        [tag or "_" for tag in sentence.tags or [""] * length],
        ["_" if head is None else str(head + 1) for head in tree.heads],
        [label or "_" for label in tree.labels],
    )


def render(sentence: Sentence) -> str:
    numbers, tags, heads, labels = syntax_columns(sentence)
    empty = ["_"] * len(numbers)
    columns = [numbers, sentence.words, empty, tags, tags, empty, heads, labels, empty, empty]
    return render_table(sentence, columns)
