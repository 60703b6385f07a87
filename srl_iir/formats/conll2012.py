"""CoNLL-2012, the column form of OntoNotes."""

import re
from collections import Counter

from srl_iir.formats.corpus import Corpus
from srl_iir.formats.props import pair_up
from srl_iir.formats.source import Source
from srl_iir.formats.spans import VERB_LABELS, frame_from, read_brackets
from srl_iir.formats.table import Table, check_width, cut_tables
from srl_iir.sentence import Frame

DOCUMENT, PART, INDEX, WORD, TAG, PARSE, LEMMA, FRAMESET = range(8)
FIRST_PREDICATE = 11

_DOCUMENT_MARK = re.compile(r"#\s*(begin|end) document")


def read(source: Source) -> Corpus:
    sentences = []
    seen: Counter[str] = Counter()
    rows = (line for line in source.lines() if not _DOCUMENT_MARK.match(line[1]))
    for table in cut_tables(source, rows):
        check_width(source, table, FIRST_PREDICATE + 1)
        for word, row in enumerate(table.rows):
            if row[INDEX] != str(word):
                message = f"expected word number {word} in column 3; check the blank lines"
                raise source.error(table.lines[word], message)
        words = table.column(WORD)
        if set(words) == {"[WORD]"}:
            message = "a skeleton file has no words; make the *_conll files from OntoNotes first"
            raise source.error(table.line, message)
        part = f"{table.rows[0][DOCUMENT]}:{table.rows[0][PART]}"
        frames, id = _frames(source, table), f"{part}:{seen[part]}"
        sentences.append(source.sentence(table.line, words, frames, tags=table.column(TAG), id=id))
        seen[part] += 1
    return source.corpus(sentences, "conll2012")


def _frames(source: Source, table: Table) -> list[Frame]:
    cells = (table.column(column) for column in range(FIRST_PREDICATE, table.width - 1))
    columns = [read_brackets(source, column, table.lines) for column in cells]
    targets = [word for word, row in enumerate(table.rows) if row[FRAMESET] != "-"]
    verbs = [next((s[1] for s in spans if s[0] in VERB_LABELS), -1) for spans in columns]
    if len(targets) != len(columns) and verbs and -1 not in verbs:
        targets = verbs
    frames = []
    for word, spans in pair_up(source, table, targets, columns):
        row = table.rows[word]
        sense = None if row[FRAMESET] == "-" else f"{row[LEMMA]}.{row[FRAMESET]}"
        with source.checking(table.lines[word]):
            frames.append(frame_from(word, spans, sense))
    return frames
