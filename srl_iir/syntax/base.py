"""What the SRL model asks of a syntax component."""

from collections.abc import Callable

from allennlp.common import Registrable
from torch import Tensor, nn

from srl_iir.embedders.words import Words

Encode = Callable[[Words], Tensor]


class Syntax(nn.Module, Registrable):
    """Registered as `none`, the baseline: it adds nothing and reads no trees."""

    default_implementation = "none"
    output_dim = 0
    """The width of what `forward` adds to the SRL encoder's input."""
    shares_encoder = False
    """Whether the treebank goes through the SRL encoder, and so needs all its inputs."""

    def forward(self, batch: Words, embedded: Tensor) -> Tensor:
        """(words, output_dim), given the batch's word embeddings."""
        return embedded[:, :0]

    def parser_input_dim(self, srl_encoder_dim: int) -> int | None:
        """The width of `parser_input`, or `None` if no parser is trained along with SRL."""
        return None

    def parser_input(self, batch: Words, embed: Encode, srl_encode: Encode) -> Tensor:
        """The states from which that parser scores a batch of the treebank."""
        raise NotImplementedError


Syntax.register("none")(Syntax)
