"""Find the frames in raw text.

Each line is split into sentences, and these into words. A line that cannot be labelled is named
on standard error and the others go on; the exit status is then 1.
"""

import argparse
import json
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from srl_iir.cli.label_job import Job, Json
from srl_iir.cli.options import add_runtime_options
from srl_iir.errors import InputError
from srl_iir.formats import atomic_output, refuse_overwrite
from srl_iir.formats.location import STANDARD_STREAM
from srl_iir.labeler import CHARACTERS_AT_ONCE, Labeler
from srl_iir.results import LabeledSentence
from srl_iir.sentence import Sentence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="*",
        default=[STANDARD_STREAM],
        help="files, folders or patterns (default: standard input)",
    )
    parser.add_argument("-o", "--output", default=STANDARD_STREAM, help="default: standard output")
    parser.add_argument(
        "--format",
        choices=["text", "jsonl", "html"],
        help="default: by the output's suffix, or else text; jsonl with --json-input",
    )
    parser.add_argument("--model", metavar="ARCHIVE", help="default: the bundled model")
    parser.add_argument("--json-input", action="store_true", help="read predictor lines, not text")
    parser.add_argument("--dictionary", metavar="FILE", help="words to keep whole, one a line")
    parser.add_argument(
        "--threshold",
        type=float,
        default=0.0,
        metavar="P",
        help="leave out arguments whose probability is under P",
    )
    parser.add_argument("--encoding", help="default: UTF-8, UTF-16 or GB18030, whichever fits")
    add_runtime_options(parser, precision="auto")


def run(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    refuse_overwrite(args.output, *args.files, *filter(None, [args.model, args.dictionary]))
    job = Job(args.files, args.encoding, args.json_input)
    labeler = Labeler(
        args.model,
        dictionary=args.dictionary or (),
        threshold=args.threshold,
        precision=args.precision,
        device=args.device,
    )
    on_screen = args.output == STANDARD_STREAM and sys.stdout.isatty()
    typing = args.files == [STANDARD_STREAM] and sys.stdin.isatty()
    answers = job.answers(labeler, 1 if typing else CHARACTERS_AT_ONCE)
    progress = tqdm(answers, unit=" sentences", delay=2, disable=True if on_screen else None)
    with atomic_output(args.output) as output:
        for text in _render(progress, args.format or _default_format(args), on_screen):
            output.write(text)
            if on_screen:
                output.flush()
    if job.failures:
        raise InputError(f"not everything was labelled: see the {job.failures} error(s) above")


def _default_format(args: argparse.Namespace) -> str:
    suffix = PurePath(args.output.removesuffix(".gz")).suffix.lower()
    by_suffix = {".html": "html", ".jsonl": "jsonl", ".json": "jsonl", ".txt": "text"}
    return by_suffix.get(suffix, "jsonl" if args.json_input else "text")


def _render(answers: Iterable[Json], format: str, colour: bool) -> Iterable[str]:
    from srl_iir.report import frames_page
    from srl_iir.report.terminal import frames_text

    if format == "jsonl":
        return (json.dumps(answer, ensure_ascii=False) + "\n" for answer in answers)
    if format == "html":
        return frames_page(_sentences(answers))
    colour = colour and not os.environ.get("NO_COLOR")
    return (frames_text(sentence, colour) + "\n" for sentence in _sentences(answers))


def _sentences(answers: Iterable[Json]) -> Iterator[Sentence]:
    for answer in answers:
        if "error" not in answer:
            for sentence in answer.get("sentences", [answer]):
                yield LabeledSentence.from_json(sentence).to_sentence()
