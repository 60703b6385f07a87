"""Draw the frames of labelled sentences."""

from collections.abc import Iterable, Iterator

from srl_iir.report.diagram import Bar, Diagram, Row, lay_out, verb_bars
from srl_iir.report.rendering import template
from srl_iir.sentence import Sentence


def frames_html(sentence: Sentence) -> str:
    """A fragment that brings its own styles, for a notebook or another page."""
    return template("fragment").render(sentence=sentence, diagrams=diagrams(sentence))


def frames_page(sentences: Iterable[Sentence]) -> Iterator[str]:
    """A whole page, in pieces. Each sentence is drawn before the next is asked for."""
    drawn = ((sentence, diagrams(sentence)) for sentence in sentences)
    return template("frames").generate(sentences=drawn)


def diagrams(sentence: Sentence) -> Iterator[Diagram]:
    for frame in sentence.frames:
        bars = [Bar(a.start, a.end, a.role, score=a.score) for a in frame.arguments]
        yield lay_out(sentence.words, [Row("", [*verb_bars(frame), *bars])])
