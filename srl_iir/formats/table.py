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
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")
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


def cut_tables(
    source: Source,
    lines: Iterable[Line],
    split: Callable[[str], list[str]] = split_at_spaces,
    comments: bool = False,
) -> Iterator[Table]:
    """Cut at blank lines. Without `comments`, `#` is a word like any other."""
    table, previous = Table(), 0
    for number, text in lines:
        if number > previous + 1 and table.rows:
            yield table
            table = Table()
        previous = number
        if not (comments and text.startswith("#")):
            table.rows.append(split(text))
            table.lines.append(number)
            source.check_length(table.line, len(table.rows))
        elif match := _SENTENCE_ID.match(text):
            table.id = match[1]
    if table.rows:
        yield table


def numbered_tables(source: Source, split: Callable[[str], list[str]]) -> Iterator[Table]:
    """Tables whose first column counts from 1, less CoNLL-U's rows `3-4` and `5.1`."""
    for table in cut_tables(source, source.lines(), split, comments=True):
        words = Table(id=table.id)
        for row, line in zip(table.rows, table.lines, strict=True):
            if row[0] == str(len(words.rows) + 1):
                words.rows.append(row)
                words.lines.append(line)
            elif not _NOT_A_WORD.fullmatch(row[0]):
                raise source.error(
                    line,
                    f"expected word number {len(words.rows) + 1}, found {quote(row[0])}; number "
                    "each sentence's words from 1, put blank lines between sentences only, and "
                    "start any other line with #",
                )
        if not words.rows:
            raise source.error(table.line, "the sentence has no word numbered 1; add its words")
        yield words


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
