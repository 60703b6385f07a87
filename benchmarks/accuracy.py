"""The figures of the model card.

python -m benchmarks.accuracy CORPUS [--model ARCHIVE] [--precision float32] [--own-roles]
"""

import argparse
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from srl_iir import Argument, Frame, LabeledSentence, Labeler, Sentence
from srl_iir.formats import read_corpus
from srl_iir.scoring import Counts, score_spans
from srl_iir.scoring.roles import count_roles, gold_spellings


def in_characters(text: str, parts: Iterable[Sentence]) -> Sentence:
    """Sentences that spell `text`, as one sentence whose words are characters.

    Scored so, an argument is right if its characters, its role and its predicate's characters are.
    """
    frames, done = [], 0
    for part in parts:
        cuts = list(accumulate(map(len, part.words), initial=done))
        done = cuts[-1]
        for frame in part.frames:
            word = part.words[frame.predicate]
            arguments = (
                Argument(f"{a.role}/{word}", cuts[a.start], cuts[a.end]) for a in frame.arguments
            )
            frames.append(Frame(cuts[frame.predicate], tuple(arguments)))
    return Sentence(tuple(text), tuple(frames))


def word_spans(words: Iterable[str]) -> set[tuple[int, int]]:
    return set(pairwise(accumulate(map(len, words), initial=0)))


def in_gold_roles(gold: Sequence[Sentence], system: list[Sentence]) -> list[Sentence]:
    """Spelt as the gold data spells them, and without the roles that it does not label."""
    known = count_roles(gold)
    spelling = gold_spellings(known, count_roles(system))

    def convert(frame: Frame) -> Frame:
        respelt = (replace(a, role=spelling.get(a.role, a.role)) for a in frame.arguments)
        return replace(frame, arguments=tuple(a for a in respelt if a.role in known))

    return [replace(s, frames=tuple(map(convert, s.frames))) for s in system]


def show(name: str, counts: Iterable[Counts]) -> None:
    total = sum(counts, Counts())
    print(
        f"{name:26} P {total.precision:.2%}  R {total.recall:.2%}  "
        f"F1 {total.f1:.2%}  of {total.gold}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--model")
    parser.add_argument("--precision", default="auto")
    parser.add_argument(
        "--own-roles", action="store_true", help="predicates given, on the corpus's roles alone"
    )
    args = parser.parse_args()
    labeler = Labeler(args.model, precision=args.precision)
    gold = read_corpus(args.corpus).sentences

    def score(name: str, gold: Iterable[Sentence], system: Iterable[Sentence]) -> None:
        show(name, (score_spans(g, s).overall for g, s in zip(gold, system, strict=True)))

    words = [sentence.words for sentence in gold]
    given = [s.to_sentence() for s in labeler(words, [sentence.predicates for sentence in gold])]
    score("predicates given", gold, in_gold_roles(gold, given) if args.own_roles else given)
    if args.own_roles:
        return
    score("end to end", gold, map(LabeledSentence.to_sentence, labeler(words)))

    results = labeler(map("".join, words))
    score(
        "raw text, by characters",
        (in_characters(result.text, [g]) for result, g in zip(results, gold, strict=True)),
        (
            in_characters(result.text, map(LabeledSentence.to_sentence, result))
            for result in results
        ),
    )
    found = (word_spans(word for s in result for word in s.words) for result in results)
    show("segmentation", map(Counts.of, map(word_spans, words), found))


if __name__ == "__main__":
    main()
