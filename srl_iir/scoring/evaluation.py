"""Read a gold file and systems' files, check that they fit together, and score them."""

import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import add
from pathlib import Path

from srl_iir.formats import Corpus, read_corpus
from srl_iir.scoring import checks
from srl_iir.scoring.counts import Counts, Item
from srl_iir.scoring.heads import HeadScore, head_items, score_heads
from srl_iir.scoring.roles import count_roles, gold_spellings
from srl_iir.scoring.spans import SpanScore, misspelt_targets, score_spans, span_items
from srl_iir.sentence import Frame, Sentence

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class System:
    name: str
    sentences: Sequence[Sentence]
    scores: list[SpanScore | HeadScore]

    @cached_property
    def total(self) -> SpanScore | HeadScore:
        return reduce(add, self.scores)

    @property
    def counts(self) -> list[Counts]:
        return [score.overall for score in self.scores]


@dataclass(frozen=True)
class Evaluation:
    gold_name: str
    gold: Sequence[Sentence]
    systems: list[System]
    head_words: bool
    senses: bool
    """Whether senses are part of the score."""
    warnings: list[str]

    @property
    def scorer(self) -> str:
        return "eval09.pl" if self.head_words else "srl-eval.pl"

    @property
    def rules(self) -> str:
        if self.head_words:
            detail = "senses included" if self.senses else "senses left out"
            return f"Head words by the rules of {self.scorer}, {detail}"
        return f"Spans by the rules of {self.scorer}; arguments of false predicates are excess"

    def items(self, frame: Frame) -> list[Item]:
        return head_items(frame) if self.head_words else span_items(frame)


def evaluate(
    gold_location: str, locations: Sequence[str], *, senses: bool = True, match_roles: bool = False
) -> Evaluation:
    """CoNLL-2009 gold data is scored as head words, and any other as spans."""
    gold = read_corpus(gold_location)
    checks.check_labelled(gold)
    senses = senses and gold.head_words and any(f.sense for s in gold.sentences for f in s.frames)
    warnings = []
    if not count_roles(gold.sentences):
        warnings.append(f"{gold.location} has no arguments. Is it the gold file?")

    corpora = []
    for location in locations:
        system = read_corpus(location)
        checks.check_labelled(system)
        checks.check_lined_up(gold, system)
        checks.check_same_kind(gold, system)
        if match_roles:
            system = respell(gold, system)
        warnings += checks.check_role_names(gold, system)
        if senses:
            warnings += checks.check_senses(gold, system)
        if not gold.head_words:
            warnings += checks.check_spans(gold, system)
            system = drop_misspelt(gold, system)
        corpora.append(system)
    for warning in warnings:
        logger.warning("warning: %s", warning)

    if not senses:
        gold, *corpora = (edit(c, lambda f: replace(f, sense=None)) for c in (gold, *corpora))
    score = score_heads if senses else score_arguments if gold.head_words else score_spans
    systems = [
        System(name, corpus.sentences, list(map(score, gold.sentences, corpus.sentences)))
        for name, corpus in zip(short_names(locations), corpora, strict=True)
    ]
    # A props file has no words, but another of the files may.
    worded = next((corpus for corpus in (gold, *corpora) if corpus.has_words), gold)
    sentences = [
        replace(s, words=w.words) for s, w in zip(gold.sentences, worded.sentences, strict=True)
    ]
    (gold_name,) = short_names([gold_location])
    return Evaluation(gold_name, sentences, systems, gold.head_words, senses, warnings)


def score_arguments(gold: Sentence, system: Sentence) -> HeadScore:
    return replace(score_heads(gold, system), senses=Counts())


def edit(corpus: Corpus, change: Callable[[Frame], Frame]) -> Corpus:
    sentences = (replace(s, frames=tuple(map(change, s.frames))) for s in corpus.sentences)
    return replace(corpus, sentences=tuple(sentences))


def respell(gold: Corpus, system: Corpus) -> Corpus:
    roles = gold_spellings(count_roles(gold.sentences), count_roles(system.sentences))

    def change(frame: Frame) -> Frame:
        arguments = (replace(a, role=roles.get(a.role, a.role)) for a in frame.arguments)
        return replace(frame, arguments=tuple(arguments))

    return edit(system, change)


def drop_misspelt(gold: Corpus, system: Corpus) -> Corpus:
    """The scorer ignores these frames, so the analyses must too."""
    sentences = []
    for ours, theirs in zip(gold.sentences, system.sentences, strict=True):
        misspelt = misspelt_targets(ours, theirs)
        frames = tuple(frame for frame in theirs.frames if frame.predicate not in misspelt)
        sentences.append(replace(theirs, frames=frames))
    return replace(system, sentences=tuple(sentences))


def short_names(locations: Sequence[str]) -> list[str]:
    """The shortest ends of the paths that tell them apart, or else the paths numbered."""
    printable = (os.fsencode(location).decode(errors="replace") for location in locations)
    paths = [Path(location.partition("?")[0]).parts for location in printable]
    for depth in range(1, max(map(len, paths)) + 1):
        names = [str(Path(*parts[-depth:])) for parts in paths]
        if len(set(names)) == len(names):
            return names
    return [f"{Path(*parts[-2:])} ({number})" for number, parts in enumerate(paths, 1)]
