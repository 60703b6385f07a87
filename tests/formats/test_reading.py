"""Each sample gives the sentences that are spelt out here, however its file was saved."""

import csv
import gzip
import io
import re
from dataclasses import replace

import pytest

from srl_iir.errors import InputError
from srl_iir.formats import MAX_WORDS, read_corpus, read_treebank
from srl_iir.sentence import ROOT, Argument, Frame, Sentence, Tree

LETTER = Sentence(
    ("阿芳", "昨天", "寄出", "两", "封", "信", "。"),
    (Frame(2, (Argument("ARG0", 0, 1), Argument("ARGM-TMP", 1, 2), Argument("ARG1", 3, 6))),),
)
END = Sentence(("（", "完", "）"))
GARDEN = Sentence(
    ("园丁", "种", "的", "桂花", "已经", "开", "了", "。"),
    (
        Frame(1, (Argument("ARG0", 0, 1), Argument("ARG1", 3, 4))),
        Frame(5, (Argument("ARG0", 0, 4), Argument("ARGM-ADV", 4, 5))),
    ),
)
CONLLUP = "sample.conllup?words=sample.conllu"
LDC = "ldc/cpb.txt?trees=bracketed&split=all"


def spans_only(sentences):
    return [Sentence(s.words, tuple(replace(f, sense=None) for f in s.frames)) for s in sentences]


def frames_of(corpus):
    return [frame for sentence in corpus.sentences for frame in sentence.frames]


@pytest.mark.parametrize(
    ("location", "format", "origin", "id"),
    [
        ("sample.jsonl", "jsonl", "sample.jsonl:2", "garden:1"),
        ("predictions.jsonl", "predictions", "predictions.jsonl:3", None),
        ("sample.props", "props", "sample.props:13", None),
        ("sample.bio", "bio", "sample.bio:13", None),
        ("bare.props?words=bare.words", "props", "bare.props:13", None),
        (LDC, "ldc", "chtb_041.fid:6", "chtb_041:0"),
        ("sample.conll2012", "conll2012", "sample.conll2012:14", "nw/demo/00/demo_0001:0:2"),
        (CONLLUP, "conllup", "sample.conllup:17", "garden"),
    ],
)
def test_span_samples(samples, location, format, origin, id, caplog):
    corpus = read_corpus(samples / location)
    assert spans_only(corpus.sentences) == [LETTER, END, GARDEN]
    assert (corpus.format, corpus.sentences[2].id) == (format, id)
    assert corpus.sentences[2].origin.endswith(origin)
    assert corpus.has_words and not (corpus.head_words or corpus.blind or caplog.text)


@pytest.mark.parametrize("location", [LDC, CONLLUP, "sample.conll2012", "sample.conll09"])
def test_senses(samples, location):
    senses = [frame.sense for frame in frames_of(read_corpus(samples / location))]
    assert senses == ["寄出.01", "种.01", "开.02"]


@pytest.mark.parametrize("location", ["sample.conll09", f"{CONLLUP}&arguments=heads"])
def test_head_words_and_trees(samples, location):
    corpus = read_corpus(samples / location)
    assert corpus.head_words and not corpus.blind
    spans = [[(a.start, a.end) for a in frame.arguments] for frame in frames_of(corpus)]
    assert spans == [[(0, 1), (1, 2), (5, 6)], [(0, 1), (3, 4)], [(3, 4), (4, 5)]]
    assert corpus.sentences[1].tree.heads == (1, ROOT, 1)


def test_propositions_are_grouped_by_sentence(samples):
    assert spans_only(read_corpus(samples / "sample.pku").sentences) == [GARDEN, LETTER]


@pytest.mark.parametrize("name", ["blind.pku", "blind.conll09"])
def test_blind_files(samples, name):
    corpus = read_corpus(samples / name)
    assert corpus.blind
    assert set(frames_of(corpus)) == {Frame(1), Frame(2), Frame(5)}


def test_bare_props_keep_their_targets(samples):
    corpus = read_corpus(samples / "bare.props")
    assert not corpus.has_words
    assert corpus.sentences[0].frames == (replace(LETTER.frames[0], lemma="寄出"),)


def test_outside_senses(samples, write, caplog):
    text = (samples / "sample.conll09").read_text("utf-8")
    rows = [line.split("\t")[:14] for line in text.replace("开.02", "开.07").splitlines()]
    mate = "\n".join(map("\t".join, rows)).replace("Y\t种.01", "_\t_")
    frames = frames_of(read_corpus(f"{samples}/sample.conll09?senses={write(mate)}"))
    assert [(f.sense, f.outside_sense) for f in frames[1:]] == [("种.01", None), ("开.02", "开.07")]
    assert "predicates with no sense" in caplog.text
    with pytest.raises(InputError, match=r"conll09:13: from here the sentences differ"):
        read_corpus(f"{samples}/sample.conll09?senses={write(text.replace('园丁', '花匠'))}")


def test_partial_trees_and_probabilities(samples, caplog):
    path = samples / "codt.conll"
    partial, scored = read_treebank(path)
    assert partial.tree == Tree(
        (2, None, ROOT, None, None, 2, None), ("subj", None, "root", None, None, "obj", None)
    )
    assert (scored.tree.heads, scored.tags) == ((2, 2, ROOT, None), ("NN", "AD", "VV", "AS"))
    assert "below 0.8: 1 (the first at line 12)" in caplog.text
    assert read_treebank(path, min_probability=0.5)[1].tree.heads == (2, 2, ROOT, 2)
    assert read_treebank(f"{path}?min_probability=0.9")[1].tree.heads == (2, None, ROOT, None)


def test_conllu_rows_that_are_not_words(write):
    text = (
        "# sent_id = a\n1-2\tx\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "1\t10 000\t_\tNUM\t_\t_\t2\tnummod\t_\t0.1\n"
        "1.1\ty\t_\t_\t_\t_\t_\t_\t_\t_\n2\t#\t_\tSYM\t_\t_\t0\troot\t_\t_\n\n"
    )
    expected = Sentence(("10 000", "#"), (), Tree((1, ROOT), ("nummod", "root")), ("NUM", "SYM"))
    assert read_treebank(write(text * 2)) == (expected, expected)


def test_folders_and_patterns(samples, write, tmp_path):
    write(gzip.compress((samples / "sample.bio").read_bytes()), "data/b/deep.gz")
    write((samples / "sample.jsonl").read_bytes(), "data/a.jsonl")
    write(b"\0", "data/.DS_Store")
    corpus = read_corpus(tmp_path / "data")
    assert (corpus.format, corpus.sentences) == ("jsonl+bio", (LETTER, END, GARDEN) * 2)
    assert len(read_corpus(tmp_path / "data/*.jsonl").sentences) == 3
    assert len(read_treebank(samples / "*.conllu")) == 3
    write((samples / "sample.conll09").read_bytes(), "data/c")
    with pytest.raises(InputError, match="c: cannot be one corpus with"):
        read_corpus(tmp_path / "data")


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "gb18030": lambda text: text.encode("gb18030"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode("gb18030")),
    "doubled blank lines": lambda text: ("\n" + text.replace("\n\n", "\n\n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "padded rows": lambda text: text.replace("\n", "\t\t \n").encode(),
    "spaces": lambda text: text.replace("\t", "   ").encode(),
    "joined files": lambda text: text.replace("\n\n", "\n\n\ufeff").encode() + b"\x1a",
}


def test_files_as_people_save_them(sample):
    content, read = sample
    clean = read(content)
    assert [name for name, save in SAVED.items() if read(save(content.decode())) != clean] == []


@pytest.mark.parametrize("name", ["sample.props", "sample.bio", "sample.conll09"])
@pytest.mark.parametrize(
    "dialect", [{}, {"delimiter": ";"}, {"delimiter": "\t", "quoting": csv.QUOTE_ALL}]
)
def test_files_as_spreadsheets_save_them(samples, write, name, dialect):
    text = (samples / name).read_text("utf-8").replace("（", '"').replace("）", ",")
    rows = [line.split("\t") for line in text.splitlines()]
    saved = io.StringIO()
    csv.writer(saved, **dialect).writerows(row + [""] * (17 - len(row)) for row in rows)
    assert read_corpus(write(saved.getvalue())).sentences == read_corpus(write(text)).sentences


def test_quotes_among_tabs_are_not_guessed_at(write, caplog):
    path = write('""""\t-\t*\n来\t来\t(V*)\n')
    assert read_corpus(path).sentences[0].words == ('""""', "来")
    assert "?separator=tab" in caplog.text
    assert read_corpus(f"{path}?separator=tab").sentences[0].words == ('"', "来")


def test_numbered_rows_survive_stray_blank_lines(samples, write):
    path = samples / "sample.conllu"
    assert read_treebank(write(path.read_bytes().replace(b"\n", b"\r\r\n"))) == read_treebank(path)


def test_a_title_line_is_named(sample):
    content, read = sample
    with pytest.raises(InputError, match="data:1: "):
        read("Corpus for the autumn term\n" + content.decode())


@pytest.mark.parametrize("read", [read_corpus, read_treebank])
@pytest.mark.parametrize("content", ["", "\ufeff", " \n\r\n", "".encode("utf-16"), None])
def test_no_sentences(write, tmp_path, read, content):
    path = str(tmp_path / "missing") if content is None else write(content)
    with pytest.raises(InputError, match=f"^{re.escape(path)}: (no such file|the file is empty)"):
        read(path)


@pytest.mark.parametrize(
    ("location", "advice"),
    [
        ("codt.conll", "this is a dependency treebank"),
        ("sample.conllup", r"add \?words="),
        ("sample.conllup?words=codt.conll", "conllup:3: .* no sentence with the sent_id 'letter'"),
        ("bare.props?words=codt.conll", "props:9: the sentence has 3 rows, but 4 at"),
        ("bare.props?words=nowhere", "words=nowhere does not exist"),
        ("ldc/cpb.txt", r"add \?trees="),
        ("ldc/cpb.txt?trees=bracketed", "split= to train or dev or test or all"),
        ("ldc/bracketed/chtb_001.fid", "give trees to their pointer file"),
        ("sample.props?senses=sample.conll09", "no option 'senses'; its options are words"),
        ("sample.props?words", "has no value"),
        ("sample.props?word_column=0", "count them from 1"),
        ("sample.props?word_column=2", "one of the 1 columns"),
        ("sample.props?format=jsonl", "props:1: not JSON"),
        ("README.md", "cannot tell the format"),
    ],
)
def test_advice_on_locations(samples, location, advice):
    with pytest.raises(InputError, match=advice):
        read_corpus(samples / location)


@pytest.mark.parametrize(
    ("location", "advice"),
    [
        ("sample.conll09", "this is SRL data"),
        ("codt.conll?min_probability=80", "a number from 0 to 1"),
    ],
)
def test_advice_on_treebanks(samples, location, advice):
    with pytest.raises(InputError, match=advice):
        read_treebank(samples / location)


def test_an_option_that_could_name_two_files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("来 (V*)", "gold/props")
    write("来", "words")
    assert read_corpus("gold/props?words=words").sentences[0].words == ("来",)
    write("去", "gold/words")
    with pytest.raises(InputError, match="could be gold/words or words"):
        read_corpus("gold/props?words=words")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("sample.props", "(ARG1*\n", "(A0(A1*))\n", ":4: .* nests"),
        ("sample.props", "封\t-\t*", "封\t-\t(A2*)", ":5: .* nests"),
        ("sample.props", "信\t-\t*)", "信\t-\t*", r":4: \(ARG1\* is never closed"),
        ("sample.props", "(ARG1*\n", "*\n", ":6: .* not open"),
        ("sample.props", "开\t开", "开\t-", ":13: .* 1 predicates but has 2"),
        ("sample.props", "封\t-\t*", "封\t-", ":5: expected 3 columns, found 2"),
        ("sample.bio", "B-ARGM-TMP", "TMP", ":2: cannot read the tag"),
        ("sample.pku", "寄出/VV/rel", "寄出/VV/O", ":2: 0 words are tagged rel"),
        ("sample.pku", "昨天/NT/S-ARGM-TMP", "昨天/NT", ":2: cannot read '昨天/NT'"),
        ("sample.conll09", "Y\t种.01", "_\t_", ":13: .* 1 predicates in column 14 but 2"),
        ("sample.conll09", "\t5\t5\tDMOD", "\t9\t5\tDMOD", ":4: '9' cannot be this word's head"),
        ("sample.conll09", "7\t。", "#N/A\t。", ":7: expected word number 7"),
        ("sample.conll09", "\n\n1\t（", "\n1\t（", ":8: expected word number 8"),
        ("sample.conll2012", "\t0\t4\t封", "\t0\t5\t封", ":6: expected word number 4"),
        ("sample.jsonl", "[2, 3, 5,", "[2, 3, 7,", ":1: .* outside its sentence"),
        ("sample.jsonl", "[4, 3, 3,", "[1, 0, 0,", r":2: .*\?offsets=sentence"),
        ("sample.jsonl", "[2, 0, 0,", "[2, false, 0,", r":1: .* is not \[predicate"),
        ("sample.jsonl", '"srl": [[], ', '"srl": [', ":2: 2 sentences come with 1"),
        ("sample.jsonl", '"阿芳"', r'"\ud800"', ":1: .* half of a character"),
        ("sample.jsonl", '"阿芳"', "[" * 100_000, ":1: .* nested too deeply"),
        ("predictions.jsonl", '"index": 5', '"index": 8', ":3: the predicate at 8 lies past"),
        ("predictions.jsonl", ', "verbs": []', "", ':2: "verbs" should be a list, but is missing'),
        ("codt.conll", "0.97", "97", ":11: 97.0 is not between 0 and 1"),
        ("codt.conll", "0.97", "0,97", ":11: .* like 0.95"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named_with_their_line(samples, write, name, old, new, message):
    path = write((samples / name).read_text("utf-8").replace(old, new))
    with pytest.raises(InputError, match=f"^{re.escape(path)}{message}"):
        (read_treebank if name == "codt.conll" else read_corpus)(path)


@pytest.mark.parametrize(
    "text_of",
    [
        lambda n: "来 来 (V*)\n" + "雨 - *\n" * (n - 1),
        lambda n: "来/VV/rel" + " 雨/NN/O" * (n - 1),
        lambda n: '{"sentences": [["来"' + ', "雨"' * (n - 1) + ']], "srl": [[]]}',
        lambda n: "".join(f"{i + 1} 雨" + " _" * 12 + "\n" for i in range(n)),
    ],
)
def test_the_longest_sentence(write, text_of):
    assert len(read_corpus(write(text_of(MAX_WORDS))).sentences[0].words) == MAX_WORDS
    with pytest.raises(InputError, match="data:1: the sentence is over the limit of 5,000"):
        read_corpus(write(text_of(MAX_WORDS + 1)))
