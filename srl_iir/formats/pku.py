"""One proposition a line, as `word/POS/tag`: the Peking University course files."""

import re
from collections import Counter, defaultdict

from srl_iir.formats.corpus import Corpus
from srl_iir.formats.source import Source, quote
from srl_iir.formats.spans import frame_from, read_tags
from srl_iir.formats.table import split_at_spaces
from srl_iir.sentence import Frame

_ANSWER = re.compile(r"[^ \t]/[^ \t/]+/(O|[BIES]-[^ \t/]+)([ \t]|$)")
_Words = tuple[str, ...]


def read(source: Source) -> Corpus:
    lines = list(source.lines())
    blind = not any(_ANSWER.search(text) for _, text in lines)
    repeats: Counter[tuple[_Words, int]] = Counter()
    frames: dict[tuple[_Words, int], list[Frame]] = defaultdict(list)
    first_seen: dict[tuple[_Words, int], tuple[int, _Words]] = {}
    for line, text in lines:
        words, tags, frame = _proposition(source, line, text, blind)
        # A predicate that comes again belongs to another copy of the same sentence.
        copy = words, repeats[words, frame.predicate]
        repeats[words, frame.predicate] += 1
        first_seen.setdefault(copy, (line, tags))
        frames[copy].append(frame)
    sentences = (
        source.sentence(line, copy[0], frames[copy], tags=tags)
        for copy, (line, tags) in first_seen.items()
    )
    return source.corpus(sentences, "pku", blind=blind)


def _proposition(source: Source, line: int, text: str, blind: bool) -> tuple[_Words, _Words, Frame]:
    tokens = split_at_spaces(text)
    source.check_length(line, len(tokens))
    rows = []
    for token in tokens:
        row = (f"{token}/O" if blind and not token.endswith("/rel") else token).rsplit("/", 2)
        if len(row) != 3 or not all(row):
            form = "word/POS" if blind else "word/POS/tag"
            raise source.error(line, f"cannot read {quote(token)}; write {form}")
        rows.append(row)
    words, tags, labels = zip(*rows, strict=True)
    if labels.count("rel") != 1:
        message = f"{labels.count('rel')} words are tagged rel; give each line one predicate"
        raise source.error(line, message)
    cells = ["O" if label == "rel" else label for label in labels]
    spans = read_tags(source, cells, [line] * len(cells))
    with source.checking(line):
        return words, tags, frame_from(labels.index("rel"), spans)
