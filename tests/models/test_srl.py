import json
import random
import subprocess
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest
from allennlp.commands.evaluate import evaluate_from_archive

from srl_iir import Argument, Frame, InputError, Sentence
from srl_iir.archive import load_model
from srl_iir.cli import main
from srl_iir.example import Example
from srl_iir.formats import read_corpus, write_corpus
from srl_iir.models.srl import SrlModel
from tests.support import SMALL, TRAIN, build, metrics_of


@pytest.mark.parametrize("archive", ["fitted", "fitted_end_to_end", "fitted_heads"])
def test_the_model_fits_the_fixtures(archive, request):
    assert metrics_of(request.getfixturevalue(archive).parent)["best_validation_f1"] > 0.95


def test_its_parser_learns_too(fitted):
    paths = {"srl": str(SMALL / "train.jsonl"), "dep": str(SMALL / "train.conll")}
    metrics = evaluate_from_archive(fitted, json.dumps(paths))
    assert metrics["uas"] >= metrics["las"] > 0.6


def scored(capsys, gold, system):
    capsys.readouterr()
    assert main(["score", str(gold), str(system), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_evaluate_score_and_the_official_script_agree(fitted, tmp_path, capsys):
    dev, system, gold = SMALL / "dev.jsonl", tmp_path / "system.props", tmp_path / "gold.props"
    assert main(["predict", str(fitted), str(dev), "-o", str(system), "--to", "props-only"]) == 0
    write_corpus(read_corpus(dev).sentences, gold, "props-only")
    script = (
        Path(find_spec("allennlp_models").origin).parent / "structured_prediction/tools/srl-eval.pl"
    )
    printed = subprocess.run(
        ["perl", script, gold, system], capture_output=True, text=True, check=True
    )
    official = [int(count) for count in printed.stdout.split("Overall")[1].split()[:3]]

    assert min(official) > 0
    for ours in (evaluate_from_archive(fitted, str(dev)), scored(capsys, dev, system)):
        assert [ours["correct"], ours["excess"], ours["missed"]] == official


@pytest.mark.parametrize("archive", ["fitted", "fitted_end_to_end"])
def test_batch_neighbours_change_nothing(archive, request):
    model, rng = load_model(request.getfixturevalue(archive), SrlModel), random.Random(0)
    examples = [*TRAIN, Example(Sentence(()))]
    while len(examples) < 130:
        words = sum((e.sentence.words for e in rng.sample(TRAIN, rng.randint(1, 6))), ())
        examples.append(
            Example(Sentence(words, (Frame(1),)), given_predicates=rng.choice([True, None]))
        )

    together, alone = model.annotate(examples), model.annotate(examples, words_at_once=1)
    assert together == alone
    scores = [
        [a.score for s in run for f in s.frames for a in f.arguments] for run in (together, alone)
    ]
    assert len(scores[0]) > 300
    assert scores[0] == pytest.approx(scores[1], abs=1e-4)


def labelled(role, end):
    sentence = Sentence(("看",) * 40, (Frame(0, (Argument(role, 1, end),)),), origin="dev.jsonl:7")
    return [Example(sentence, labelled=True)]


def test_an_argument_out_of_reach_is_reported_and_missed(caplog):
    model = build("cpb_baseline", model__ranker__argument_ratio=30).eval()
    model.prepare(labelled("A1", 35), [], [])
    assert "1 are over 30 words wide" in caplog.text
    model(labelled("A1", 35) + labelled("A9", 2))
    assert "dev.jsonl:7: training has no role A9" in caplog.text
    metrics = model.get_metrics()
    assert (metrics["missed"], metrics["pruning_recall"]) == (2, 0.5)


def test_mistaken_data_gets_advice():
    with pytest.raises(InputError, match=r"dev\.jsonl:7: the role ARG0 is spelt A0"):
        build("cpb_baseline")(labelled("ARG0", 2))
    with pytest.raises(InputError, match=r"dev\.jsonl:7: this A0 is a span.*head words"):
        build("conll09_baseline")(labelled("A0", 3))
    with pytest.raises(InputError, match="no answers"):
        build("cpb_baseline")([replace(TRAIN[0], labelled=False)])


def test_a_batch_without_predicates_still_gives_every_weight_a_gradient():
    model = build("conll09_baseline")
    model([Example(Sentence(("本报讯",)), labelled=True)])["loss"].backward()
    assert all(weight.grad is not None and not weight.grad.any() for weight in model.parameters())


def with_senses(path, sense):
    sentences = read_corpus(SMALL / "train.conll09").sentences
    write_corpus(
        (replace(s, frames=tuple(replace(f, sense=sense) for f in s.frames)) for s in sentences),
        path,
        "conll09",
    )
    return path


def test_senses_are_predicted_and_never_copied_from_gold(fitted_heads, tmp_path, capsys):
    gold, system = SMALL / "train.conll09", tmp_path / "system.conll09"
    metrics = evaluate_from_archive(fitted_heads, str(gold))
    assert metrics["sense_f1"] > 0.97  # the commonest sense of each word gives under 0.9
    odd = with_senses(tmp_path / "odd.conll09", "x.77")
    assert evaluate_from_archive(fitted_heads, str(odd))["sense_f1"] == 0

    assert main(["predict", str(fitted_heads), str(odd), "-o", str(system)]) == 0
    assert scored(capsys, gold, system)["f1"] == pytest.approx(100 * metrics["f1"], abs=0.01)


def test_outside_senses_replace_the_models(fitted_heads, tmp_path, caplog):
    gold, odd = SMALL / "train.conll09", with_senses(tmp_path / "odd.conll09", "x.77")
    assert evaluate_from_archive(fitted_heads, f"{gold}?senses={odd}")["sense_f1"] == 0
    assert evaluate_from_archive(fitted_heads, f"{odd}?senses={odd}")["sense_f1"] == 1
    assert "gold" in caplog.text


def test_an_unseen_predicate_gets_its_first_sense(fitted_heads):
    [sentence] = load_model(fitted_heads, SrlModel).annotate(
        [Example(Sentence(("他", "翱翔"), (Frame(1),)))]
    )
    assert sentence.frames[0].sense == "翱翔.01"
