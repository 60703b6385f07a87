"""A sentence's frames as aligned text."""

import unicodedata

from wcwidth import wcswidth

from srl_iir.formats.predictions import join_words
from srl_iir.sentence import Sentence

_BOLD, _DIM, _CYAN = "1", "2", "36"


def frames_text(sentence: Sentence, colour: bool = False) -> str:
    """The words, then a row for each argument: predicate, role, probability and text."""

    def paint(text: str, style: str, width: int = 0) -> str:
        padding = " " * (width - wcswidth(text))
        return (f"\x1b[{style}m{text}\x1b[0m" if colour else text) + padding

    words = [_visible(word) for word in sentence.words]
    verbs = [_visible(frame.sense or words[frame.predicate]) for frame in sentence.frames]
    roles = {a.role: _visible(a.role) for frame in sentence.frames for a in frame.arguments}
    verb_width, role_width = (max(map(wcswidth, c), default=0) for c in (verbs, roles.values()))
    lines = [" ".join(words)]
    for verb, frame in zip(verbs, sentence.frames, strict=True):
        rows = [
            f"{paint(roles[a.role], _CYAN, role_width)}  {paint(f'{a.score or 0:.2f}', _DIM)}  "
            + join_words(words[a.start : a.end])
            for a in frame.arguments
        ]
        for index, row in enumerate(rows or [""]):
            name = " " * verb_width if index else paint(verb, _BOLD, verb_width)
            lines.append(f"  {name}  {row}".rstrip())
    return "\n".join(lines) + "\n"


def _visible(text: str) -> str:
    """Control characters spelt out, so that text cannot drive the terminal."""
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) == "Cc" else c for c in text)
