"""Label a folder of text on a Ray cluster. Needs `pip install ".[ray]"`.

    python examples/ray_label.py articles/ frames/ --workers 2

Each line of input becomes one JSON line. With RAY_ADDRESS set it joins that cluster, where the
paths and the model must be the same on every node; without, it starts one on this machine.
"""

import argparse
import json

import ray
import torch

from srl_iir import Labeler


class Worker:
    def __init__(self, model: str | None, threads: int) -> None:
        torch.set_num_threads(threads)
        self.labeler = Labeler.load(model)

    def __call__(self, batch: dict) -> dict:
        lines = ({"id": text, "text": text} for text in map(str, batch["text"]))
        return {
            "json": [
                json.dumps(answer, ensure_ascii=False) for answer in self.labeler.stream(lines)
            ]
        }


class JsonLines(ray.data.datasource.BlockBasedFileDatasink):
    def write_block_to_file(self, block, file) -> None:
        file.write("".join(f"{row['json']}\n" for row in block.iter_rows(True)).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input")
    parser.add_argument("output")
    parser.add_argument("--model")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--threads", type=int, default=1, help="for each worker")
    args = parser.parse_args()

    ray.data.DataContext.get_current().execution_options.preserve_order = True
    # The workers may hold every CPU, so reading ends before they start, and writing asks for none.
    lines = ray.data.read_text(args.input).repartition(target_num_rows_per_block=1000).materialize()
    frames = lines.map_batches(
        Worker,
        fn_constructor_args=(args.model, args.threads),
        compute=ray.data.ActorPoolStrategy(size=args.workers),
        num_cpus=args.threads,
        batch_size=None,
    )
    frames.write_datasink(
        JsonLines(args.output, file_format="jsonl"), ray_remote_args={"num_cpus": 0}
    )


if __name__ == "__main__":
    main()
