"""Chinese semantic role labelling with implicit syntax (Xia, Li and Zhang, EMNLP 2019)."""

from srl_iir.errors import InputError
from srl_iir.sentence import Argument, Frame, Sentence, Tree

__version__ = "0.1.0"
__all__ = ["Argument", "Frame", "InputError", "Sentence", "Tree"]
