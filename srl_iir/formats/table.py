"""What the formats with one word a line share: sentences as tables of cells."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from srl_iir.formats.source import Line, Source, quote
from srl_iir.sentence import Sentence

# Not str.split: an ideographic or a no-break space belongs to its word.
split_at_spaces: Callable[[str], list[str]] = re.compile(r"[^ \t]+").findall

_SENTENCE_ID = re.compile(r"#\s*sent_id\s*=\s*(.+)")
_NOT_A_WORD = re.compile(r"\d+-\d+|\d+\.[1-9]\d*")
_OPENS_A_SENTENCE = re.compile(r"#.*|1|1-\d+|0\.1")
_QUOTED = re.compile(r'"(?=.*[,;"].).+"')
_UNFIT_FOR_A_CELL = re.compile(r"^$|^\ufeff|[\s\0\x1a]")


def split_at_tabs(text: str) -> list[str]:
    """Where there are tabs, a word may hold a space."""
    if "\t" not in text:
        return split_at_spaces(text)
    return [cell.strip(" ") for cell in text.split("\t")]


@dataclass
class Table:
    """One sentence: `rows[i]` was read at `lines[i]`."""

    rows: list[list[str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    id: str | None = None

    @property
    def line(self) -> int:
        return self.lines[0]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def column(self, index: int) -> tuple[str, ...]:
        return tuple([row[index] for row in self.rows])


def cut_tables(source: Source, lines: Iterable[Line]) -> Iterator[Table]:
    """Cut at blank lines. There are no comments: `#` is a word like any other."""
    table, previous = Table(), 0
    for line, text in lines:
        if line > previous + 1 and table.rows:
            yield table
            table = Table()
        previous = line
        _add_row(source, table, split_at_spaces(text), line, text)
    if table.rows:
        yield table


def numbered_tables(source: Source, split: Callable[[str], list[str]]) -> Iterator[Table]:
    """Tables whose first column counts from 1, less comments and CoNLL-U's `3-4` and `5.1`.

    The numbers show where a sentence goes on, so a stray blank line does no harm.
    """
    table, previous = Table(), 0
    for line, text in source.lines():
        row = split(text)
        expected = str(len(table.rows) + 1)
        if line > previous + 1 and table.rows and _OPENS_A_SENTENCE.fullmatch(row[0]):
            yield table
            table, expected = Table(), "1"
        previous = line
        if row[0] == expected:
            _add_row(source, table, row, line, text)
        elif text.startswith("#") and not table.rows:
            if match := _SENTENCE_ID.match(text):
                table.id = match[1]
        elif not _NOT_A_WORD.fullmatch(row[0]):
            raise source.error(
                line,
                f"expected word number {expected}, found {quote(row[0])}; number each sentence's "
                "words from 1, leave a blank line after it, and start a title or a note with #",
            )
    if table.rows:
        yield table


def _add_row(source: Source, table: Table, row: list[str], line: int, text: str) -> None:
    table.rows.append(row)
    table.lines.append(line)
    source.check_length(table.line, len(table.rows))
    if '"' in text and any(map(_QUOTED.fullmatch, row)):
        source.count(line, "rows kept with a spreadsheet's quotes, which ?separator=tab removes")


def check_width(source: Source, table: Table, least: int) -> None:
    """Refuse a table that is ragged, or narrower than `least`."""
    widths = Counter(map(len, table.rows))
    expected = max(least, max(widths, key=lambda width: (widths[width], width)))
    for row, line in zip(table.rows, table.lines, strict=True):
        if len(row) != expected:
            raise source.error(
                line,
                f"expected {expected} columns, found {len(row)}; fill every cell, keep spaces out "
                "of words, leave a blank line between sentences, and remove any title line",
            )


def unless_empty(column: tuple[str, ...]) -> tuple[str, ...] | None:
    return None if set(column) <= {"_", ""} else column


def escape(word: str) -> str:
    """A predicate's word, for a column where `-` and `_` mean that there is no predicate."""
    return f"\\{word}" if word in ("-", "_") else word


def render_table(sentence: Sentence, columns: Sequence[Sequence[str]]) -> str:
    if not sentence.words:
        raise ValueError("a sentence without words; remove it, or write jsonl")
    for column in columns:
        for cell in filter(_UNFIT_FOR_A_CELL.search, column):
            raise ValueError(
                f"{quote(cell)}, which is empty or has white space or a control character; "
                "change it, or write jsonl"
            )
    return "".join("\t".join(row) + "\n" for row in zip(*columns, strict=True)) + "\n"
