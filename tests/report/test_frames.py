from itertools import combinations

from srl_iir.report import frames_html, frames_page
from srl_iir.sentence import Argument, Frame, Sentence

WORDS = ("小林", "修理", "旧", "单车")
SENTENCE = Sentence(WORDS, (Frame(1, (Argument("A0", 0, 1), Argument("A1", 2, 4))),))


def boxes(page, selector):
    return [(item.inner_text(), item.bounding_box()) for item in page.locator(selector).all()]


def overlap(a, b, start, size):
    return a[start] < b[start] + b[size] and b[start] < a[start] + a[size]


def test_bars_lie_under_their_words_and_clear_of_each_other(show):
    arguments = (Argument("A0", 0, 1), Argument("A1", 2, 4), Argument("A2", 0, 3))
    page = show(frames_html(Sentence(WORDS, (Frame(1, arguments),))))
    bars, pieces = boxes(page, ".srl-bar"), boxes(page, ".srl-piece")
    assert {
        label: " ".join(text for text, piece in pieces if overlap(bar, piece, "x", "width"))
        for label, bar in bars
    } == {"A0": "小林", "V": "修理", "A1": "旧 单车", "A2": "小林 修理 旧"}
    for (_, a), (_, b) in combinations(bars, 2):
        assert not (overlap(a, b, "x", "width") and overlap(a, b, "y", "height"))


def test_only_unlabelled_words_are_left_out(show):
    words = tuple("abcdefghijklmnopqrstuvwxyz0123456789")
    page = show(frames_html(Sentence(words, (Frame(8, (Argument("A1", 18, 28),)),))))
    pieces = page.locator(".srl-piece").all_inner_texts()
    assert pieces == ["… f g h", "i", "j k l … p q r", "s t u v w x y z 0 1", "2 3 4 …"]


def test_words_roles_and_ids_stay_text(show):
    frame = Frame(1, (Argument('<b>"', 0, 1, score=0.5),), sense="<b>.01")
    sentence = Sentence(("<b>", "&amp;", "{{", "</style>"), (frame,), id="<b>1")
    page = show("".join(frames_page([sentence, Sentence(())])))
    assert page.locator("b").count() == 0
    assert page.locator(".srl-text").all_inner_texts() == ["<b> &amp; {{ </style>", ""]
    assert page.locator(".srl-bar").all_inner_texts() == ['<b>"', "<b>.01"]
    assert page.locator(".srl-heading").all_inner_texts() == ["<b>1", "Sentence 2"]


def test_page_is_streamed():
    sentences = iter([SENTENCE] * 3)
    next(piece for piece in frames_page(sentences) if "小林" in piece)
    assert len(list(sentences)) == 2
