"""Tell a file's format from its first lines.

Any one of those lines may show it, so that the format's own reader gets to name a bad first line.
"""

import re
from contextlib import suppress
from functools import partial

from srl_iir.errors import InputError
from srl_iir.formats import conll09, conll2012, ldc, props, treebank
from srl_iir.formats.source import Source, quote
from srl_iir.formats.spreadsheet import SEPARATORS, with_tabs
from srl_iir.formats.table import cut_tables, split_at_spaces, split_at_tabs

_JSON_OBJECT = re.compile(r'\{\s*"[^"]*"\s*:')
_ANSWER_KEY = re.compile(r'"(words|verbs)"\s*:|"sentences"\s*:\s*\[\s*[{\]]')
_CONLLUP_HEADER = re.compile(r"#\s*global\.columns.*UP:", re.I)

_ADVICE = {
    r'[\[{]$|\[\s*\{|\{\s*[\'"]': "write JSON as one object a line, with double quotes",
    r"input \d+: |prediction: ": "save predictions with allennlp predict --output-file",
    r"<(DOC|S)\b|\( ?\(": "give trees to their pointer file, as cpb1.0.txt?trees=FOLDER",
    r"[\d.E+]+\t": "write word numbers as 1, 2, 3, in a table of ten columns or more",
    r"": "give one of the formats in docs/formats.md, or label raw text with srl-iir label",
}


def recognise(source: Source) -> str:
    """The name of the format. A spreadsheet's lines are plain columns afterwards."""
    line, text = source.head[0]
    if format := _format_of(source):
        return format
    separator = max(SEPARATORS.values(), key=lambda s: sum(s in text for _, text in source.head))
    if 2 * sum(separator in text for _, text in source.head) > len(source.head):
        with suppress(InputError):  # then it was no spreadsheet, and the advice below is better
            source.rewrite(partial(with_tabs, source.path, separator=separator))
            if format := _format_of(source):
                return format
    advice = next(advice for pattern, advice in _ADVICE.items() if re.match(pattern, text))
    raise source.error(
        line, f"cannot tell the format of a file that starts {quote(text)}; {advice}"
    )


def _format_of(source: Source) -> str | None:
    texts = [text for _, text in source.head]
    tables = list(cut_tables(source, source.head))
    rows = [row for table in tables for row in table.rows]
    if objects := [text for text in texts if _JSON_OBJECT.match(text)]:
        is_answer = _ANSWER_KEY.search(objects[0]) and '"srl":' not in objects[0]
        return "predictions" if is_answer else "jsonl"
    if any(map(ldc.PROPOSITION.fullmatch, texts)):
        return "ldc"
    if any(map(_CONLLUP_HEADER.match, texts)):
        return "conllup"
    if any(map(_is_conll2012, rows)):
        return "conll2012"
    if any(map(_is_proposition, rows)):
        return "pku"
    if any(map(props.layout_of, tables)):
        return "props"
    for text in texts:
        if split_at_spaces(text)[0] == "1" and (width := len(split_at_tabs(text))) > treebank.LABEL:
            return "conll09" if width > conll09.FILLPRED else "treebank"
    return "props" if 2 * sum(row[-1] == "-" for row in rows) >= len(rows) else None


def _is_conll2012(row: list[str]) -> bool:
    return (
        len(row) > conll2012.FIRST_PREDICATE
        and row[conll2012.PART].isdigit()
        and row[conll2012.INDEX] == "0"
        and not row[conll2012.DOCUMENT].isdigit()
    )


def _is_proposition(row: list[str]) -> bool:
    return any(cell.endswith("/rel") for cell in row) and all("/" in cell for cell in row)
