"""From the command's arguments to runs."""

from argparse import Namespace
from pathlib import Path

from allennlp.common import Params

from srl_iir.errors import InputError
from srl_iir.experiment.runs import Run

_PARSER = "model.syntax.parser_archive"


def plan(args: Namespace) -> tuple[list[Run], dict[str, list[Run]]]:
    """The parser to train first, if one is needed, and each config's run for each seed."""
    given = {"model.vectors": args.vectors, "trainer.max_steps": args.max_steps}
    shared = {key: value for key, value in given.items() if value is not None}
    parsers: list[Run] = []
    systems = {}
    for config in args.configs:
        settings = Params.from_file(config).as_dict(quiet=True)
        joint = settings["data_loader"].get("treebank_reader") is not None
        if joint and not args.treebank:
            raise InputError(f"{config} trains a parser too; give --treebank")
        overrides = shared | {
            "train_data_path": {"srl": args.train, "dep": args.treebank if joint else None},
            "validation_data_path": args.dev,
            "test_data_path": args.test,
        }
        if (
            "parser_archive" in settings["model"].get("syntax", {})
            and _PARSER not in args.overrides
        ):
            parsers = parsers or [_parser(config, args, shared)]
            overrides[_PARSER] = str(parsers[0].archive)
        systems[config.stem] = [
            Run(
                config,
                overrides | _seeds(seed) | args.overrides,
                args.folder / config.stem / f"seed{seed}",
            )
            for seed in dict.fromkeys(args.seeds)
        ]
    return parsers, systems


def _parser(beside: Path, args: Namespace, shared: dict[str, object]) -> Run:
    if not (args.treebank and args.treebank_dev):
        raise InputError(f"{beside} needs a trained parser; give --treebank and --treebank-dev")
    data = {"train_data_path": args.treebank, "validation_data_path": args.treebank_dev}
    return Run(beside.with_name("codt_parser.jsonnet"), shared | data, args.folder / "codt_parser")


def _seeds(seed: int) -> dict[str, int]:
    return dict.fromkeys(("random_seed", "numpy_seed", "pytorch_seed"), seed)
