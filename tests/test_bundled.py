"""The model and the corpus that ship with the project."""

from itertools import pairwise

import pytest
from huggingface_hub import try_to_load_from_cache

from srl_iir import Labeler
from srl_iir.formats import read_corpus, read_treebank
from srl_iir.resources import BUNDLED_MODEL
from srl_iir.scoring import SpanScore, score_spans
from tests.support import ROOT

STARTER = ROOT / "fixtures" / "starter"
SPLITS = {
    name: read_corpus(STARTER / f"{name}.jsonl").sentences for name in ("train", "dev", "test")
}


def test_the_corpus_follows_its_guideline():
    sentences = [sentence for split in SPLITS.values() for sentence in split]
    assert len({"".join(s.words) for s in sentences}) == len(sentences) >= 2000
    assert sum(len(s.words) > 30 for s in sentences) >= len(sentences) / 5
    guideline = (STARTER / "GUIDELINE.md").read_text("utf-8")
    for sentence in sentences:
        for frame in sentence.frames:
            spans = sorted([*frame.verb_spans, *((a.start, a.end) for a in frame.arguments)])
            assert all(a[1] <= b[0] for a, b in pairwise(spans)), sentence.origin
            for a in frame.arguments:
                assert f"`{a.role.removeprefix('C-')}`" in guideline, sentence.origin
                assert not {sentence.words[a.start], sentence.words[a.end - 1]} & set(
                    "，。、；：！？"
                )


def test_the_trees_are_of_the_same_sentences():
    for name in ("train", "dev"):
        trees = read_treebank(STARTER / f"{name}.conll")
        assert [s.words for s in trees] == [s.words for s in SPLITS[name]]
        assert {s.tree.heads.count(-1) for s in trees} == {1}


def test_the_bundled_files_fit_the_package():
    assert sum(path.stat().st_size for path in BUNDLED_MODEL.parent.iterdir()) <= 15_000_000


@pytest.fixture(scope="module")
def labeler():
    if not try_to_load_from_cache("google-bert/bert-base-chinese", "model.safetensors"):
        pytest.skip("tests download nothing; run `srl-iir label` once to fetch BERT")
    return Labeler.load()


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("她是工程师。", "[A0: 她] [V: 是] [A1: 工程师] 。"),
        ("房价很高。", "[A0: 房价] [AM-ADV: 很] [V: 高] 。"),
    ],
)
def test_it_finds_copulas_and_adjectives(labeler, text, frame):
    assert [verb.description for verb in labeler(text).verbs] == [frame]


def test_it_scores_well_whatever_the_batch(labeler):
    gold = SPLITS["dev"][::6]
    together = [sentence.to_sentence() for sentence in labeler([s.words for s in gold])]
    assert sum(map(score_spans, gold, together), SpanScore()).overall.f1 > 0.8
    assert [labeler([s.words])[0].to_sentence() for s in gold] == together


def test_the_readme_shows_what_it_prints(labeler):
    readme = (ROOT / "README.md").read_text("utf-8")
    text = readme.partition("$ echo ")[2].partition(" |")[0]
    printed = [line.split() for line in str(labeler(text)).splitlines()]
    shown = [
        line.split()
        for line in readme.partition("srl-iir label\n")[2].partition("```")[0].strip().splitlines()
    ]

    def without_scores(rows):
        return [[cell for cell in row if not cell.replace(".", "").isdigit()] for row in rows]

    assert without_scores(shown) == without_scores(printed)
