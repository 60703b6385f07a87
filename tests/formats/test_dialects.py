"""The liberties that real files take with their formats."""

import pytest

from srl_iir.errors import InputError
from srl_iir.formats import read_corpus
from srl_iir.sentence import Argument, Frame, Sentence

RAIN = Sentence(("雨", "停"), (Frame(1, (Argument("A0", 0, 1),)),))
SYNTAX_LIKE = ("/", "#", "_", "-", "(", "*", "<b>", ")", "1/2", "O")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("雨 - (A0*A0)\n停 停 (V*V)", ""),
        ("雨 - (A0*)\n停 停 (rel*)", ""),
        ("雨 - (A0*)\n停 停 *", ""),
        ("雨 - S-A0\n停 停 S-V", ""),
        ("雨 NN (IP(NP*) - (A0*)\n停 VV *) 停 (V*)", ""),
        ("1 雨 - (A0*)\n2 停 停 (V*)", ""),
        ("NN 雨 - (A0*)\nVV 停 停 (V*)", "?word_column=2&target_column=3"),
        ('{"sentences": [["雨", "停"]], "srl": [[[1, 0, 0, "A0"], [1, 0, 0, "A0"]]]}', ""),
        (
            '{"sentences": [["好"], ["雨", "停"]], "srl": [[], [[1, 0, 0, "A0"]]]}',
            "?offsets=sentence",
        ),
        ("1 雨 雨 雨 _ _ _ _ _ _ _ _ - - A0 _\n2 停 停 停 _ _ _ _ _ _ _ _ Y 停 - _", ""),
    ],
)
def test_spellings_of_one_sentence(write, text, options):
    sentence = read_corpus(write(text) + options).sentences[-1]
    assert (sentence.words, sentence.frames) == (RAIN.words, RAIN.frames)


def test_slips_in_bio_columns(write, caplog):
    corpus = read_corpus(write("雨 - O I-A0\n停 停 O B-V\n走 走 B-V O"))
    assert corpus.sentences[0].frames == (*RAIN.frames, Frame(2))
    assert "without B-: 1 (the first at line 1)" in caplog.text
    assert "out of turn: 2" in caplog.text


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("雨 - (A0*)\n停 停 (V*)\n\n了 - *", "column but no predicate: 1 (the first at line 4)"),
        ("雨 - (A0*)\n停 停 (V*)\n了 - (a0*)", "a0 and A0 count as two roles"),
    ],
)
def test_what_may_be_a_slip_is_reported(write, caplog, text, warning):
    read_corpus(write(text))
    assert warning in caplog.text


def test_targets_without_columns_are_blind(write):
    corpus = read_corpus(write("雨 -\n停 停"))
    assert corpus.blind and corpus.sentences[0].frames == (Frame(1),)


def test_a_repeated_proposition_is_another_sentence(write):
    sentences = read_corpus(write("雨/NN/S-A0 停/VV/rel\n" * 2)).sentences
    assert [sentence.frames for sentence in sentences] == [RAIN.frames] * 2


def test_an_article_from_the_predictor(write):
    part = '{"words": ["雨"], "verbs": []}'
    text = f'{{"id": 6, "sentences": []}}\n{{"id": 7, "sentences": [{part}, {part}]}}'
    assert [sentence.id for sentence in read_corpus(write(text)).sentences] == ["7:0", "7:1"]


@pytest.mark.parametrize("word", SYNTAX_LIKE)
def test_words_like_syntax_in_the_formats_that_are_only_read(write, word):
    write(f"( (IP (NP (PU {word})) (VV 停)) )", "trees/chtb_001.fid")
    write(f"# sent_id = a\n1 {word} _ X _ _ 2 dep _ _\n2 停 _ X _ _ 0 root _ _", "words")
    files = {
        f"{word}/PU/S-A0 停/VV/rel": "",
        "chtb_001.fid 0 1 gold 停.01 ----- 0:1-A0 1:0-rel": "?trees=trees&split=test",
        f"d 0 0 {word} PU * - - - - * (A0*) -\nd 0 1 停 VV * 停 01 - - * (V*) -": "",
        "# global.columns = ID UP:PRED UP:ARGSPANS\n# sent_id = a\n1 _ _\n2 停.01 A0:1-1": (
            "?words=words"
        ),
    }
    for text, options in files.items():
        (sentence,) = read_corpus(write(text) + options).sentences
        assert sentence.words == (word, "停")
        assert sentence.frames[0].arguments == RAIN.frames[0].arguments
    assert read_corpus(write(f"{word}/PU 停/VV/rel")).sentences[0].words == (word, "停")


# Terminals: 0 *pro*, 1 甲, 2 乙, 3 研究, 4 开发, 5 丙, 6 丁. Words count from 甲.
TREE = (
    "(IP (NP (-NONE-1 *pro*)) (NP (NN 甲) (NN 乙))\n(VP (VCD (VV 研究) (VV 开发)) (NN 丙) (NN 丁)))"
)


@pytest.fixture
def propbank(write):
    def read(*lines, tree=TREE, numbers=(1,), split="all"):
        for number in numbers:
            write(tree.encode("gb18030"), f"trees/chtb_{number:04}.nw")
        text = "".join(f"a/chtb_{n:03}.fid {line}\n" for n in numbers for line in lines)
        return read_corpus(f"{write(text)}?trees=trees&split={split}").sentences

    return read


@pytest.mark.parametrize(
    ("items", "arguments", "warning"),
    [
        ("1:0,2:0-ARG0", [("ARG0", 0, 2)], ""),
        ("1:0;6:0-ARG1", [("ARG1", 0, 1), ("ARG1", 5, 6)], ""),
        ("0:1*6:0*2:0-ARG0", [("ARG0", 1, 2)], ""),
        ("1:0-ARG0-PSR 5:0-ARGM-TMP", [("ARG0", 0, 1), ("ARGM-TMP", 4, 5)], ""),
        ("0:1-ARG0", [], "for having no words: 1"),
        ("3:2-ARG1 1:1-ARG0 2:0-ARG2", [("ARG0", 0, 2)], "for overlapping: 2"),
    ],
)
def test_pointers(propbank, caplog, items, arguments, warning):
    (sentence,) = propbank(f"0 3 gold 研究.01 ----- 3:1-rel {items}")
    expected = tuple(Argument(*argument) for argument in arguments)
    assert sentence.frames == (Frame(2, expected, "研究.01", verb_spans=((2, 4),)),)
    assert warning in caplog.text and bool(warning) == bool(caplog.text)


def test_the_standard_split(propbank):
    splits = {"train": [81, 899], "dev": [41, 80], "test": [1, 40, 900, 931]}
    numbers = [1, 40, 41, 80, 81, 899, 900, 931, 1001]
    for split, expected in splits.items():
        sentences = propbank("0 3 gold 研究.01 ----- 3:0-rel", numbers=numbers, split=split)
        assert [sentence.id for sentence in sentences] == [f"chtb_{n:03}:0" for n in expected]


def test_a_few_misfits_are_counted_and_many_are_refused(propbank, caplog):
    good = [f"{number} 3 gold 研究.01 ----- 3:0-rel" for number in range(20)]
    bad = ["0 4 gold 开发.01 ----- 4:9-ARG0", "1 5 gold 开发.01 ----- 5:0-rel"]
    sentences = propbank(*good, *bad, good[0], tree=TREE * 20)
    assert [sentence.predicates for sentence in sentences[:2]] == [(2,), (2, 4)]
    for warning in ("outside their tree: 1", "frameset's: 1", "repeating a predicate: 1"):
        assert warning in caplog.text
    with pytest.raises(InputError, match=r"data:2: 2 of 3 propositions.* treebank release"):
        propbank(good[0], *bad, tree=TREE * 20)


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        (f"<S>\n{TREE[:-1]}\n</S>\n{TREE})", "nw:2: the tree is never closed"),
        (f"{TREE})", r"nw:2: '\)' has no place"),
        ("(IP " * 100_000, "nw:1: the tree is over 1,000 levels deep"),
    ],
    ids=["open", "closed twice", "deep"],
)
def test_broken_trees(propbank, tree, message):
    with pytest.raises(InputError, match=message):
        propbank("0 3 gold 研究.01 ----- 3:0-rel", tree=tree)
