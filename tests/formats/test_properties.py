"""Seeded random corpora and random damage."""

import random
import re
from dataclasses import replace
from itertools import pairwise

import pytest

from srl_iir.errors import InputError
from srl_iir.formats import read_corpus, read_treebank, write_corpus, write_treebank
from srl_iir.sentence import ROOT, Argument, Frame, Sentence, Tree

WORDS = [*'/#_-(*)|O1{[",;雨\u200b', "<b>", "桂花", "𠮷田", "👨‍👩‍👧", "1/2", "0.5", "Y", "rel"]
ROLES = ["A0", "A1", "C-A1", "R-A0", "ARGM-TMP", "TMP"]


def random_frame(rng, predicate, length, format):
    sense = rng.choice([None, "开.01", "a.b.02"]) if format not in ("props", "bio") else None
    if format == "conll09":
        heads = {(rng.choice(ROLES), rng.randrange(length)) for _ in range(rng.randrange(4))}
        return Frame(predicate, tuple(Argument(role, i, i + 1) for role, i in heads), sense)
    cuts = sorted({0, length, *rng.choices(range(length), k=4)})
    spans = list(pairwise(cuts))
    verb = [s for s in spans if s[0] <= predicate < s[1] or rng.random() < 0.1]
    spans = [span for span in spans if span not in verb and rng.random() < 0.7]
    arguments = {Argument(rng.choice(ROLES), *span) for span in spans}
    if format in ("jsonl", "predictions"):
        arguments.add(Argument("A2", rng.randrange(length), length))
    lemma = rng.choice([None, "研发"]) if format != "predictions" else None
    return Frame(predicate, tuple(arguments), sense, lemma, tuple(verb))


def random_sentence(rng, format):
    length = rng.choice([1, 1, 2, 3, 8, 14])
    words = rng.choices(WORDS + [" ", "", "a\nb"] * (format in ("jsonl", "predictions")), k=length)
    predicates = rng.sample(range(length), 0 if format == "conllx" else rng.randint(0, length))
    sentence = Sentence(
        tuple(words), tuple(random_frame(rng, p, length, format) for p in predicates)
    )
    if format not in ("jsonl", "conll09", "conllx"):
        return sentence
    heads = (ROOT, *(rng.choice([None, *range(word)]) for word in range(1, length)))
    tree = Tree(heads, tuple(None if head is None else "nmod:tmod" for head in heads))
    return replace(sentence, tree=tree, tags=rng.choice([None, ("NN",) * length]))


def random_corpora(format, count=150):
    rng = random.Random(0)
    for _ in range(count):
        yield tuple(random_sentence(rng, format) for _ in range(rng.randint(1, 3)))


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


@pytest.mark.parametrize("format", ["jsonl", "props", "bio", "conll09", "predictions"])
def test_what_is_written_is_read_back(tmp_path, format):
    for sentences in random_corpora(format):
        write_corpus(sentences, tmp_path / "data", format)
        corpus = read_corpus(tmp_path / "data")
        assert corpus.sentences == sentences
        assert not corpus.blind


def test_bare_props_are_read_back_with_their_words(tmp_path, write):
    for sentences in random_corpora("props"):
        write_corpus(sentences, tmp_path / "data", "props-only")
        write("\n\n".join("\n".join(sentence.words) for sentence in sentences), "words")
        assert read_corpus(tmp_path / "data?words=words").sentences == sentences


def test_predictor_input_is_read_back_blind(tmp_path):
    for sentences in random_corpora("predictions", 30):
        write_corpus(sentences, tmp_path / "data", "predictor-input")
        corpus = read_corpus(tmp_path / "data")
        expected = tuple(Sentence(s.words, tuple(map(Frame, s.predicates))) for s in sentences)
        assert corpus.blind and corpus.sentences == expected


def test_trees_are_read_back(tmp_path):
    for sentences in random_corpora("conllx"):
        write_treebank(sentences, tmp_path / "data")
        assert read_treebank(tmp_path / "data") == sentences


NOISE = [*'\t\n ()*-_/|:,"[]{}#09²\u3000', "\n\n", "-1", "9" * 5000, "null", "1e999", "B-", "V"]


def damage(rng, content):
    """Cut, drop, repeat or replace a byte, a token or a line."""
    pieces = re.findall(rng.choice([rb"(?s).", rb"[\w\x80-\xff]+|\W", rb".*\n"]), content)
    at = rng.randrange(len(pieces))
    noise = rng.choice([rng.choice(NOISE).encode(), rng.choice(pieces), rng.randbytes(1)])
    new = rng.choice([[], [noise], [noise, pieces[at]], [pieces[at]] * 2, None])
    return b"".join(pieces[:at] if new is None else pieces[:at] + new + pieces[at + 1 :])


def test_damage_gives_a_placed_error_or_a_sound_corpus(sample, tmp_path):
    content, read = sample
    rng = random.Random(0)
    for _ in range(150):
        try:
            sentences = read(damage(rng, content))
        except InputError as error:
            assert re.fullmatch(r".*(data|words)(:\d+)?: .+; .+", str(error))
        else:
            write_corpus(sentences, tmp_path / "copy", "jsonl")
            assert read_corpus(tmp_path / "copy").sentences == sentences


def test_a_lost_row_is_noticed_where_rows_are_numbered(samples, write):
    lines = (samples / "sample.conll09").read_text("utf-8").splitlines(keepends=True)
    for lost in range(len(lines) - 1):
        if lines[lost + 1].strip():  # a sentence's last word leaves no gap
            with pytest.raises(InputError, match=f"data:{lost + 1}: expected word number"):
                read_corpus(write("".join(lines[:lost] + lines[lost + 1 :])))
