from collections import Counter

import pytest
import torch
from transformers import AutoModel

from srl_iir import Argument, Frame, InputError, Sentence
from srl_iir.embedders.bert import Bert
from srl_iir.embedders.pieces import windows
from srl_iir.embedders.transformer import Transformer
from srl_iir.embedders.words import Words
from srl_iir.example import Example
from srl_iir.modules.precision import has_int8, quantize
from tests.support import TRAIN, TREES, build, make_tiny_bert, train

SENTENCES = [example.sentence.words for example in TRAIN]


@pytest.fixture
def transformer(bert):
    return Transformer.fetch(str(bert), 4).eval().requires_grad_(False)


@pytest.fixture
def sentences_read(monkeypatch):
    read, forward = [], Transformer.forward
    monkeypatch.setattr(
        Transformer, "forward", lambda self, batch: read.extend(batch) or forward(self, batch)
    )
    return read


def test_a_word_is_the_mean_of_its_pieces_in_the_last_four_layers(bert, transformer):
    words = ["他", "abc", "我们"]
    ids = transformer.splitter.tokenizer(" ".join(words), return_tensors="pt")
    layers = torch.cat(
        AutoModel.from_pretrained(bert)(**ids, output_hidden_states=True).hidden_states[-4:]
    )
    expected = torch.stack([layers[:, a:b].mean(1) for a, b in [(1, 2), (2, 5), (5, 7)]])
    batch = [transformer.split(sentence) for sentence in (words, *SENTENCES)]
    torch.testing.assert_close(transformer(batch)[:3], expected, atol=1e-4, rtol=0)


def test_capitals_and_curly_quotes_are_not_unknown(transformer):
    assert transformer.split(["ABC", "ＡＢＣ", "“", "…"]) == transformer.split(
        ["abc", "abc", '"', "..."]
    )


@pytest.mark.parametrize("size", [1, 5, 30, 510])
def test_windows_keep_every_piece_once_and_in_context(size):
    for count in range(1, 4 * size + 3):
        kept = [(i, w) for w in windows(count, size) for i in range(w.keep_start, w.keep_end)]
        assert [i for i, _ in kept] == list(range(count))
        for i, w in kept:
            assert w.end - w.start <= size
            assert w.start <= max(0, i - size // 4) and min(count, i + 1 + size // 4) <= w.end


def test_nothing_is_cut_from_a_long_sentence(transformer):
    start = ["经济合作组织"] * 90
    first, second = (transformer([transformer.split([*start, "发布", last])]) for last in "他我")
    assert len(first) == 92
    assert torch.equal(first[:80], second[:80])
    assert not torch.allclose(first[90], second[90])


def test_a_word_without_pieces_trains_and_predicts(bert):
    model = build("cpb_iir_bert", bert=bert, model__ranker__argument_ratio=9)
    sentence = Sentence(("工厂", "\u200b", "停产"), (Frame(2, (Argument("A0", 0, 2),)),))
    model([Example(sentence, labelled=True)])["loss"].backward()
    assert all(weight.grad.isfinite().all() for weight in model.bert.parameters())
    assert model.eval().annotate([Example(sentence)])[0].words == sentence.words


def test_features_are_computed_once_for_all_epochs_and_runs(bert, tmp_path, sentences_read):
    options = {"bert": bert, "model__bert__cache_dir": str(tmp_path), "trainer__num_epochs": 2}
    train("cpb_iir_bert", tmp_path / "first", **options)
    assert len(sentences_read) == len(set(sentences_read)) == 96  # 4 have no predicate
    train("cpb_baseline_bert", tmp_path / "second", **options)
    assert len(sentences_read) == 96


def test_the_store_notices_another_encoder_or_text(tmp_path, sentences_read):
    def features(seed, sentences):
        module = Bert(str(make_tiny_bert(tmp_path / "bert", seed)), cache_dir=str(tmp_path)).eval()
        fresh = module(Words(sentences))
        sentences_read.clear()
        module.prepare(sentences)
        torch.testing.assert_close(module(Words(sentences)), fresh, atol=2e-3, rtol=0)
        return len(sentences_read)

    assert features(0, [["我们", "看"]]) == 1
    assert features(0, [["我们", "看"]]) == 0
    assert features(0, [["我们", "看"], ["我", "们看"]]) == 1
    assert features(1, [["我们", "看"]]) == 1


def test_only_the_top_layers_are_tuned(bert, transformer, tmp_path):
    tuned = train("cpb_best", tmp_path, bert=bert).bert.transformer.part.state_dict()
    changed = {
        name.split(".")[3]
        for name, weight in transformer.state_dict().items()
        if name.startswith("encoder.encoder.") and not torch.equal(weight, tuned[name])
    }
    assert changed == {"2", "3"}


def test_tuning_waits_out_the_frozen_share(bert, tmp_path, monkeypatch):
    passes, forward = Counter(), Transformer.forward
    epochs, start_epoch = [], Bert.start_epoch

    def counted(self, *args, **kwargs):
        passes[len(epochs), self.encoder.encoder.layer[-1].training] += 1
        return forward(self, *args, **kwargs)

    monkeypatch.setattr(Transformer, "forward", counted)
    monkeypatch.setattr(Bert, "start_epoch", lambda *args: epochs.append(start_epoch(*args)))
    options = {"model__bert__cache_dir": str(tmp_path), "model__bert__frozen_share": 0.5}
    train("cpb_best", tmp_path / "run", bert=bert, trainer__num_epochs=4, **options)
    # The store is filled without dropout; only epochs 3 and 4 run BERT, to train and to validate.
    assert set(passes) == {(0, False), (3, True), (3, False), (4, True), (4, False)}


@pytest.mark.parametrize("config", ["cpb_best", "cpb_iir_bert"])
def test_the_parser_reads_bert_only_when_asked(config, bert):
    model = build(config, bert=bert)
    model.parser_loss(TREES[:4]).backward()
    assert (model.bert.mix.gamma.grad is not None) == (config == "cpb_best")


def test_more_layers_than_the_encoder_has_are_refused(bert):
    with pytest.raises(InputError, match="has 4 layers to tune"):
        Bert(str(bert), tuned_layers=5)


@pytest.mark.skipif(not has_int8(), reason="needs VNNI")
def test_int8_is_close_and_ignores_batch_neighbours(transformer):
    batch = [transformer.split(words) for words in SENTENCES]
    exact = transformer(batch)
    quantize(transformer)
    together, alone = transformer(batch), torch.cat([transformer([pieces]) for pieces in batch])
    assert 0 < (together - exact).norm() / exact.norm() < 0.05
    torch.testing.assert_close(together, alone, atol=1e-5, rtol=0)


def test_a_missing_encoder_is_named():
    with pytest.raises(InputError, match="cannot load the encoder 'no-such/encoder'"):
        Bert("no-such/encoder")
