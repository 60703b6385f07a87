"""Write the starter corpus's trees, by parsing its words with spaCy's `zh_core_web_md` 3.8.0.

python scripts/parse_starter.py fixtures/starter
"""

import json
import sys
from pathlib import Path

import spacy
from spacy.tokens import Doc


def main(folder: Path) -> None:
    parser = spacy.load("zh_core_web_md", exclude=["ner"])
    for split in ("train", "dev"):
        lines = (folder / f"{split}.jsonl").read_text("utf-8").splitlines()
        sentences = (json.loads(line)["sentences"][0] for line in lines)
        # One sentence start, so that each tree has one root.
        docs = (
            Doc(parser.vocab, w, [False] * len(w), sent_starts=[True] + [False] * (len(w) - 1))
            for w in sentences
        )
        with (folder / f"{split}.conll").open("w", encoding="utf-8", newline="\n") as output:
            for doc in parser.pipe(docs):
                for word in doc:
                    head = 0 if word.head == word else word.head.i + 1
                    row = [
                        word.i + 1,
                        word.text,
                        "_",
                        word.tag_,
                        "_",
                        "_",
                        head,
                        word.dep_.lower(),
                        "_",
                        "_",
                    ]
                    print(*row, sep="\t", file=output)
                print(file=output)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
