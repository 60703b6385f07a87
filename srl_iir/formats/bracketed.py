"""The Chinese Treebank's phrase-structure trees, as far as PropBank pointers need them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from srl_iir.formats.source import Source, quote
from srl_iir.sentence import Span

MAX_DEPTH = 1_000

# A leaf, whose word may itself be a bracket; an opening bracket; a closing one; anything else.
_TOKEN = re.compile(
    r"\([ \t]*(?P<tag>[^ \t()]+)[ \t]+(?P<word>[^ \t()]+|[()])[ \t]*\)"
    r"|\([ \t]*[^ \t()]*|\)|[^ \t()]+"
)
_ESCAPED = {"-LRB-": "(", "-RRB-": ")"}


@dataclass
class Node:
    """A constituent. Its span counts words only, so that of an empty element is empty."""

    parent: "Node | None"
    start: int
    end: int


@dataclass
class Parse:
    line: int
    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    terminals: list[Node] = field(default_factory=list)
    """The part-of-speech nodes, with those of empty elements."""

    def span(self, terminal: int, height: int) -> Span:
        """The words under the node `terminal:height`. Raises `IndexError` if there is none."""
        node = self.terminals[terminal]
        for _ in range(height):
            if node.parent is None:
                raise IndexError(height)
            node = node.parent
        return node.start, node.end


def read_parses(source: Source) -> Iterator[Parse]:
    parse, path = Parse(0), list[Node]()
    for line, text in source.lines():
        if text.startswith("<"):
            if path:
                break
            continue
        for token in _TOKEN.finditer(text):
            if not path:
                parse = Parse(line)
            length = len(parse.words)
            if token["tag"] and path:
                if not token["tag"].startswith("-NONE-"):
                    parse.words.append(_ESCAPED.get(token["word"], token["word"]))
                    parse.tags.append(token["tag"])
                parse.terminals.append(Node(path[-1], length, len(parse.words)))
                source.check_length(parse.line, len(parse.terminals))
            elif token[0].startswith("(") and not token["tag"]:
                path.append(Node(path[-1] if path else None, length, length))
                if len(path) > MAX_DEPTH:
                    message = f"the tree is over {MAX_DEPTH:,} levels deep; check its brackets"
                    raise source.error(line, message)
            elif token[0] == ")" and path:
                path.pop().end = length
                if not path:
                    yield parse
            else:
                message = f"{quote(token[0])} has no place in a tree; check the brackets before it"
                raise source.error(line, message)
    if path:
        raise source.error(parse.line, "the tree is never closed; add the missing )")
