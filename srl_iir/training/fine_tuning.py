"""Starting from a trained model, with room for new characters, roles and labels."""

from collections.abc import Iterable

import torch
from allennlp.data import Instance, Vocabulary
from allennlp.nn import Initializer

from srl_iir.archive import read_weights, unpacked
from srl_iir.errors import InputError
from srl_iir.resources import BUNDLED_MODEL


@Vocabulary.register("extend_archive", constructor="from_archive_and_instances")
class ExtendedVocabulary(Vocabulary):
    """An archive's vocabulary (by default the bundled model's), then what is new in the data."""

    @classmethod
    def from_archive_and_instances(
        cls, instances: Iterable[Instance], archive: str | None = None
    ) -> Vocabulary:
        with unpacked(archive or BUNDLED_MODEL) as folder:
            return cls.from_files_and_instances(instances, str(folder / "vocabulary"))


@Initializer.register("from_archive")
class ArchiveInitializer(Initializer):
    """Copies an archive's weights. Rows for new entries of the vocabulary stay as they are."""

    def __init__(self, archive: str | None = None) -> None:
        with unpacked(archive or BUNDLED_MODEL) as folder:
            self.weights = read_weights(folder)

    def __call__(self, tensor: torch.Tensor, parameter_name: str, **kwargs: object) -> None:  # type: ignore[override]
        source = self.weights.get(parameter_name)
        if source is None or source.shape[1:] != tensor.shape[1:] or len(source) > len(tensor):
            raise InputError(
                f"{parameter_name} does not fit the archive's; keep the model's settings"
            )
        tensor.data[: len(source)] = source
