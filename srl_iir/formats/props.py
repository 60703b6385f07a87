"""CoNLL-2005 props: perhaps words, then a target column, then a column for each predicate."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise, zip_longest

from srl_iir.errors import InputError
from srl_iir.formats.corpus import Corpus
from srl_iir.formats.overlaps import separate
from srl_iir.formats.source import Source, quote
from srl_iir.formats.spans import (
    BIO_TAG,
    VERB_LABELS,
    Labelled,
    bio_tags,
    brackets,
    frame_from,
    read_brackets,
    read_tags,
    spans_of,
)
from srl_iir.formats.table import (
    Table,
    check_width,
    cut_tables,
    escape,
    render_table,
    unless_empty,
)
from srl_iir.sentence import Frame, Sentence

PLACEHOLDER = "_"

_NO_TARGET = ("-", "_")
_CELLS = {"props": re.compile(r"(\([^*]+)?\*.*"), "bio": BIO_TAG}
_VOTERS = 50


def layout_of(table: Table) -> tuple[str, int] | None:
    """The format and the target column, where the sentence has predicates to show them."""
    width = Counter(map(len, table.rows)).most_common(1)[0][0]
    rows = [row for row in table.rows if len(row) == width]
    for format, pattern in _CELLS.items():
        target = None
        for column in range(width - 1, 0, -1):
            tags = [match for row in rows if (match := pattern.fullmatch(row[column]))]
            if 2 * len(tags) <= len(rows):  # a few bad cells are reported when they are read
                break
            if any(tag[1] for tag in tags):  # or it may be a column of the words `*` and `O`
                target = column - 1
        if target is not None:
            return format, target
    return None


def read(source: Source) -> Corpus:
    tables = list(cut_tables(source, source.lines()))
    votes = Counter(islice(filter(None, map(layout_of, tables)), _VOTERS))
    format, target = votes.most_common(1)[0][0] if votes else ("props", tables[0].width - 1)
    target = _column_option(source, "target_column", target)
    for table in tables:
        check_width(source, table, target + 1)
    blind = all(table.width == target + 1 for table in tables)
    read_column = read_tags if format == "bio" else read_brackets

    has_words = target > 0 or "words" in source.location.options
    sentences = []
    for table, (words, tags) in zip(tables, _words_and_tags(source, tables, target), strict=True):
        cells = table.column(target)
        targets = [word for word, cell in enumerate(cells) if cell not in _NO_TARGET]
        columns = [
            read_column(source, table.column(column), table.lines)
            for column in range(target + 1, table.width)
        ]
        if blind:
            columns = [[] for _ in targets]
        if columns and not targets:  # harmless, unless a stray blank line cut a sentence in two
            source.count(table.line, "sentences with an argument column but no predicate")
        frames = []
        for word, spans in pair_up(source, table, targets, columns):
            lemma = None if cells[word] in (*_NO_TARGET, escape(words[word])) else cells[word]
            with source.checking(table.lines[word]):
                frames.append(frame_from(word, spans, lemma=lemma))
        sentences.append(source.sentence(table.line, words, frames, tags=tags))
    blind = blind and any(sentence.frames for sentence in sentences)
    return source.corpus(sentences, format, has_words=has_words, blind=blind)


def pair_up(
    source: Source, table: Table, targets: Sequence[int], columns: Sequence[list[Labelled]]
) -> Iterator[tuple[int, list[Labelled]]]:
    """Give each column to the word that holds its V, or without a V to the next target."""
    if not targets and not any(columns):
        return
    if len(targets) != len(columns):
        raise source.error(
            table.line,
            f"the sentence marks {len(targets)} predicates but has {len(columns)} argument "
            "columns; give each predicate one column and every other word the target -, and keep "
            "blank lines and titles out of sentences",
        )
    for target, spans in zip(targets, columns, strict=True):
        verb = [w for label, *span in spans if label in VERB_LABELS for w in range(*span)]
        if verb and target not in verb:
            source.count(table.lines[target], "columns given to the word with their V, out of turn")
            target = min(set(verb).intersection(targets) or verb)
        yield target, spans


def _column_option(source: Source, option: str, default: int) -> int:
    value = source.location.options.get(option, str(default + 1))
    if not re.fullmatch(r"[1-9][0-9]{0,3}", value):
        raise InputError(f"{source.path}: {option}={value} is not a column; count them from 1")
    return int(value) - 1


def _words_and_tags(
    source: Source, tables: list[Table], width: int
) -> Iterator[tuple[tuple[str, ...], tuple[str, ...] | None]]:
    """From the first `width` columns, or from the parallel file."""
    if "words" in source.location.options:
        source, tables = _parallel_tables(source, tables)
        width = min(table.width for table in tables)
    elif width == 0 and "word_column" not in source.location.options:
        yield from (((PLACEHOLDER,) * len(table.rows), None) for table in tables)
        return
    column = _column_option(source, "word_column", width > 1 and all(map(_is_numbered, tables)))
    if column >= width:
        raise InputError(f"{source.path}: set word_column= to one of the {width} columns of words")
    has_tags = column == 0 and width > 1
    for table in tables:
        yield table.column(column), unless_empty(table.column(1)) if has_tags else None


def _is_numbered(table: Table) -> bool:
    first = 0 if table.rows[0][0] == "0" else 1
    return all(row[0] == str(number) for number, row in enumerate(table.rows, first))


def _parallel_tables(source: Source, tables: list[Table]) -> tuple[Source, list[Table]]:
    words = source.companion("words")
    parallel = list(cut_tables(words, words.lines()))
    remedy = "give the matching words file, with one word a line"
    for ours, theirs in zip_longest(tables, parallel):
        if ours is None:
            raise words.error(theirs.line, f"{source.path} ends before this sentence; {remedy}")
        if theirs is None:
            raise source.error(ours.line, f"{words.path} ends before this sentence; {remedy}")
        if len(ours.rows) != len(theirs.rows):
            raise source.error(
                ours.line,
                f"the sentence has {len(ours.rows)} rows, but {len(theirs.rows)} at "
                f"{words.path}:{theirs.line}; {remedy}",
            )
        check_width(words, theirs, 1)
    return words, parallel


def render(sentence: Sentence) -> str:
    return render_table(sentence, [sentence.words, *_columns(sentence, brackets)])


def render_without_words(sentence: Sentence) -> str:
    return render_table(sentence, _columns(sentence, brackets))


def render_bio(sentence: Sentence) -> str:
    return render_table(sentence, [sentence.words, *_columns(sentence, bio_tags)])


def _columns(
    sentence: Sentence, cells: Callable[[list[Labelled], int], list[str]]
) -> list[list[str]]:
    targets = ["-"] * len(sentence.words)
    columns = [targets]
    for frame in sentence.frames:
        word = sentence.words[frame.predicate]
        _check_fit(frame, word)
        targets[frame.predicate] = escape(frame.lemma or word)
        columns.append(cells(spans_of(frame, frame.arguments), len(targets)))
    return columns


def _check_fit(frame: Frame, word: str) -> None:
    for argument in separate(frame)[1]:
        raise ValueError(
            f"{argument.role} of {quote(word)}, which overlaps the predicate or another argument; "
            "write jsonl, or convert with --drop-overlaps"
        )
    for argument in frame.arguments:
        if not set(argument.role).isdisjoint("()*"):
            raise ValueError(f"the role {quote(argument.role)}; rename it, or write jsonl")
    if any(end > start for (_, end), (start, _) in pairwise(frame.verb_spans)) or not any(
        start <= frame.predicate < end for start, end in frame.verb_spans
    ):
        raise ValueError(f"the V spans of {quote(word)}, which overlap or miss it; write jsonl")
