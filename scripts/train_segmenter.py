"""Train the bundled segmenter on the words of some corpora.

python scripts/train_segmenter.py fixtures/starter/train.jsonl fixtures/starter/dev.jsonl
"""

import sys

import pycrfsuite
import rjieba

from srl_iir.formats import read_corpus
from srl_iir.resources import BUNDLED_SEGMENTER
from srl_iir.text.word_features import position_tags, word_features


def main(paths: list[str]) -> None:
    jieba, trainer = rjieba.Jieba(), pycrfsuite.Trainer(verbose=False)
    for path in paths:
        for sentence in read_corpus(path).sentences:
            tags = [tag for word in sentence.words for tag in position_tags(len(word))]
            trainer.append(word_features("".join(sentence.words), jieba), tags)
    trainer.set_params({"c1": 0.1, "c2": 0.2, "max_iterations": 120})
    trainer.train(str(BUNDLED_SEGMENTER))


if __name__ == "__main__":
    main(sys.argv[1:])
