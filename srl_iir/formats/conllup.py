"""Universal Propositions 2.0: frames that point into a CoNLL-U file."""

import re
from collections.abc import Iterator
from dataclasses import replace

from srl_iir.formats import treebank
from srl_iir.formats.corpus import Corpus
from srl_iir.formats.source import Source, quote
from srl_iir.formats.spans import Labelled, frame_from
from srl_iir.formats.table import check_width, numbered_tables, split_at_tabs

_COLUMNS = ["ID", "UP:PRED", "UP:ARGHEADS", "UP:ARGSPANS"]
_ITEM = re.compile(r"(.+):([0-9]{1,9})(?:-([0-9]{1,9}))?")


def read(source: Source) -> Corpus:
    header = next((text for _, text in source.head if "global.columns" in text), "")
    names = header.partition("=")[2].upper().split() or _COLUMNS
    head_words = source.choice("arguments", ("spans", "heads"), "spans") == "heads"
    with source.checking(source.head[0][0], f"name the columns {' '.join(_COLUMNS)}"):
        senses = names.index("UP:PRED")
        arguments = names.index("UP:ARGHEADS" if head_words else "UP:ARGSPANS")
    if "words" not in source.location.options:
        message = "a conllup file has no words; add ?words=FILE.conllu to its path"
        raise source.error(source.head[0][0], message)
    words = treebank.read(source.companion("words"))
    by_id = {sentence.id: sentence for sentence in words.sentences if sentence.id}

    sentences = []
    for table in numbered_tables(source, split_at_tabs):
        check_width(source, table, len(names))
        sentence = by_id.get(table.id or "")
        if sentence is None or len(sentence.words) != len(table.rows):
            raise source.error(
                table.line,
                f"{words.location} has no sentence with the sent_id {quote(table.id)} and "
                f"{len(table.rows)} words; use the same split of Universal Dependencies 2.9",
            )
        frames = []
        for word, row in enumerate(table.rows):
            with source.checking(table.lines[word]):
                spans = list(_spans(row[arguments], len(table.rows)))
                if row[senses] not in ("_", ""):
                    frames.append(frame_from(word, spans, row[senses]))
                elif spans:
                    raise ValueError("the word has arguments but no UP:PRED")
        origin = f"{source.path}:{table.line}"
        sentences.append(replace(sentence, frames=tuple(frames), origin=origin))
    return source.corpus(sentences, "conllup", head_words=head_words)


def _spans(cell: str, length: int) -> Iterator[Labelled]:
    for item in () if cell == "_" else cell.split("|"):
        match = _ITEM.fullmatch(item)
        if not match or not 1 <= int(match[2]) <= int(match[3] or match[2]) <= length:
            raise ValueError(f"{quote(item)} is not ROLE:FIRST-LAST within the {length} words")
        yield match[1], int(match[2]) - 1, int(match[3] or match[2])
