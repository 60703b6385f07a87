"""Column files that a spreadsheet saved: other separators, quoted cells and padded rows."""

import csv
from collections.abc import Iterable, Iterator

from srl_iir.errors import InputError
from srl_iir.formats.source import Line

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";"}


def with_tabs(path: str, lines: Iterable[Line], separator: str) -> Iterator[Line]:
    """The lines as plain columns, less those that have only empty cells."""
    for number, text in lines:
        try:
            cells = next(csv.reader([text], delimiter=separator, strict=True))
        except csv.Error as error:
            message = f"cannot cut the line into cells ({error}); save it with tabs and no quotes"
            raise InputError.at(path, number, message) from None
        if row := "\t".join(cells).strip(" \t"):
            yield number, row
