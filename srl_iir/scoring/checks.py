"""Faults that would make a score meaningless, each with its remedy."""

from collections.abc import Iterator

from srl_iir.errors import InputError
from srl_iir.formats import Corpus
from srl_iir.scoring.heads import sense_key
from srl_iir.scoring.roles import count_roles, gold_spellings
from srl_iir.scoring.spans import misspelt_targets
from srl_iir.sentence import Sentence

ENOUGH_ARGUMENTS = 50
"""So many arguments are not all one word wide by chance."""


def check_lined_up(gold: Corpus, system: Corpus) -> None:
    """Raise at the first sentence that differs, since that is where the files drift apart."""
    sizes = len(gold.sentences), len(system.sentences)
    counts = f"{system.location} has {sizes[1]} sentences and {gold.location} has {sizes[0]}. "
    remedy = (counts if sizes[0] != sizes[1] else "") + (
        "Both files need the same sentences in the same order, cut into the same words, "
        "including those without a predicate."
    )
    for number, (ours, theirs) in enumerate(zip(gold.sentences, system.sentences, strict=False), 1):
        if len(ours.words) != len(theirs.words):
            fault = f"sentence {number} has {len(theirs.words)} words, but {len(ours.words)}"
        elif gold.has_words and system.has_words and ours.words != theirs.words:
            i = next(i for i, word in enumerate(ours.words) if word != theirs.words[i])
            fault = (
                f"word {i + 1} of sentence {number} is {theirs.words[i]!r}, but {ours.words[i]!r}"
            )
        else:
            continue
        raise InputError(f"{theirs.origin}: {fault} at {ours.origin}. {remedy}")
    if sizes[0] != sizes[1]:
        longer, shorter = (gold, system) if sizes[0] > sizes[1] else (system, gold)
        unpaired = longer.sentences[min(sizes)]
        raise InputError(
            f"{unpaired.origin}: {shorter.location} ends before this sentence. {remedy}"
        )


def check_labelled(corpus: Corpus) -> None:
    if corpus.blind:
        raise InputError(
            f"{corpus.location}: this is a blind test file, which marks predicates but has no "
            "senses or arguments. Give a labelled file: the gold one first, then the system's."
        )


def check_same_kind(gold: Corpus, system: Corpus) -> None:
    for heads, spans in (gold, system), (system, gold):
        if heads.head_words and (sentence := first_with_wide_span(spans)):
            raise InputError(
                f"{sentence.origin}: an argument spans several words, but {heads.location} marks "
                "head words. Score spans against spans, and head words against head words."
            )


def first_with_wide_span(corpus: Corpus) -> Sentence | None:
    wide = (
        s for s in corpus.sentences for f in s.frames for a in f.arguments if a.end > a.start + 1
    )
    return next(wide, None)


def check_role_names(gold: Corpus, system: Corpus) -> Iterator[str]:
    """Raise if the system follows another convention; a few stray labels only get a warning."""
    roles = count_roles(system.sentences)
    if respelt := gold_spellings(count_roles(gold.sentences), roles):
        role, gold_role = next(iter(respelt.items()))
        message = (
            f"{system.location} writes {role} where {gold.location} writes {gold_role}, and roles "
            "are compared as they are spelt. Pass --match-roles to read them in the gold spelling."
        )
        if sum(roles[role] for role in respelt) > roles.total() / 10:
            raise InputError(message)
        yield message


def check_senses(gold: Corpus, system: Corpus) -> Iterator[str]:
    expected, found = (
        {sense_key(f.sense) for s in side.sentences for f in s.frames if f.sense}
        for side in (gold, system)
    )
    if expected and not any(sense in expected or sense.isdigit() for sense in found):
        yield (
            f"{system.location} has no senses such as 修理.01, so every gold sense counts against "
            "it. Pass --no-senses to score the arguments alone."
        )


def check_spans(gold: Corpus, system: Corpus) -> Iterator[str]:
    pairs = zip(gold.sentences, system.sentences, strict=True)
    misspelt = [theirs for ours, theirs in pairs for _ in misspelt_targets(ours, theirs)]
    if misspelt:
        yield (
            f"{misspelt[0].origin}: a target is not spelt as in {gold.location} "
            f"({len(misspelt)} in all). As in srl-eval.pl, its gold arguments are missed and its "
            "own are ignored. Copy the gold targets to have them scored."
        )
    for heads, spans in (gold, system), (system, gold):
        enough = count_roles(heads.sentences).total() >= ENOUGH_ARGUMENTS
        if enough and not first_with_wide_span(heads) and first_with_wide_span(spans):
            yield (
                f"every argument in {heads.location} is one word, but {spans.location} has longer "
                "spans. If those words are heads, score them against a file of head words."
            )
