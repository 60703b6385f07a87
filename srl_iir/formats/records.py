"""JSON lines: one object a line, whose values are checked as they are taken."""

import json
import re
from collections.abc import Iterator
from typing import Any

from srl_iir.formats.source import Source, quote

Record = dict[str, Any]

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_NAMES = {str: "text", int: "a whole number", float: "a number", list: "a list", dict: "an object"}


def records(source: Source) -> Iterator[tuple[int, Record]]:
    for line, text in source.lines():
        with source.checking(line, "write one whole JSON object on each line"):
            try:
                record = json.loads(text)
                if _ESCAPED_SURROGATE.search(text):
                    render_record(record).encode()
            except json.JSONDecodeError as error:
                raise ValueError(f"not JSON at character {error.colno} ({error.msg})") from None
            except UnicodeEncodeError:
                raise ValueError("a \\u escape is half of a character") from None
            except RecursionError:
                raise ValueError("the JSON is nested too deeply") from None
            expect(record, "the line", dict)
        yield line, record


def expect(value: Any, name: str, *kinds: type) -> Any:
    """`value`, if it is of one of the kinds."""
    if type(value) not in kinds:
        found = "missing" if value is None else quote(value)
        raise ValueError(f"{name} should be {_NAMES[kinds[0]]}, but is {found}")
    return value


def take(record: Record, key: str, *kinds: type) -> Any:
    return expect(record.get(key), f'"{key}"', *kinds)


def list_of(values: Any, name: str, *kinds: type) -> list[Any]:
    item = f"each item of {name}"
    return [expect(value, item, *kinds) for value in expect(values, name, list)]


def row_of(values: Any, name: str, *kinds: type) -> list[Any]:
    """A list with one value of each kind."""
    if type(values) is not list or tuple(map(type, values)) != kinds:
        raise ValueError(f"{quote(values)} is not {name}")
    return values


def render_record(record: Record) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"
