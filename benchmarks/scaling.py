"""Time and memory against the amount of text and the length of a sentence.

python -m benchmarks.scaling DATA
"""

import sys
import tempfile
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path

import torch

from benchmarks import ours
from benchmarks.speed import trees
from benchmarks.timing import interleaved, ratio, summary
from srl_iir import Frame, Sentence
from srl_iir.example import Example
from srl_iir.formats import read_corpus
from srl_iir.models.base import WORDS_AT_ONCE


def peak_mib(job: partial) -> float:
    """The most tensor memory that `job` holds at once, beyond the weights."""
    with torch.profiler.profile(profile_memory=True) as profile:
        job()
    events = sorted(profile.profiler.kineto_results.events(), key=lambda event: event.start_ns())
    changes = torch.tensor([event.nbytes() for event in events if event.name() == "[memory]"])
    return changes.cumsum(0).max().item() / 2**20


def read_all(paths: list[Path]) -> None:
    for path in paths:
        read_corpus(path)


def main(data: Path) -> None:
    source = data / "up-zh/train.jsonl"
    corpus = read_corpus(source).sentences
    model = ours.build("cpb_iir", data, [Example(s) for s in corpus] + trees(data)).eval()
    ours.calibrate(model, corpus[:100])
    label = partial(ours.label, model, words_at_once=WORDS_AT_ONCE)

    times = interleaved({n: partial(label, corpus[:600] * int(n)) for n in ("1", "10")}, 3)
    print("prediction, 6,000 sentences over 600:", ratio(times["10"], times["1"]))
    with tempfile.TemporaryDirectory() as folder:
        for path in (source, data / "up-zh/train.conll09"):
            Path(folder, "ten").write_bytes(path.read_bytes() * 10)
            # Equal work on both sides, so that both meet as much of the machine's noise.
            jobs = {
                "apart": partial(read_all, [path] * 10),
                "joined": partial(read_all, [Path(folder, "ten")]),
            }
            times = interleaved(jobs, 3)
            once = [seconds / 10 for seconds in times["apart"]]
            print(f"reading {path.name}, ten copies over one:", ratio(times["joined"], once))

    for length in (10, 30, 100, 300, 1000):
        words = tuple(islice(cycle(chain(*(s.words for s in corpus))), length))
        job = partial(label, [Sentence(words, tuple(map(Frame, range(0, length, 6))))])
        job()
        milliseconds = summary(1000 * t for t in interleaved({"": job}, 5)[""])
        print(f"{length} words: {milliseconds} ms, {peak_mib(job):.0f} MiB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
