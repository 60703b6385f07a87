"""The ways for syntax to reach the SRL model (sections 3.2 and 4.2). A config chooses one."""

from srl_iir.syntax.base import Syntax
from srl_iir.syntax.joint import HardSharing, ImplicitRepresentations
from srl_iir.syntax.pretrained import FixedRepresentations, TreeGruSyntax

__all__ = [
    "FixedRepresentations",
    "HardSharing",
    "ImplicitRepresentations",
    "Syntax",
    "TreeGruSyntax",
]
