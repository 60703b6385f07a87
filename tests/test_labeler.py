import gc
import json
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from srl_iir import InputError, Labeler
from tests.support import TRAIN

WORDS = [example.sentence.words for example in TRAIN]
TEXTS = ["".join(words) for words in WORDS]


@pytest.fixture(scope="module")
def labeler(fitted_end_to_end):
    return Labeler.load(fitted_end_to_end)


@pytest.fixture(scope="module")
def predictor(fitted):
    return Predictor.from_archive(load_archive(fitted))


def test_the_answer_has_the_shape_of_allennlps(predictor):
    gold = TRAIN[0].sentence
    line = {"id": 7, "words": list(gold.words), "predicates": list(gold.predicates)}
    text = predictor.dump_line(predictor.predict_json(predictor.load_line(json.dumps(line))))
    assert gold.words[0] in text
    answer = json.loads(text)
    assert (answer["id"], answer["words"]) == (7, line["words"])
    for verb, frame in zip(answer["verbs"], gold.frames, strict=True):
        assert list(verb) == ["verb", "index", "sense", "description", "tags", "arguments"]
        assert verb["tags"][frame.predicate] == "B-V"
        found = [(a["role"], a["start"], a["end"]) for a in verb["arguments"]]
        assert found == [(a.role, a.start, a.end) for a in frame.arguments]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('{"words": ["他", "走"]}', "trained on given predicates"),
        ('{"words": ["他", "走"], "predicates": [2]}', "predicate 2 is not among the 2 words"),
        ('{"words": ["他", "走"], "predicates": [-1]}', "count them from 0"),
        ('{"words": ["他", "走"], "predicates": ["走"]}', "word indices"),
        ('{"words": "他走"}', "list of strings"),
        ('{"text": "他走", "predicates": [1]}', 'give "words" with them'),
        ('{"text": "\\ud800"}', "surrogate"),
        ('{"tokens": []}', "give an object"),
        ("他走了。", "not JSON"),
        ("[" * 100_000, "not JSON"),
        (json.dumps({"words": ["a"] * 5001}), "over the limit of 5,000"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_line_gets_advice(predictor, line, advice):
    with pytest.raises(InputError, match=f"input line [0-9]+: .*{advice}"):
        predictor.load_line(line)


def test_offsets_point_into_the_text_as_given(labeler):
    text = "\u3000\u3000𠮷田👨‍👩‍👧买了🍎。\r\n" + " \u200b".join(TEXTS[:20])
    result = labeler(text)
    assert "👨‍👩‍👧" in "|".join(result[0].words)
    assert len(result.verbs) > 15
    for sentence in result:
        assert text[sentence.char_start : sentence.char_end] == sentence.text
        for verb in sentence.verbs:
            assert text[verb.char_start : verb.char_end] == verb.verb
            for a in verb.arguments:
                assert text[a.char_start : a.char_end] == a.text
                assert a.text.startswith(sentence.words[a.start]) and a.text.endswith(
                    sentence.words[a.end - 1]
                )


def test_odd_white_space(labeler):
    [sentence] = labeler("\u3000\u3000港口恢复运营。\u3000")
    assert ("".join(sentence.words), sentence.char_start, sentence.char_end) == (
        "港口恢复运营。",
        2,
        9,
    )


def test_an_article_is_split_and_a_sentence_is_not(labeler):
    text = "甲公司收购了乙公司。" * 200
    article, sentence = labeler.stream([{"text": text}, {"sentence": text}])
    assert [s["char_start"] for s in article["sentences"]] == list(range(0, 2000, 10))
    assert "".join(sentence["words"]) == text


def test_text_without_an_end_is_answered_in_steady_memory(labeler):
    text = "市场持续回暖，" * 400
    assert "".join(sentence.text for sentence in labeler(text)) == text
    assert all(sentence.text.endswith("，") for sentence in labeler(text))
    held = []
    tracemalloc.start()
    for _ in range(5):
        labeler(text)
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    # Growth of a few kB a call dies away; keeping the results would cost far more.
    assert held[-1] - held[1] < 200_000


def test_nothing_to_label(labeler):
    texts = ["本报讯", "", "。", "他走了。"]
    assert ["".join(s.text for s in result) for result in labeler(texts)] == texts
    assert [answer["text"] for answer in labeler.stream({"sentence": t} for t in texts)] == texts
    assert labeler([]) == []


def test_a_given_predicate_is_always_returned(labeler):
    [sentence] = labeler([["房价", "很", "高", "。"]], predicates=[[3, 2]])
    assert [verb.index for verb in sentence.verbs] == [2, 3]


def test_threads_get_the_serial_answers(labeler):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(labeler, TEXTS)) == [labeler(text) for text in TEXTS]


def test_a_threshold_keeps_the_surer_arguments(labeler, fitted_end_to_end):
    def arguments(labeler):
        return [
            a
            for sentence in labeler([w[::-1] for w in WORDS])
            for v in sentence.verbs
            for a in v.arguments
        ]

    everything, surer = arguments(labeler), arguments(Labeler(fitted_end_to_end, threshold=0.9))
    assert surer == [argument for argument in everything if argument.score >= 0.9]
    assert 0 < len(surer) < len(everything)


def test_a_dictionary_keeps_words_whole(labeler, fitted_end_to_end, tmp_path):
    (tmp_path / "words.txt").write_bytes("很好\r\n很好吃 5 nz\r\n\r\nC++ 17\r\n".encode("gb18030"))
    text = "他说很好吃，也学C++。"
    assert "很好吃" not in labeler(text)[0].words
    for dictionary in (tmp_path / "words.txt", ["很好", "很好吃", "C++"]):
        assert {"很好吃", "C++"} <= set(
            Labeler(fitted_end_to_end, dictionary=dictionary)(text)[0].words
        )


def test_the_stream_reads_only_a_little_ahead(labeler):
    lines = iter([{"words": WORDS[0]}] * 1000)
    next(labeler.stream(lines, characters_at_once=100))
    assert len(list(lines)) > 980


def test_results_draw_themselves(labeler):
    result = labeler(TEXTS[0] + "<b>")
    assert result.verbs[0].arguments[0].role in str(result)
    assert "&lt;" in result._repr_html_() and result.verbs[0].verb in result._repr_html_()
