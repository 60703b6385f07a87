"""CoNLL-2009: head words and senses, beside a dependency tree."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from srl_iir.formats.corpus import Corpus
from srl_iir.formats.source import Source, quote
from srl_iir.formats.table import (
    Table,
    check_width,
    escape,
    numbered_tables,
    render_table,
    split_at_spaces,
    unless_empty,
)
from srl_iir.formats.treebank import read_tree, syntax_columns
from srl_iir.sentence import Argument, Frame, Sentence

FORM, POS, HEAD, DEPREL, FILLPRED, PRED, APRED = 1, 4, 8, 10, 12, 13, 14

_EMPTY = ("_", "-")


def read(source: Source) -> Corpus:
    sentences, blind = _read(source)
    if "senses" in source.location.options:
        sentences = list(_with_outside_senses(source, sentences))
    return source.corpus(sentences, "conll09", head_words=True, blind=blind)


def _read(source: Source) -> tuple[list[Sentence], bool]:
    tables = list(numbered_tables(source, split_at_spaces))
    for table in tables:
        check_width(source, table, FILLPRED + 1)
    has_columns = any(table.width > APRED for table in tables)
    answered = has_columns and any(
        cell not in _EMPTY for table in tables for row in table.rows for cell in row[PRED:]
    )
    sentences = []
    for table in tables:
        tree = read_tree(source, table, HEAD, DEPREL)
        sentences.append(
            source.sentence(
                table.line,
                table.column(FORM),
                _frames(source, table, answered),
                tree=tree if any(tree.labels) else None,
                tags=unless_empty(table.column(POS)),
                id=table.id,
            )
        )
    return sentences, not answered and any(sentence.frames for sentence in sentences)


def _frames(source: Source, table: Table, answered: bool) -> Iterator[Frame]:
    senses = table.column(PRED) if table.width > PRED else ("_",) * len(table.rows)
    predicates = [word for word, sense in enumerate(senses) if sense not in _EMPTY]
    flagged = [word for word, row in enumerate(table.rows) if row[FILLPRED] in ("Y", "y")]
    columns = [table.column(column) for column in range(APRED, table.width)]
    marked = sorted({*predicates, *flagged})
    if not answered or len(marked) == len(columns):
        predicates = marked
    source.count(
        table.line, "words with FILLPRED but no PRED left out", len(marked) - len(predicates)
    )
    if not answered:
        columns = []
    while len(columns) > len(predicates) and set(columns[-1]).issubset(_EMPTY):
        columns.pop()
    if answered and len(columns) != len(predicates):
        raise source.error(
            table.line,
            f"the sentence has {len(predicates)} predicates in column 14 but {len(columns)} "
            "argument columns; give each predicate one column",
        )
    for predicate, column in zip(predicates, columns or [()] * len(predicates), strict=True):
        arguments: list[Argument] = []
        for word, cell in enumerate(column):
            if cell not in _EMPTY:
                with source.checking(table.lines[word]):
                    arguments += (Argument(role, word, word + 1) for role in set(cell.split("|")))
        no_sense = senses[predicate] in (*_EMPTY, escape(table.rows[predicate][FORM]))
        yield Frame(predicate, tuple(arguments), None if no_sense else senses[predicate])


def _with_outside_senses(source: Source, sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    other = source.companion("senses")
    for ours, theirs in zip_longest(sentences, _read(other)[0]):
        line = int((ours or sentences[-1]).origin.rpartition(":")[2])
        if ours is None or theirs is None or ours.words != theirs.words:
            raise source.error(
                line,
                f"from here the sentences differ from {theirs.origin if theirs else other.path}; "
                "give senses= a CoNLL-2009 file of the same sentences",
            )
        senses = {frame.predicate: frame.sense for frame in theirs.frames}
        frames = [replace(f, outside_sense=senses.get(f.predicate)) for f in ours.frames]
        missing = sum(frame.outside_sense is None for frame in frames)
        source.count(line, f"predicates with no sense in {other.path}", missing)
        yield replace(ours, frames=tuple(frames))


def render(sentence: Sentence) -> str:
    words = sentence.words
    numbers, tags, heads, labels = syntax_columns(sentence)
    empty, flags, senses = (["_"] * len(words) for _ in range(3))
    for frame in sentence.frames:
        flags[frame.predicate] = "Y"
        # eval09.pl knows a predicate by this cell, so without a sense it gets the bare word.
        senses[frame.predicate] = escape(frame.sense or words[frame.predicate])
    syntax = [tags, tags, empty, empty, heads, heads, labels, labels]
    roles = [_role_column(frame, words) for frame in sentence.frames]
    return render_table(sentence, [numbers, words, words, words, *syntax, flags, senses, *roles])


def _role_column(frame: Frame, words: Sequence[str]) -> list[str]:
    predicate = quote(words[frame.predicate])
    if frame.verb_spans != ((frame.predicate, frame.predicate + 1),):
        raise ValueError(f"{predicate}, a predicate of several words; write props or jsonl")
    cells = ["_"] * len(words)
    for argument in frame.arguments:
        role, word = argument.role, argument.start
        if argument.end > word + 1:
            raise ValueError(
                f"{role} of {predicate}, a span of {argument.end - word} words, where it takes "
                "a head word; write props or jsonl"
            )
        if role in _EMPTY or "|" in role:
            raise ValueError(f"the role {quote(role)}; rename it, or write jsonl")
        cells[word] = role if cells[word] == "_" else f"{cells[word]}|{role}"
    return cells
