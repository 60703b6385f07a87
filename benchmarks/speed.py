"""Our speed against a plain implementation, the stock models and the machine's peak.

python -m benchmarks.speed DATA [OUTPUT.json]
"""

import json
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import torch

from benchmarks import ours, peers
from benchmarks.timing import best_size, interleaved, ratio, summary
from reference import plain
from srl_iir import Sentence
from srl_iir.dataset_readers.loader import MixedLoader
from srl_iir.dataset_readers.readers import SrlReader, TreebankReader
from srl_iir.example import Example
from srl_iir.formats import read_corpus
from srl_iir.modules.precision import has_int8
from srl_iir.training.optimization import FusedAdam

ENCODER = "google-bert/bert-base-uncased"
WORD_BUDGETS = [1000, 1500, 2500, 4000]


def training(data: Path) -> dict:
    """Whole steps of the authors' size, with clipping and the update, on the same batches."""
    paths = {"srl": str(data / "up-zh/train.jsonl"), "dep": str(data / "gsd-trees/train.conll")}
    torch.manual_seed(0)
    loader = MixedLoader(
        SrlReader(), paths, TreebankReader(), shuffle=True, batch_size=40, max_length=100
    )
    # We skip a sentence without predicates. Nearly all of CPB's have some, so all here do.
    loader.examples = [example for example in loader.examples if example.sentence.frames]
    model = ours.build("cpb_iir", data, loader.examples + loader.treebank).train()
    ours.calibrate(model.eval(), [example.sentence for example in loader.examples[:50]])
    model.train()
    optimizers = {
        "ours": FusedAdam(list(model.named_parameters()), lr=1e-9),
        "plain": torch.optim.Adam(model.parameters(), lr=1e-9),
    }
    losses = {
        "ours": lambda batch: model(**batch)["loss"],
        "plain": lambda batch: plain.loss(
            model, *([e.sentence for e in part] for part in batch.values())
        ),
    }

    def step(side: str, batch: dict) -> None:
        model.zero_grad()
        losses[side](batch).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizers[side].step()

    rounds = [
        interleaved({side: partial(step, side, batch) for side in losses}, 1)
        for batch in islice(loader, 12)
    ]
    times = {side: [round_[side][0] for round_ in rounds[1:]] for side in losses}  # the first warms
    return {
        "train_vs_plain": ratio(times["plain"], times["ours"]),
        "step_seconds": summary(times["ours"]),
        "plain_step_seconds": summary(times["plain"]),
    }


def tuned(label: Callable, sentences: Sequence[Sentence], sizes: list[int], sample: int) -> partial:
    """The job of labelling `sentences` at the batch size that is best on a sample of them."""
    return partial(
        label,
        sentences,
        best_size(partial(label, sentences[:: max(1, len(sentences) // sample)]), sizes),
    )


def speeds(times: dict[str, list[float]], jobs: dict[str, partial], count: int) -> dict:
    return {
        f"{name}_sentences_per_second": summary(count / t for t in times[name])
        | {"batch": job.args[-1]}
        for name, job in jobs.items()
    }


def prediction(data: Path, train: Sequence[Sentence], dev: Sequence[Sentence]) -> dict:
    model = ours.build("cpb_iir", data, [Example(s) for s in train] + trees(data)).eval()
    ours.calibrate(model, dev[::20])
    jobs = {
        "iir": tuned(partial(ours.label, model), dev, WORD_BUDGETS, len(dev)),
        "stock_srl": tuned(peers.stock_srl(train).label, dev, [32, 64, 128, 256], 300),
    }
    square = torch.randn(4096, 4096)
    square @ square
    times = interleaved({**jobs, "peak": lambda: square @ square}, 3)
    peak = [2 * len(square) ** 3 / t / 1e9 for t in times["peak"]]
    useful = [ours.useful_flops(model, dev) / t / 1e9 for t in times["iir"]]
    return {
        "predict_vs_stock_srl": ratio(times["stock_srl"], times["iir"]),
        "share_of_peak": ratio(useful, peak),
        "useful_gflops": summary(useful),
        "peak_gflops": summary(peak),
        **speeds(times, jobs, len(dev)),
    }


def prediction_with_bert(data: Path, train: Sequence[Sentence], dev: Sequence[Sentence]) -> dict:
    jobs = {}
    precisions = ["int8", "float32"] if has_int8() else ["float32"]
    for precision in precisions:
        examples = [Example(s) for s in train] + trees(data)
        model = ours.build("cpb_iir_bert", data, examples, bert={"model_name": ENCODER}).eval()
        model.set_precision(precision)
        ours.calibrate(model, dev[::40])
        jobs[f"iir_bert_{precision}"] = tuned(
            partial(ours.label, model), dev, WORD_BUDGETS[1::2], len(dev)
        )
    jobs["stock_srl_bert"] = tuned(
        peers.stock_srl_bert(train, ENCODER).label, dev, [16, 32, 64], 60
    )
    times = interleaved(jobs, 3)
    return {
        "predict_bert_vs_stock_srl_bert": ratio(
            times["stock_srl_bert"], times[f"iir_bert_{precisions[0]}"]
        ),
        "predict_bert_vs_stock_srl_bert_float32": ratio(
            times["stock_srl_bert"], times["iir_bert_float32"]
        ),
        **speeds(times, jobs, len(dev)),
    }


def trees(data: Path) -> list[Example]:
    return MixedLoader(TreebankReader(), str(data / "ewt-en/dev.conll")).examples


def main(data: Path, output: str | None) -> None:
    train, dev = (read_corpus(data / f"ewt-en/{part}.jsonl").sentences for part in ("train", "dev"))
    details = {}
    # A fifth of the dev set keeps the slowest peer within minutes.
    for part in (
        partial(training, data),
        partial(prediction, data, train, dev),
        partial(prediction_with_bert, data, train, dev[::5]),
    ):
        for name, figures in part().items():
            print(f"{name:45} {figures}", flush=True)
            details[name] = figures
    machine = {
        "torch": str(torch.__version__),
        "threads": torch.get_num_threads(),
        "int8": has_int8(),
    }
    print(machine)
    if output:
        medians = {name: figures["median"] for name, figures in details.items()}
        Path(output).write_text(
            json.dumps({**medians, "spread": details, "machine": machine}, indent=1)
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else None)
