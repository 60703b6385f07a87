"""Chinese semantic role labelling with implicit syntax (Xia, Li and Zhang, EMNLP 2019)."""

from srl_iir.errors import InputError
from srl_iir.labeler import Labeler
from srl_iir.results import LabeledArgument, LabeledSentence, LabeledText, LabeledVerb
from srl_iir.sentence import Argument, Frame, Sentence, Tree
from srl_iir.version import __version__

__all__ = [
    "Argument",
    "Frame",
    "InputError",
    "LabeledArgument",
    "LabeledSentence",
    "LabeledText",
    "LabeledVerb",
    "Labeler",
    "Sentence",
    "Tree",
    "__version__",
]
